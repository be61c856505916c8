"""Finds the image of a Tiled tile, and the box that it is drawn in."""

import re
from pathlib import Path

from xolemas_core.levels import tiled_sets
from xolemas_core.levels.art.drawing import Tile
from xolemas_core.levels.art.images import ImageFiles
from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.local_paths import local_path
from xolemas_core.levels.source_level import Point
from xolemas_core.levels.tiled_data import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN, FLIP_SHIFT
from xolemas_core.model import InputError
from xolemas_core.model.appearance import ImagePart


def image_of(beside: Path, record: LevelFileTable) -> ImagePart | None:
    """Return the whole image of a tileset, a tile or an image layer, if it has one."""
    if not (name := record.word("image")):
        return None
    clear = re.search("[0-9a-f]{6}$", record.word("transparentcolor").lower())
    return ImagePart(str(local_path(beside, name)), None, clear[0] if clear else "")


def part_of(tile: tiled_sets.Tile, images: ImageFiles) -> ImagePart | None:
    """Return a tile's image, or that of the first frame of its animation."""
    tileset, table, number = tile.tileset, tile.tileset.table, tile.id
    if not table.fields:
        raise InputError(f"the tileset {table.source} is missing, or cannot be read")
    if (own := tileset.tiles.get(number)) and (frames := own.each("animation")):
        number = frames[0].integer("tileid", 0)
        own = tileset.tiles.get(number)
    if own and (image := image_of(tileset.path, own)):
        wide, high = images.size(image.path)
        left, top, width, height = (
            own.integer(key, 0, default=0) for key in ("x", "y", "width", "height")
        )
        return image._replace(box=(left, top, width or wide, height or high))
    if not (image := image_of(tileset.path, table)):
        return None
    width, height = table.integer("tilewidth", 1), table.integer("tileheight", 1)
    margin, gap = (table.integer(key, 0, default=0) for key in ("margin", "spacing"))
    wide, high = (max(side - margin + gap, 0) for side in images.size(image.path))
    columns, rows = wide // (width + gap), high // (height + gap)
    if not 0 <= number < columns * rows:
        return None
    row, column = divmod(number, columns)
    left, top = margin + column * (width + gap), margin + row * (height + gap)
    return image._replace(box=(left, top, width, height))


def in_cell(tile: tiled_sets.Tile, gid: int, cell: Point, images: ImageFiles) -> Tile | None:
    """Return a tile as a tile layer places it: on the bottom left corner of its cell."""
    fills_cell = tile.tileset.table.word("tilerendersize") == "grid"
    if not (sized := _sized(tile, gid, cell if fills_cell else (0, 0), images)):
        return None
    shown, (_, height) = sized
    if shown.flips[2]:
        shown = shown._replace(width=shown.height, height=shown.width)
        height += shown.height - shown.width
    return shown._replace(top=shown.top + cell[1] - height)


def as_object(tile: tiled_sets.Tile, record: LevelFileTable, images: ImageFiles) -> Tile | None:
    """Return a tile as an object shows it, from the object's position."""
    gid = record.integer("gid", highest=2**32, default=0)
    if not (sized := _sized(tile, gid, record.point("width", "height"), images)):
        return None
    (shown, (width, height)), (across, down) = sized, tile.tileset.anchor
    return shown._replace(left=shown.left - across * width, top=shown.top - down * height)


def _sized(
    tile: tiled_sets.Tile, gid: int, size: Point, images: ImageFiles
) -> tuple[Tile, Point] | None:
    """Return a tile in a box, and the size of the box. A side of 0 is the tile's own."""
    if not (part := part_of(tile, images)) or not part.box:
        return None
    wide, high = part.box[2:]
    width, height = size[0] or wide, size[1] or high
    across, down = width / wide, height / high
    if tile.tileset.table.word("fillmode") == "preserve-aspect-fit":
        across = down = min(across, down)
    (x, y), bits = tile.tileset.offset, gid >> FLIP_SHIFT
    left, top = x * across + (width - wide * across) / 2, y * down + (height - high * down) / 2
    flips = bool(bits & FLIP_ACROSS), bool(bits & FLIP_DOWN), bool(bits & FLIP_DIAGONAL)
    return Tile(part, left, top, wide * across, high * down, flips), (width, height)
