"""The parts of a level that a sentence can name: places, zones, doors, obstacles and sides."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Edges, Level, World
from xolemas_core.model.objective_wording import called
from xolemas_core.model.objectives import Area
from xolemas_core.model.wall_mask import walls_of

_WIDEST_DOOR = 3
_BESIDE = 4
"""How many cells from an obstacle still count as one of its sides."""
_SMALLEST_OBSTACLE = 4
_MOST_LANDMARKS = 40


class LandmarkKind(Enum):
    """What sort of thing a landmark is, from the most exact to the least."""

    PLACE = auto()
    DOOR = auto()
    OBSTACLE_SIDE = auto()
    REGION = auto()


class Landmark(NamedTuple):
    """A rectangle of cells, and its name in a sentence: "the east door"."""

    kind: LandmarkKind
    name: str
    area: Area

    def holds(self, x: Array, y: Array, margin: int = 0) -> Array:
        """Return whether each of some cells lies in it, or within a margin of it."""
        left, top, width, height = self.area
        is_across = (x >= left - margin) & (x < left + width + margin)
        return np.asarray(is_across & (y >= top - margin) & (y < top + height + margin))


def landmarks(level: Level) -> list[Landmark]:
    """Return a level's landmarks, the most exact first. No two have the same name."""
    found = [
        *(Landmark(LandmarkKind.PLACE, called(p.name), Area(*p.cell, 1, 1)) for p in level.places),
        *(
            Landmark(LandmarkKind.PLACE, called(name), zone.area)
            for name, zone in level.zones_by_name.items()
        ),
        *_doors(level.world),
        *_obstacle_sides(level),
    ]
    return [*found[:_MOST_LANDMARKS], *_regions(level.world)]


def _bearing(world: World, x: float, y: float) -> str:
    """Return the ninth of the level that a point lies in: "north-east", "west" or "middle"."""
    down = ("north", "", "south")[int(3 * y / world.height)]
    across = ("west", "", "east")[int(3 * x / world.width)]
    return "-".join(filter(None, (down, across))) or "middle"


def _doors(world: World) -> Iterator[Landmark]:
    """A door is a narrow gap in a thin wall. One that shares its bearing has no name."""
    if not world.terrain:
        return
    walls = walls_of(world)
    by_bearing = defaultdict[str, list[Area]](list)
    for width in range(1, _WIDEST_DOOR + 1):
        across = [Area(x, y, width, 1) for y, x in _gaps(walls, width)]
        for area in (*across, *(Area(x, y, 1, width) for x, y in _gaps(walls.T, width))):
            middle = area.x + area.width / 2, area.y + area.height / 2
            by_bearing[_bearing(world, *middle)].append(area)
    for bearing, (area, *others) in by_bearing.items():
        if not others:
            yield Landmark(LandmarkKind.DOOR, f"the {bearing} door", area)


def _gaps(walls: Array, width: int) -> list[list[int]]:
    """Return the row and first column of each gap in a row of wall, with floor on both sides."""
    pattern = np.zeros((3, width + 2), bool)
    pattern[1, [0, -1]] = True
    if walls.shape[0] < pattern.shape[0] or walls.shape[1] < pattern.shape[1]:
        return []
    matches = (sliding_window_view(walls, pattern.shape) == pattern).all(axis=(2, 3))
    return list((np.argwhere(matches) + 1).tolist())


def _obstacle_sides(level: Level) -> Iterator[Landmark]:
    for agent in level.agents:
        cells = level.covered(agent.name, agent.start) if agent.is_fixed and agent.start else set()
        if not agent.is_obstacle or len(cells) < _SMALLEST_OBSTACLE:
            continue
        (left, top), (right, bottom) = np.min([*cells], axis=0), np.max([*cells], axis=0) + 1
        width, height = right - left, bottom - top
        sides = {
            "north": Area(left, top - _BESIDE, width, _BESIDE),
            "south": Area(left, bottom, width, _BESIDE),
            "west": Area(left - _BESIDE, top, _BESIDE, height),
            "east": Area(right, top, _BESIDE, height),
        }
        for side, area in sides.items():
            name = f"the {side} side of {called(agent.name)}"
            yield Landmark(LandmarkKind.OBSTACLE_SIDE, name, area)


def _regions(world: World) -> Iterator[Landmark]:
    """A world without walls round it has no sides."""
    if world.edges is not Edges.WALLS:
        return
    width, height = world.width // 3, world.height // 3
    areas = {
        "the north": Area(0, 0, world.width, height),
        "the south": Area(0, world.height - height, world.width, height),
        "the west": Area(0, 0, width, world.height),
        "the east": Area(world.width - width, 0, width, world.height),
        "the middle": Area(width, height, world.width - 2 * width, world.height - 2 * height),
    }
    for name, area in areas.items():
        yield Landmark(LandmarkKind.REGION, name, area)
