"""The tilesets and templates of a Tiled map. A map can be imported without their files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from xolemas_core.levels.level_file_table import LevelFileTable, read_companion
from xolemas_core.levels.source_level import Point
from xolemas_core.levels.tiled_classes import ProjectClasses, class_of
from xolemas_core.levels.tiled_data import TILE_BITS
from xolemas_core.levels.tiled_xml import parse_xml_or_json
from xolemas_core.model import InputError


@dataclass(frozen=True, eq=False)
class Tileset:
    """A tileset as a map or a template lists it."""

    first_gid: int
    path: Path
    """Of the file that holds it, to which its images are relative."""
    table: LevelFileTable

    @cached_property
    def tiles(self) -> dict[int, LevelFileTable]:
        """The tiles of which it says anything, by id."""
        return {tile.integer("id", 0, default=0): tile for tile in _listed_tiles(self.table)}

    @cached_property
    def anchor(self) -> Point:
        """Where the position of a tile object is within it, from 0 to 1."""
        word = self.table.word("objectalignment").replace("unspecified", "") or "bottomleft"
        x = 0.5 + (("right" in word) - ("left" in word)) / 2
        y = 0.5 + (("bottom" in word) - ("top" in word)) / 2
        return x, y

    @cached_property
    def offset(self) -> Point:
        """How far its tiles are drawn from their places."""
        return self.table.at("tileoffset", {}).point("x", "y")


class Tile(NamedTuple):
    """What a tileset says of a tile."""

    tileset: Tileset
    id: int
    kind: str
    properties: Mapping[str, str]
    size: Point
    shapes: list[LevelFileTable]
    """The objects drawn on it in the collision editor."""


class Template(NamedTuple):
    """An object template, with the tile that it takes from its own tileset."""

    record: LevelFileTable
    tile: Tile | None


class Tilesets:
    """Looks up a map's tiles and object templates, in the map or in the files beside it."""

    def __init__(self, path: Path, root: LevelFileTable) -> None:
        self._path, self._files = path, dict[str, tuple[Path, LevelFileTable]]()
        self.cell = root.point("tilewidth", "tileheight")
        self._tiles, self._templates = dict[int, Tile](), dict[str, Template]()
        self.classes = ProjectClasses(path)
        self.notes = list(self.classes.notes)
        self.tilesets = [self._tileset(entry, path) for entry in root.each("tilesets")]

    def tile(self, gid: int) -> Tile:
        """Return the tile with a global id, which may have flip bits."""
        if (gid := gid & TILE_BITS) not in self._tiles:
            tileset = max(
                (own for own in self.tilesets if own.first_gid <= gid),
                key=lambda own: own.first_gid,
                default=Tileset(1, self._path, LevelFileTable({}, str(self._path))),
            )
            self._tiles[gid] = self._tile(tileset, gid)
        return self._tiles[gid]

    def template(self, name: str) -> Template:
        """Return the template in a file. One that cannot be read is empty."""
        if name not in self._templates:
            path, table = self._companion(self._path, name)
            record, tile = table.at("object", {}), None
            if gid := record.integer("gid", highest=2**32, default=0) & TILE_BITS:
                tile = self._tile(self._tileset(table.at("tileset", {}), path), gid)
            self._templates[name] = Template(record, tile)
        return self._templates[name]

    def _tileset(self, entry: LevelFileTable, beside: Path) -> Tileset:
        source = entry.word("source")
        path, table = self._companion(beside, source) if source else (beside, entry)
        return Tileset(entry.integer("firstgid", 0, default=1), path, table)

    def _tile(self, tileset: Tileset, gid: int) -> Tile:
        table, number = tileset.table, gid - tileset.first_gid
        record = tileset.tiles.get(number, LevelFileTable({}, table.source))
        width, height = (
            record.number(side)
            or record.number(f"image{side}")
            or table.number(f"tile{side}")
            or usual
            for side, usual in zip(("width", "height"), self.cell, strict=True)
        )
        kind = class_of(record)
        own = self.classes.defaults(kind) | self.classes.properties(record)
        shapes = record.at("objectgroup", {}).each("objects")
        return Tile(tileset, number, kind, own, (max(width, 1), max(height, 1)), shapes)

    def _companion(self, beside: Path, name: str) -> tuple[Path, LevelFileTable]:
        key = os.path.normpath(beside.parent / name)
        if key not in self._files:
            try:
                path, text = read_companion(beside, name)
                self._files[key] = path, parse_xml_or_json(text, str(path))
            except InputError:
                self._files[key] = self._path, LevelFileTable({}, name)
                self.notes.append(
                    f'"{name}" could not be read, so its classes and properties are not used.'
                )
        return self._files[key]


def _listed_tiles(tileset: LevelFileTable) -> list[LevelFileTable]:
    """Before Tiled 1.2, JSON held tiles and their properties in two tables, by id."""
    tiles, own = tileset.at("tiles", {}), tileset.at("tileproperties", {})
    if isinstance(tiles.raw, list):
        return tileset.each("tiles")
    return [
        replace(
            tiles, raw=tiles.at(key, {}).fields | {"id": key, "properties": own.at(key, {}).raw}
        )
        for key in tiles.fields | own.fields
    ]
