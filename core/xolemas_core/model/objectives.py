"""What the sides play for: zones, items, and how the prey win."""

import itertools
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from xolemas_core.model.pose import Cell
from xolemas_core.model.world import World

_ids = itertools.count(1)

ALL: Final = "all"


class Area(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell lies in it."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def misplacement(self, world: World) -> str | None:
        """Return why it cannot be a zone of a world, or None if it can."""
        right, bottom = self.x + self.width, self.y + self.height
        if not (world.contains(self.x, self.y) and world.contains(right - 1, bottom - 1)):
            return "reaches off the board"
        rows = world.terrain[self.y : bottom]
        is_solid = rows and not any(row[self.x : right].strip("#") for row in rows)
        return "is all wall" if is_solid else None


@dataclass(frozen=True)
class Zone:
    """A named area: an exit, a pen, or a part of the level that rules speak of."""

    name: str
    area: Area
    id: int = field(default_factory=_ids.__next__, compare=False, repr=False)
    """Survives `dataclasses.replace`, so that SAPs follow a zone that is renamed."""


@dataclass(frozen=True)
class ItemGroup:
    """Some items of one kind, which prey take by moving onto them."""

    kind: str
    cells: tuple[Cell, ...]
    signal: str = ""
    """Taking one puts this signal up for all hunters."""
    lasts: int | None = None
    """The turns for which the signal then stays up. None is for the rest of the game."""
    id: int = field(default_factory=_ids.__next__, compare=False, repr=False)
    """Survives `dataclasses.replace`, so that SAPs follow a kind that is renamed."""


class Item(NamedTuple):
    """One item of a level."""

    cell: Cell
    group: ItemGroup


class PreyObjective(NamedTuple):
    """How the prey win. It has at least one of its two parts."""

    collect: int | Literal["all"] = 0
    """How many items all prey together must take."""
    reach: str = ""
    """A zone to get into, or else an agent to touch, once enough is collected."""
