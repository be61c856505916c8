"""The objects of a Tiled map, with what their templates, tiles and classes give them."""

import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.level_object import LevelObject, ObjectForm
from xolemas_core.levels.object_shapes import box, middle
from xolemas_core.levels.source_level import Point
from xolemas_core.levels.tiled_classes import class_of, references
from xolemas_core.levels.tiled_data import FLIP_ACROSS, FLIP_DOWN, FLIP_SHIFT
from xolemas_core.levels.tiled_sets import Template, Tile, Tilesets

_CIRCLE = [(math.cos(n * math.tau / 24), math.sin(n * math.tau / 24)) for n in range(24)]


class PlacedObject(NamedTuple):
    """An object of a map, with the record and the tile that it was read from."""

    thing: LevelObject
    record: LevelFileTable
    """With its template's keys filled in."""
    tile: Tile | None
    offset: Point
    """That of its layer."""

    def on_map(self, corners: list[Point]) -> list[Point]:
        """Convert positions on its tile's image into the map's pixels."""
        return _on_map(corners, self.record, self.tile, self.offset) if self.tile else corners


def read_object(
    record: LevelFileTable,
    spare_id: str,
    layer: str,
    offset: Point,
    is_hidden: bool,
    tilesets: Tilesets,
) -> PlacedObject:
    """Read an object of a layer that has this offset. Old maps have no ids."""
    template, classes = Template(replace(record, raw={}), None), tilesets.classes
    inherited: dict[str, object] = {}
    if name := record.word("template"):
        template = tilesets.template(name)
        inherited = {key: raw for key, raw in template.record.fields.items() if raw != ""}
        inherited = {"name": Path(name).stem} | inherited
    gid = record.integer("gid", highest=2**32, default=0)
    tile = tilesets.tile(gid) if gid else template.tile
    own = classes.properties(template.record) | classes.properties(record)
    links = references(template.record) | references(record)
    record = replace(record, raw=inherited | record.fields | {"properties": own})
    kind = class_of(record) or (tile.kind if tile else "")
    if tile:
        form, outline = ObjectForm.SPRITE, _on_map(box(0, 0, *tile.size), record, tile, offset)
    else:
        form, outline = shape_of(record, offset)
    thing = LevelObject(
        record.word("id") or spare_id,
        layer,
        form,
        tuple(outline),
        _foot(form, outline, tilesets.cell[1]),
        record.word("name"),
        kind,
        properties={**classes.defaults(kind), **(tile.properties if tile else {}), **own},
        references=links,
        rotation=record.number("rotation"),
        is_flipped=bool(_flips(record) & FLIP_ACROSS),
        is_hidden=is_hidden or not record.is_on("visible", default=True),
    )
    return PlacedObject(thing, record, tile, offset)


def shape_of(record: LevelFileTable, offset: Point = (0, 0)) -> tuple[ObjectForm, list[Point]]:
    """Return the form and the outline of an object that has no tile."""
    form, (width, height) = ObjectForm.AREA, record.point("width", "height")
    if points := record.each("polygon") or record.each("polyline"):
        corners = [point.point("x", "y") for point in points]
        form = form if record.each("polygon") else ObjectForm.LINE
    elif record.is_on("ellipse"):
        corners = [((1 + x) * width / 2, (1 + y) * height / 2) for x, y in _CIRCLE]
    elif record.is_on("capsule"):
        corners = _capsule(width, height)
    else:
        corners = box(0, 0, width, height)
    if record.has("text"):
        form = ObjectForm.TEXT
    elif record.is_on("point") or len(set(corners)) == 1:
        form, corners = ObjectForm.POINT, corners[:1]
    return form, _turned(corners, record, offset)


def _capsule(width: float, height: float) -> list[Point]:
    radius = min(width, height) / 2
    centres = box(radius, radius, width - 2 * radius, height - 2 * radius)
    return [
        (x + radius * across, y + radius * down)
        for quarter, (x, y) in enumerate(centres, 2)
        for across, down in (_CIRCLE[(6 * quarter + step) % 24] for step in range(7))
    ]


def _flips(record: LevelFileTable) -> int:
    return record.integer("gid", highest=2**32, default=0) >> FLIP_SHIFT


def _on_map(corners: list[Point], record: LevelFileTable, tile: Tile, offset: Point) -> list[Point]:
    """A tile object is its tile, flipped and then stretched to the object's size."""
    (own_width, own_height), flips = tile.size, _flips(record)
    width, height = record.number("width") or own_width, record.number("height") or own_height
    (across, down), (right, lower) = tile.tileset.anchor, tile.tileset.offset
    placed = [
        (
            ((own_width - x if flips & FLIP_ACROSS else x) + right) * width / own_width
            - across * width,
            ((own_height - y if flips & FLIP_DOWN else y) + lower) * height / own_height
            - down * height,
        )
        for x, y in corners
    ]
    return _turned(placed, record, offset)


def _turned(corners: list[Point], record: LevelFileTable, offset: Point) -> list[Point]:
    """An object turns clockwise about its position."""
    (x, y), turn = record.point("x", "y"), math.radians(record.number("rotation"))
    cos, sin = round(math.cos(turn), 12), round(math.sin(turn), 12)
    return [
        (offset[0] + x + dx * cos - dy * sin, offset[1] + y + dx * sin + dy * cos)
        for dx, dy in corners
    ]


def _foot(form: ObjectForm, outline: list[Point], cell_height: float) -> Point:
    if form is ObjectForm.LINE:
        return outline[0]
    x, y = middle(outline)
    if form is ObjectForm.SPRITE:
        y = max(y, max(corner[1] for corner in outline) - cell_height / 2)
    return x, y
