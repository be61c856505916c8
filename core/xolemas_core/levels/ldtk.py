"""LDtk projects, and the .ldtkl files of their levels."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from xolemas_core.levels.layer_names import is_wall, marker
from xolemas_core.levels.ldtk_entities import read_entities
from xolemas_core.levels.level_file_table import LevelFileTable, parse_json, read_companion
from xolemas_core.levels.level_object import LevelObject
from xolemas_core.levels.object_shapes import ObjectShape, figure_layer
from xolemas_core.levels.source_level import (
    Cells,
    Grid,
    ImportSizeLimit,
    Layer,
    LayerKind,
    LevelFile,
    SourceLevel,
    StartMarker,
    check_size,
    distinct,
)
from xolemas_core.model import InputError

_USUAL_TILE = 16


def read_project(path: Path, project: LevelFileTable) -> LevelFile:
    """Read an LDtk project. With several worlds, a level's name begins with its world's."""
    worlds = [world for world in (project, *project.each("worlds")) if world.each("levels")]
    if not worlds:
        project.fail("this LDtk project has no levels")
    found = [(world, level) for world in worlds for level in world.each("levels")]
    names = distinct(
        f"{_name(world)}/{_name(level)}" if worlds[1:] else _name(level) for world, level in found
    )
    levels = {
        name: partial(_read_level, path, project, *pair)
        for name, pair in zip(names, found, strict=True)
    }
    return LevelFile(path, "LDtk", levels)


def read_lone_level(path: Path, level: LevelFileTable) -> LevelFile:
    """Read a level that LDtk saved apart. The project named like its folder names the values."""
    project, folder = LevelFileTable({}, level.source), path.absolute().parent
    with suppress(InputError):
        project = parse_json(read_companion(folder, f"{folder.name}.ldtk")[1], f"{folder}.ldtk")
    return LevelFile(
        path, "LDtk", {_name(level): partial(_read_level, path, project, project, level)}
    )


def _name(record: LevelFileTable) -> str:
    return record.word("identifier") or "unnamed"


def _read_level(
    path: Path, project: LevelFileTable, world: LevelFileTable, level: LevelFileTable
) -> SourceLevel:
    level = level.named(f'level "{_name(level)}"')
    frame = _frame(project, world, level)
    if not level.has("layerInstances") and level.word("externalRelPath"):
        file, text = read_companion(path, level.word("externalRelPath"))
        level = parse_json(text, str(file))
    budget, records = ImportSizeLimit(level.source), level.each("layerInstances")
    layers, markers = [], list[StartMarker]()
    objects, world_offset = list[LevelObject](), frame.origin
    for name, record in zip(
        distinct(r.word("__identifier") or "unnamed" for r in records), records, strict=True
    ):
        record = record.named(f'layer "{name}"')
        tile, offset = (
            record.integer("__gridSize", 1, 2**16),
            record.point("__pxTotalOffsetX", "__pxTotalOffsetY"),
        )
        grid = Grid(
            record.integer("__cWid", 1), record.integer("__cHei", 1), (tile, tile), frame.origin
        )
        grid = grid.shifted(offset)
        if record.word("__type") == "Entities":
            entities = read_entities(record, name, grid, project)
            objects += entities
            things = [
                marker(e.foot, [e.kind, *e.tags], name)
                or ObjectShape(e.kind, list(e.outline), is_solid=any(map(is_wall, e.tags)))
                for e in entities
            ]
            markers += [thing for thing in things if isinstance(thing, StartMarker)]
            if not (figures := [thing for thing in things if isinstance(thing, ObjectShape)]):
                continue
            layer = figure_layer(name, grid, figures, budget)
        elif record.word("__type") == "IntGrid":
            layer = Layer(
                name,
                LayerKind.VALUES,
                grid,
                _values(record, budget.blank(grid)),
                _names(project, record),
            )
        elif record.word("__type") in ("Tiles", "AutoLayer"):
            layer = Layer(name, LayerKind.TILES, grid, _tiles(record, budget.blank(grid), tile))
        else:
            record.at("__type").expected("one of IntGrid, Entities, Tiles, AutoLayer")
        layers.append(replace(layer, is_hidden=not record.is_on("visible", default=True)))
    if layers:
        frame = min(
            layers, key=lambda layer: (layer.kind.value, layer.grid.tile != frame.tile)
        ).grid
    check_size(level.source, frame.width, frame.height)
    return SourceLevel(
        frame, tuple(layers), tuple(markers), objects=tuple(objects), world_offset=world_offset
    )


def _frame(project: LevelFileTable, world: LevelFileTable, level: LevelFileTable) -> Grid:
    """Levels that are laid out in a line have no place in the world: LDtk writes -1, -1."""
    tile = project.integer("defaultGridSize", 1, 2**16, default=_USUAL_TILE)
    width, height = (
        math.ceil(level.integer(key, 1, default=tile) / tile) for key in ("pxWid", "pxHei")
    )
    origin = level.integer("worldX", default=0), level.integer("worldY", default=0)
    is_placed = origin != (-1, -1) and not world.word("worldLayout").startswith("Linear")
    return Grid(width, height, (tile, tile), origin if is_placed else (0, 0))


def _names(project: LevelFileTable, layer: LevelFileTable) -> dict[int, str]:
    definitions = (
        own
        for own in project.at("defs", {}).each("layers")
        if own.word("uid") == layer.word("layerDefUid")
    )
    values = enumerate((value for own in definitions for value in own.each("intGridValues")), 1)
    return {
        value.integer("value", default=number): value.word("identifier") for number, value in values
    }


def _values(layer: LevelFileTable, cells: Cells) -> Cells:
    """Before LDtk 0.8, only the cells in use were listed, and values counted from 0."""
    if layer.has("intGridCsv"):
        return layer.at("intGridCsv").cells(*cells.shape[::-1])
    for item in layer.each("intGrid"):
        cells.flat[item.integer("coordId", 0, cells.size - 1)] = item.integer("v", -1) + 1
    return cells


def _tiles(layer: LevelFileTable, cells: Cells, size: int) -> Cells:
    """A cell's value is the id of its topmost tile, plus one."""
    for tile in (*layer.each("autoLayerTiles"), *layer.each("gridTiles")):
        x, y = (int(pixels // size) for pixels in tile.at("px").pair())
        if 0 <= y < cells.shape[0] and 0 <= x < cells.shape[1]:
            cells[y, x] = tile.integer("t", 0, default=0) + 1
    return cells
