"""`xolemas evaluate`."""

from typing import Annotated

from rich import box
from rich.table import Table
from rich.text import Text
from typer import Option

from xolemas.cli.options import (
    BrainOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    TeamOption,
    ThreadsOption,
    flag,
    moved_here,
    read_prey,
    read_scenario_and_team,
    tell_team_notes,
)
from xolemas.cli.terminal import load_engine, progress_bar, say, say_json
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Score, limits
from xolemas_core.model.errors import blaming
from xolemas_core.model.portrait import portrait_data, portrait_lines
from xolemas_core.model.score import USUAL_GAMES
from xolemas_core.model.study_results import BaselineComparison, PreyResult
from xolemas_core.model.wording import percent
from xolemas_core.study.confidence_intervals import Interval, rate_interval


def evaluate(
    name: ScenarioArgument,
    team_file: TeamOption = None,
    games: Annotated[
        int | None,
        Option(
            min=1, max=limits.GAMES, metavar="N", help="By default 1,000, or one without chance."
        ),
    ] = None,
    prey: Annotated[
        list[str] | None,
        Option(
            metavar="KIND",
            help=(
                "Also play this brain, beside the baseline. Repeat it, or say all: flee-path, "
                "errand, cunning."
            ),
        ),
    ] = None,
    baseline: Annotated[
        bool, flag("--baseline", "Also let chase-path hunters play the same starts.")
    ] = False,
    brains: BrainOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Play many games, and say how soon the prey is caught and how each character behaves."""
    scenario, team = read_scenario_and_team(name, brains, team_file)
    kinds, matchup_games = [*([None] if baseline else []), *read_prey(prey)], games or USUAL_GAMES
    seed, games = pick_seed(seed), matchup_games if games or scenario.level.has_chance else 1
    notes = tell_team_notes(team_file, scenario, team, json)
    load_engine()
    from xolemas_core.game.playing_teams import evaluate as play_games
    from xolemas_core.game.playing_teams import try_drills
    from xolemas_core.study.baseline_comparison import match_up
    from xolemas_core.study.portraits import portray

    with blaming(name), progress_bar("Playing", games) as report:
        runner = BatchRunner(threads or all_cores(), lambda done: report(done, f"{done:,} games"))
        team = moved_here(scenario, team) if team else scenario.coaching.team
        score = play_games(scenario, team, games, seed, runner)
        drills = dict(
            zip(
                (drill.name for drill in scenario.coaching.drills),
                try_drills(scenario, team, seed),
                strict=True,
            )
        )
        matchups = [match_up(scenario, team, kind, matchup_games, seed, runner) for kind in kinds]
        portraits = portray(scenario, team, seed, runner, games)
    rate = score.rate
    low, high = rate_interval(score.wins, games) if scenario.level.has_chance else (rate, rate)
    if json:
        won = (
            {"drills": {drill: played.all_won for drill, played in drills.items()}}
            if drills
            else {}
        )
        against = {"prey": [_matchup_data(matchup) for matchup in matchups]} if matchups else {}
        more = {"seed": seed, "portraits": list(map(portrait_data, portraits))}
        say_json({**evaluation_data(score, (low, high)), **more, **won, **against, **notes})
        return
    if scenario.level.has_chance:
        say(
            f"{scenario.name}: caught in {percent(rate, 1)} of {games:,} games "
            f"(95% interval: {percent(low, 1)} to {percent(high, 1)}).",
            f"{score.mean_turns:.1f} turns on average, "
            f"where a lost game counts as {scenario.level.turns}. Seed {seed}.",
        )
    else:
        outcome = (
            f"caught in {score.mean_turns:.0f} turns"
            if score.all_won
            else f"no catch in {scenario.level.turns} turns"
        )
        say(
            f"{scenario.name}: {outcome}. There is no chance in this scenario, "
            "so every game is the same."
        )
    for drill, played in drills.items():
        say(f"{drill}: {played}.")
    say(*portrait_lines(portraits))
    if matchups:
        starts = (
            "starts" if scenario.level.has_chance else "starts within two cells of the usual one"
        )
        say(
            _table(matchups),
            f"The same {matchup_games:,} {starts}; 95% intervals in brackets. "
            "Pincers are catches from two sides.",
        )


def _table(matchups: list[BaselineComparison]) -> Table:
    table = Table("Prey", "Hunters", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for title in ("Caught", "Pincers", "Turns", "Turns saved"):
        table.add_column(title, justify="right", no_wrap=True)
    for prey, team, baseline, interval in matchups:
        saved = _with_interval(baseline.score.mean_turns - team.score.mean_turns, interval)
        table.add_row(prey, "the team", *_cells(team), Text(saved))
        table.add_row("", "chase-path", *_cells(baseline), end_section=True)
    return table


def _with_interval(mean: float, interval: Interval) -> str:
    return f"{mean:.1f}\n[{interval[0]:.1f} to {interval[1]:.1f}]"


def _cells(showing: PreyResult) -> list[Text]:
    cells = (
        f"{percent(showing.score.rate, 1)}",
        f"{percent(showing.pincers)}",
        _with_interval(showing.score.mean_turns, showing.turns_interval),
    )
    return list(map(Text, cells))


def _matchup_data(matchup: BaselineComparison) -> dict[str, object]:
    saved = {"saved_low": matchup.saved[0], "saved_high": matchup.saved[1]}
    return {
        "brain": matchup.prey,
        **_showing_data(matchup.team),
        "baseline": _showing_data(matchup.baseline),
        **saved,
    }


def _showing_data(showing: PreyResult) -> dict[str, object]:
    turns = {"turns_low": showing.turns_interval[0], "turns_high": showing.turns_interval[1]}
    return {
        **evaluation_data(showing.score, showing.rate_interval),
        **turns,
        "pincer_rate": showing.pincers,
    }


def evaluation_data(score: Score, interval: Interval) -> dict[str, object]:
    """Return a score and its interval as the fields of --json."""
    rates = {"caught_rate": score.rate, "caught_low": interval[0], "caught_high": interval[1]}
    return {
        **rates,
        "mean_turns": score.mean_turns,
        "games": score.games,
        "prey_win_rate": score.prey_rate,
    }
