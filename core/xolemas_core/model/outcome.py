"""How a game ended."""

from enum import StrEnum
from typing import NamedTuple

from xolemas_core.model.agent import Role
from xolemas_core.model.wording import counted


class EndReason(StrEnum):
    """Why a game, or a recording of one, goes no further."""

    CAUGHT = "caught"
    """The last prey was caught."""
    OBJECTIVE = "objective"
    """The prey have done what the level asks of them."""
    UNDECIDED = "undecided"
    """No side has won: time ran out, or the recording stops early."""


class Outcome(NamedTuple):
    """Which side won a game, why, and after how many turns."""

    winner: Role | None
    """`Role.HUNTER` or `Role.PREY` for their side, or None if neither has won."""
    reason: EndReason
    turns: int

    @classmethod
    def caught(cls, turns: int) -> "Outcome":
        """Return the outcome of a game that the hunters won by catching the last prey."""
        return cls(Role.HUNTER, EndReason.CAUGHT, turns)

    @classmethod
    def won_by_prey(cls, turns: int) -> "Outcome":
        """Return the outcome of a game in which the prey met their objective."""
        return cls(Role.PREY, EndReason.OBJECTIVE, turns)

    @classmethod
    def undecided(cls, turns: int) -> "Outcome":
        """Return the outcome of a game that no side has won after so many turns."""
        return cls(None, EndReason.UNDECIDED, turns)

    @property
    def hunters_won(self) -> bool:
        """Whether the hunters' side won. Files and the API call this `caught`."""
        return self.winner is Role.HUNTER

    @property
    def prey_won(self) -> bool:
        """Whether the prey met their objective. Lasting until the turn limit is no win."""
        return self.winner is Role.PREY

    @property
    def winner_name(self) -> str | None:
        """The `winner` of files and the API: "hunters", "prey" or None."""
        return {Role.HUNTER: "hunters", Role.PREY: "prey", None: None}[self.winner]

    @property
    def is_decided(self) -> bool:
        """Whether either side has won."""
        return self.winner is not None

    def __str__(self) -> str:
        return f"{_WORDS[self.reason]} in {counted(self.turns, 'turn')}"


_WORDS = {
    EndReason.CAUGHT: "caught",
    EndReason.OBJECTIVE: "the prey won",
    EndReason.UNDECIDED: "no catch",
}
