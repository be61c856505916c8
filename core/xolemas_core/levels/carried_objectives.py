"""Carries slow ground, zones and items over to a new import of a level."""

from dataclasses import replace

import numpy as np

from xolemas_core.levels.regions import walls_of
from xolemas_core.levels.source_level import Grid
from xolemas_core.levels.text_cells import code_points
from xolemas_core.model import Area, Cell, ItemGroup, Level, World, Zone
from xolemas_core.model.objective_losses import objective_losses
from xolemas_core.model.world import SLOW_MARKS


def with_slow_ground(world: World, old: World, before: Grid, after: Grid) -> World:
    """Return a new world with the old one's slow ground, wherever that is still floor."""
    if old.slowest == 1:
        return world
    grid = after._replace(width=world.width, height=world.height)
    walls, was = walls_of(world), code_points(list(old.terrain))
    marks = np.where(walls, np.uint8(ord("#")), np.uint8(ord(".")))
    for mark in map(ord, SLOW_MARKS):
        marks[grid.sample(was == mark, before) & ~walls] = mark
    return replace(world, terrain=tuple(row.tobytes().decode() for row in marks))


def with_objectives_carried(
    old: Level, new: Level, before: Grid, after: Grid
) -> tuple[Level, list[str]]:
    """Return the new level with the old one's zones and items, and in words what is lost."""
    zones = (_carried_zone(zone, new.world, before, after) for zone in old.zones)
    items = (_carried_items(group, new.world, before, after) for group in old.items)
    new = replace(new, zones=tuple(filter(None, zones)), items=tuple(items))
    return new, objective_losses(old, new, counts_ground=before.tile == after.tile)


def _carried_items(group: ItemGroup, world: World, before: Grid, after: Grid) -> ItemGroup:
    cells = [after.cell(before.centre(cell)) for cell in group.cells]
    if before.tile != after.tile:
        cells = list(dict.fromkeys(cells))
    return replace(group, cells=tuple(cell for cell in cells if not world.misplacement(cell)))


def _carried_zone(zone: Zone, world: World, before: Grid, after: Grid) -> Zone | None:
    def corner(x: int, y: int) -> Cell:
        across, down = before.origin[0] + x * before.tile[0], before.origin[1] + y * before.tile[1]
        column, row = after.locate((across, down))
        return int(np.ceil(column - 0.5)), int(np.ceil(row - 0.5))

    x, y, width, height = zone.area
    (left, top), (right, bottom) = corner(x, y), corner(x + width, y + height)
    area = Area(left, top, max(right - left, 1), max(bottom - top, 1))
    return fitted_zone(replace(zone, area=area), world)


def fitted_zone(zone: Zone, world: World) -> Zone | None:
    """Return a zone cut to a world, or None if it has no floor there."""
    x, y, width, height = zone.area
    left, top = max(x, 0), max(y, 0)
    area = Area(left, top, min(x + width, world.width) - left, min(y + height, world.height) - top)
    is_gone = min(area.width, area.height) < 1 or area.misplacement(world)
    return None if is_gone else replace(zone, area=area)
