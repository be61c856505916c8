"""The paper's experiment: learning alone, coaching alone, and both."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from xolemas_core.game.play import evaluate, try_drills
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.run import run
from xolemas_core.model import Scenario, Score
from xolemas_core.study.intervals import Interval, mean_interval, rate_interval


class Arm(StrEnum):
    LEARNING = "learning"
    COACHING = "coaching"
    BOTH = "both"


class Trial(NamedTuple):
    scenario: Scenario
    arm: Arm
    seed: int


class Outcome(NamedTuple):
    score: Score
    seconds: float
    games: int = 0


@dataclass(frozen=True)
class Summary:
    """One arm on one scenario. Turns are those of the successful runs; seconds and games are spent learning."""

    arm: Arm
    runs: int
    success_rate: float
    success_interval: Interval
    mean_turns: float | None
    turns_interval: Interval | None
    mean_seconds: float
    mean_games: float


@lru_cache(maxsize=1)
def _coaching_alone(scenario: Scenario, seed: int) -> Score:
    scores = evaluate(scenario, games=scenario.games_per_fitness, seed=seed), *try_drills(scenario, None, seed, games=1)
    return Score(*map(sum, zip(*scores, strict=True)))


def run_trial(trial: Trial) -> Outcome:
    """With chance in the scenario, every arm must win as many games in a row as make up a fitness."""
    scenario, settings = trial.scenario, trial.scenario.settings
    if trial.arm is Arm.COACHING:
        return Outcome(_coaching_alone(scenario, trial.seed if scenario.has_chance else 0), 0.0)
    learner = make_learner(scenario if trial.arm is Arm.BOTH else scenario.uncoached, trial.seed)
    seconds = run(learner, settings.generations)
    return Outcome(learner.best_score, seconds, learner.games_played)


def nth_trial(scenario: Scenario, arm: Arm, seed: int, index: int) -> Trial:
    """A run has the same seed in every arm and under all settings."""
    return Trial(scenario, arm, stream(seed, Purpose.EXPERIMENT, index))


def summarise(arm: Arm, outcomes: Sequence[Outcome], turn_limit: int) -> Summary:
    turns = [outcome.score.mean_turns for outcome in outcomes if outcome.score.caught]
    return Summary(
        arm=arm,
        runs=len(outcomes),
        success_rate=len(turns) / len(outcomes),
        success_interval=rate_interval(len(turns), len(outcomes)),
        mean_turns=statistics.fmean(turns) if turns else None,
        turns_interval=mean_interval(turns, 1, turn_limit),
        mean_seconds=statistics.fmean(outcome.seconds for outcome in outcomes),
        mean_games=statistics.fmean(outcome.games for outcome in outcomes),
    )
