"""The built-in figures. All face right, and are mirrored to face left."""

import math
from typing import NamedTuple

from xolemas_core.model.appearance import Figure
from xolemas_core.pictures.polygons import FigurePart as Part
from xolemas_core.pictures.polygons import Point, box, dome, oval, pair, rounded, stroke

BLACK, WHITE = "#12161d", "#ffffff"
_GOLD, _PINK, _SKIN, _SLATE = "#f5d547", "#f7a8b8", "#f6d3b0", "#3d4456"
_BODY, _SHADE, _PALE = 0.0, -0.36, 0.66

Parts = tuple[Part, ...]


class FigureDrawing(NamedTuple):
    """A figure's parts. They are painted in the order of these fields, and the eyes last."""

    feet: Parts
    """Every other one is lifted in a stride."""
    body: Parts
    headgear: tuple[Parts, ...]
    """Teammates take one each, so that they differ in silhouette."""
    face: Parts
    """It shifts with the eyes."""
    eyes: Point
    """The point between them."""
    eye_radius: float = 11
    lash: str = BLACK
    """The colour of closed eyes."""


def _feet(ink: str | float, *xs: float) -> Parts:
    return tuple(Part(oval(x, 43, 12, 7), ink) for x in xs)


def _legs(ink: str | float, *xs: float) -> Parts:
    return tuple(Part(box(x - 6, 20, x + 6, 49, 6), ink) for x in xs)


def _shifted(parts: Parts, across: float, down: float) -> Parts:
    return tuple(part.moved(across, down) for part in parts)


# Headgear for a head whose top is at (0, -30).
_HORNS = pair(rounded(((12, -27), (42, -58), (35, -14)), 5), _PALE)
_AERIAL = Part(stroke((0, -30), (-5, -45), 7), _SHADE), Part(oval(-6, -48, 10, 10), _PALE)
_CREST = tuple(
    Part(rounded(((x - 12, -27), (x - 9, -58 + abs(x) / 3), (x + 12, -27)), 3), _SHADE)
    for x in (-18, 0, 18)
)
_ROUND_EARS = (*pair(oval(31, -36, 17, 17), _BODY), *pair(oval(32, -37, 9, 9), _PALE))
_TOP_HAT = (
    Part(box(-17, -58, 17, -28, 4), _SHADE),
    Part(box(-17, -39, 17, -30, 1), _PALE),
    Part(box(-31, -32, 31, -23, 4), _SHADE),
)
_BOW = _shifted(
    (*pair(rounded(((-3, 0), (29, -20), (29, 16)), 7), _PALE), Part(oval(0, 0, 7, 7), _SHADE)),
    -9,
    -37,
)
_SPROUT = Part(oval(-12, -42, 11, 13, -8), _SHADE), Part(oval(11, -44, 11, 15, 8), _SHADE)
_PARTY_HAT = (Part(rounded(((-24, -26), (-8, -62), (16, -29)), 4), _PALE),)
_EXTRAS = (), _BOW, _TOP_HAT, _HORNS, _AERIAL, _CREST

