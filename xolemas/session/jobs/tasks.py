"""Background jobs. Each imports the engine only as it runs, so the window never waits for numba."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from xolemas.session.training.snapshot import FirstTry, RunSnapshot
from xolemas_core.files.experiment import Row
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.model import (
    PREY_KINDS,
    Brain,
    DrawnPlay,
    Picture,
    Recording,
    Rule,
    Sap,
    Scenario,
    Situation,
    SolverResult,
    Team,
    Trick,
)
from xolemas_core.model.loopholes import LoopholeReport
from xolemas_core.model.study_results import (
    BaselineComparison,
    CoachingSuggestion,
    GamePair,
    MoveReason,
    TeamResult,
    TeamReview,
    Verdict,
    WeakSpots,
)
from xolemas_core.sweeps.journal import open_journal
from xolemas_core.sweeps.plan import SweepPlan

if TYPE_CHECKING:
    from xolemas_core.coaching.copying_agents import CopyResult
    from xolemas_core.study.explanations import DecisionMap


def play_task(
    scenario: Scenario,
    team: Team,
    seed: int,
    start: Picture | None,
    chance_seed: int | None,
    trick: Trick | None,
) -> Recording:
    """Play one game for the live view, from a given start and with a trick if there is one."""
    from xolemas_core.game.playing_teams import play

    return play(scenario, team, seed, start, chance_seed, trick)


def finish_task(
    snapshot: RunSnapshot, seed: int, fixed: Team | None, runner: BatchRunner
) -> tuple[RunSnapshot, RunSnapshot]:
    """Return a snapshot, and a copy with its team shrunk and reported on. An edited team stays
    whole.
    """
    from xolemas_core.game.playing_teams import play
    from xolemas_core.learn.shrinking import shrink
    from xolemas_core.study.team_report import report_team

    scenario = snapshot.scenario
    team = (
        snapshot.team
        if snapshot.is_adopted or not snapshot.generation
        else shrink(scenario, snapshot.team, seed, fixed)
    )
    game = (
        snapshot.game
        if team == snapshot.team
        else play(scenario, team, seed, snapshot.game.trace[0])
    )
    team_report = report_team(scenario, team, seed, runner)
    score = team_report.score if team_report.is_exact else snapshot.score
    comparison = snapshot.comparison and snapshot.comparison._replace(after=score)
    return snapshot, replace(
        snapshot, team=team, game=game, score=score, team_report=team_report, comparison=comparison
    )


def first_and_now_task(snapshot: RunSnapshot, first: FirstTry, seed: int) -> GamePair:
    """Play a run's first try and its best team on the same starts."""
    from xolemas_core.study.progress import TeamTrial, first_and_now, progress_games

    games = progress_games(first.scenario, seed)
    return first_and_now(
        TeamTrial(first.scenario, first.team, games),
        TeamTrial(snapshot.scenario, snapshot.team, games),
    )


def solve_task(scenario: Scenario, _: BatchRunner) -> SolverResult:
    """Work out the best possible play of a scenario."""
    from xolemas_core.game.solver import solve

    return solve(scenario)


def fit_task(scenario: Scenario, play: DrawnPlay, _: BatchRunner) -> tuple[tuple[Sap, ...], float]:
    """Work out a play's SAPs, and the share of its routes that they walk."""
    from xolemas_core.coaching.route_fitting import fit_play
    from xolemas_core.game.drawn_routes import share_of_play
    from xolemas_core.game.packed_scenario import PackedScenario

    saps = fit_play(scenario, play)
    team = Team(saps + tuple(sap for sap in scenario.coaching.saps if sap.play != play.name))
    return saps, share_of_play(PackedScenario(scenario.without_hesitation, team), play, 0)


