"""One game, turn by turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from xolemas_core.model.action import Action
from xolemas_core.model.pose import Picture, Pose


class Capture(NamedTuple):
    prey: str
    turn: int
    pose: Pose


@dataclass(frozen=True)
class Recording:
    caught: bool
    fitness: int
    trace: tuple[Picture, ...]
    """The start and each turn's end, without prey that are caught."""
    actions: tuple[Mapping[str, Action], ...]
    """Each turn's new choices; a busy agent makes none."""
    deciders: tuple[Mapping[str, int], ...]
    """For each choice that a SAP made, the SAP's place in its agent's list."""
    captures: tuple[Capture, ...]
    stuck_at: int | None
    """The turn from which the game only repeats itself, if there is one."""

    @property
    def turns(self) -> int:
        return len(self.actions)

    def picture(self, turn: int) -> Picture:
        """The board after a turn, complete: prey that are gone stand where they were caught."""
        return self.trace[turn] | {capture.prey: capture.pose for capture in self.captures if capture.turn <= turn}
