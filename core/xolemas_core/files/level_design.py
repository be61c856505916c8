"""The `design` of a scenario's `[source]`, as JSON without keys."""

import json
from dataclasses import replace

from xolemas_core.files.file_value import FileValue
from xolemas_core.model import Area, Cell, Facing, Pose, Role, limits
from xolemas_core.model.level_design import DesignedArea, DesignedCharacter, LevelDesign


def design_text(design: LevelDesign, played_objects: tuple[str, ...]) -> str:
    """Return a design, and the ids of the objects that are played, as one line of JSON."""
    return json.dumps([*design, played_objects], separators=(",", ":"))


def read_design(value: FileValue, text: str) -> tuple[LevelDesign, tuple[str, ...]]:
    """Read what `design_text` wrote. Raises a ValueError or an InputError if it is damaged."""
    characters, items, zones, places, goal, played = replace(value, raw=json.loads(text)).items()
    design = LevelDesign(
        tuple(map(_character, characters.items())),
        tuple((kind.text(), _cell(cell)) for kind, cell in map(FileValue.items, items.items())),
        tuple(map(_area, zones.items())),
        tuple(map(_area, places.items())),
        goal.text(),
    )
    return design, tuple(item.text() for item in played.items())


def _numbers(value: FileValue) -> list[int]:
    return [item.whole(-limits.COORDINATE, limits.COORDINATE) for item in value.items()]


def _cell(value: FileValue) -> Cell:
    x, y = _numbers(value)
    return x, y


def _pose(value: FileValue) -> Pose:
    x, y, facing = _numbers(value)
    return Pose(x, y, Facing(facing))


def _area(value: FileValue) -> DesignedArea:
    key, name, area = value.items()
    x, y, width, height = _numbers(area)
    return DesignedArea(key.text(), name.text(), Area(x, y, width, height))


def _character(value: FileValue) -> DesignedCharacter:
    key, name, role, called, start, patrol, speed, sight, arc, hearing = value.items()
    return DesignedCharacter(
        key.text(),
        name.text(),
        role.member(Role),
        called.text(),
        None if start.raw is None else _pose(start),
        tuple(map(_cell, patrol.items())),
        speed.whole(1, 100),
        None if sight.raw is None else sight.whole(1, limits.SIDE),
        arc.whole(1, 360),
        hearing.whole(0, limits.SIDE),
    )
