"""The art of a Tiled map: its tile layers, its image layers and its tile objects."""

import re
from collections.abc import Iterator
from contextlib import suppress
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
from xolemas_core.levels.art.tiled_tiles import as_object, image_of, in_cell, part_of
from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.source_level import Cells, ImportSizeLimit, Point, check_size
from xolemas_core.levels.tiled_data import FLIP_SHIFT, TileChunk, read_chunks
from xolemas_core.levels.tiled_objects import PlacedObject, read_object
from xolemas_core.levels.tiled_sets import Tilesets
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
        self._tilesets = Tilesets(path, root)
        self._cell = root.integer("tilewidth", 1), root.integer("tileheight", 1)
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
            for placed in self._objects(layer):
                with suppress(InputError):
                    if placed.tile and (part := part_of(placed.tile, self._images)):
                        yield placed.thing.id, part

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
        tiles = {
            gid: tile
            for gid in gids
            if (tile := in_cell(self._tilesets.tile(gid), gid, self._cell, self._images))
        }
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
        found = [self._tilesets.tile(gid) for gid in gids]
        if layer.tint[3] < 1 or all(
            _COLLISION.search(tile.tileset.table.word("name")) for tile in found
        ):
            return True
        parts = {part for tile in found if (part := part_of(tile, self._images))}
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
        shown = [one for one in self._objects(layer) if not one.thing.is_hidden]
        if layer.record.word("draworder") != "index":
            shown.sort(key=lambda one: one.record.number("y"))
        for placed in shown:
            record = placed.record
            if placed.tile and (tile := as_object(placed.tile, record, self._images)):
                x, y = layer.offset[0] + record.number("x"), layer.offset[1] + record.number("y")
                tile = tile._replace(opacity=share(record.number("opacity", 1)))
                yield Stamp(tile, x, y, placed.thing.rotation, placed.thing.id)

    def _objects(self, layer: _Layer) -> Iterator[PlacedObject]:
        """Only those that may have a tile are read."""
        for number, record in enumerate(layer.record.each("objects"), 1):
            if record.has("gid") or record.has("template"):
                spare_id = f"{layer.name} {number}"
                yield read_object(record, spare_id, layer.name, layer.offset, False, self._tilesets)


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
