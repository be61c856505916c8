"""Tiled maps: .tmx and .tmj."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xolemas_core.levels.layer_names import is_wall
from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.object_layers import Body, may_block, object_layer
from xolemas_core.levels.object_shapes import extent
from xolemas_core.levels.source_level import (
    Grid,
    ImportSizeLimit,
    Layer,
    LayerKind,
    LevelFile,
    Point,
    SourceLevel,
    check_size,
    distinct,
)
from xolemas_core.levels.tiled_classes import ProjectClasses
from xolemas_core.levels.tiled_data import TILE_BITS, TileChunk, read_chunks
from xolemas_core.levels.tiled_objects import read_object
from xolemas_core.levels.tiled_sets import Tilesets
from xolemas_core.levels.tiled_tiles import TileWalls, collision_shapes
from xolemas_core.levels.wall_evidence import Evidence, Strength, stated

_DEEPEST = 100
_LAYER_TYPES = "tilelayer", "objectgroup", "imagelayer", "group"


class _Entry(NamedTuple):
    """A layer, with what it inherits from its groups."""

    record: LevelFileTable
    groups: tuple[str, ...] = ()
    """Its own name comes last."""
    offset: Point = (0, 0)
    is_hidden: bool = False
    statement: Evidence | None = None

    @property
    def is_walls(self) -> bool:
        return self.statement.blocks if self.statement else any(map(is_wall, self.groups))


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
    entries = list(_flattened(_Entry(root), tilesets.classes))
    # Tile layers come first, so that one keeps a name that it shares with a layer of objects.
    order = sorted(
        range(len(entries)), key=lambda n: _LAYER_TYPES.index(entries[n].record.word("type"))
    )
    heights = dict(zip(distinct("/".join(entries[n].groups) for n in order), order, strict=True))
    named = {name: entries[height] for name, height in heights.items()}
    chunks = {
        name: read_chunks(entry.record, root, budget)
        for name, entry in named.items()
        if entry.record.word("type") == "tilelayer"
    }
    bodies = {name: _bodies(name, entry, tilesets) for name, entry in named.items()}
    walls = (body for name in named for body in bodies[name] if _is_wall(body, named[name]))
    grid = _grid(root, (chunk for own in chunks.values() for chunk in own), walls)
    layers, tiles = [], TileWalls(tilesets, budget)
    for name, entry in named.items():
        layer = (
            _tile_layer(name, grid, chunks[name], tiles, budget, entry.offset)
            if name in chunks
            else object_layer(name, grid, bodies[name], budget, entry.is_walls)
        )
        if layer:
            layers.append(
                replace(
                    layer,
                    statement=entry.statement,
                    is_hidden=entry.is_hidden,
                    height=heights[name],
                )
            )
    objects = tuple(body.thing for own in bodies.values() for body in own)
    return SourceLevel(grid, tuple(layers), notes=tuple(tilesets.notes), objects=objects)


def _flattened(group: _Entry, classes: ProjectClasses) -> Iterator[_Entry]:
    if len(group.groups) > _DEEPEST:
        group.record.named("groups").fail("are nested too deeply")
    for record in group.record.each("layers"):
        name, (x, y) = record.word("name") or "unnamed", record.point("offsetx", "offsety")
        if record.word("type") not in _LAYER_TYPES:
            record.named(f'layer "{name}"').at("type").expected(f"one of {', '.join(_LAYER_TYPES)}")
        entry = _Entry(
            record.named(f'layer "{name}"'),
            (*group.groups, name),
            (group.offset[0] + x, group.offset[1] + y),
            group.is_hidden or not record.is_on("visible", default=True),
            _statement(record, classes) or group.statement,
        )
        yield from _flattened(entry, classes) if record.word("type") == "group" else [entry]


def _statement(layer: LevelFileTable, classes: ProjectClasses) -> Evidence | None:
    kind = layer.word("class")
    if said := stated(classes.defaults(kind) | classes.properties(layer), "its layer"):
        return said._replace(strength=Strength.LAYER_PROPERTY)
    why = f'its layer has the class "{kind}"'
    return Evidence(True, Strength.LAYER_PROPERTY, why) if is_wall(kind) else None


def _bodies(name: str, layer: _Entry, tilesets: Tilesets) -> list[Body]:
    bodies = []
    for number, record in enumerate(layer.record.each("objects"), 1):
        own = read_object(record, f"{name} {number}", name, layer.offset, layer.is_hidden, tilesets)
        shapes = collision_shapes(own.tile) if own.tile else []
        placed = tuple(shape._replace(corners=own.on_map(shape.corners)) for shape in shapes)
        gid = own.record.integer("gid", highest=2**32, default=0) & TILE_BITS
        bodies.append(Body(own.thing, placed, f"tile {gid}" if gid else ""))
    return bodies


def _is_wall(body: Body, layer: _Entry) -> bool:
    thing, said = body.thing, stated(body.thing.properties)
    is_named = layer.is_walls or is_wall(thing.kind or thing.name)
    return (said.blocks if said else is_named) and may_block(thing, layer.is_walls)


def _grid(root: LevelFileTable, chunks: Iterable[TileChunk], walls: Iterable[Body]) -> Grid:
    """An infinite map reaches as far as its tiles do, on whichever layer, and its wall objects."""
    tile = root.integer("tilewidth", 1, 2**16), root.integer("tileheight", 1, 2**16)
    corners = []
    if root.is_on("infinite"):
        corners = [corner for chunk in chunks for corner in _corners(chunk)]
        for body in walls:
            x, y, far_x, far_y = np.divide(extent(body.thing.outline), tile * 2).tolist()
            corners += [(round(x), round(y)), (round(max(far_x - 1, x)), round(max(far_y - 1, y)))]
    if corners:
        left, top, right, bottom = map(int, extent(corners))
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
    name: str,
    grid: Grid,
    chunks: list[TileChunk],
    tiles: TileWalls,
    budget: ImportSizeLimit,
    offset: Point,
) -> Layer:
    cells = budget.blank(grid)
    flips = np.zeros(cells.shape, np.uint8)
    for chunk in chunks:
        x, y = chunk.x - grid.origin[0] // grid.tile[0], chunk.y - grid.origin[1] // grid.tile[1]
        for whole, own in ((cells, chunk.cells), (flips, chunk.flips)):
            part = own[max(-y, 0) : max(grid.height - y, 0), max(-x, 0) : max(grid.width - x, 0)]
            whole[max(y, 0) :, max(x, 0) :][: part.shape[0], : part.shape[1]] = part
    return Layer(
        name,
        LayerKind.TILES,
        grid.shifted(offset),
        cells,
        tiles.names,
        tiles.evidence,
        is_art=True,
        palette="map",
        shaped=tiles.shaped(cells, flips),
    )
