"""Finds the cells that an outline takes. Corners are counted in cells, unless said otherwise."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from xolemas_core.levels.source_level import ImportSizeLimit, Point

Spots = NDArray[np.int64]
"""Cells as rows of x and y."""
Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom. The last two are outside."""

_LEAST_COST = 256
_NUDGE = 1e-3
_THIN = 0.75


def box(left: float, top: float, width: float, height: float) -> list[Point]:
    """Return the corners of a rectangle, clockwise from the top left."""
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def extent(corners: Sequence[Point]) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of the box around some corners."""
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(corners: Sequence[Point]) -> Point:
    """Return the centre of the box around some corners."""
    left, top, right, bottom = extent(corners)
    return (left + right) / 2, (top + bottom) / 2


def area_cells(corners: list[Point], bounds: Bounds, budget: ImportSizeLimit) -> Spots:
    """Return the cells whose centres a closed shape covers. A thin one takes the cells along it."""
    left, top, right, bottom = extent(corners)
    if len(corners) == 4 and set(corners) == {(x, y) for x in (left, right) for y in (top, bottom)}:
        xs, ys = _span(left, right, *bounds[::2]), _span(top, bottom, *bounds[1::2])
        budget.spend(_LEAST_COST + len(xs) * len(ys))
        return np.column_stack((np.tile(xs, len(ys)), np.repeat(ys, len(xs))))
    inside, ring = covered_centres(corners, bounds, budget), [*corners, corners[0]]
    length = sum(math.dist(*edge) for edge in pairwise(ring))
    if max(right - left, bottom - top) <= 1.5:
        return inside if len(inside) else _along([middle(corners)] * 2, bounds, budget)
    if len(inside) and 2 * abs(_area(ring)) >= _THIN * length:
        return inside
    if len(corners) == 4 and math.dist(middle(corners[::2]), middle(corners[1::2])) < _NUDGE:
        first = int(math.dist(*ring[:2]) > math.dist(*ring[1:3]))
        ends = [middle(ring[start : start + 2]) for start in (first, first + 2)]
        return np.concatenate((inside, _along(ends, bounds, budget)))
    if len(inside) and length < 4 * math.sqrt(2 * math.pi * abs(_area(ring))):
        return inside
    return np.concatenate((inside, _along(ring, bounds, budget, _inward(ring))))


def line_cells(corners: list[Point], bounds: Bounds, budget: ImportSizeLimit) -> Spots:
    """Return the cells along a line.

    Where a closed line runs between cells, it takes those outside if it is large enough to be
    the outline of rooms, and those inside if it goes round an obstacle.
    """
    if corners[0] != corners[-1]:
        return _along(corners, bounds, budget)
    left, top, right, bottom = extent(corners)
    is_room = 4 * (right - left) * (bottom - top) > bounds[2] * bounds[3]
    return _along(corners, bounds, budget, _inward(corners) * (-1 if is_room else 1))


def is_between_cells(corners: list[Point]) -> bool:
    """Tell whether an open line runs only on the borders of cells, and so through none."""
    return corners[0] != corners[-1] and all(
        any(start[axis] == end[axis] == round(end[axis]) for axis in (0, 1))
        for start, end in pairwise(corners)
    )


def covered_centres(corners: list[Point], bounds: Bounds, budget: ImportSizeLimit) -> Spots:
    """Return the cells whose centres are inside a polygon."""
    left, top = np.clip(np.floor(np.min(corners, axis=0)), bounds[:2], bounds[2:]).astype(int)
    right, bottom = np.clip(np.ceil(np.max(corners, axis=0)), bounds[:2], bounds[2:]).astype(int)
    xs, ys = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5
    inside = np.zeros((len(ys), len(xs)), bool)
    budget.spend(inside.size + (inside.size // 8 + _LEAST_COST) * len(corners))
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        if abs(y1 - y0) > 1e-9:
            inside ^= ((y0 <= ys) != (y1 <= ys)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
    return np.asarray(np.argwhere(inside)[:, ::-1] + (left, top))


def _span(start: float, end: float, lowest: int, highest: int) -> NDArray[np.int64]:
    """The cells of one axis whose centres are in a stretch, or else the one at its middle."""
    first, last = math.ceil(start - 0.5), math.ceil(end - 0.5)
    if first == last:
        last = (first := math.floor((start + end) / 2)) + 1
    return np.arange(min(max(first, lowest), highest), max(min(last, highest), lowest))


def _area(ring: list[Point]) -> float:
    """Positive for a ring that runs clockwise on the screen."""
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise(ring)) / 2


def _inward(ring: list[Point]) -> int:
    return 1 if _area(ring) > 0 else -1


def _along(corners: list[Point], bounds: Bounds, budget: ImportSizeLimit, side: int = 0) -> Spots:
    """On a border between cells, `side` takes the cell to the right (1) or to the left (-1)."""
    found, asides = [np.zeros((0, 2))], [np.zeros((0, 2))]
    for start, end in pairwise(corners):
        steps = math.ceil(2 * (length := math.dist(start, end))) + 1
        budget.spend(_LEAST_COST + 8 * steps)
        dx, dy = np.subtract(end, start) * _NUDGE / (length or 1)
        asides.append(np.array([(-dy * side, dx * side)]))
        points = np.linspace(np.add(start, (dx, dy)), np.subtract(end, (dx, dy)), steps)
        found.append(points + asides[-1])
    if side:
        aside = np.concatenate(asides)
        found.append(np.array(corners[:-1]) + aside + np.roll(aside, 1, axis=0))
    else:
        found.append(np.reshape(corners[1:-1], (-1, 2)))
    spots = np.floor(np.concatenate(found)).astype(np.int64)
    return np.asarray(spots[((spots >= bounds[:2]) & (spots < bounds[2:])).all(axis=1)])
