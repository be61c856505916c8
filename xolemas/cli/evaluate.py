"""`xolemas evaluate`."""

from typing import Annotated

from typer import Option

from xolemas.cli.options import JsonOption, ScenarioArgument, SeedOption, TeamOption, ThreadsOption, read_scenario
from xolemas.cli.terminal import blaming, load_engine, progress_bar, say, say_json
from xolemas_core.files.team import load_team
from xolemas_core.game.slices import Slicer, all_cores
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import Score, limits
from xolemas_core.study.intervals import Interval, rate_interval

_GAMES_WITH_CHANCE = 1000


def evaluate(
    name: ScenarioArgument,
    team_file: TeamOption = None,
    games: Annotated[
        int | None, Option(min=1, max=limits.GAMES, metavar="N", help="By default 1,000, or one without chance.")
    ] = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Play many games, and say how often and how soon the prey is caught."""
    scenario = read_scenario(name)
    team = load_team(team_file, scenario) if team_file else None
    seed, games = pick_seed(seed), games or (_GAMES_WITH_CHANCE if scenario.has_chance else 1)
    load_engine()
    from xolemas_core.game.play import evaluate as play_games
    from xolemas_core.game.play import try_drills

    with blaming(name), progress_bar("Playing", games) as report:
        slicer = Slicer(threads or all_cores(), lambda done: report(done, f"{done:,} games"))
        score = play_games(scenario, team, games, seed, slicer)
        drills = dict(zip((drill.name for drill in scenario.drills), try_drills(scenario, team, seed), strict=True))
    rate = score.rate
    low, high = rate_interval(score.wins, games) if scenario.has_chance else (rate, rate)
    if json:
        won = {"drills": {drill: played.caught for drill, played in drills.items()}} if drills else {}
        say_json({**evaluation_data(score, (low, high)), "seed": seed, **won})
        return
    if scenario.has_chance:
        say(
            f"{scenario.name}: caught in {rate:.1%} of {games:,} games (95% interval: {low:.1%} to {high:.1%}).",
            f"{score.mean_turns:.1f} turns on average, where a lost game counts as {scenario.turns}. Seed {seed}.",
        )
    else:
        outcome = f"caught in {score.mean_turns:.0f} turns" if score.caught else f"no catch in {scenario.turns} turns"
        say(f"{scenario.name}: {outcome}. There is no chance in this scenario, so every game is the same.")
    for drill, played in drills.items():
        say(f"{drill}: {played}.")


def evaluation_data(score: Score, interval: Interval) -> dict[str, object]:
    rates = {"caught_rate": score.rate, "caught_low": interval[0], "caught_high": interval[1]}
    return {**rates, "mean_turns": score.mean_turns, "games": score.games}
