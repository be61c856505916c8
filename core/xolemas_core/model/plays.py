"""Boards that a coach keeps by name: plays to walk, and drills to win."""

from dataclasses import dataclass
from typing import NamedTuple

from xolemas_core.model.action import Action
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.pose import Cell, Picture
from xolemas_core.model.sap import Sap
from xolemas_core.model.world import World

Route = tuple[Action, ...]


@dataclass(frozen=True)
class DrawnPlay:
    """Routes drawn on one board.

    While it is on, the SAPs that walk them are part of the coaching, under its name.
    """

    name: str
    picture: Picture
    routes: FrozenMap[str, Route]
    is_on: bool = True
    saps_while_off: tuple[Sap, ...] = ()
    """Its SAPs, while it is off."""

    @property
    def as_drill(self) -> "Drill":
        """Its board, as the start of a game."""
        return Drill(self.name, self.picture)

    def cells(self, world: World, agent: str) -> list[Cell]:
        """Return where an agent stands at first, and after each step of its route."""
        cells = [world.wrap(*self.picture[agent][:2])]
        for action in self.routes.get(agent, ()):
            cells.append(world.wrap(cells[-1][0] + action.step[0], cells[-1][1] + action.step[1]))
        return cells


class Trick(NamedTuple):
    """A way to play one prey, move for move."""

    agent: str
    lead: Route = ()
    """Its first choices."""
    lap: Route = ()
    """The choices that it then repeats for ever. With none, its brain takes over."""


class Drill(NamedTuple):
    """A start from which the hunters must win, perhaps against a prey that plays a trick."""

    name: str
    picture: Picture
    trick: Trick | None = None
