"""The ways that a player has of beating a team, as plain data and in words."""

from enum import StrEnum
from typing import NamedTuple

from xolemas_core.model.plays import Drill
from xolemas_core.model.pose import Cell
from xolemas_core.model.recording import Recording


class LoopholeKind(StrEnum):
    """What a player has to do. Of two that forgive as many slips, the earlier is easier."""

    STAND = "stand"
    PACE = "pace"
    LAP = "lap"
    ROUTE = "route"
    """A way to the objective that forgives a slip."""
    DODGE = "dodge"
    """Any other way to stay free that does."""
    TIMING = "timing"

    @property
    def words(self) -> str:
        """What to do, in a few words."""
        return _WORDS[self]


_WORDS = {
    LoopholeKind.STAND: "Stand still here",
    LoopholeKind.PACE: "Step to and fro here",
    LoopholeKind.LAP: "Run round this block",
    LoopholeKind.ROUTE: "Take this route",
    LoopholeKind.DODGE: "Keep dodging here",
    LoopholeKind.TIMING: "Only with perfect timing",
}


class Loophole(NamedTuple):
    """One way to beat a team, with a game that shows it."""

    kind: LoopholeKind
    drill: Drill
    """The start and the prey's moves. Its name is the kind's words."""
    game: Recording
    cells: tuple[Cell, ...]
    """Where it happens: the spot, the lap, or the whole way."""
    ease: float
    """The share of replays that it survives in which the prey loses a turn somewhere."""
    starts: int
    """From how many of the starts it was found."""
    is_win: bool
    """Whether it wins the game. Where the prey have an objective, merely staying free does not."""


class LoopholeReport(NamedTuple):
    """What a search of the prey's moves against one team found."""

    games: int
    escapes: int
    """The starts from which a prey can win, or stay free until the limit."""
    wins: int
    """Those from which it can win. They are the same, unless the prey have an objective."""
    proven: int
    """Those from which no way out exists. Of the others without one, the search gave up."""
    loopholes: tuple[Loophole, ...]
    """The easiest first."""

    @property
    def escape_rate(self) -> float:
        """The share of the starts with a way out."""
        return self.escapes / self.games

    @property
    def is_unbeatable(self) -> bool:
        """Whether no way to win was found from any start, which is a fault in a game."""
        return not self.wins
