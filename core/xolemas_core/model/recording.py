"""One game, turn by turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xolemas_core.model.action import Action
from xolemas_core.model.agent import Brain
from xolemas_core.model.pose import Cell, Picture, Pose
from xolemas_core.model.tactics import Awareness, Contact, Situation


class Capture(NamedTuple):
    prey: str
    turn: int
    pose: Pose


class Belief(NamedTuple):
    awareness: Awareness
    cell: Cell
    quarry: str
    """Empty if it is unknown."""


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
    beliefs: Mapping[str, Sequence[Belief]]
    """Of the agents with senses or limited sight, on each board but the last."""
    brains: Mapping[str, Brain]
    """What the mixed ones turned out to be."""

    @property
    def turns(self) -> int:
        return len(self.actions)

    def picture(self, turn: int) -> Picture:
        """The board after a turn, complete: prey that are gone stand where they were caught."""
        return self.trace[turn] | {capture.prey: capture.pose for capture in self.captures if capture.turn <= turn}

    def latest_choice(self, name: str, turn: int) -> int:
        """The last turn, up to this one, in which an agent chose. All do in the first."""
        return next((t for t in range(min(turn, self.turns - 1), 0, -1) if name in self.actions[t]), 0)

    def belief(self, name: str, turn: int) -> Belief | None:
        return self.beliefs[name][min(turn, self.turns - 1)] if name in self.beliefs else None

    def situation(self, name: str, turn: int) -> Situation:
        """The board after a turn as one agent knows it: its quarry stands where it was last seen."""
        picture, belief = self.picture(turn), self.belief(name, turn)
        if belief and belief.awareness.contact is Contact.REMEMBERED:
            picture |= {belief.quarry: Pose(*belief.cell, picture[belief.quarry].facing)}
        return Situation(picture, belief.awareness if belief else Awareness())
