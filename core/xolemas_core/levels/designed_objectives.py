"""The items, exits, zones and places that a level's objects give."""

import math
from collections.abc import Sequence

import numpy as np

from xolemas_core.levels.carried_objectives import fitted_zone
from xolemas_core.levels.layer_names import spaced
from xolemas_core.levels.level_object import LevelObject, ObjectForm
from xolemas_core.levels.meanings import Meaning, ObjectReading, key_of
from xolemas_core.levels.object_guess import item_kind
from xolemas_core.levels.source_level import Grid, Mask
from xolemas_core.levels.start_positions import nearest_cell
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Area, Cell, Zone, limits
from xolemas_core.model.level_design import DesignedArea
from xolemas_core.model.unique_names import fresh_name

_WITHIN_REACH = 2
"""In cells. A chest or a door is often solid itself, and is used from the floor beside it."""
_OUT_OF_REACH = "the prey cannot get there"


def designed_items(
    readings: Sequence[ObjectReading], layout: WallLayout, region: Mask
) -> tuple[tuple[str, Cell], ...]:
    """Return the kind and the cell of each item that the prey can get to."""
    items, kinds = list[tuple[str, Cell]](), set[str]()
    for one in (one for one in readings if one.meaning is Meaning.ITEM):
        kind, wish = item_kind(one.thing), layout.grid.cell(one.thing.foot)
        reach = _WITHIN_REACH if layout.world.misplacement(wish) else 0
        if not (cell := nearest_cell(region, wish, reach)):
            one.leave_out(_OUT_OF_REACH)
        elif len(items) == limits.ITEMS or len(kinds | {kind}) > limits.ITEM_GROUPS:
            one.leave_out("there are more items, or kinds of item, than a scenario can hold")
        else:
            items.append((kind, cell))
            kinds.add(kind)
            properties = one.thing.properties.items()
            one.used_properties.update(key for key, value in properties if spaced(value) == kind)
    return tuple(items)


def designed_zones(
    readings: Sequence[ObjectReading], layout: WallLayout, region: Mask, prey: Cell | None
) -> tuple[tuple[DesignedArea, ...], str]:
    """Return the zones, and the name of the exit. Of several, that is the farthest from `prey`."""
    zones, exits = list[DesignedArea](), list[DesignedArea]()
    for meaning in (Meaning.EXIT, Meaning.ZONE):
        for one, area in _areas([one for one in readings if one.meaning is meaning], layout.grid):
            zone = fitted_zone(Zone("", area), layout.world)
            if meaning is Meaning.EXIT and not (zone and _part(region, zone.area).any()):
                cell = nearest_cell(region, layout.grid.cell(one.thing.foot), _WITHIN_REACH)
                zone = Zone("", Area(*cell, 1, 1)) if cell else None
            if not zone:
                one.leave_out(_OUT_OF_REACH if meaning is Meaning.EXIT else "it has no floor")
            elif len(zones) == limits.ZONES:
                one.leave_out(f"the limit is {limits.ZONES} zones")
            else:
                name = key_of(one.thing)
                name = "exit" if name.lower() in ("exit", "exits") else name
                name = fresh_name(name, (own.name for own in zones))
                zones.append(DesignedArea(one.thing.id, name, zone.area))
                exits += zones[-1:] * (meaning is Meaning.EXIT)
    farthest = max(
        exits, key=lambda one: math.dist(one.area[:2], prey) if prey else 0, default=None
    )
    return tuple(zones), farthest.name if farthest else ""


def designed_places(
    readings: Sequence[ObjectReading], layout: WallLayout, region: Mask
) -> tuple[DesignedArea, ...]:
    """Return the places, each as an area of one cell."""
    places: list[DesignedArea] = []
    for one in (one for one in readings if one.meaning is Meaning.PLACE):
        if not (cell := nearest_cell(region, layout.grid.cell(one.thing.foot), _WITHIN_REACH)):
            one.leave_out("nobody can get there")
        elif len(places) == limits.PLACES:
            one.leave_out(f"the limit is {limits.PLACES} places")
        else:
            name = fresh_name(key_of(one.thing), (own.name for own in places))
            places.append(DesignedArea(one.thing.id, name, Area(*cell, 1, 1)))
    return tuple(places)


def _part(mask: Mask, area: Area) -> Mask:
    return mask[area.y : area.y + area.height, area.x : area.x + area.width]


def _areas(readings: list[ObjectReading], grid: Grid) -> list[tuple[ObjectReading, Area]]:
    """Like objects that lie side by side, as painted cells do, make one area."""
    found: list[tuple[ObjectReading, Area]] = []
    for one in readings:
        found.append((one, _area(one.thing, grid)))
        while len(found) > 1 and key_of(found[-2][0].thing) == key_of(one.thing):
            (first, (x, y, width, height)), (_, last) = found[-2:]
            if (last.x, last.y, last.height) == (x + width, y, height):
                found[-2:] = [(first, Area(x, y, width + last.width, height))]
            elif (last.x, last.y, last.width) == (x, y + height, width):
                found[-2:] = [(first, Area(x, y, width, height + last.height))]
            else:
                break
    return found


def _area(thing: LevelObject, grid: Grid) -> Area:
    """The cells whose centres lie in an object's bounds, and at least the one that it is on."""
    foot = np.array(grid.cell(thing.foot))
    if thing.form is ObjectForm.POINT or not thing.outline:
        return Area(*grid.cell(thing.foot), 1, 1)
    corners = np.ceil(np.array([grid.locate(point) for point in thing.outline]) - 0.5).astype(int)
    low, size = corners.min(axis=0), np.ptp(corners, axis=0)
    return Area(*np.where(size > 0, low, foot).tolist(), *np.maximum(size, 1).tolist())
