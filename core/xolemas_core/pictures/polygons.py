"""The filled polygons that figures and items are made of, for the window and `frame.py` alike.

A drawing fits a square from -50 to 50, with y downwards.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]

SIDE = 100


class FigurePart(NamedTuple):
    """One filled polygon of a figure."""

    outline: Outline
    ink: str | float
    """A fixed colour, or how far the agent's own is mixed with white, or with black if negative."""

    def colour(self, own: str) -> str:
        """Return its colour, as `#rrggbb`, on an agent of some colour."""
        if isinstance(self.ink, str):
            return self.ink
        end, share = 255 * (self.ink > 0), abs(self.ink)
        return "#" + bytes(round(v + (end - v) * share) for v in bytes.fromhex(own[1:])).hex()

    def moved(self, across: float, down: float) -> "FigurePart":
        """Return a copy that is shifted."""
        return self._replace(outline=tuple((x + across, y + down) for x, y in self.outline))


def oval(x: float, y: float, across: float, down: float, lean: float = 0) -> Outline:
    """Return an oval. `lean` shifts its top to the right, and its bottom to the left."""
    angles = (math.tau * step / 32 for step in range(32))
    return tuple(
        (x + across * math.cos(angle) - lean * math.sin(angle), y + down * math.sin(angle))
        for angle in angles
    )


def rounded(corners: Sequence[Point], radius: float) -> Outline:
    """Return a polygon with a curve in place of each corner."""
    points = []
    for index, corner in enumerate(corners):
        ends = []
        for other in (corners[index - 1], corners[(index + 1) % len(corners)]):
            share = min(radius / math.dist(corner, other), 0.5)
            ends.append(complex(*corner) * (1 - share) + complex(*other) * share)
        for t in (step / 8 for step in range(9)):
            at = ends[0] * (1 - t) ** 2 + complex(*corner) * 2 * t * (1 - t) + ends[1] * t**2
            points.append((at.real, at.imag))
    return tuple(points)


def box(left: float, top: float, right: float, bottom: float, radius: float) -> Outline:
    """Return a rectangle with rounded corners."""
    return rounded(((left, top), (right, top), (right, bottom), (left, bottom)), radius)


def dome(x: float, y: float, across: float, up: float) -> Outline:
    """Return the upper half of an oval, from left to right."""
    return (*oval(x, y, across, up)[16:], (x + across, y))


def stroke(start: Point, end: Point, width: float) -> Outline:
    """Return a straight line with round ends."""
    one, other = complex(*start), complex(*end)
    along = (other - one) / abs(other - one) * width / 2
    corners = [
        tip + way * along * (1 + side) for tip, way in ((one, -1), (other, 1)) for side in (1j, -1j)
    ]
    return rounded([(corner.real, corner.imag) for corner in corners], width / 2)


def pair(outline: Outline, ink: str | float) -> tuple[FigurePart, FigurePart]:
    """Return a part and its mirror image."""
    return FigurePart(outline, ink), FigurePart(tuple((-x, y) for x, y in outline), ink)