def influence_task(
    scenario: Scenario,
    team: Team,
    name: str,
    situation: Situation,
    about: Sap | Rule | None,
    _: BatchRunner,
) -> tuple["DecisionMap", Recording | None]:
    """Map what an agent would do from every cell, and play the coaching from this board.

    A rule is for many boards, so no game is played for one.
    """
    from xolemas_core.game.playing_teams import play
    from xolemas_core.study.explanations import map_decisions

    picture = situation.picture
    is_coached = scenario.coaching.saps or scenario.coaching.rules
    game = (
        play(scenario, start=picture)
        if is_coached and not isinstance(about, Rule) and not scenario.level.misfit(picture)
        else None
    )
    return map_decisions(scenario, team, name, situation, about), game


def explain_task(
    scenario: Scenario, team: Team, game: Recording, name: str, _: BatchRunner
) -> dict[int, MoveReason]:
    """Return why an agent chose each of its moves in a game, by turn."""
    from xolemas_core.study.explanations import explain

    return explain(scenario, team, game, name)


def transplant_task(scenario: Scenario, team: Team, _: BatchRunner) -> Team:
    """Give a team from another level pictures of this one."""
    from xolemas_core.coaching.level_transfer import transplanted

    return transplanted(scenario, team)


def copy_task(source: Scenario, target: Scenario, _: BatchRunner) -> "CopyResult":
    """Copy the agents and plays of one scenario into another."""
    from xolemas_core.coaching.copying_agents import with_agents_of

    return with_agents_of(source, target)


def matchups_task(
    scenario: Scenario, team: Team, games: int, runner: BatchRunner
) -> list[BaselineComparison]:
    """Play a team against each kind of prey or, where they can win, against one that tries to."""
    from xolemas_core.study.baseline_comparison import match_up

    kinds = (Brain.SEEK,) if scenario.level.prey_wins else PREY_KINDS
    return [match_up(scenario, team, prey, games, 0, runner) for prey in kinds]


def verdict_task(scenario: Scenario, runner: BatchRunner) -> Verdict:
    """Judge the coaching by learning from scratch several times."""
    from xolemas_core.study.verdict import judge

    return judge(scenario, runner)


def review_task(scenario: Scenario, team: Team, _: BatchRunner) -> TeamReview:
    """Check a team against the coached SAPs, plays and drills."""
    from xolemas_core.study.team_review import review

    return review(scenario, team)


def suggestion_task(
    scenario: Scenario, team: Team, game: Recording, runner: BatchRunner
) -> CoachingSuggestion | None:
    """Look for coaching that gets a stuck team further."""
    from xolemas_core.study.coaching_suggestions import find_hint

    return find_hint(scenario, team, game, runner)


def weak_spots_task(
    scenario: Scenario, team: Team, name: str, is_rough: bool, runner: BatchRunner
) -> WeakSpots:
    """Play a team from every start of one agent."""
    from xolemas_core.study.weak_spots import find_weak_spots

    return find_weak_spots(scenario, team, name, runner, is_rough)


def loopholes_task(
    scenario: Scenario, team: Team, starts: int, runner: BatchRunner
) -> LoopholeReport:
    """Search the prey's moves against a team, from so many starts."""
    from xolemas_core.study.loopholes import find_loopholes

    return find_loopholes(scenario, team, starts, 0, runner)


def compare_task(
    scenario: Scenario, teams: Sequence[Team], runner: BatchRunner
) -> list[TeamResult]:
    """Play several teams on the same starts."""
    from xolemas_core.study.team_comparison import compare

    return compare(scenario, teams, runner)


def experiment_task(
    plan: SweepPlan, scheduler: str, report: Callable[[int], None], runner: BatchRunner
) -> tuple[list[Row], int]:
    """Run a sweep. Return its results, and how many runs an interrupted one had finished."""
    from xolemas_core.sweeps.sweep import open_executor, sweep

    with (
        open_journal(plan) as journal,
        open_executor(scheduler or None, runner.threads) as executor,
    ):
        resumed = journal.count(plan)
        return sweep(plan, journal, executor, report), resumed