_HEM = tuple((41 - 87 * i / 36, 41 + 7 * math.cos(math.tau * i / 12)) for i in range(37))
_FLEECE = tuple(
    Part(oval(-9 + 27 * math.cos(angle), 2 + 19 * math.sin(angle), 15, 15), _BODY)
    for angle in (math.tau * (tuft + 0.25) / 8 for tuft in range(8))
)
_BADGE = Part(oval(8, -35, 6, 6), _GOLD)
_GUARD_HATS = (
    (
        Part(rounded(((-42, -42), (34, -56), (32, -22), (-32, -22)), 9), _BODY),
        Part(rounded(((-33, -28), (32, -28), (54, -17), (-33, -19)), 4), _SHADE),
        _BADGE.moved(6, -4),
    ),
    (
        Part(oval(0, -56, 6, 6), _GOLD),
        Part(dome(0, -22, 31, 35), _BODY),
        Part(box(-39, -26, 41, -17, 4), _SHADE),
        _BADGE.moved(0, -3),
    ),
    (
        Part(rounded(((-27, -24), (-14, -54), (16, -54), (27, -24)), 9), _BODY),
        Part(box(-26, -35, 26, -24, 1), _SHADE),
        Part(oval(0, -23, 52, 7), _BODY),
    ),
    (
        Part(box(-31, -60, 31, -18, 12), _BODY),
        Part(box(-32, -26, 32, -18, 3), _GOLD),
        Part(oval(-34, -47, 7, 14, -4), _PALE),
    ),
)
_DOG_EARS = (
    tuple(Part(rounded(((x - 13, -26), (x - 4, -58), (x + 13, -30)), 5), _SHADE) for x in (-3, 25)),
    (Part(oval(-14, -12, 12, 25, 7), _SHADE),),
    (
        Part(rounded(((12, -32), (24, -60), (36, -28)), 5), _SHADE),
        Part(oval(-17, -30, 17, 10, 5), _SHADE),
    ),
)

PLAIN_HUNTER = FigureDrawing(
    _feet(_SHADE, -18, 20),
    (Part(box(-40, -31, 40, 41, 20), _BODY),),
    (_HORNS, _AERIAL, _CREST, _ROUND_EARS, _TOP_HAT, _BOW),
    (
        Part(rounded(((-9, 19), (27, 19), (21, 31), (-3, 31)), 6), BLACK),
        *(Part(((x - 4, 19), (x + 4, 19), (x, 27)), WHITE) for x in (1, 17)),
    ),
    (8, -3),
    13,
)
PLAIN_PREY = FigureDrawing(
    _feet(_SHADE, -15, 17),
    (Part(oval(0, 5, 41, 38), _BODY),),
    (_SPROUT, _ROUND_EARS, _PARTY_HAT, _BOW),
    (Part(oval(10, 25, 7, 6), BLACK), Part(oval(-19, 19, 8, 5), _PALE)),
    (9, 0),
    13,
)

