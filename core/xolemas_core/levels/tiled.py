"""Tiled maps: .tmx and .tmj."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xolemas_core.levels.layer_names import is_wall, marker, solidity
from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.level_object import LevelObject, ObjectForm
from xolemas_core.levels.object_shapes import ObjectShape, figure_layer
from xolemas_core.levels.source_level import (
    Grid,
    ImportSizeLimit,
    Layer,
    LayerKind,
    LevelFile,
    Point,
    SourceLevel,
    StartMarker,
    check_size,
    distinct,
)
from xolemas_core.levels.tiled_classes import properties
from xolemas_core.levels.tiled_data import TileChunk, read_chunks
from xolemas_core.levels.tiled_objects import PlacedObject, read_object
from xolemas_core.levels.tiled_sets import Tilesets

_DEEPEST = 100
_LAYER_TYPES = "tilelayer", "objectgroup", "imagelayer", "group"


class _Entry(NamedTuple):
    """A layer, with what it inherits from its groups."""

    record: LevelFileTable
    groups: tuple[str, ...] = ()
    """Its own name comes last."""
    offset: Point = (0, 0)
    is_hidden: bool = False
    is_solid: bool | None = None


def read_tiled(path: Path, root: LevelFileTable) -> LevelFile:
    """Read a Tiled map from its parsed JSON or XML. It must be orthogonal."""
    if (orientation := root.word("orientation").strip().lower() or "orthogonal") != "orthogonal":
        root.fail(
            f"this map is {orientation}; only orthogonal maps, with rows and columns of cells, "
            "can be imported"
        )
    return LevelFile(path, "Tiled", {"": partial(_read_level, path, root)})


def _read_level(path: Path, root: LevelFileTable) -> SourceLevel:
    budget, tilesets = ImportSizeLimit(root.source), Tilesets(path, root)
    # Tile layers come first, so that one keeps a name that it shares with a layer of objects.
    entries = sorted(
        _flattened(_Entry(root)), key=lambda entry: entry.record.word("type") != "tilelayer"
    )
    named = dict(zip(distinct("/".join(entry.groups) for entry in entries), entries, strict=True))
    tiled = {
        name: entry.record
        for name, entry in named.items()
        if entry.record.word("type") == "tilelayer"
    }
    chunks = {name: read_chunks(record, root, budget) for name, record in tiled.items()}
    grid = _grid(root, (chunk for own in chunks.values() for chunk in own))
    layers, markers = [], list[StartMarker]()
    objects = list[LevelObject]()
    for name, entry in named.items():
        if name in chunks:
            layer = _tile_layer(name, grid, chunks[name], tilesets, budget)
            layer = replace(layer, grid=grid.shifted(entry.offset))
        else:
            placed = [
                read_object(
                    thing, f"{name} {number}", name, entry.offset, entry.is_hidden, tilesets
                )
                for number, thing in enumerate(entry.record.each("objects"), 1)
            ]
            objects += [own.thing for own in placed]
            things = [_use(own) for own in placed]
            markers += [thing for thing in things if isinstance(thing, StartMarker)]
            if not (figures := [thing for thing in things if isinstance(thing, ObjectShape)]):
                continue
            layer = figure_layer(name, grid, figures, budget)
        layers.append(replace(layer, is_solid=entry.is_solid, is_hidden=entry.is_hidden))
    return SourceLevel(
        grid, tuple(layers), tuple(markers), notes=tuple(tilesets.notes), objects=tuple(objects)
    )


def _flattened(group: _Entry) -> Iterator[_Entry]:
    if len(group.groups) > _DEEPEST:
        group.record.named("groups").fail("are nested too deeply")
    for record in group.record.each("layers"):
        name, (x, y) = record.word("name") or "unnamed", record.point("offsetx", "offsety")
        is_solid = True if is_wall(record.word("class")) else solidity(properties(record))
        if record.word("type") not in _LAYER_TYPES:
            record.named(f'layer "{name}"').at("type").expected(f"one of {', '.join(_LAYER_TYPES)}")
        entry = _Entry(
            record.named(f'layer "{name}"'),
            (*group.groups, name),
            (group.offset[0] + x, group.offset[1] + y),
            group.is_hidden or not record.is_on("visible", default=True),
            group.is_solid if is_solid is None else is_solid,
        )
        yield from _flattened(entry) if record.word("type") == "group" else [entry]


def _grid(root: LevelFileTable, chunks: Iterable[TileChunk]) -> Grid:
    """An infinite map reaches as far as its tiles do, on whichever layer."""
    tile = root.integer("tilewidth", 1, 2**16), root.integer("tileheight", 1, 2**16)
    if root.is_on("infinite") and (
        corners := [corner for chunk in chunks for corner in _corners(chunk)]
    ):
        (left, top), (right, bottom) = (
            np.min(corners, axis=0).tolist(),
            np.max(corners, axis=0).tolist(),
        )
        if max(map(abs, (left, top))) > 2**20:
            root.fail("its tiles lie too far from the origin")
        grid = Grid(right - left + 1, bottom - top + 1, tile, (left * tile[0], top * tile[1]))
    else:
        grid = Grid(root.integer("width", 1), root.integer("height", 1), tile)
    check_size(root.source, grid.width, grid.height)
    return grid


def _corners(chunk: TileChunk) -> list[tuple[int, int]]:
    xs, ys = np.flatnonzero(chunk.cells.any(axis=0)), np.flatnonzero(chunk.cells.any(axis=1))
    return [(chunk.x + int(xs[end]), chunk.y + int(ys[end])) for end in (0, -1) if xs.size]


def _tile_layer(
    name: str, grid: Grid, chunks: list[TileChunk], tilesets: Tilesets, budget: ImportSizeLimit
) -> Layer:
    cells = budget.blank(grid)
    for chunk in chunks:
        x, y = chunk.x - grid.origin[0] // grid.tile[0], chunk.y - grid.origin[1] // grid.tile[1]
        part = chunk.cells[
            max(-y, 0) : max(grid.height - y, 0), max(-x, 0) : max(grid.width - x, 0)
        ]
        cells[max(y, 0) :, max(x, 0) :][: part.shape[0], : part.shape[1]] = part
    tiles = {gid: tilesets.tile(gid) for gid in np.unique(cells).tolist() if gid}
    names = {gid: tile.kind for gid, tile in tiles.items() if tile.kind}
    return Layer(
        name,
        LayerKind.TILES,
        grid,
        cells,
        names,
        frozenset(
            g
            for g, t in tiles.items()
            if solidity(t.properties) or (t.shapes and solidity(t.properties) is None)
        ),
    )


def _use(placed: PlacedObject) -> StartMarker | ObjectShape | None:
    thing = placed.thing
    names, is_line = [thing.kind, thing.name], thing.form is ObjectForm.LINE
    if thing.form is ObjectForm.TEXT:
        return None
    if not is_line and (found := marker(thing.foot, names, thing.layer)):
        return found
    if thing.form is ObjectForm.POINT:
        return None
    return ObjectShape(
        thing.kind or thing.name, list(thing.outline), not is_line, bool(solidity(thing.properties))
    )
