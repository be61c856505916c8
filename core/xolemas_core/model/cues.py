"""What a double notices of a board, and the views in which it looks for cases that it was shown."""

from enum import StrEnum
from typing import NamedTuple


class Cue(StrEnum):
    """One whole number of a situation. The *quarry* is the nearest of the other side."""

    BOARD = "board"
    X = "x"
    Y = "y"
    FACING = "facing"
    ACROSS = "across"
    DOWN = "down"
    BEARING = "bearing"
    RANGE = "range"
    OPEN = "open"
    CLOSER = "closer"
    FARTHER = "farther"
    OTHER = "other"
    LEADS = "leads"
    LAST = "last"
    RUN = "run"
    BEFORE = "before"
    GOAL = "goal"


ASPECTS: dict[tuple[Cue, ...], str] = {
    (Cue.CLOSER,): "the way to the other side",
    (Cue.LAST,): "the last move",
    (Cue.FARTHER,): "the ways to get away",
    (Cue.OPEN,): "the open ways",
    (Cue.RANGE,): "the distance to the other side",
    (Cue.BEARING,): "the direction of the other side",
    (Cue.RUN,): "how often that move was repeated",
    (Cue.BEFORE,): "the move before that",
    (Cue.OTHER, Cue.LEADS): "where the others are",
    (Cue.FACING,): "its facing",
    (Cue.X, Cue.Y): "the cell that it stands on",
    (Cue.ACROSS, Cue.DOWN): "the offset to the other side",
    (Cue.GOAL,): "the way to its goal",
}
"""Cues that count together, in words."""
_FIXED = {Cue.BOARD, Cue.X, Cue.Y, Cue.FACING, Cue.ACROSS, Cue.DOWN}


class CueSet(NamedTuple):
    """A choice of cues. Two situations match in a view if they agree on those."""

    cues: tuple[Cue, ...]
    least: int = 1
    """The cases that it takes to be trusted."""

    @property
    def turns(self) -> bool:
        """Whether two situations may also match after quarter turns of the board."""
        return self.least == 1 and bool(self.cues) and _FIXED.isdisjoint(self.cues)

    def __str__(self) -> str:
        if Cue.BOARD in self.cues:
            return "the whole board and the last moves"
        return (
            ", ".join(words for cues, words in ASPECTS.items() if cues[0] in self.cues) or "nothing"
        )


EXACT = CueSet(tuple(Cue))
LAST_RESORTS = CueSet((Cue.CLOSER, Cue.FARTHER)), CueSet((Cue.FARTHER,)), CueSet(())
