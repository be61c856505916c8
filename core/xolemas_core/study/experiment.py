"""The paper's experiment: learning alone, coaching alone, and both."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.playing_teams import try_drills
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Scenario, Score
from xolemas_core.model.score import summed
from xolemas_core.study.confidence_intervals import Interval, mean_interval, rate_interval


class ExperimentArm(StrEnum):
    """What a run of the experiment may use: learning, coaching or both."""

    LEARNING = "learning"
    COACHING = "coaching"
    BOTH = "both"


class ExperimentTrial(NamedTuple):
    """One run of the experiment, still to be made."""

    scenario: Scenario
    arm: ExperimentArm
    seed: int


class TrialResult(NamedTuple):
    """The final score of one run, and the seconds and games that learning took."""

    score: Score
    seconds: float
    games: int = 0


@dataclass(frozen=True)
class ArmSummary:
    """The figures of one arm on one scenario.

    Turns are those of the successful runs; seconds and games are spent learning.
    """

    arm: ExperimentArm
    runs: int
    success_rate: float
    success_interval: Interval
    mean_turns: float | None
    turns_interval: Interval | None
    mean_seconds: float
    mean_games: float
    prey_win_rate: float
    """In the last games of a run, on average over all runs."""
    prey_win_interval: Interval


@lru_cache(maxsize=1)
def _coaching_alone(scenario: Scenario, seed: int) -> Score:
    packed = PackedScenario(scenario, scenario.coaching.team)
    games = ordinary_games(packed, stream(seed, StreamPurpose.PLAY), scenario.games_per_fitness)
    return summed((total(packed.results(games)), *try_drills(scenario, None, seed, games=1)))


def run_trial(trial: ExperimentTrial) -> TrialResult:
    """Make one run of the experiment.

    Where games vary, every arm must win as many games in a row as make up a fitness.
    """
    scenario, settings = trial.scenario, trial.scenario.settings
    if trial.arm is ExperimentArm.COACHING:
        return TrialResult(
            _coaching_alone(scenario, trial.seed if scenario.has_varied_games else 0), 0.0
        )
    learner = make_learner(
        scenario if trial.arm is ExperimentArm.BOTH else scenario.uncoached, trial.seed
    )
    seconds = run(learner, settings.generations)
    return TrialResult(learner.best_score, seconds, learner.games_played)


def nth_trial(scenario: Scenario, arm: ExperimentArm, seed: int, index: int) -> ExperimentTrial:
    """Return the run of some index. It has the same seed in every arm and under all settings."""
    return ExperimentTrial(scenario, arm, stream(seed, StreamPurpose.EXPERIMENT, index))


def summarise(arm: ExperimentArm, outcomes: Sequence[TrialResult], turn_limit: int) -> ArmSummary:
    """Return the rates, means and intervals of one arm's runs."""
    turns = [outcome.score.mean_turns for outcome in outcomes if outcome.score.all_won]
    lost, first = [outcome.score.prey_rate for outcome in outcomes], outcomes[0].score
    return ArmSummary(
        arm=arm,
        runs=len(outcomes),
        success_rate=len(turns) / len(outcomes),
        success_interval=rate_interval(len(turns), len(outcomes)),
        mean_turns=statistics.fmean(turns) if turns else None,
        turns_interval=mean_interval(turns, 1, turn_limit),
        mean_seconds=statistics.fmean(outcome.seconds for outcome in outcomes),
        mean_games=statistics.fmean(outcome.games for outcome in outcomes),
        prey_win_rate=statistics.fmean(lost),
        prey_win_interval=mean_interval(lost, 0, 1) or rate_interval(first.prey_wins, first.games),
    )
