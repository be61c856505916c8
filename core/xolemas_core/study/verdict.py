"""Whether coaching helps: many short runs of learning, on a fixed budget."""

import statistics
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.drawn_routes import share_of_play
from xolemas_core.game.interruption import run_in_threads
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.kernels.arrays import GameBatch
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import LearnerKind, Opponents, Scenario, Score, Team
from xolemas_core.model.stakes import Stakes, has_long_games
from xolemas_core.model.study_results import Verdict, stand_in_brain
from xolemas_core.study.coaching_report import report_coaching
from xolemas_core.study.unseen_starts import unseen_games

RUNS = 20
BUDGET = 10_000
"""Games a run. The generation that reaches it is played to its end."""
GAMES_IN_A_ROW = 20
"""Where games vary, a run succeeds when its team wins so many fresh games."""

_UNSEEN_GAMES = 40
_WITH_LONG_GAMES = 4, 200
"""The runs, and the unseen games of each, which are then the whole verdict."""
_LARGEST_POPULATION = 100
_POPULATION_WITH_CHANCE = 8


class _RunResult(NamedTuple):
    turns: float | None
    games: int | None
    unseen: Score
    followed: float | None


def judge(
    scenario: Scenario, runner: BatchRunner | None = None, seed: int = 0, runs: int | None = None
) -> Verdict:
    """Return how well short runs of learning do with a scenario's coaching.

    Two verdicts with one seed differ only by their coaching.
    """
    runner, scenario = runner or BatchRunner(), _reduced(scenario)
    usual, count = _WITH_LONG_GAMES if has_long_games(scenario.level) else (RUNS, _UNSEEN_GAMES)
    runs, unseen = runs or usual, unseen_games(scenario, stream(seed, StreamPurpose.PLAY), count)
    seeds = [stream(seed, StreamPurpose.VERDICT, index) for index in range(runs)]
    outcomes = run_in_threads(
        [partial(_run, scenario, unseen, one) for one in seeds], runner.threads
    )
    turns = [outcome.turns for outcome in outcomes if outcome.turns is not None]
    games = [outcome.games for outcome in outcomes if outcome.games is not None]
    followed = [outcome.followed for outcome in outcomes if outcome.followed is not None]
    return Verdict(
        runs=runs,
        budget=_budget(scenario),
        successes=len(turns),
        turns=statistics.fmean(turns) if turns else None,
        games=statistics.median_low(games) if games else None,
        nearby=statistics.fmean(outcome.unseen.rate for outcome in outcomes),
        prey_win_rate=statistics.fmean(outcome.unseen.prey_rate for outcome in outcomes),
        followed=statistics.fmean(followed)
        if followed and not scenario.has_routes_to_walk
        else None,
        walked=round(sum(followed)) if scenario.has_routes_to_walk else None,
        turns_by_run=[outcome.turns for outcome in outcomes],
        games_by_run=[outcome.games for outcome in outcomes],
        held_by_run=[Stakes.of(scenario.level).held(one.unseen) / count for one in outcomes],
        unseen_turns_by_run=[_turns_to_catch(scenario, one.unseen) for one in outcomes],
    )


def _turns_to_catch(scenario: Scenario, score: Score) -> float | None:
    """A score counts each game without a catch with the turn limit."""
    missed = (score.games - score.wins) * scenario.level.turns
    return (score.turns - missed) / score.wins if score.wins else None


def _budget(scenario: Scenario) -> int:
    if has_long_games(scenario.level):
        return BUDGET // 20
    return BUDGET // 5 if scenario.has_expensive_turns else BUDGET


def _reduced(scenario: Scenario) -> Scenario:
    """Return the scenario with generations small enough for the budget.

    Only the hunters learn: prey that would learn flee instead, or seek their objective.
    Games against a search are left out: each takes as long as hundreds of others.
    """
    scenario = scenario.with_brain(scenario.level.learning_prey, stand_in_brain(scenario.level))
    settings = scenario.settings
    if settings.opponents is Opponents.PERFECT:
        settings = replace(settings, opponents=Opponents.VARIED)
    if settings.learner is LearnerKind.PAPER:
        population = min(settings.population, _LARGEST_POPULATION)
        settings = replace(
            settings, population=population, survivors=min(settings.survivors, population // 2)
        )
    else:
        largest = _POPULATION_WITH_CHANCE if scenario.has_varied_games else _LARGEST_POPULATION
        settings = replace(settings, population=min(settings.population, largest))
    return replace(scenario, settings=replace(settings, games=GAMES_IN_A_ROW))


def _run(scenario: Scenario, unseen: GameBatch, seed: int) -> _RunResult:
    """It ends at the first team that wins and walks the plays."""
    learner, needed, winner = make_learner(scenario, seed), None, None
    while learner.games_played < _budget(scenario):
        learner.step()
        if learner.has_succeeded:
            needed = needed or learner.games_played
            winner = (learner.best_team(), learner.best_score.mean_turns)
            if _walks_the_plays(PackedScenario(scenario, winner[0]), seed):
                break
    team, turns = winner or (learner.best_team(), None)
    packed = PackedScenario(scenario, team)
    return _RunResult(turns, needed, total(packed.results(unseen)), _followed(packed, team, seed))


def _walks_the_plays(packed: PackedScenario, seed: int) -> bool:
    return all(
        share_of_play(packed, play, seed) == 1 for play in packed.scenario.coaching.active_plays
    )


def _followed(packed: PackedScenario, team: Team, seed: int) -> float | None:
    scenario = packed.scenario
    if scenario.has_routes_to_walk:
        return float(_walks_the_plays(packed, seed))
    return (
        report_coaching(scenario, team, GAMES_IN_A_ROW).followed if scenario.coaching.saps else None
    )
