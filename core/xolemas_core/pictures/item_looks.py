"""How items, zones and slow ground look, in the window and in `frame.py`."""

import math
import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from xolemas_core.model import ItemGroup, Level, Zone
from xolemas_core.pictures.polygons import FigurePart, Outline, box, oval, pair, rounded

MANY = 24
"""A kind with more items than this is drawn small."""

_BODY, _SHADE, _PALE, _SHINE = 0.0, -0.35, 0.45, 0.85
_GOLD, _GREEN, _RED = ("#ffd23f", "#d99a00"), ("#5fd36b", "#23963a"), ("#ff5d6c", "#d92b3f")
_CYAN, _VIOLET, _CREAM = ("#4fe3f0", "#0aa2c0"), ("#c792ff", "#8a4fe0"), ("#ffe2b8", "#a9742c")
_PINK, _ORANGE = ("#ff9ad5", "#d6409a"), ("#ffa14a", "#e0700f")
_SPARE_COLOURS = _VIOLET, _CYAN, _PINK, _GREEN, _ORANGE, _GOLD, _RED

Parts = tuple[FigurePart, ...]


class ItemLook(NamedTuple):
    """The figure of a kind of item, with its colour on a dark and on a light board."""

    parts: Parts
    on_dark: str
    on_light: str
    size: float = 0.86
    """As a share of a cell."""
    glows: bool = False


class ZoneRole(Enum):
    """What a zone is for, which decides how it is drawn."""

    PLAIN = auto()
    EXIT = auto()
    PEN = auto()


def zone_role(level: Level, zone: Zone) -> ZoneRole:
    """Return whether a zone is the pen, what the prey must reach, or neither."""
    if zone.name == level.pen:
        return ZoneRole.PEN
    is_exit = level.prey_wins and zone.name == level.prey_wins.reach
    return ZoneRole.EXIT if is_exit else ZoneRole.PLAIN


def slow_opacity(slowness: int) -> float:
    """Return how strongly slow ground is tinted, from 0 to 1."""
    return 0.14 + 0.045 * slowness


