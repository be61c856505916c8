"""What practice, rounds, blind tests and the difficulty dial come to, as plain data."""

from typing import NamedTuple

from xolemas_core.model.double import Double
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.score import Score
from xolemas_core.model.wording import percent

DIFFICULTIES = {"easy": 0.3, "normal": 0.6, "hard": 0.9}
"""The share of games in which the hunters catch the prey."""
_NEAR_ENOUGH = 0.07


class PracticeGame(NamedTuple):
    """One game of reinforcement."""

    game: int
    caught: bool
    turns: int


class DifficultyFlaw(NamedTuple):
    """A deliberate weakness of a team, with words that describe it."""

    saps: tuple[Sap, ...]
    """One for each learning hunter; none for dawdling."""
    words: str
    share: float
    """Of the games, those in which it comes up."""

    def __str__(self) -> str:
        return (
            f"{self.words} It comes up in {percent(self.share)} of games."
            if self.saps
            else self.words
        )


class WeakenedTeam(NamedTuple):
    """A team that was weakened to catch the prey at some rate."""

    wanted: float
    team: Team
    flaws: tuple[DifficultyFlaw, ...]
    score: Score
    """In games that the flaws were not chosen on."""
    interval: tuple[float, float]

    def __str__(self) -> str:
        rate, low, high, wanted = map(percent, (self.score.rate, *self.interval, self.wanted))
        return f"catches {rate} of the time ({low} to {high}), where {wanted} was wanted"

    @property
    def shortfall(self) -> str:
        """Why the rate is not what was wanted, if it is not."""
        if abs(self.score.rate - self.wanted) <= _NEAR_ENOUGH:
            return ""
        if self.score.rate < self.wanted and not self.flaws:
            return "Even without a flaw the team is not that strong. Let it learn more first."
        return "No flaw comes nearer: the prey is caught that often whatever the hunters do."


class RematchTrainingResult(NamedTuple):
    """Hunters that have practised against a double, and their games before and after."""

    team: Team
    before: Score
    after: Score


class PracticeResult(NamedTuple):
    """A reinforced double, and the same unseen games before and after."""

    double: Double
    before: Score
    after: Score
    similarity: float
    """Of its fingerprints before and after."""

    def lines(self) -> list[str]:
        """Return the result as sentences."""
        before, after = self.before, self.after
        change = after.turns / before.turns - 1
        return [
            f"In {after.games:,} unseen games: "
            f"{before.mean_turns:.1f} turns before and {after.mean_turns:.1f} after "
            f"({change:+.0%}); caught in {percent(before.rate)}, then {percent(after.rate)}.",
            f"Its style is {percent(self.similarity)} like what it was.",
        ]


class BlindTestClip(NamedTuple):
    """A stretch of a game, and whether a person played it."""

    take: PlayedGame
    is_person: bool
