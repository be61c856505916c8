"""Carries slow ground, zones and items over to a new import of a level."""

from dataclasses import replace

import numpy as np

from xolemas_core.levels.source_level import Grid
from xolemas_core.levels.text_cells import code_points
from xolemas_core.model import Area, Cell, ItemGroup, Level, World, Zone
from xolemas_core.model.wall_mask import walls_of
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


def with_objectives_shifted(level: Level, before: Grid, after: Grid) -> Level:
    """Return a level with its zones and items in the cells of another grid, fitting or not."""
    zones = (replace(zone, area=shifted_area(zone.area, before, after)) for zone in level.zones)
    items = (_shifted_items(group, before, after) for group in level.items)
    return replace(level, zones=tuple(zones), items=tuple(items))


def with_objectives_fitted(level: Level) -> Level:
    """Return a level without the zones and items that lie in its walls or off its board."""
    world = level.world
    zones = (fitted_zone(zone, world) for zone in level.zones)
    items = (
        replace(group, cells=tuple(cell for cell in group.cells if not world.misplacement(cell)))
        for group in level.items
    )
    return replace(level, zones=tuple(filter(None, zones)), items=tuple(items))


def _shifted_items(group: ItemGroup, before: Grid, after: Grid) -> ItemGroup:
    cells = [after.cell(before.centre(cell)) for cell in group.cells]
    return replace(group, cells=tuple(cells if before.tile == after.tile else dict.fromkeys(cells)))


def shifted_area(area: Area, before: Grid, after: Grid) -> Area:
    """Return the cells of another grid that an area covers."""

    def corner(x: int, y: int) -> Cell:
        across, down = before.origin[0] + x * before.tile[0], before.origin[1] + y * before.tile[1]
        column, row = after.locate((across, down))
        return int(np.ceil(column - 0.5)), int(np.ceil(row - 0.5))

    x, y, width, height = area
    (left, top), (right, bottom) = corner(x, y), corner(x + width, y + height)
    return Area(left, top, max(right - left, 1), max(bottom - top, 1))


def fitted_zone(zone: Zone, world: World) -> Zone | None:
    """Return a zone cut to a world, or None if it has no floor there."""
    x, y, width, height = zone.area
    left, top = max(x, 0), max(y, 0)
    area = Area(left, top, min(x + width, world.width) - left, min(y + height, world.height) - top)
    is_gone = min(area.width, area.height) < 1 or area.misplacement(world)
    return None if is_gone else replace(zone, area=area)
