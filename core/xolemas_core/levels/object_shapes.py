"""Turns a layer of free-standing objects into cells."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from xolemas_core.levels.source_level import Cells, Grid, ImportSizeLimit, Layer, LayerKind, Point

_LEAST_COST = 256


class ObjectShape(NamedTuple):
    """The outline of a free-standing object, in pixels: a polygon or an open line."""

    name: str
    corners: list[Point]
    is_closed: bool = True
    is_solid: bool = False


def box(left: float, top: float, width: float, height: float) -> list[Point]:
    """Return the corners of a rectangle, clockwise from the top left."""
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def middle(corners: list[Point]) -> Point:
    """Return the centre of the box around some corners."""
    xs, ys = zip(*corners, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def figure_layer(
    name: str, grid: Grid, figures: list[ObjectShape], budget: ImportSizeLimit
) -> Layer:
    """Paint shapes onto a grid as a layer. Those of one name share a value."""
    cells, values = budget.blank(grid), dict[tuple[str, bool], int]()
    for figure in figures:
        value = values.setdefault((figure.name, figure.is_solid), len(values) + 1)
        corners = [grid.locate(corner) for corner in figure.corners]
        budget.spend(_LEAST_COST * len(corners))
        if not figure.is_closed:
            _draw(cells, corners, value, budget)
        elif not _fill(cells, corners, value, budget):
            _draw(cells, _spine(corners), value, budget)
    names = {value: name for (name, _), value in values.items() if name}
    solid = frozenset(value for (_, is_solid), value in values.items() if is_solid)
    return Layer(name, LayerKind.OBJECTS, grid, cells, names, solid)


def _fill(cells: Cells, corners: list[Point], value: int, budget: ImportSizeLimit) -> bool:
    """The cells whose centres are inside. Returns whether there are any."""
    size = cells.shape[::-1]
    left, top = np.clip(np.floor(np.min(corners, axis=0)), 0, size).astype(int)
    right, bottom = np.clip(np.ceil(np.max(corners, axis=0)), 0, size).astype(int)
    xs, ys = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5
    inside = np.zeros((len(ys), len(xs)), bool)
    budget.spend(inside.size * len(corners) // 8)
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        if abs(y1 - y0) > 1e-9:
            inside ^= ((y0 <= ys) != (y1 <= ys)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
    cells[top:bottom, left:right][inside] = value
    return bool(inside.any())


def _spine(corners: list[Point]) -> list[Point]:
    """Return the long axis of a shape too thin to cover any centre, so that a fence is a wall."""
    left, top = np.min(corners, axis=0)
    right, bottom = np.max(corners, axis=0)
    x, y = middle(corners)
    across, down = max(right - left - 1, 0) / 2, max(bottom - top - 1, 0) / 2
    return [(x - across, y), (x + across, y)] if across > down else [(x, y - down), (x, y + down)]


def _draw(cells: Cells, corners: list[Point], value: int, budget: ImportSizeLimit) -> None:
    for start, end in pairwise(corners):
        budget.spend(8 * (steps := math.ceil(2 * math.dist(start, end)) + 1))
        points = np.floor(np.linspace(start, end, steps)).astype(int)
        xs, ys = points[((points >= 0) & (points < cells.shape[::-1])).all(axis=1)].T
        cells[ys, xs] = value
