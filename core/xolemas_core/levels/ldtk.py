"""LDtk projects, and the .ldtkl files of their levels."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from xolemas_core.levels.layer_names import is_wall
from xolemas_core.levels.ldtk_entities import read_entities
from xolemas_core.levels.ldtk_layers import tile_layer, value_layer
from xolemas_core.levels.level_file_table import LevelFileTable, parse_json, read_companion
from xolemas_core.levels.level_object import LevelObject
from xolemas_core.levels.object_layers import Body, object_layer
from xolemas_core.levels.source_level import (
    Grid,
    ImportSizeLimit,
    Layer,
    LevelFile,
    SourceLevel,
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
    layers = list[Layer]()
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
            bodies = [Body(entity) for entity in entities]
            if not (found := object_layer(name, grid, bodies, budget, is_wall(name))):
                continue
            layer = replace(found, is_art=False)
        elif record.word("__type") == "IntGrid":
            layer = value_layer(name, grid, record, project, budget)
        elif record.word("__type") in ("Tiles", "AutoLayer"):
            layer = tile_layer(name, grid, record, project, budget)
        else:
            record.at("__type").expected("one of IntGrid, Entities, Tiles, AutoLayer")
        layers.append(
            replace(layer, is_hidden=not record.is_on("visible", default=True), height=-len(layers))
        )
    if layers:
        frame = min(
            layers, key=lambda layer: (layer.kind.value, layer.grid.tile != frame.tile)
        ).grid
    check_size(level.source, frame.width, frame.height)
    return SourceLevel(frame, tuple(layers), objects=tuple(objects), world_offset=world_offset)


def _frame(project: LevelFileTable, world: LevelFileTable, level: LevelFileTable) -> Grid:
    """Levels that are laid out in a line have no place in the world: LDtk writes -1, -1."""
    tile = project.integer("defaultGridSize", 1, 2**16, default=_USUAL_TILE)
    width, height = (
        math.ceil(level.integer(key, 1, default=tile) / tile) for key in ("pxWid", "pxHei")
    )
    origin = level.integer("worldX", default=0), level.integer("worldY", default=0)
    is_placed = origin != (-1, -1) and not world.word("worldLayout").startswith("Linear")
    return Grid(width, height, (tile, tile), origin if is_placed else (0, 0))
