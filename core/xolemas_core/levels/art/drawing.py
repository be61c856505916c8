"""What a level's art consists of, whichever editor made it. Positions are in the level's pixels."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from xolemas_core.levels.source_level import Cells, Point
from xolemas_core.model.appearance import ImagePart

Tint = tuple[float, float, float, float]
"""What red, green, blue and opacity are multiplied by."""
NO_TINT: Tint = 1, 1, 1, 1


class Tile(NamedTuple):
    """A part of an image, as it is placed in a box."""

    part: ImagePart
    left: float
    top: float
    """From the corner of its cell, or from the position of its stamp."""
    width: float
    height: float
    flips: tuple[bool, bool, bool] = False, False, False
    """Left to right, top to bottom, and along the diagonal. The last is applied first."""
    opacity: float = 1


class Stamp(NamedTuple):
    """A tile at a position of its own, about which it may be turned clockwise."""

    tile: Tile
    x: float
    y: float
    degrees: float = 0
    object_id: str = ""


class TileGrid(NamedTuple):
    """Rows and columns of tiles, by their numbers. A number without a tile is empty."""

    cells: Cells
    tiles: Mapping[int, Tile]
    corner: Point
    step: tuple[int, int]
    backwards: tuple[bool, bool] = False, False
    """Whether they are drawn from the right, and from the bottom."""


class Pattern(NamedTuple):
    """A stamp that is repeated without end across, downwards or both."""

    stamp: Stamp
    repeats: tuple[bool, bool]


class ArtLayer(NamedTuple):
    """One visible layer."""

    name: str
    content: TileGrid | Pattern | Iterable[Stamp]
    tint: Tint = NO_TINT


class Drawing(NamedTuple):
    """A level's layers, from the bottom up."""

    layers: list[ArtLayer]
    background: Tint | None = None
    world_position: Point = (0, 0)
    """Where the level lies in its LDtk world."""


def read_colour(text: str) -> Tint | None:
    """Read `#rrggbb` or Tiled's `#aarrggbb`. Anything else is no colour."""
    if not (found := re.fullmatch(r"#?([0-9a-fA-F]{2})?([0-9a-fA-F]{6})", text.strip())):
        return None
    red, green, blue, opacity = (n / 255 for n in bytes.fromhex(found[2] + (found[1] or "ff")))
    return red, green, blue, opacity


def share(number: float) -> float:
    """Keep an opacity between 0 and 1."""
    return min(max(number, 0), 1)
