"""What practice, rounds and blind tests come to, as plain data."""

from typing import NamedTuple

from xolemas_core.model.double import Double
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.sap import Team
from xolemas_core.model.score import Score
from xolemas_core.model.wording import percent


class PracticeGame(NamedTuple):
    """One game of reinforcement."""

    game: int
    caught: bool
    turns: int


class RematchTrainingResult(NamedTuple):
    """Hunters that have practised against a player's stand-in, and what came of it."""

    team: Team
    before: Score
    after: Score
    """The stand-in's games, on starts that learning did not see."""
    sentence: str
    """What they changed, and what that did to the stand-in."""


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
        won = f" The prey won {percent(before.prey_rate)}, then {percent(after.prey_rate)}."
        return [
            f"In {after.games:,} unseen games: "
            f"{before.mean_turns:.1f} turns before and {after.mean_turns:.1f} after "
            f"({change:+.0%}); caught in {percent(before.rate)}, then {percent(after.rate)}."
            + won
            * bool(before.prey_wins or after.prey_wins),
            f"Its style is {percent(self.similarity)} like what it was.",
        ]


class BlindTestClip(NamedTuple):
    """A stretch of a game, and whether a person played it."""

    take: PlayedGame
    is_person: bool
