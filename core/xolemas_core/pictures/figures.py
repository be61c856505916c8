"""The built-in figures, as polygons that both the window and `frame.py` can fill.

A figure fits a square from -50 to 50, with y downwards.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from xolemas_core.model.appearance import Figure

Point = tuple[float, float]
Outline = tuple[Point, ...]

SIDE = 100
_BLACK, _WHITE, _GOLD, _PINK = "#12161d", "#ffffff", "#f5d547", "#f7a8b8"
_BODY, _SHADE, _PALE = 0.0, -0.42, 0.62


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


class FigureDrawing(NamedTuple):
    """A figure's parts from back to front, and where its eyes go."""

    parts: tuple[FigurePart, ...]
    eye: Point = (17, -2)
    """The centre of the eye on the right. The other mirrors it."""
    eye_radius: float = 11

    def eyes(self, gaze: Point) -> list[FigurePart]:
        """Return the whites and the pupils of eyes that look along a step."""
        (x, y), radius = self.eye, self.eye_radius
        return [
            FigurePart(oval(side + gaze[0] * shift, y + gaze[1] * shift, size, size * 1.12), ink)
            for side in (-x, x)
            for size, shift, ink in (
                (radius, radius * 0.2, _WHITE),
                (radius * 0.58, radius * 0.55, _BLACK),
            )
        ]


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


def dome(y: float, across: float, up: float) -> Outline:
    """Return the upper half of an oval, from left to right."""
    return (*oval(0, y, across, up)[16:], (across, y))


def pair(outline: Outline, ink: str | float) -> tuple[FigurePart, FigurePart]:
    """Return a part and its mirror image."""
    return FigurePart(outline, ink), FigurePart(tuple((-x, y) for x, y in outline), ink)


_HEM = tuple((44 - 88 * i / 36, 41 + 7 * math.cos(math.tau * i / 12)) for i in range(37))
_FLEECE = tuple(
    FigurePart(oval(33 * math.cos(angle), 32 * math.sin(angle), 17, 17), _BODY)
    for angle in (math.tau * (tuft + 0.25) / 9 for tuft in range(9))
)

FIGURES = {
    Figure.GHOST: FigureDrawing(
        (FigurePart((*dome(-4, 44, 44), *_HEM), _BODY), FigurePart(oval(0, 20, 6, 7), _SHADE)),
        (18, -8),
        13,
    ),
    Figure.GUARD: FigureDrawing(
        (
            FigurePart(box(-41, -20, 41, 49, 26), _BODY),
            FigurePart(
                rounded(((-50, -36), (0, -53), (50, -36), (38, -12), (-38, -12)), 9), _SHADE
            ),
            FigurePart(box(-44, -19, 44, -7, 6), _BLACK),
            FigurePart(rounded(((-9, -41), (9, -41), (9, -29), (0, -22), (-9, -29)), 2), _GOLD),
            *pair(rounded(((0, 25), (14, 24), (27, 37), (0, 35)), 6), _SHADE),
        ),
        (17, 8),
    ),
    Figure.THIEF: FigureDrawing(
        (
            FigurePart(oval(0, 5, 43, 43), _BODY),
            FigurePart(dome(-18, 38, 30), _SHADE),
            FigurePart(box(-42, -26, 42, -14, 6), _PALE),
            *pair(rounded(((-8, -7), (44, -12), (43, 20), (12, 24), (-8, 12)), 9), _BLACK),
            FigurePart(rounded(((-11, 31), (16, 28), (3, 41)), 5), _BLACK),
        ),
        (19, 5),
        10,
    ),
    Figure.ROBOT: FigureDrawing(
        (
            FigurePart(box(-3, -42, 3, -24, 1), _SHADE),
            FigurePart(oval(0, -42, 8, 8), _GOLD),
            FigurePart(box(-50, -4, 50, 22, 6), _SHADE),
            FigurePart(box(-41, -28, 41, 47, 12), _BODY),
            FigurePart(box(-33, -17, 33, 16, 12), _BLACK),
            *(FigurePart(box(x - 5, 26, x + 5, 38, 2), _PALE) for x in (-14, 0, 14)),
        ),
        (16, -1),
        10,
    ),
    Figure.DOG: FigureDrawing(
        (
            FigurePart(box(-36, -43, 36, 38, 32), _BODY),
            *pair(oval(37, -9, 12, 30, -5), _SHADE),
            FigurePart(oval(0, 39, 8, 11), _PINK),
            FigurePart(oval(0, 21, 23, 18), _PALE),
            FigurePart(rounded(((-13, 8), (13, 8), (0, 25)), 7), _BLACK),
        ),
        (14, -12),
        10,
    ),
    Figure.CAT: FigureDrawing(
        (
            *pair(rounded(((6, -24), (43, -54), (44, 4)), 8), _BODY),
            *pair(rounded(((19, -25), (37, -40), (37, -14)), 3), _PINK),
            FigurePart(oval(0, 9, 46, 38), _BODY),
            *pair(oval(9, 28, 12, 10), _PALE),
            FigurePart(rounded(((-8, 17), (8, 17), (0, 27)), 3), _BLACK),
        ),
        (20, 2),
    ),
    Figure.SHEEP: FigureDrawing(
        (
            *_FLEECE,
            FigurePart(oval(0, 0, 36, 36), _BODY),
            *pair(rounded(((14, -16), (47, -8), (40, 8), (14, 0)), 9), _BLACK),
            FigurePart(rounded(((-28, -24), (28, -24), (18, 37), (-18, 37)), 18), _BLACK),
            *(FigurePart(oval(x, -25, 12, 10), _PALE) for x in (-13, 0, 13)),
            FigurePart(oval(0, 25, 7, 4), _PINK),
        ),
        (12, 1),
        9,
    ),
    Figure.RABBIT: FigureDrawing(
        (
            *pair(oval(19, -22, 13, 28, 5), _BODY),
            *pair(oval(20, -25, 6, 18, 3), _PINK),
            FigurePart(oval(0, 17, 39, 32), _BODY),
            FigurePart(box(-6, 32, 6, 44, 2), _WHITE),
            FigurePart(oval(0, 28, 7, 5), _BLACK),
        ),
        (17, 11),
        10,
    ),
}
