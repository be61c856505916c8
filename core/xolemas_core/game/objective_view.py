"""Slow ground, zones and items as numbers, for learners from outside."""

import numpy as np

from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Edges, Level

_SLOWEST = 9


class ObjectiveView:
    """Encodes the parts that only some levels have. A level without them adds no numbers.

    In order: the slowness of the cells round the agent; the offset to each zone; and for each kind
    of item the share that is left, the offset to the nearest, and where they lie round the agent.
    """

    def __init__(self, level: Level, reach: int) -> None:
        self._level, self._steps = level, np.arange(-reach, reach + 1)
        self._cells = np.array([item.cell for item in level.all_items], int).reshape(-1, 2)
        kinds = np.array([level.item_kinds.index(item.group.kind) for item in level.all_items])
        self._kinds = [kinds == number for number in range(len(level.item_kinds))]
        self._zones = [
            np.mgrid[x : x + width, y : y + height].reshape(2, -1).T
            for x, y, width, height in (zone.area for zone in level.zones)
        ]

    def bounds(self, far: float) -> tuple[Array, Array]:
        """Return the lowest and highest value of each number, given those of an offset."""
        window = [(0.0, 1.0)] * len(self._steps) ** 2
        offset = [(-far, far)] * 2
        pairs = window * (self._level.world.slowest > 1) + offset * len(self._zones)
        pairs += [(0, 1), *offset, *window] * len(self._kinds)
        low, high = np.array(pairs, np.float32).reshape(-1, 2).T
        return low, high

    def view(self, x: int, y: int, items_left: Array) -> list[Array]:
        """Return the numbers for an agent on a cell, in parts."""
        parts = [self._slowness(x, y)] if self._level.world.slowest > 1 else []
        parts += [_nearest(self._offsets(cells, x, y)) for cells in self._zones]
        for is_of_kind in self._kinds:
            offsets = self._offsets(self._cells[is_of_kind & items_left], x, y)
            share = len(offsets) / max(is_of_kind.sum(), 1)
            parts += [np.array([share]), _nearest(offsets), self._marked(offsets)]
        return parts

    def _offsets(self, cells: Array, x: int, y: int) -> Array:
        """int[cell, 2], the short way round on a torus."""
        world, offsets = self._level.world, cells - (x, y)
        if world.edges is not Edges.WRAP:
            return np.asarray(offsets)
        size = np.array([world.width, world.height])
        return np.asarray((offsets + size // 2) % size - size // 2)

    def _slowness(self, x: int, y: int) -> Array:
        """From 0 for floor to 1 for the slowest that ground can be."""
        world, steps = self._level.world, self._steps.tolist()
        cells = (world.wrap(x + across, y + down) for down in steps for across in steps)
        return np.array([(world.slowness(*cell) - 1) / (_SLOWEST - 1) for cell in cells])

    def _marked(self, offsets: Array) -> Array:
        reach, marks = self._steps[-1], np.zeros((len(self._steps),) * 2)
        across, down = (offsets[abs(offsets).max(axis=1, initial=0) <= reach] + reach).T
        marks[down, across] = 1
        return marks.ravel()


def _nearest(offsets: Array) -> Array:
    """In x plus y, or zeros if there is none."""
    return np.asarray(offsets[abs(offsets).sum(axis=1).argmin()]) if len(offsets) else np.zeros(2)
