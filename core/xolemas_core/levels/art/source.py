"""Says which art a scenario has, without reading any."""

from pathlib import PurePath
from typing import NamedTuple

from xolemas_core.levels.source_level import Grid
from xolemas_core.model import Scenario

_WITH_ART = ".tmx", ".tmj", ".ldtk", ".ldtkl", ".json", ".xml"


class ArtSource(NamedTuple):
    """A level in a file, and the part of it that a scenario's cells cover."""

    file: str
    level: str
    grid: Grid
    without: frozenset[str] = frozenset()
    """The ids of the objects that move or can be taken, and so are not in the still picture."""


class LevelLook(NamedTuple):
    """A scenario's art, and the walls that it stands for."""

    source: ArtSource
    walls: tuple[str, ...]
    """As they were imported. Where the scenario's differ, the art is out of date."""


def look_of(scenario: Scenario) -> LevelLook | None:
    """Return a scenario's art, if it was imported from a format that has any."""
    source, world = scenario.attachments.source, scenario.world
    if not source or PurePath(source.file).suffix.lower() not in _WITH_ART:
        return None
    size = (
        (len(source.walls[0]), len(source.walls)) if source.walls else (world.width, world.height)
    )
    grid = Grid(*size, source.tile, source.origin)
    without = frozenset(source.played_objects)
    return LevelLook(ArtSource(source.file, source.level, grid, without), source.walls)
