"""The zones and items of a scene, and which of the items are gone."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from xolemas_core.model import Cell, Level, Zone
from xolemas_core.pictures.item_looks import MANY, ItemLook, ZoneRole, item_looks, zone_role


class ShownItem(NamedTuple):
    """An item, with its place in `Level.all_items`."""

    number: int
    cell: Cell
    look: ItemLook
    kind: str


@dataclass(frozen=True, eq=False)
class ItemLayout:
    """A level's items, sorted for painting. It is made once, and so compares by identity."""

    few: list[ShownItem] = field(default_factory=list)
    many: dict[int, ShownItem] = field(default_factory=dict)
    """By number."""
    many_on: dict[Cell, list[int]] = field(default_factory=lambda: defaultdict(list))


_NO_ITEMS = ItemLayout()


@dataclass(frozen=True)
class ShownObjectives:
    """What a board draws of a level's objectives at one moment."""

    zones: tuple[tuple[Zone, ZoneRole], ...] = ()
    layout: ItemLayout = _NO_ITEMS
    needed: int = 0
    """How many items open the exit."""
    reach: str = ""
    """The zone or the agent that the prey must get to."""
    taken: frozenset[int] = frozenset()
    """The numbers of the items that are gone."""

    @property
    def still_needed(self) -> int:
        """How many more items must be taken. The exit is shut until there are none."""
        return max(self.needed - len(self.taken), 0)

    def zone_middle(self, name: str) -> tuple[float, float] | None:
        """Return the middle of the zone of that name, if there is one."""
        areas = (zone.area for zone, _ in self.zones if zone.name == name)
        return next(((x + (wide - 1) / 2, y + (high - 1) / 2) for x, y, wide, high in areas), None)

    def nearest_item(self, origin: tuple[float, float], kind: str = "") -> Cell | None:
        """Return the cell of the nearest item that is left, of one kind or of any."""
        cells = (
            item.cell
            for item in (*self.layout.few, *self.layout.many.values())
            if kind in ("", item.kind) and item.number not in self.taken
        )
        return min(cells, key=lambda cell: math.dist(cell, origin), default=None)


@lru_cache(maxsize=16)
def shown_objectives(level: Level) -> ShownObjectives:
    """Return a level's zones and items as a game begins."""
    layout, number = ItemLayout(), 0
    for group, look in zip(level.items, item_looks(level.items), strict=True):
        for cell in group.cells:
            if len(group.cells) > MANY:
                layout.many[number] = ShownItem(number, cell, look, group.kind)
                layout.many_on[cell].append(number)
            else:
                layout.few.append(ShownItem(number, cell, look, group.kind))
            number += 1
    zones = tuple((zone, zone_role(level, zone)) for zone in level.zones)
    reach = level.prey_wins.reach if level.prey_wins else ""
    return ShownObjectives(zones, layout if number else _NO_ITEMS, level.items_needed, reach)
