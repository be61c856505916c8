"""Whether a team has met more than one game, and how it does in games like a player's."""

from dataclasses import replace
from typing import NamedTuple

from xolemas_core.model.catalogue import Brain
from xolemas_core.model.level import Level
from xolemas_core.model.objective_wording import catch_word, opening, prey_win_sentence, score_words
from xolemas_core.model.opponent_wording import prey_with, varied_games_words
from xolemas_core.model.sap import Experience, Team
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.score import Score
from xolemas_core.model.settings import LearnerKind, Opponents
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.wording import counted, percent

TRAIN_FOR_A_PLAYER = "Prepare it for a player"
_DOES_WELL = 0.9
"""A share of varied games. To call a team that holds so many "not ready" would puzzle its coach."""


class VariedTrial(NamedTuple):
    """How a team does in varied games that learning never saw."""

    score: Score
    interval: tuple[float, float]
    """Of the catch rate."""
    prey_interval: tuple[float, float]
    tricks: tuple[tuple[Brain, Score], ...] = ()
    """Against each cheap trick, where merely staying free would be a win."""

    def lines(self, level: Level) -> list[str]:
        """Return a sentence on the varied games, and one on the cheap tricks."""
        whom = varied_games_words(level)
        lines = [unseen_sentence(level, whom, self.score, self.interval, self.prey_interval)]
        tricks = (
            f"{opening(prey_with(brain))} is {catch_word(level)} in {percent(score.rate)} of games."
            for brain, score in self.tricks
        )
        return lines + [" ".join(tricks)] * bool(self.tricks)


class WinningTrick(NamedTuple):
    """A cheap trick with which a prey stays free in many games against a team."""

    brain: Brain
    free: float
    """The share of the games."""
    is_from_anywhere: bool
    """Otherwise the games are from the scenario's own starts."""

    def __str__(self) -> str:
        share = "every game" if self.free == 1 else f"{percent(self.free)} of games"
        starts = "anywhere" if self.is_from_anywhere else "the level's own starts"
        return (
            f"This team is not ready for a player: {prey_with(self.brain)} beats it "
            f"in {share} from {starts}."
        )


def unseen_sentence(
    level: Level,
    whom: str,
    score: Score,
    interval: tuple[float, float],
    prey_interval: tuple[float, float],
) -> str:
    """Say how games that learning never saw ended, and against whom."""
    low, high = (percent(end, 1) for end in interval)
    sentence = (
        f"In {counted(score.games, 'game')} that learning never saw, {whom}: "
        f"{percent(score.rate, 1)} {catch_word(level)} (95% interval: {low} to {high})"
    )
    if level.prey_wins:
        return f"{sentence}. {prey_win_sentence(level, score, prey_interval)}"
    return f"{sentence}, {score.mean_turns:.1f} turns on average."


def knows_one_game(team: Team) -> bool:
    """Return whether a team learned on a single game, whatever its scenario has become since."""
    return team.learned_against is Experience.ONE_GAME


def needs_training(scenario: Scenario, team: Team) -> bool:
    """Return whether a team knows one game, and `for_a_player` can teach it more."""
    return knows_one_game(team) and bool(scenario.level.learning_hunters)


def for_a_player(scenario: Scenario) -> Scenario:
    """Return a scenario with the settings under which its hunters learn against varied prey."""
    settings = scenario.settings
    opponents = Opponents.VARIED if settings.opponents is Opponents.SCENARIO else settings.opponents
    return replace(
        scenario, settings=replace(settings, learner=LearnerKind.GUIDED, opponents=opponents)
    )


def one_game_note(level: Level, trial: VariedTrial | None = None) -> str:
    """Say that a team knows a single game and, given a trial, how it does in others."""
    note = "This team has learned only one game by heart"
    if not trial:
        return f"{note}, so it is not ready for a player."
    figure = f"{opening(varied_games_words(level))}: {score_words(level, trial.score)}."
    if Stakes.of(level).held(trial.score) >= _DOES_WELL * trial.score.games:
        return f"{note}, and has yet to meet a player's tricks. {figure}"
    return f"{note}, so it is not ready for a player. {figure}"
