"""Builds the index of path distances: see `kernels.world.distance_index`."""

import threading
from functools import lru_cache

import numpy as np

from xolemas_core.game.interruption import POLL_SECONDS, check_stop
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, DistanceIndex
from xolemas_core.kernels.codes import ACTIONS, STAY_BIT
from xolemas_core.kernels.jit.shorts import SHORTS
from xolemas_core.kernels.world.distance_index import (
    BLOCK,
    DEPTHS,
    ONWARD_WIDTH,
    UNREACHED,
    fill_labels,
    fill_table,
)
from xolemas_core.model import Edges, World

_MOST_DISTANCES = 2**29
"""Two bytes each. A walker that would pass this does without."""
_MOST_PAIRS = 4112**2
"""Likewise, for the table of all pairs: 64 by 64 cells of floor for one walker."""
_SMALLEST_PART = 12
_CELLS_AT_ONCE = 16
_building = threading.Lock()


class _TooLargeError(Exception):
    pass


class _Dissection:
    """Gives each open cell of a map its part and the size of its label."""

    def __init__(self, is_open: Array, wraps: bool, first_part: int, room: int) -> None:
        self.cells, self.ends = np.zeros(is_open.shape, records.LABEL), list[list[int]]()
        self._open, self._first_part, self._room = is_open.copy(), first_part, room
        whole = np.s_[0 : len(is_open), 0 : is_open.shape[1]]
        if wraps:  # two lines open a torus out into a rectangle
            seam = is_open.copy()
            seam[1:, 1:] = False
            self._divide(whole, 0, self._take(whole, seam, 0, [], int(is_open.sum())))
        else:
            self._divide(whole, 0, [])

    def _take(
        self, box: tuple[slice, slice], cut: Array, path: int, ends: list[int], within: int
    ) -> list[int]:
        """Makes a part of some cells of a box, which so many cells lie within."""
        cells, before, count = self.cells[box], ends[-1] if ends else 0, int(np.count_nonzero(cut))
        self._room -= within * count
        if self._room < 0 or len(ends) >= DEPTHS - 1:
            raise _TooLargeError
        cells["size"][cut], cells["path"][cut] = np.arange(before + 1, before + count + 1), path
        cells["part"][cut] = self._first_part + len(self.ends)
        self.ends.append(ends + [before + count] * (DEPTHS - len(ends)))
        self._open[box] &= ~cut
        return [*ends, before + count]

    def _divide(self, box: tuple[slice, slice], path: int, ends: list[int]) -> None:
        """Across its longer side, along the line near the middle that has the fewest open cells."""
        check_stop()
        inside = self._open[box]
        axis = int(inside.shape[1] > inside.shape[0])
        counts = inside.sum(axis=1 - axis).tolist()
        if sum(counts) <= _SMALLEST_PART:
            self._take(box, inside.copy(), path, ends, sum(counts))
            return
        middle = range(len(counts) // 3, len(counts) - len(counts) // 3)
        line = min(middle, key=lambda line: (counts[line], abs(2 * line + 1 - len(counts))))
        cut = np.zeros_like(inside)
        cut.swapaxes(0, axis)[line] = inside.swapaxes(0, axis)[line]
        deeper, span = self._take(box, cut, path, ends, sum(counts)), box[axis]
        halves = slice(span.start, span.start + line), slice(span.start + line + 1, span.stop)
        for turning, half in enumerate(halves):
            self._divide(
                (box[0], half) if axis else (half, box[1]), path | turning << len(ends), deeper
            )


def pack_distance_index(walkers: list[Array], world: World) -> DistanceIndex:
    """Build the index for the first of some walkers, as many as fit.

    Each is uint16[y, x]: STAY_BIT, and the steps that it can take.
    """
    if not walkers:
        return _EMPTY
    while not _building.acquire(timeout=POLL_SECONDS):
        check_stop()
    try:
        data, size = tuple(moves.tobytes() for moves in walkers), (world.width, world.height)
        return _distance_index(data, walkers[0].shape, world.edges is Edges.WRAP, size)
    finally:
        _building.release()


@lru_cache(maxsize=2)
def _distance_index(
    walkers: tuple[bytes, ...], shape: tuple[int, int], wraps: bool, size: tuple[int, int]
) -> DistanceIndex:
    distance_index = _EMPTY
    all_moves = [np.frombuffer(data, np.uint16).reshape(shape).copy() for data in walkers]
    for moves in all_moves:
        try:
            distance_index = _with_walker(distance_index, moves, wraps)
        except _TooLargeError:
            break
    return _with_table(distance_index, all_moves, size)


def _with_table(
    distance_index: DistanceIndex, all_moves: list[Array], size: tuple[int, int]
) -> DistanceIndex:
    """On a small map, add the table of all pairs for the first walkers that have the same floor."""
    floors = distance_index.cells["size"] > 0
    floor = np.flatnonzero(floors[:1])
    walkers, count = (
        int((floors == floors[:1]).all(axis=1).cumprod().sum()),
        (len(floor) // SHORTS + 1) * SHORTS,
    )
    no_way, margin = size[0] * size[1], (all_moves[0].shape[1] - size[0]) // 2
    if not len(floor) or walkers * count**2 > _MOST_PAIRS or no_way >= UNREACHED:
        return distance_index
    spots = np.zeros(distance_index.cells.shape[1], np.uint16)
    spots[floor] = np.arange(1, len(floor) + 1)
    table = np.full((walkers, count, count), no_way, np.uint16)
    for labels, rows in zip(distance_index.cells, table, strict=False):
        check_stop()
        fill_table(distance_index, labels[np.append(0, floor)], no_way, rows)
    cells, shape = np.zeros(len(floor) + 1, records.POSE), all_moves[0].shape
    cells["y"][1:], cells["x"][1:] = np.array(np.unravel_index(floor, shape)) - margin
    onward = np.array([_onward(moves, spots, floor, count) for moves in all_moves[:walkers]])
    return distance_index._replace(
        spots=spots, floor=cells, spot_count=count, table=table.ravel(), onward=onward.ravel()
    )


def _onward(moves: Array, spots: Array, floor: Array, count: int) -> Array:
    """Return uint16[spot, action]: where a step leads, or the spot itself if it is not possible."""
    onward = np.zeros((count, ONWARD_WIDTH), np.uint16)
    for code, action in enumerate(ACTIONS):
        ahead = np.roll(spots.reshape(moves.shape), (-action.step[1], -action.step[0]), (0, 1))
        onward[1 : len(floor) + 1, code] = np.where(
            moves.ravel() >> code & 1, ahead.ravel(), spots
        )[floor]
    return onward


def _with_walker(distance_index: DistanceIndex, moves: Array, wraps: bool) -> DistanceIndex:
    filled = len(distance_index.labels)
    parts = _Dissection(
        moves & STAY_BIT != 0, wraps, len(distance_index.ends), _MOST_DISTANCES - filled
    )
    cells = parts.cells.ravel()
    cells["start"] = filled + cells["size"].cumsum() - cells["size"]
    labels = np.full(filled + int(cells["size"].sum()) + BLOCK, UNREACHED, np.uint16)
    labels[:filled] = distance_index.labels
    queue = np.empty(len(cells), np.int64)
    for first in range(0, len(cells), _CELLS_AT_ONCE):
        check_stop()
        if (
            fill_labels(moves, cells, labels, queue, first, min(first + _CELLS_AT_ONCE, len(cells)))
            >= UNREACHED // 2
        ):
            raise _TooLargeError
    rows = np.array([*distance_index.cells, cells], records.LABEL)
    ends = np.concatenate((distance_index.ends, np.array(parts.ends, np.uint32)))
    return distance_index._replace(cells=rows, ends=ends, labels=labels)


_EMPTY = DistanceIndex(
    cells=np.zeros((0, 0), records.LABEL),
    ends=np.zeros((0, DEPTHS), np.uint32),
    labels=np.zeros(0, np.uint16),
    spots=np.zeros(0, np.uint16),
    floor=np.zeros(0, records.POSE),
    spot_count=0,
    table=np.zeros(0, np.uint16),
    onward=np.zeros(0, np.uint16),
)
