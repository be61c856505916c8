"""Zones, items and slow ground as the kernels hold them."""

import numpy as np

from xolemas_core.game.move_table import terrain_marks
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, PackedObjectives
from xolemas_core.kernels.codes import NONE
from xolemas_core.model import Level, World, limits


def zone_number(level: Level, name: str) -> int:
    """Return the number by which the kernels know a zone, or NONE if there is no such zone."""
    return list(level.zones_by_name).index(name) if name in level.zones_by_name else NONE


def pack_objectives(level: Level) -> PackedObjectives:
    """Return a level's zones and items, and what its sides play for."""
    world, kinds, signals = level.world, level.item_kinds, level.signals
    items = np.zeros(len(level.all_items), records.ITEM)
    item_at = np.full((world.height, world.width) if len(items) else (0, 0), NONE, np.int32)
    for number, ((x, y), group) in enumerate(level.all_items):
        signal = signals.index(group.signal) if group.signal else NONE
        lasts = group.lasts or limits.TURNS
        items[number] = x, y, item_at[y, x], lasts, kinds.index(group.kind), signal
        item_at[y, x] = number
    return PackedObjectives(
        zones=np.array([tuple(zone.area) for zone in level.zones], records.ZONE),
        items=items,
        item_at=item_at,
        kinds=len(kinds),
        pen=zone_number(level, level.pen),
        can_prey_win=bool(level.prey_wins),
        needed=level.items_needed,
        exit=zone_number(level, level.prey_wins.reach) if level.prey_wins else NONE,
        escort=level.agents.index(level.escort) if level.escort else NONE,
    )


def pack_slowness(world: World) -> Array:
    """Return uint8[y, x]: how many times as long a step onto each cell takes, if any is slow."""
    if world.slowest == 1:
        return np.ones((0, 0), np.uint8)
    return (np.maximum(terrain_marks(world), ord("1")) - ord("0")).astype(np.uint8)
