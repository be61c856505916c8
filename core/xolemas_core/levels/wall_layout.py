"""A level with its walls chosen: one grid of wall and floor, and the marks on it."""

import os
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xolemas_core.levels.regions import has_tunnels, longest_way, region_of, world_of
from xolemas_core.levels.source_level import Grid, LevelFile, Mask, SourceLevel
from xolemas_core.levels.wall_guess import find_markers
from xolemas_core.levels.wall_layers import WallChoice, wall_choice_texts
from xolemas_core.model import Cell, Edges, ImportSource, Role, World, limits

USUAL_TURNS = 200
_LARGEST_USUAL_SIDE = 64
_CROSSINGS = 3


@dataclass(frozen=True, eq=False)
class WallLayout:
    """An imported level with its walls chosen, and all that follows from that choice."""

    file: LevelFile
    level_name: str
    level: SourceLevel
    wall_choice: WallChoice
    chosen_edges: Edges | None = None

    @cached_property
    def grid(self) -> Grid:
        """The finest grid of the chosen layers, so that a single layer comes cell for cell."""
        grids = [layer.grid for layer in self.wall_choice]
        return min(
            grids, key=lambda grid: (grid.tile, grid != self.level.grid), default=self.level.grid
        )

    @cached_property
    def walls(self) -> Mask:
        """The cells that any chosen layer makes a wall."""
        walls = np.zeros((self.grid.height, self.grid.width), bool)
        for layer, values in self.wall_choice.items():
            walls |= self.grid.sample(layer.mask(values), layer.grid)
        return walls

    @cached_property
    def edges(self) -> Edges:
        """The chosen edges; otherwise wrapping for a maze with tunnels, and else walls."""
        return self.chosen_edges or (
            Edges.WRAP if self.level.may_wrap and has_tunnels(~self.walls) else Edges.WALLS
        )

    @cached_property
    def world(self) -> World:
        """The walls and edges as a scenario's world."""
        return world_of(self.walls, self.edges)

    @cached_property
    def region(self) -> Mask:
        """The largest connected floor, where a new scenario's agents start."""
        return region_of(self.walls, self.edges)

    @cached_property
    def turns(self) -> int:
        """A turn limit that is enough to cross a large level a few times.

        A small level gets more than the usual only if it cannot be crossed once.
        """
        longest = longest_way(self.region, self.edges is Edges.WRAP, limits.TURNS // _CROSSINGS)
        if max(self.walls.shape) <= _LARGEST_USUAL_SIDE and longest <= USUAL_TURNS:
            return USUAL_TURNS
        return max(round(_CROSSINGS * longest, -2), USUAL_TURNS)

    @cached_property
    def marks(self) -> dict[Role, list[Cell]]:
        """The cells that the level marks as starts, by role."""
        markers = find_markers(self.level)
        is_known = any(marker.role is Role.PREY and not marker.is_vague for marker in markers)
        markers = [marker for marker in markers if not (is_known and marker.is_vague)]
        return {
            role: [self.grid.cell(marker.at) for marker in markers if marker.role is role]
            for role in Role
        }

    @property
    def source(self) -> ImportSource:
        """What a scenario remembers in order to import this level again."""
        file = os.path.normpath(self.file.path.absolute())
        return ImportSource(
            file,
            self.level_name,
            wall_choice_texts(self.wall_choice),
            self.grid.tile,
            self.grid.origin,
            self.world.terrain,
        )

    @property
    def notes(self) -> list[str]:
        """What the user should be told about how the level was read."""
        fitted = [layer.name for layer in self.wall_choice if layer.grid != self.grid]
        notes = [
            f'The layer "{name}" has another cell size or offset, and was fitted to the grid.'
            for name in fitted
        ]
        return [
            *self.level.notes,
            *notes,
            *([] if self.walls.any() else ["There are no walls: it is an open field."]),
        ]
