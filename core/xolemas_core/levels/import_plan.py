"""Chooses between a level's remembered walls and its own, for the command and the window alike."""

from dataclasses import replace
from typing import NamedTuple

from xolemas_core.levels.source_level import LevelFile
from xolemas_core.levels.wall_layers import AUTOMATIC
from xolemas_core.levels.wall_layout import WallLayout, open_layout
from xolemas_core.model import Edges, ImportSource, InputError


class ImportPlan(NamedTuple):
    """A level with the walls to begin from, and where those came from."""

    layout: WallLayout
    is_remembered: bool = False
    """Whether they are chosen as they were last time."""
    forgotten: str = ""
    """Why last time's choice no longer fits the level, if so."""

    def with_edges(self, edges: Edges | None) -> "ImportPlan":
        """Return the plan with other edges. None leaves them to the level."""
        return self._replace(layout=replace(self.layout, chosen_edges=edges))


def plan_import(file: LevelFile, level_name: str, source: ImportSource | None) -> ImportPlan:
    """Read a level, with the walls of an earlier import if those still fit."""
    layout = open_layout(file, level_name)
    if not (source and source.layers) or source.layers == (AUTOMATIC,):
        return ImportPlan(layout)
    try:
        return ImportPlan(layout.with_layers(source.layers), is_remembered=True)
    except InputError as error:
        return ImportPlan(layout, forgotten=str(error))
