"""LDtk's layers of values and of tiles, with their groups and enum tags."""

from collections.abc import Iterator

import numpy as np

from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.source_level import Cells, Grid, ImportSizeLimit, Layer, LayerKind
from xolemas_core.levels.wall_evidence import Evidence, tagged


def value_layer(
    name: str, grid: Grid, layer: LevelFileTable, project: LevelFileTable, budget: ImportSizeLimit
) -> Layer:
    """Read an IntGrid layer."""
    names, groups = {}, dict[str, frozenset[int]]()
    for definition in _definitions(project, "layers", layer.word("layerDefUid")):
        titles = {
            g.word("uid"): g.word("identifier") for g in definition.each("intGridValuesGroups")
        }
        for number, own in enumerate(definition.each("intGridValues"), 1):
            names[value := own.integer("value", default=number)] = own.word("identifier")
            if group := titles.get(own.word("groupUid")):
                groups[group] = groups.get(group, frozenset()) | {value}
    cells, evidence = _values(layer, budget.blank(grid)), _evidence(groups, "is in the group")
    return Layer(name, LayerKind.VALUES, grid, cells, names, evidence, aliases=groups)


def tile_layer(
    name: str, grid: Grid, layer: LevelFileTable, project: LevelFileTable, budget: ImportSizeLimit
) -> Layer:
    """Read a layer of tiles, which may be stacked. A value is a tile's id plus one."""
    cells, places = budget.blank(grid), dict[int, list[int]]()
    for left, top, number in _tiles(layer):
        x, y = int(left // grid.tile[0]), int(top // grid.tile[1])
        if 0 <= y < grid.height and 0 <= x < grid.width:
            cells[y, x] = number + 1
            places.setdefault(number + 1, []).append(y * grid.width + x)
    uid = layer.word("__tilesetDefUid") or layer.word("overrideTilesetUid")
    tags = {
        tag.word("enumValueId"): frozenset(own.whole(0, 2**31) + 1 for own in tag.each("tileIds"))
        for tileset in _tilesets(project, uid)
        for tag in tileset.each("enumTags")
    }
    return Layer(
        name,
        LayerKind.TILES,
        grid,
        cells,
        evidence=_evidence(tags, "is tagged"),
        is_art=True,
        palette=uid,
        covered={value: np.unique(own).astype(np.int32) for value, own in places.items()},
        aliases=tags,
    )


def _tiles(layer: LevelFileTable) -> Iterator[tuple[float, float, int]]:
    """The position and the id of each tile. A level has so many that sound ones skip the checks."""
    for key in ("autoLayerTiles", "gridTiles"):
        listed = layer.at(key, [])
        if not isinstance(listed.raw, list):
            listed.expected("a list")
        for count, raw in enumerate(listed.raw, 1):
            match raw:
                case {"px": [int(x), int(y)], "t": int(number)} if 0 <= number < 2**31:
                    yield x, y, number
                case _:
                    tile = LevelFileTable(raw, layer.source, (*layer.place, f"{key} {count}"))
                    yield *tile.at("px").pair(), tile.integer("t", 0, default=0)


def _definitions(project: LevelFileTable, key: str, uid: str) -> list[LevelFileTable]:
    return [own for own in project.at("defs", {}).each(key) if own.word("uid") == uid]


def _tilesets(project: LevelFileTable, uid: str) -> list[LevelFileTable]:
    """A layer that names no tileset can only mean the project's one."""
    tilesets = project.at("defs", {}).each("tilesets")
    return tilesets if not uid and len(tilesets) == 1 else _definitions(project, "tilesets", uid)


def _evidence(tags: dict[str, frozenset[int]], how: str) -> dict[int, Evidence]:
    by_value = dict[int, list[str]]()
    for tag, values in tags.items():
        for value in values:
            by_value.setdefault(value, []).append(tag)
    return {value: said for value, own in by_value.items() if (said := tagged(own, how))}


def _values(layer: LevelFileTable, cells: Cells) -> Cells:
    """Before LDtk 0.8, only the cells in use were listed, and values counted from 0."""
    if layer.has("intGridCsv"):
        return layer.at("intGridCsv").cells(*cells.shape[::-1])
    for item in layer.each("intGrid"):
        cells.flat[item.integer("coordId", 0, cells.size - 1)] = item.integer("v", -1) + 1
    return cells