def _star(points: int, outer: float, inner: float) -> Outline:
    turns = ((math.pi * n / points, inner if n % 2 else outer) for n in range(2 * points))
    return tuple((radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in turns)


def _shining(outline: Outline) -> Parts:
    core = tuple((x * 0.45, y * 0.45) for x, y in outline)
    return FigurePart(outline, _BODY), FigurePart(core, _PALE)


_DOT = (FigurePart(oval(0, 0, 50, 50), _BODY),)
_ORB = (*_DOT, FigurePart(oval(-14, -16, 15, 13), _SHINE))
_GEM = (
    FigurePart(((-28, -38), (28, -38), (50, -10), (0, 48), (-50, -10)), _BODY),
    FigurePart(((-28, -38), (28, -38), (50, -10), (-50, -10)), _PALE),
    FigurePart(((0, -38), (20, -10), (-20, -10)), _SHINE),
    FigurePart(((20, -10), (50, -10), (0, 48)), _SHADE),
)
_CLOVER = (
    FigurePart(((-4, 0), (4, 0), (17, 47), (7, 50)), _SHADE),
    *(
        FigurePart(oval(x, y, 23, 23), ink)
        for x, y, ink in ((0, -27, 0.2), (-25, 9, _BODY), (25, 9, _BODY))
    ),
    FigurePart(oval(0, -2, 8, 8), _PALE),
)
_COIN = (
    FigurePart(oval(0, 0, 44, 44), _SHADE),
    FigurePart(oval(0, 0, 35, 35), _BODY),
    FigurePart(box(-6, -21, 6, 21, 5), _SHINE),
)
_KEY = (
    FigurePart(box(-12, -8, 50, 8, 4), _BODY),
    *(FigurePart(box(x, 0, x + 12, 27, 3), _BODY) for x in (17, 36)),
    FigurePart(oval(-26, 0, 24, 26), _BODY),
    FigurePart(oval(-28, 0, 10, 11), -0.75),
)
_HEART = (
    *pair(oval(22, -16, 26, 26), _BODY),
    FigurePart(((-42, 1), (0, -14), (42, 1), (0, 46)), _BODY),
    FigurePart(oval(-24, -22, 9, 8), _SHINE),
)
_FRUIT = (
    *pair(oval(13, 12, 31, 36), _BODY),
    FigurePart(rounded(((-2, -22), (8, -48), (34, -48), (24, -26)), 10), _GREEN[1]),
    FigurePart(oval(-22, 0, 8, 11), _SHINE),
)
_CHEESE = (
    FigurePart(((-48, -2), (22, -38), (48, -2)), _PALE),
    FigurePart(box(-48, -4, 48, 36, 4), _BODY),
    *(FigurePart(oval(x, y, r, r), _SHADE) for x, y, r in ((-24, 16, 9), (8, 22, 6), (28, 10, 7))),
)
_CARROT = (
    FigurePart(((12, -20), (24, -50), (33, -33), (50, -24), (20, -12)), _GREEN[1]),
    FigurePart(rounded(((2, -36), (36, -2), (-52, 52)), 14), _BODY),
)
_CHEST = (
    FigurePart(box(-46, -34, 46, 38, 12), _SHADE),
    FigurePart(box(-40, -28, 40, -6, 10), _BODY),
    FigurePart(box(-40, 2, 40, 32, 4), _BODY),
    FigurePart(box(-9, -13, 9, 13, 4), _SHINE),
)
_PAINTING = (
    FigurePart(box(-48, -40, 48, 40, 4), _BODY),
    FigurePart(box(-35, -27, 35, 27, 1), "#2f6fb5"),
    FigurePart(((-35, 27), (-10, -10), (8, 14), (19, 3), (35, 27)), _GREEN[0]),
)
_BOLT = (FigurePart(((16, -50), (-34, 10), (-4, 10), (-16, 50), (34, -12), (4, -12)), _BODY),)

_NAMED = {
    "gem jewel diamond crystal sapphire": ItemLook(_GEM, *_CYAN),
    "ruby rubies": ItemLook(_GEM, *_RED),
    "emerald": ItemLook(_GEM, *_GREEN),
    "clover grass leaf leaves herb shamrock": ItemLook(_CLOVER, *_GREEN),
    "coin gold money cash": ItemLook(_COIN, *_GOLD),
    "key keycard": ItemLook(_KEY, *_GOLD),
    "heart life lives health": ItemLook(_HEART, *_RED),
    "fruit apple cherry cherries berry berries food": ItemLook(_FRUIT, *_RED),
    "cheese": ItemLook(_CHEESE, *_GOLD),
    "carrot": ItemLook(_CARROT, *_ORANGE),
    "chest treasure loot": ItemLook(_CHEST, *_ORANGE),
    "painting picture art": ItemLook(_PAINTING, *_GOLD),
    "star": ItemLook(_shining(_star(5, 52, 24)), *_GOLD),
    "bolt battery batteries energy": ItemLook(_BOLT, *_GOLD),
    "power energiser energizer orb": ItemLook(_ORB, *_PINK, 0.7),
    "pellet dot pill crumb seed": ItemLook(_DOT, *_CREAM, 0.26),
}
_BY_WORD = {word: look for words, look in _NAMED.items() for word in words.split()}
_SPARE_FIGURES = tuple(
    _shining(_star(*shape)) for shape in ((4, 52, 22), (3, 46, 46), (6, 50, 30), (2, 48, 48))
)


def _named_look(kind: str) -> ItemLook | None:
    """Of several words that it knows, the earlier row wins: a power pellet is no plain pellet."""
    words = re.findall(r"[a-z]+", kind.lower())
    known = {*words, *(word.removesuffix("s") for word in words)}
    return next((look for word, look in _BY_WORD.items() if word in known), None)


@lru_cache(maxsize=16)
def item_looks(groups: tuple[ItemGroup, ...]) -> tuple[ItemLook, ...]:
    """Return a look for each group. No two kinds share both a figure and a colour."""
    by_kind: dict[str, ItemLook] = {}
    for group in groups:
        if group.kind not in by_kind:
            by_kind[group.kind] = _unused_look(group, list(by_kind.values()))
    return tuple(_sized(by_kind[group.kind], group) for group in groups)


def _unused_look(group: ItemGroup, used: list[ItemLook]) -> ItemLook:
    named = _named_look(group.kind)
    if named and named not in used:
        return named
    colours = [look.on_dark for look in used]
    on_dark, on_light = min(_SPARE_COLOURS, key=lambda colour: colours.count(colour[0]))
    if named:
        return named._replace(on_dark=on_dark, on_light=on_light)
    if len(group.cells) > MANY:
        return ItemLook(_DOT, on_dark, on_light, 0.3)
    figures = [look.parts for look in used]
    return ItemLook(min(_SPARE_FIGURES, key=figures.count), on_dark, on_light)


def _sized(look: ItemLook, group: ItemGroup) -> ItemLook:
    if group.signal and look.parts is _DOT:
        look = look._replace(parts=_ORB, size=0.7)
    if len(group.cells) > MANY:
        look = look._replace(size=min(look.size, 0.6 if group.signal else 0.5))
    return look._replace(glows=bool(group.signal))
