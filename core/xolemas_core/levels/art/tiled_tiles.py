"""Finds the image of each tile of a Tiled map."""

from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from xolemas_core.levels.art.drawing import Tile
from xolemas_core.levels.art.images import ImageFiles, local_path
from xolemas_core.levels.level_file_table import LevelFileTable, parse_json, read_companion
from xolemas_core.levels.source_level import Point
from xolemas_core.levels.tiled_data import (
    FLIP_ACROSS,
    FLIP_DIAGONAL,
    FLIP_DOWN,
    FLIP_SHIFT,
    TILE_BITS,
)
from xolemas_core.levels.tiled_xml import parse_xml
from xolemas_core.model import InputError
from xolemas_core.model.appearance import ImagePart


def read_linked(beside: Path, name: str) -> tuple[Path, LevelFileTable]:
    """Read a tileset or a template that a file names, and return it with its path."""
    path = local_path(beside, name)
    try:
        text = read_companion(beside, name)[1]
    except InputError as error:
        raise InputError(f"{path} is missing, or cannot be read") from error
    return path, (parse_xml if text.lstrip().startswith("<") else parse_json)(text, str(path))


def image_of(beside: Path, record: LevelFileTable) -> ImagePart | None:
    """Return the whole image of a tileset, a tile or an image layer, if it has one."""
    if not (name := record.word("image")):
        return None
    clear = record.word("transparentcolor").lower()[-6:]
    is_colour = len(clear) == 6 and set(clear) <= set("0123456789abcdef")
    return ImagePart(str(local_path(beside, name)), None, clear * is_colour)


class Tileset:
    """One tileset. Its file is read when one of its tiles is first needed."""

    def __init__(self, beside: Path, entry: LevelFileTable, images: ImageFiles) -> None:
        self._beside, self._entry, self._images = beside, entry, images

    @cached_property
    def _file(self) -> tuple[Path, LevelFileTable]:
        name = self._entry.word("source")
        return read_linked(self._beside, name) if name else (self._beside, self._entry)

    @property
    def record(self) -> LevelFileTable:
        """What its file says."""
        return self._file[1]

    @cached_property
    def _listed(self) -> dict[str, LevelFileTable]:
        """Before Tiled 1.2, JSON held the tiles in a table by id."""
        if isinstance((tiles := self.record.at("tiles", [])).raw, dict):
            return {key: tiles.at(key, {}) for key in tiles.fields}
        return {tile.word("id"): tile for tile in self.record.each("tiles")}

    def part(self, number: int) -> ImagePart | None:
        """Return a tile's image, or that of the first frame of its animation."""
        if (own := self._listed.get(str(number))) and (frames := own.each("animation")):
            number = frames[0].integer("tileid", 0)
            own = self._listed.get(str(number))
        path, record = self._file
        if own and (image := image_of(path, own)):
            width, height = self._images.size(image.path)
            left, top = (own.integer(key, 0, default=0) for key in "xy")
            size = own.integer("width", 0, default=0), own.integer("height", 0, default=0)
            return image._replace(box=(left, top, size[0] or width, size[1] or height))
        if not (image := image_of(path, record)):
            return None
        width, height = record.integer("tilewidth", 1), record.integer("tileheight", 1)
        margin, gap = (record.integer(key, 0, default=0) for key in ("margin", "spacing"))
        wide, high = (side - margin + gap for side in self._images.size(image.path))
        columns, rows = max(wide // (width + gap), 0), max(high // (height + gap), 0)
        if number >= columns * rows:
            return None
        row, column = divmod(number, columns)
        left, top = margin + column * (width + gap), margin + row * (height + gap)
        return image._replace(box=(left, top, width, height))


class TileImages:
    """The tilesets of a map or a template, by the numbers that it gives their tiles."""

    def __init__(self, path: Path, root: LevelFileTable, images: ImageFiles) -> None:
        entries = root.each("tilesets") or ([root.at("tileset")] if root.has("tileset") else [])
        self._sets = {
            entry.integer("firstgid", 0, default=1): Tileset(path, entry, images)
            for entry in entries
        }
        self._firsts = sorted(self._sets)

    def find(self, gid: int) -> tuple[Tileset, int] | None:
        """Return a tile's tileset, and its number there."""
        if not (gid := gid & TILE_BITS) or not (place := bisect_right(self._firsts, gid)):
            return None
        return self._sets[self._firsts[place - 1]], gid - self._firsts[place - 1]

    def in_cell(self, gid: int, cell: tuple[int, int]) -> Tile | None:
        """Return a tile as a tile layer places it: on the bottom left corner of its cell."""
        if not (found := self.find(gid)):
            return None
        fills_cell = found[0].record.word("tilerendersize") == "grid"
        if not (sized := _sized(*found, gid, cell if fills_cell else (0, 0))):
            return None
        tile, (_, height) = sized
        if tile.flips[2]:
            tile = tile._replace(width=tile.height, height=tile.width)
            height += tile.height - tile.width
        return tile._replace(top=tile.top + cell[1] - height)

    def as_object(self, gid: int, size: Point) -> Tile | None:
        """Return a tile as an object of some size shows it, from the object's position."""
        if not (found := self.find(gid)) or not (sized := _sized(*found, gid, size)):
            return None
        tile, (width, height) = sized
        word = found[0].record.word("objectalignment").replace("unspecified", "") or "bottomleft"
        across = (1 + ("right" in word) - ("left" in word)) / 2
        down = (1 + ("bottom" in word) - ("top" in word)) / 2
        return tile._replace(left=tile.left - across * width, top=tile.top - down * height)


def _sized(tileset: Tileset, number: int, gid: int, size: Point) -> tuple[Tile, Point] | None:
    """Return a tile in a box, and the size of the box. A side of 0 is the tile's own."""
    if not (part := tileset.part(number)) or not part.box:
        return None
    wide, high = part.box[2:]
    width, height = size[0] or wide, size[1] or high
    across, down = width / wide, height / high
    if tileset.record.word("fillmode") == "preserve-aspect-fit":
        across = down = min(across, down)
    x, y = tileset.record.at("tileoffset", {}).point("x", "y")
    left, top = x * across + (width - wide * across) / 2, y * down + (height - high * down) / 2
    bits = gid >> FLIP_SHIFT
    flips = bool(bits & FLIP_ACROSS), bool(bits & FLIP_DOWN), bool(bits & FLIP_DIAGONAL)
    return Tile(part, left, top, wide * across, high * down, flips), (width, height)
