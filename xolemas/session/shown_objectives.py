"""The zones and items of a scene, and which of the items are gone."""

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


@dataclass(frozen=True, eq=False)
class ItemLayout:
    """A level's items, sorted for painting. It is made once, and so compares by identity."""

    few: list[ShownItem] = field(default_factory=list)
    many: dict[int, ShownItem] = field(default_factory=dict)
    """By number."""
    many_on: dict[Cell, list[int]] = field(default_factory=lambda: defaultdict(list))


@dataclass(frozen=True)
class ShownObjectives:
    """What a board draws of a level's objectives at one moment."""

    zones: tuple[tuple[Zone, ZoneRole], ...] = ()
    layout: ItemLayout = field(default=ItemLayout())
    needed: int = 0
    """How many items open the exit."""
    taken: frozenset[int] = frozenset()
    """The numbers of the items that are gone."""

    @property
    def still_needed(self) -> int:
        """How many more items must be taken. The exit is shut until there are none."""
        return max(self.needed - len(self.taken), 0)


@lru_cache(maxsize=16)
def shown_objectives(level: Level) -> ShownObjectives:
    """Return a level's zones and items as a game begins."""
    layout, number = ItemLayout(), 0
    for group, look in zip(level.items, item_looks(level.items), strict=True):
        for cell in group.cells:
            if len(group.cells) > MANY:
                layout.many[number] = ShownItem(number, cell, look)
                layout.many_on[cell].append(number)
            else:
                layout.few.append(ShownItem(number, cell, look))
            number += 1
    zones = tuple((zone, zone_role(level, zone)) for zone in level.zones)
    if not level.items:
        return ShownObjectives(zones)
    return ShownObjectives(zones, layout, level.items_needed)
