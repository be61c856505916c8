"""The characters and objectives that a level's own file gives, in cells."""

from typing import NamedTuple

from xolemas_core.model.agent import Role
from xolemas_core.model.objectives import Area
from xolemas_core.model.pose import Cell, Pose


class DesignedCharacter(NamedTuple):
    """A hunter or a prey as the level has it. The fields from `start` on are an `Agent`'s."""

    id: str
    """Of its object."""
    name: str
    """The designer's, which may be empty or come twice."""
    role: Role
    called: str = ""
    """Its name in the scenario. Empty if it is not there."""
    start: Pose | None = None
    patrol: tuple[Cell, ...] = ()
    speed: int = 100
    sight: int | None = None
    sight_arc: int = 360
    hearing: int = 0


class DesignedArea(NamedTuple):
    """A zone or, with a single cell, a place."""

    id: str
    name: str
    area: Area


class LevelDesign(NamedTuple):
    """All that an import takes from a level's objects.

    A scenario keeps that of its last import, to tell the designer's changes from its own.
    """

    characters: tuple[DesignedCharacter, ...] = ()
    items: tuple[tuple[str, Cell], ...] = ()
    """The kind and the cell of each."""
    zones: tuple[DesignedArea, ...] = ()
    places: tuple[DesignedArea, ...] = ()
    exit: str = ""
    """The name of the zone that the prey must reach."""
