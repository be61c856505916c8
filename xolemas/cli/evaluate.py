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
from xolemas.cli.team_figures import evaluation_data, readiness_data, training_advice
from xolemas.cli.terminal import load_engine, progress_bar, say, say_json
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Brain, Level, Scenario, Score, limits
from xolemas_core.model.errors import blaming
from xolemas_core.model.objective_wording import (
    catch_word,
    ignored_goal_remark,
    prey_win_sentence,
    score_words,
)
from xolemas_core.model.opponent_wording import ONE_GAME, own_games_words, unseen_starts_words
from xolemas_core.model.portrait import portrait_data, portrait_lines
from xolemas_core.model.readiness import knows_one_game, one_game_note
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
                "errand, cunning, and seek if the prey can win."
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
    """Play many games, and say how they end and how each character behaves."""
    scenario, team = read_scenario_and_team(name, brains, team_file)
    kinds = [*([None] if baseline else []), *read_prey(prey, scenario)]
    level, matchup_games = scenario.level, games or USUAL_GAMES
    seed, games = pick_seed(seed), matchup_games if games or scenario.level.has_chance else 1
    notes = tell_team_notes(team_file, scenario, team, json)
    load_engine()
    from xolemas_core.game.playing_teams import evaluate as play_games
    from xolemas_core.game.playing_teams import try_drills
    from xolemas_core.study.baseline_comparison import match_up
    from xolemas_core.study.portraits import portray
    from xolemas_core.study.varied_trial import varied_trial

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
        portraits = portray(scenario, team, seed, runner, matchup_games)
        trial = varied_trial(scenario, team, seed, runner, matchup_games)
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
        more |= readiness_data(team, trial) if trial or knows_one_game(team) else {}
        say_json({**evaluation_data(score, (low, high)), **more, **won, **against, **notes})
        return
    say(*_summary(scenario, score, (low, high), seed))
    if knows_one_game(team):
        say(one_game_note(level, trial), *training_advice(name, scenario, team, team_file))
    elif trial:
        say(*trial.lines(level))
    say(*filter(None, [ignored_goal_remark(level)]))
    for drill, played in drills.items():
        say(f"{drill}: {score_words(level, played)}.")
    say(*portrait_lines(portraits))
    if matchups:
        starts = unseen_starts_words(scenario)
        notes_below = [f"The same {matchup_games:,} {starts}; 95% intervals in brackets."]
        notes_below += ["Pincers are catches from two sides."] * (not level.has_objectives)
        if level.prey_wins and any(kind not in (None, Brain.SEEK) for kind in kinds):
            notes_below.append("Only seek goes for the prey's goal: the others test the chase.")
        say(_table(level, matchups), " ".join(notes_below))


def _summary(scenario: Scenario, score: Score, interval: Interval, seed: int) -> list[str]:
    level = scenario.level
    if not level.has_chance:
        one = Score(1, int(score.all_won), round(score.mean_turns), 0, min(score.prey_wins, 1))
        limit = f" in {level.turns} turns" * (not (one.wins or level.prey_wins))
        return [
            f"{scenario.name}: {score_words(level, one)}{limit}, {ONE_GAME}. "
            "There is no chance in this scenario, so every game is the same."
        ]
    low, high = (percent(end, 1) for end in interval)
    prey = prey_win_sentence(level, score, rate_interval(score.prey_wins, score.games))
    lost = "any game that the hunters do not win" if level.prey_wins else "a lost game"
    return [
        f"{scenario.name}: {catch_word(level)} in {percent(score.rate, 1)} of {score.games:,} "
        f"games (95% interval: {low} to {high}), {own_games_words(level)}.",
        *[prey] * bool(level.prey_wins),
        f"{score.mean_turns:.1f} turns on average, where {lost} counts as {level.turns}. "
        f"Seed {seed}.",
    ]


def _table(level: Level, matchups: list[BaselineComparison]) -> Table:
    table = Table("Prey", "Hunters", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for title in (*_cells(level, matchups[0].team), "Turns saved"):
        table.add_column(title, justify="right", no_wrap=True)
    for prey, team, baseline, interval, _ in matchups:
        saved = _with_interval(baseline.score.mean_turns - team.score.mean_turns, interval)
        table.add_row(prey, "the team", *_cells(level, team).values(), Text(saved))
        table.add_row("", "chase-path", *_cells(level, baseline).values(), end_section=True)
    return table


def _with_interval(mean: float, interval: Interval) -> str:
    return f"{mean:.1f}\n[{interval[0]:.1f} to {interval[1]:.1f}]"


def _cells(level: Level, result: PreyResult) -> dict[str, Text]:
    """Return the figures of one result, by the titles of their columns."""
    cells = {catch_word(level).capitalize(): percent(result.score.rate, 1)}
    if level.prey_wins:
        cells["Prey wins"] = percent(result.score.prey_rate, 1)
    if not level.has_objectives:
        cells["Pincers"] = percent(result.pincers)
    cells["Turns"] = _with_interval(result.score.mean_turns, result.turns_interval)
    return {title: Text(text) for title, text in cells.items()}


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
