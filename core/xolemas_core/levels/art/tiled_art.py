"""The art of a Tiled map: its tile layers, its image layers and its tile objects."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xolemas_core.levels.art.drawing import (
    NO_TINT,
    ArtLayer,
    Drawing,
    Pattern,
    Stamp,
    Tile,
    TileGrid,
    Tint,
    read_colour,
    share,
)
from xolemas_core.levels.art.images import ImageFiles
from xolemas_core.levels.art.tiled_tiles import TileImages, image_of, read_linked
from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.source_level import Cells, ImportSizeLimit, Point, check_size
from xolemas_core.levels.tiled_data import FLIP_SHIFT, TileChunk, read_chunks
from xolemas_core.model import InputError
from xolemas_core.model.appearance import ImagePart

_COLLISION = re.compile(r"colli[sd]|obstruct|walkab|passab|block|^meta$", re.IGNORECASE)
_MOST_MARKS = 8
_MOST_COLOURS_OF_A_MARK = 2


class _Layer(NamedTuple):
    """A layer, with what it inherits from its groups."""

    record: LevelFileTable
    name: str = ""
    offset: Point = (0, 0)
    tint: Tint = NO_TINT
    is_visible: bool = True


class TiledArt:
    """Reads what a map shows. The shapes and texts among its objects are data, and not art."""

    def __init__(self, path: Path, root: LevelFileTable, images: ImageFiles) -> None:
        self._path, self._root, self._images = path, root, images
        self._tiles = TileImages(path, root, images)
        self._cell = root.integer("tilewidth", 1), root.integer("tileheight", 1)
        self._templates: dict[str, tuple[LevelFileTable, TileImages]] = {}
        self._budget = ImportSizeLimit(root.source)

    def drawing(self, with_marks: bool = False) -> Drawing:
        """Return the visible layers, but for those that only mark collisions."""
        layers = []
        for layer in (one for one in _flattened(_Layer(self._root)) if one.is_visible):
            content: TileGrid | Pattern | Iterator[Stamp] | None
            if (kind := layer.record.word("type")) == "tilelayer":
                content = self._tile_grid(layer, with_marks)
            else:
                content = self._pattern(layer) if kind == "imagelayer" else self._stamps(layer)
            if content:
                layers.append(ArtLayer(layer.name, content, layer.tint))
        return Drawing(layers, read_colour(self._root.word("backgroundcolor")))

    def sprites(self) -> Iterator[tuple[str, ImagePart]]:
        """Yield the id and the tile of each tile object whose tileset can be read."""
        for layer in _flattened(_Layer(self._root)):
            for name, record in _objects(layer):
                try:
                    tile = self._tile_of(*self._completed(record))
                except InputError:
                    continue
                if tile:
                    yield name, tile.part

    def _tile_grid(self, layer: _Layer, with_marks: bool) -> TileGrid | None:
        chunks = [
            chunk
            for chunk in read_chunks(layer.record, self._root, self._budget)
            if chunk.cells.any()
        ]
        if not chunks:
            return None
        left, top, cells = self._joined(chunks)
        gids = np.unique(cells[cells != 0]).tolist()
        if not with_marks and self._only_marks(layer, gids):
            return None
        tiles = {gid: tile for gid in gids if (tile := self._tiles.in_cell(gid, self._cell))}
        corner = layer.offset[0] + left * self._cell[0], layer.offset[1] + top * self._cell[1]
        order = self._root.word("renderorder")
        return TileGrid(cells, tiles, corner, self._cell, ("left" in order, "up" in order))

    def _joined(self, chunks: list[TileChunk]) -> tuple[int, int, Cells]:
        """Return the left, the top and the cells of the box round all the tiles of some chunks."""
        filled = [np.nonzero(chunk.cells) for chunk in chunks]
        xs = np.concatenate([chunk.x + at[1] for chunk, at in zip(chunks, filled, strict=True)])
        ys = np.concatenate([chunk.y + at[0] for chunk, at in zip(chunks, filled, strict=True)])
        left, top = int(xs.min()), int(ys.min())
        width, height = int(xs.max()) - left + 1, int(ys.max()) - top + 1
        check_size(self._root.source, width, height)
        cells = np.zeros((height, width), np.uint32)
        gids = [
            chunk.cells[at] | chunk.flips[at].astype(np.uint32) << FLIP_SHIFT
            for chunk, at in zip(chunks, filled, strict=True)
        ]
        cells[ys - top, xs - left] = np.concatenate(gids)
        return left, top, cells

    def _only_marks(self, layer: _Layer, gids: list[int]) -> bool:
        """Games hide such a layer. One with real walls in it may have the same name."""
        if not _COLLISION.search(layer.name.rpartition("/")[2]):
            return False
        found = [tile for gid in gids if (tile := self._tiles.find(gid))]
        if layer.tint[3] < 1 or all(_COLLISION.search(own.record.word("name")) for own, _ in found):
            return True
        parts = {part for tileset, number in found if (part := tileset.part(number))}
        return len(parts) <= _MOST_MARKS and all(map(self._is_mark, parts))

    def _is_mark(self, part: ImagePart) -> bool:
        """A mark is see-through all over, or a flat colour."""
        image = self._images.part(part)
        is_flat = image.getcolors(_MOST_COLOURS_OF_A_MARK) is not None
        return is_flat or bool(np.asarray(image)[..., 3].max() < 255)

    def _pattern(self, layer: _Layer) -> Pattern | None:
        if not (image := image_of(self._path, layer.record)):
            return None
        tile = Tile(image, *layer.record.point("x", "y"), *self._images.size(image.path))
        repeats = layer.record.is_on("repeatx"), layer.record.is_on("repeaty")
        return Pattern(Stamp(tile, *layer.offset), repeats)

    def _stamps(self, layer: _Layer) -> Iterator[Stamp]:
        things = [(name, *self._completed(record)) for name, record in _objects(layer)]
        if layer.record.word("draworder") != "index":
            things.sort(key=lambda thing: thing[1].number("y"))
        for name, thing, tiles in things:
            if thing.is_on("visible", default=True) and (tile := self._tile_of(thing, tiles)):
                x, y = layer.offset[0] + thing.number("x"), layer.offset[1] + thing.number("y")
                tile = tile._replace(opacity=share(thing.number("opacity", 1)))
                yield Stamp(tile, x, y, thing.number("rotation"), name)

    def _tile_of(self, thing: LevelFileTable, tiles: TileImages) -> Tile | None:
        gid = thing.integer("gid", highest=2**32, default=0)
        return tiles.as_object(gid, thing.point("width", "height"))

    def _completed(self, thing: LevelFileTable) -> tuple[LevelFileTable, TileImages]:
        """Return an object with what its template gives it, and the tilesets that it counts in."""
        if not (name := thing.word("template")):
            return thing, self._tiles
        if name not in self._templates:
            path, template = read_linked(self._path, name)
            base = next(iter(template.each("objects")), template.at("object", {}))
            self._templates[name] = base, TileImages(path, template, self._images)
        base, tiles = self._templates[name]
        merged = replace(thing, raw=base.fields | thing.fields)
        return merged, self._tiles if thing.has("gid") else tiles


def _flattened(group: _Layer) -> Iterator[_Layer]:
    for record in group.record.each("layers"):
        name, (x, y) = record.word("name") or "unnamed", record.point("offsetx", "offsety")
        red, green, blue, opacity = np.multiply(
            group.tint, read_colour(record.word("tintcolor")) or NO_TINT
        ).tolist()
        layer = _Layer(
            record.named(f'layer "{name}"'),
            f"{group.name}/{name}" if group.name else name,
            (group.offset[0] + x, group.offset[1] + y),
            (red, green, blue, opacity * share(record.number("opacity", 1))),
            group.is_visible and record.is_on("visible", default=True),
        )
        yield from _flattened(layer) if record.word("type") == "group" else [layer]


def _objects(layer: _Layer) -> Iterator[tuple[str, LevelFileTable]]:
    for number, record in enumerate(layer.record.each("objects"), 1):
        yield record.word("id") or f"{layer.name} {number}", record
