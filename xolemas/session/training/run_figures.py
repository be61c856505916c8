"""What the curve and the headline of a run show, which depends on what the sides play for."""

from typing import NamedTuple

import numpy as np

from xolemas.session.training.snapshot import RecoachingComparison, RunSnapshot
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Fitness, Scenario, Score
from xolemas_core.model.objective_wording import catch_word, score_words, winner_words
from xolemas_core.model.opponent_wording import ONE_GAME, learning_games_words

_MEASURES = {
    Fitness.MANHATTAN: "Distance to the prey",
    Fitness.PATH: "Path to the prey",
    Fitness.TURNS: "Turns to catch",
    Fitness.OBJECTIVE: "Points against the hunters",
}
_DISTANCES = Fitness.MANHATTAN, Fitness.PATH


class CurveLine(NamedTuple):
    """One line of the learning curve."""

    title: str
    colour: str
    """A token of the theme."""
    is_dashed: bool = False


FITNESS_LINES = (
    CurveLine("best team", "hunter"),
    CurveLine("average team", "learned", is_dashed=True),
)


def shows_rates(scenario: Scenario) -> bool:
    """Return whether the curve shows how games end, in percent, in place of the fitness."""
    return scenario.level.has_objectives and scenario.has_varied_games


def curve_lines(scenario: Scenario) -> tuple[CurveLine, ...]:
    """Return the lines of the curve, in the order of `curve_values`."""
    if not shows_rates(scenario):
        return FITNESS_LINES
    if not (level := scenario.level).prey_wins:
        return (CurveLine(catch_word(level), "hunter"),)
    wins = CurveLine(f"{winner_words(level)} wins", "prey")
    return wins, CurveLine(catch_word(level), "hunter", is_dashed=True)


def curve_values(scenario: Scenario, best: Score, mean_fitness: float) -> tuple[float, float]:
    """Return the heights of the two lines in one generation."""
    if not shows_rates(scenario):
        return best.mean_fitness, mean_fitness
    return 100 * (best.prey_rate if scenario.level.prey_wins else best.rate), 100 * best.rate


def curve_caption(snapshot: RunSnapshot) -> str:
    """Return what the curve measures."""
    scenario = snapshot.scenario
    drills = ", with the drills" if scenario.coaching.drills else ""
    if shows_rates(scenario):
        return f"Share of games{drills}"
    aim = "the prey wants more" if snapshot.favours_prey else "lower is better"
    return f"{_MEASURES[scenario.measure]}{drills or f': {aim}'}"


def progress(snapshot: RunSnapshot) -> Array:
    """Return float[point, 2]: a generation, and a height from 0 to 1 at which up is better."""
    scenario, points = snapshot.scenario, snapshot.curve[:, :2].copy()
    # The first try is scored without drills, so with them it would not compare.
    if (first := snapshot.first_try) and not first.scenario.coaching.drills:
        points = np.vstack(([0, curve_values(scenario, first.score, 0)[0]], points))
    rises = (shows_rates(scenario) and not scenario.level.prey_wins) != snapshot.favours_prey
    heights = points[:, 1] if rises else -points[:, 1]
    # Without a least range, chance alone would fill the height where nothing is learned.
    middle = (heights.max() + heights.min()) / 2
    span = max(np.ptp(heights), 30 if shows_rates(scenario) else 0.3 * abs(middle), 1e-9)
    points[:, 1] = 0.5 + (heights - middle) / span
    return points


def opponent_words(snapshot: RunSnapshot) -> str:
    """Return which games the best score of a run is about."""
    if not snapshot.generation:
        return ONE_GAME
    if snapshot.favours_prey and snapshot.scenario.level.has_chance:
        return "against these hunters"
    return learning_games_words(snapshot.scenario)


def run_score_words(snapshot: RunSnapshot) -> str:
    """Return the best score of a run in words, with the opponent that it is about."""
    return f"{score_words(snapshot.scenario.level, snapshot.score)}, {opponent_words(snapshot)}"


def comparison_text(comparison: RecoachingComparison, scenario: Scenario) -> str:
    """Return a sentence with the best score before and after a recoaching."""

    def told(score: Score) -> str:
        distances = f", {scenario.measure.meaning} {score.mean_fitness:,.0f}"
        return score_words(scenario.level, score) + distances * (scenario.measure in _DISTANCES)

    return f"Best before: {told(comparison.before)}. After: {told(comparison.after)}."
