"""The tilesets and templates of a Tiled map. They only inform the guess, so they may be missing."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xolemas_core.levels.layer_names import solidity
from xolemas_core.levels.level_file_table import LevelFileTable, parse_json, read_companion
from xolemas_core.levels.tiled_data import TILE_BITS
from xolemas_core.levels.tiled_xml import parse_xml
from xolemas_core.model import InputError


class Tile(NamedTuple):
    """What a tileset says of a tile: its class, and whether it blocks the way."""

    name: str = ""
    is_solid: bool = False


def properties(record: LevelFileTable) -> dict[str, str]:
    """Return a record's custom properties. Before Tiled 1.2, JSON held them as one table."""
    if isinstance((table := record.at("properties", [])).raw, dict):
        return {key: table.word(key) for key in table.fields}
    return {item.word("name"): item.word("value") for item in record.each("properties")}


def class_of(record: LevelFileTable) -> str:
    """Return the class of a tile or an object, under whichever key its version of Tiled uses.

    Tiled 1.9 alone calls it "class"; before there were classes, people made a property of it.
    """
    own = {key.lower(): value for key, value in properties(record).items()}
    return record.word("class") or record.word("type") or own.get("type") or own.get("name", "")


class Tilesets:
    """Looks up a map's tiles and object templates, in the map or in the files beside it."""

    def __init__(self, path: Path, root: LevelFileTable) -> None:
        self._path, self._files = path, dict[str, LevelFileTable]()
        self.notes: list[str] = []
        self.tiles: dict[int, Tile] = {}
        self._alignments: dict[int, str] = {}
        for entry in root.each("tilesets"):
            first = entry.integer("firstgid", 0, default=1)
            tileset = self._companion(entry.word("source")) if entry.word("source") else entry
            self._alignments[first] = tileset.word("objectalignment")
            self.tiles |= {
                first + tile.integer("id", 0, default=0): _tile(tile)
                for tile in _listed_tiles(tileset)
            }

    def anchor(self, gid: int) -> tuple[float, float]:
        """Where the position of a tile object is within it, from 0 to 1."""
        first = max((first for first in self._alignments if first <= gid & TILE_BITS), default=0)
        word = self._alignments.get(first, "").replace("unspecified", "") or "bottomleft"
        x = 0.5 + (("right" in word) - ("left" in word)) / 2
        y = 0.5 + (("bottom" in word) - ("top" in word)) / 2
        return x, y

    def completed(self, thing: LevelFileTable) -> tuple[LevelFileTable, Tile]:
        """Return an object with what its template gives it, and its tile."""
        tile = self.tiles.get(thing.integer("gid", highest=2**32, default=0) & TILE_BITS, Tile())
        if not (name := thing.word("template")):
            return thing, tile
        template = self._companion(name)
        base = next(iter(template.each("objects")), template.at("object", {}))
        merged = (
            {"name": Path(name).stem}
            | {key: raw for key, raw in base.fields.items() if raw != ""}
            | thing.fields
        )
        merged["properties"] = properties(base) | properties(thing)
        return replace(thing, raw=merged), tile

    def _companion(self, name: str) -> LevelFileTable:
        if name not in self._files:
            try:
                path, text = read_companion(self._path, name)
                parse = parse_xml if text.lstrip().startswith("<") else parse_json
                self._files[name] = parse(text, str(path))
            except InputError:
                self._files[name] = LevelFileTable({}, name)
                self.notes.append(
                    f'"{name}" could not be read, so its classes and properties are not used.'
                )
        return self._files[name]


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


def _tile(tile: LevelFileTable) -> Tile:
    """One with collision shapes is solid, unless a property says otherwise."""
    has_shapes = any(
        group.each("objects") for group in (*tile.each("layers"), tile.at("objectgroup", {}))
    )
    is_solid = solidity(properties(tile))
    return Tile(class_of(tile), has_shapes if is_solid is None else is_solid)