FIGURES = {
    Figure.GHOST: FigureDrawing(
        (),
        (Part((*dome(0, 0, 41, 40), *_HEM), _BODY),),
        tuple(_shifted(extra, 0, -4) for extra in _EXTRAS),
        (Part(oval(10, 21, 6, 7), _SHADE),),
        (8, -5),
        13,
    ),
    Figure.GUARD: FigureDrawing(
        _feet(_SLATE, -15, 17),
        (
            Part(box(-35, 8, 33, 42, 15), _BODY),
            Part(box(-34, 32, 32, 38, 1), _SHADE),
            Part(rounded(((26, 25), (50, 18), (50, 38), (26, 32)), 3), _GOLD),
            Part(oval(1, -5, 32, 26), _SKIN),
        ),
        _GUARD_HATS,
        _shifted(pair(rounded(((-1, 0), (9, -1), (20, 9), (-1, 8)), 5), _SLATE), 9, 8),
        (8, -5),
        10,
    ),
    Figure.THIEF: FigureDrawing(
        _feet(_SLATE, -10, 21),
        (
            Part(oval(-30, 14, 21, 24, 3), "#d8bd8a"),
            Part(box(-22, 8, 33, 42, 14), _BODY),
            *(Part(box(-21, y, 32, y + 6, 2), _SLATE) for y in (21, 32)),
            Part(oval(8, -8, 33, 28), _SKIN),
            Part(box(-26, -18, 42, 6, 9), _SLATE),
            Part(dome(7, -22, 33, 25), _BODY),
            Part(box(-28, -27, 42, -17, 5), _PALE),
        ),
        ((Part(oval(-4, -49, 9, 9), _PALE),), *(_shifted(one, 6, -8) for one in _EXTRAS[1:])),
        (Part(rounded(((5, 10), (26, 8), (17, 17)), 4), BLACK),),
        (14, -6),
        10,
        WHITE,
    ),
    Figure.ROBOT: FigureDrawing(
        _feet(_SLATE, -19, 19),
        (
            Part(box(-49, -6, 49, 18, 6), _SHADE),
            Part(box(-40, -30, 40, 41, 11), _BODY),
            Part(box(-27, -20, 36, 13, 11), BLACK),
            *(Part(box(x - 5, 22, x + 5, 33, 2), _PALE) for x in (-9, 5, 19)),
        ),
        (_AERIAL, _HORNS, _CREST, _TOP_HAT),
        (),
        (5, -4),
        11,
        WHITE,
    ),
    Figure.DOG: FigureDrawing(
        _legs(_SHADE, -31, -18, 3, 16),
        (
            Part(stroke((-35, 12), (-46, -14), 12), _BODY),
            Part(oval(-46, -15, 7, 8), _PALE),
            Part(box(-41, 3, 24, 37, 16), _BODY),
            Part(oval(14, 20, 12, 15), _PALE),
            Part(oval(12, -14, 30, 27), _BODY),
        ),
        _DOG_EARS,
        (
            Part(oval(32, 13, 6, 9), _PINK),
            Part(box(14, -7, 52, 12, 10), _PALE),
            Part(oval(48, -4, 7, 6), BLACK),
        ),
        (17, -18),
        10,
    ),
    Figure.CAT: FigureDrawing(
        _legs(_SHADE, -27, -14, 5, 18),
        (
            Part(stroke((-32, 22), (-46, 2), 10), _BODY),
            Part(stroke((-46, 2), (-40, -28), 10), _BODY),
            Part(box(-35, 9, 26, 38, 14), _BODY),
            *_shifted(pair(rounded(((4, -28), (32, -53), (33, -8)), 6), _BODY), 14, 0),
            *_shifted(pair(rounded(((15, -30), (27, -41), (27, -22)), 2), _PINK), 14, 0),
            Part(oval(14, -8, 35, 28), _BODY),
        ),
        tuple(_shifted(extra, 14, -2) for extra in ((), _TOP_HAT, _BOW, _AERIAL)),
        (
            *_shifted(pair(oval(7, 9, 9, 7), _PALE), 20, 0),
            Part(rounded(((14, 1), (26, 1), (20, 9)), 2), BLACK),
        ),
        (19, -11),
        10,
    ),
    Figure.SHEEP: FigureDrawing(
        _legs(_SLATE, -29, -15, 2, 16),
        (
            *_FLEECE,
            Part(oval(-9, 2, 30, 23), _BODY),
            Part(oval(-1, -11, 12, 7, 3), _SLATE),
            Part(oval(26, -3, 24, 26, -3), _SLATE),
            *(Part(oval(x, y, 11, 10), _BODY) for x, y in ((12, -27), (24, -31), (35, -26))),
        ),
        tuple(_shifted(extra, 18, -3) for extra in ((), _BOW, _SPROUT, _TOP_HAT)),
        (Part(oval(32, 14, 6, 4), _PINK),),
        (28, -5),
        9,
        WHITE,
    ),
    Figure.RABBIT: FigureDrawing(
        _feet(_PALE, -14, 18),
        (
            Part(oval(-39, 26, 11, 11), WHITE),
            Part(oval(-8, 25, 29, 21), _BODY),
            Part(oval(14, 4, 31, 26), _BODY),
        ),
        tuple(
            tuple(
                Part(stroke((x, -20), tip, width), ink)
                for x, tip in zip((2, 22), tips, strict=True)
                for width, ink in ((17, _BODY), (7, _PINK))
            )
            for tips in (((-4, -50), (25, -51)), ((-30, -24), (22, -51)), ((-32, -26), (-8, -47)))
        ),
        (Part(box(21, 18, 29, 28, 2), WHITE), Part(oval(25, 15, 6, 4), BLACK)),
        (19, 1),
        10,
    ),
}
