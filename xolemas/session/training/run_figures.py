"""What the curve and the headline of a run show, which depends on what the sides play for."""

from typing import NamedTuple

from xolemas.session.training.snapshot import RecoachingComparison, RunSnapshot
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


FITNESS_LINES = CurveLine("best", "hunter"), CurveLine("mean", "learned", is_dashed=True)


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


def run_score_words(snapshot: RunSnapshot) -> str:
    """Return the best score of a run in words, with the opponent that it is about."""
    scenario = snapshot.scenario
    whom = learning_games_words(scenario)
    if not snapshot.generation:
        whom = ONE_GAME
    elif snapshot.favours_prey and scenario.level.has_chance:
        whom = "against these hunters"
    return f"{score_words(scenario.level, snapshot.score)}, {whom}"


def headline(snapshot: RunSnapshot) -> str:
    """Return how the best team does and against whom, in a line or two."""
    who = "Best prey" if snapshot.favours_prey else "Best team"
    lines = [f"{who if snapshot.generation else 'First try'}: {run_score_words(snapshot)}"]
    saps = snapshot.team_report.coaching.saps if snapshot.team_report else ()
    if saps:
        lines.append(f"Hints that hold: {sum(one.holds for one in saps)} of {len(saps)}")
    elif snapshot.scenario.measure in _DISTANCES:
        lines.append(f"Its distances add up to {snapshot.score.mean_fitness:,.0f}")
    return "\n".join(lines)


def comparison_text(comparison: RecoachingComparison, scenario: Scenario) -> str:
    """Return a sentence with the best score before and after a recoaching."""

    def told(score: Score) -> str:
        distances = f", {scenario.measure.meaning} {score.mean_fitness:,.0f}"
        return score_words(scenario.level, score) + distances * (scenario.measure in _DISTANCES)

    return f"Best before: {told(comparison.before)}. After: {told(comparison.after)}."
