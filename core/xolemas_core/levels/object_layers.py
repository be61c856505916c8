"""Turns a layer of Tiled objects or LDtk entities into cells, with a value for each kind."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from xolemas_core.levels import layer_names
from xolemas_core.levels.level_object import LevelObject, ObjectForm
from xolemas_core.levels.object_shapes import area_cells, is_between_cells, line_cells
from xolemas_core.levels.source_level import Grid, ImportSizeLimit, Layer, LayerKind, Places, Point
from xolemas_core.levels.wall_evidence import Evidence, Strength, stated, tagged

BETWEEN_CELLS = "line between cells"


class Outline(NamedTuple):
    """A polygon or a line, in pixels."""

    corners: list[Point]
    is_closed: bool = True


class Body(NamedTuple):
    """An object, with what its tile adds."""

    thing: LevelObject
    shapes: tuple[Outline, ...] = ()
    """Its tile's collision shapes, which take the place of its own outline."""
    tile: str = ""
    """What to call it if it has no name."""


class _Kind(NamedTuple):
    """What the objects that share a value have in common."""

    name: str
    spare_name: str
    evidence: Evidence | None


def may_block(thing: LevelObject, is_wall_layer: bool) -> bool:
    """Tell whether an object could be a wall, which a point, a text or a character cannot."""
    if thing.form in (ObjectForm.POINT, ObjectForm.TEXT):
        return False
    if thing.form is ObjectForm.LINE or not _is_character(thing):
        return True
    said = stated(thing.properties)
    return (is_wall_layer or bool(said and said.blocks and thing.form is ObjectForm.AREA)) and not (
        any(map(layer_names.is_only_character, (thing.kind, thing.name, *thing.tags)))
        or layer_names.role_of(thing.layer.rpartition("/")[2])
    )


def _is_character(thing: LevelObject) -> bool:
    return layer_names.is_character([thing.kind, thing.name, *thing.tags], thing.layer)


def object_layer(
    name: str, grid: Grid, bodies: list[Body], budget: ImportSizeLimit, is_wall_layer: bool
) -> Layer | None:
    """Paint objects onto a grid. There is no layer if none of them could be a wall."""
    if not (bodies := [body for body in bodies if may_block(body.thing, is_wall_layer)]):
        return None
    cells, values = budget.blank(grid), dict[_Kind, int]()
    parts, members = dict[int, list[Places]](), dict[int, list[str]]()
    for body in bodies:
        value = values.setdefault(_kind(body, grid, is_wall_layer), len(values) + 1)
        places = _places(body, grid, budget)
        cells.flat[places] = value
        parts.setdefault(value, []).append(places)
        members.setdefault(value, []).append(body.thing.id)
    return Layer(
        name,
        LayerKind.OBJECTS,
        grid,
        cells,
        _names(values),
        {value: kind.evidence for kind, value in values.items() if kind.evidence},
        covered={value: np.unique(np.concatenate(own)) for value, own in parts.items()},
        aliases=_aliases(values),
        members=members,
        is_art=all(body.thing.form is ObjectForm.SPRITE for body in bodies),
    )


def _kind(body: Body, grid: Grid, is_wall_layer: bool) -> _Kind:
    thing, spare_name = body.thing, body.tile or "unnamed"
    name = thing.kind or thing.name
    evidence = stated(thing.properties) or tagged(thing.tags)
    is_design = any(map(layer_names.is_design, (name, thing.layer.rpartition("/")[2])))
    if not evidence and body.shapes and not is_design:
        evidence = Evidence(True, Strength.SHAPE, "its tile has a collision shape")
    if is_wall_layer and layer_names.role_of(name) and not layer_names.is_only_character(name):
        evidence = evidence or Evidence(True, Strength.NAME, "it is in a layer of walls")
    if thing.form is ObjectForm.LINE:
        is_between = is_between_cells([grid.locate(corner) for corner in thing.outline])
        spare_name = BETWEEN_CELLS if is_between else "line"
        if not evidence and any(map(layer_names.is_design, (thing.kind, thing.name))):
            evidence = Evidence(False, Strength.NAME, "it is a line to walk along")
    return _Kind(name, "" if name else spare_name, evidence)


def _places(body: Body, grid: Grid, budget: ImportSizeLimit) -> Places:
    own = Outline(list(body.thing.outline), body.thing.form is not ObjectForm.LINE)
    spots = np.concatenate(
        [
            (area_cells if is_closed else line_cells)(
                [grid.locate(corner) for corner in corners], (0, 0, grid.width, grid.height), budget
            )
            for corners, is_closed in body.shapes or [own]
        ]
    )
    return np.asarray(spots[:, 1] * grid.width + spots[:, 0], np.int32)


def _names(values: dict[_Kind, int]) -> dict[int, str]:
    """Where objects of one name differ in what they state, the name says which are meant."""
    uses = Counter(kind.name or kind.spare_name for kind in values)
    names = {}
    for kind, value in values.items():
        names[value] = kind.name or kind.spare_name
        if kind.evidence and uses[names[value]] > 1:
            names[value] += " (solid)" if kind.evidence.blocks else " (passable)"
    return names


def _aliases(values: dict[_Kind, int]) -> dict[str, frozenset[int]]:
    """A bare name stands for all that have it. Numbers count names, the solid ones apart."""
    numbers, aliases = dict[tuple[str, bool], int](), dict[str, set[int]]()
    for kind, value in values.items():
        is_solid = bool(kind.evidence and kind.evidence.blocks)
        number = numbers.setdefault((kind.name, is_solid), len(numbers) + 1)
        aliases.setdefault(str(number), set()).add(value)
        aliases.setdefault(kind.name, set()).add(value)
    return {word: frozenset(own) for word, own in aliases.items() if word}
