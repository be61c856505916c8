"""The art of an LDtk level: its background, its tiles and its entities' tiles."""

import math
from collections.abc import Iterator
from pathlib import Path

from xolemas_core.levels.art.drawing import ArtLayer, Drawing, Stamp, Tile, read_colour, share
from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.local_paths import local_path
from xolemas_core.model.appearance import ImagePart

_Span = tuple[int, int, float, float]
"""Along one axis: a start and a length in the image, and a start and a length in the entity."""


class LdtkArt:
    """Reads what one level of a project shows. `path` is the project's file."""

    def __init__(self, path: Path, project: LevelFileTable, level: LevelFileTable) -> None:
        self._path, self._level = path, level
        definitions = project.at("defs", {})
        self._tilesets, self._layers, self._entities = (
            {record.word("uid"): record for record in definitions.each(key)}
            for key in ("tilesets", "layers", "entities")
        )
        self._nothing = LevelFileTable({}, project.source)

    def drawing(self) -> Drawing:
        """Return the visible layers. An IntGrid without rules has no art: it only marks cells."""
        level = self._level
        layers = [ArtLayer("", self._background())]
        for layer in reversed(level.each("layerInstances")):
            if layer.is_on("visible", default=True):
                tint = 1, 1, 1, share(layer.number("__opacity", 1))
                stamps = self._tiles if layer.word("__type") != "Entities" else self._entity_tiles
                layers.append(ArtLayer(layer.word("__identifier"), stamps(layer), tint))
        colour = read_colour(level.word("__bgColor"))
        return Drawing(layers, colour, level.point("worldX", "worldY"))

    def sprites(self) -> Iterator[tuple[str, ImagePart]]:
        """Yield the id and the tile of each entity that has one."""
        for layer in self._level.each("layerInstances"):
            for name, entity in _entities(layer):
                if part := self._part(entity):
                    yield name, part

    def _background(self) -> Iterator[Stamp]:
        if not ((name := self._level.word("bgRelPath")) and self._level.has("__bgPos")):
            return
        place = self._level.at("__bgPos")
        left, top, width, height = (round(number) for number in place.at("cropRect").raw)
        part = ImagePart(str(local_path(self._path, name)), (left, top, width, height))
        across, down = place.at("scale").pair()
        yield Stamp(Tile(part, 0, 0, width * across, height * down), *place.at("topLeftPx").pair())

    def _tiles(self, layer: LevelFileTable) -> Iterator[Stamp]:
        """They are listed from the bottom up. There are too many to check each value's type."""
        if not (name := layer.word("__tilesetRelPath")):
            return
        path, cell = str(local_path(self._path, name)), layer.integer("__gridSize", 1)
        tileset = self._tilesets.get(layer.word("__tilesetDefUid"), self._nothing)
        size = tileset.integer("tileGridSize", 1, default=cell)
        definition = self._layers.get(layer.word("layerDefUid"), self._nothing)
        left, top = (n * (cell - size) for n in definition.point("tilePivotX", "tilePivotY"))
        across, down = layer.point("__pxTotalOffsetX", "__pxTotalOffsetY")
        tiles: dict[object, Tile] = {}
        for item in (*layer.at("autoLayerTiles", []).raw, *layer.at("gridTiles", []).raw):
            (x, y), (column, row) = item["px"], item["src"]
            flips, opacity = item.get("f", 0), item.get("a", 1)
            if (key := (column, row, flips, opacity)) not in tiles:
                part = ImagePart(path, (int(column), int(row), size, size))
                mirrored = bool(flips & 1), bool(flips & 2), False
                tiles[key] = Tile(part, left, top, size, size, mirrored, share(opacity))
            yield Stamp(tiles[key], across + x, down + y)

    def _part(self, entity: LevelFileTable) -> ImagePart | None:
        """LDtk's own icons have no file."""
        tile = entity.at("__tile", {})
        if not (name := self._tilesets.get(tile.word("tilesetUid"), self._nothing).word("relPath")):
            return None
        box = tile.fields.get("srcRect") or [tile.integer(key, 0) for key in "xywh"]
        left, top, width, height = map(int, box)
        return ImagePart(str(local_path(self._path, name)), (left, top, width, height))

    def _entity_tiles(self, layer: LevelFileTable) -> Iterator[Stamp]:
        across, down = layer.point("__pxTotalOffsetX", "__pxTotalOffsetY")
        for name, entity in _entities(layer):
            if not (part := self._part(entity)) or not part.box:
                continue
            definition = self._entities.get(entity.word("defUid"), self._nothing)
            (x, y), pivot = entity.at("px").pair(), entity.at("__pivot", [0, 0]).pair()
            size = entity.number("width", part.box[2]), entity.number("height", part.box[3])
            x, y = across + x - pivot[0] * size[0], down + y - pivot[1] * size[1]
            opacity = share(definition.number("tileOpacity", 1))
            columns, rows = (_spans(definition, axis, part.box[2:], size, pivot) for axis in (0, 1))
            for column, wide, left, width in columns:
                for row, high, top, height in rows:
                    piece = part._replace(box=(part.box[0] + column, part.box[1] + row, wide, high))
                    tile = Tile(piece, left, top, width, height, opacity=opacity)
                    yield Stamp(tile, x, y, object_id=name)


def _entities(layer: LevelFileTable) -> Iterator[tuple[str, LevelFileTable]]:
    for number, entity in enumerate(layer.each("entityInstances"), 1):
        yield entity.word("iid") or f"{layer.word('__identifier')} {number}", entity


def _spans(
    definition: LevelFileTable,
    axis: int,
    tile: tuple[int, ...],
    size: tuple[float, float],
    pivot: tuple[float, float],
) -> list[_Span]:
    """Say how an entity's tile fills it along one axis, by its render mode."""
    mode, own, room = definition.word("tileRenderMode"), max(tile[axis], 1), size[axis]
    ratios = [side / max(length, 1) for side, length in zip(size, tile, strict=True)]
    if mode == "Stretch":
        return [(0, own, 0, room)]
    if mode == "Repeat":
        return _repeats(0, own, 0, room)
    if mode == "NineSlice" and len(borders := definition.at("nineSliceBorders", []).raw) == 4:
        before, after = (borders[0], borders[2]) if axis else (borders[3], borders[1])
        middle = _repeats(before, max(own - before - after, 1), before, room - before - after)
        return [(0, before, 0, before), *middle, (own - after, after, room - after, after)]
    scale = max(ratios) if mode == "Cover" else 1 if mode.startswith("FullSize") else min(ratios)
    shown = min(own, round(room / scale)) if mode in ("Cover", "FullSizeCropped") and scale else own
    start = round((own - shown) * pivot[axis]) if mode == "Cover" else 0
    return [(start, shown, (room - shown * scale) * pivot[axis], shown * scale)]


def _repeats(start: int, length: int, at: float, room: float) -> list[_Span]:
    count = min(math.ceil(room / length), 4096)
    lengths = (min(length, math.ceil(room - n * length)) for n in range(count))
    return [(start, own, at + n * length, own) for n, own in enumerate(lengths)]
