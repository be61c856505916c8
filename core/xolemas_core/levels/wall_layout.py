"""A level with its walls chosen: one grid of wall and floor."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from xolemas_core.levels import wall_cells
from xolemas_core.levels.regions import has_tunnels, longest_way, region_of, world_of
from xolemas_core.levels.source_level import Grid, Layer, LevelFile, Mask, SourceLevel
from xolemas_core.levels.wall_guess import WallGuess, WallQuestion, guess_walls
from xolemas_core.levels.wall_layers import (
    AUTOMATIC,
    NO_WALLS,
    WallChoice,
    change_texts,
    chosen_walls,
    read_wall_choice,
    wall_choice_texts,
)
from xolemas_core.model import Cell, Edges, ImportSource, InputError, World, limits

USUAL_TURNS = 200
_LARGEST_USUAL_SIDE = 64
_CROSSINGS = 3
_guess_of = lru_cache(maxsize=1)(guess_walls)


@dataclass(frozen=True, eq=False)
class WallLayout:
    """An imported level with its walls chosen, and all that follows from that choice."""

    file: LevelFile
    level_name: str
    level: SourceLevel
    wall_choice: WallChoice
    chosen_edges: Edges | None = None
    is_automatic: bool = False
    """Whether the choice is the level's own, or changes to that, and so follows the level."""

    @property
    def guess(self) -> WallGuess:
        """What the level's own evidence says."""
        return _guess_of(self.level)

    @property
    def question(self) -> WallQuestion | None:
        """What to ask if the level can be read in several ways, even once it is answered."""
        return self.guess.question

    @property
    def is_unsure(self) -> bool:
        """Whether there is a question that nobody has answered."""
        return (
            self.is_automatic and bool(self.question) and self.wall_choice == self.guess.wall_choice
        )

    def with_layers(self, texts: Sequence[str]) -> "WallLayout":
        """Return the layout with the walls that `--layer` texts choose. None means automatic."""
        texts = texts or [AUTOMATIC]
        automatic = self.guess.wall_choice if AUTOMATIC in texts else None
        wall_choice = read_wall_choice(self.level, texts, automatic)
        return replace(self, wall_choice=wall_choice, is_automatic=automatic is not None)

    def reason(self, cell: Cell) -> str:
        """Say in a sentence why a cell is a wall or floor."""
        return wall_cells.reason(self.level, self.wall_choice, self.guess, self.grid.centre(cell))

    def flipped(self, cell: Cell) -> "WallLayout":
        """Return the layout with the tile, value or kind of object in a cell flipped everywhere."""
        if (wall_choice := self._flipped(cell)) == self.wall_choice:
            raise InputError("There is no tile, value or object in this cell to make a wall of.")
        return replace(self, wall_choice=wall_choice)

    def cells_like(self, cell: Cell) -> Mask:
        """Return the cells that flipping this one would change."""
        return np.asarray(chosen_walls(self._flipped(cell), self.grid) != self.walls)

    def _flipped(self, cell: Cell) -> WallChoice:
        return wall_cells.flipped(self.level, self.wall_choice, self.guess, self.grid.centre(cell))

    @property
    def offered_layers(self) -> list[Layer]:
        """The layers that could be walls, which those of items, patrols and triggers cannot."""
        return [
            layer
            for layer in self.level.layers
            if layer in self.wall_choice or not all(map(layer.is_design, layer.counts))
        ]

    @cached_property
    def wall_object_ids(self) -> frozenset[str]:
        """The ids of the objects that are taken as walls."""
        return frozenset(
            own
            for layer, values in self.wall_choice.items()
            for value in values
            for own in layer.members.get(value, ())
        )

    @property
    def layer_texts(self) -> tuple[str, ...]:
        """The layers and values that are walls now, as `--layer` takes them."""
        return wall_choice_texts(self.wall_choice)

    @property
    def _remembered_texts(self) -> tuple[str, ...]:
        """Where there was a question, the walls are remembered as they are, as its answer."""
        if self.is_automatic and not self.question:
            return change_texts(self.guess.wall_choice, self.wall_choice)
        return self.layer_texts or (NO_WALLS,)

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
        return chosen_walls(self.wall_choice, self.grid)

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

    @property
    def source(self) -> ImportSource:
        """What a scenario remembers in order to import this level again."""
        file = os.path.normpath(self.file.path.absolute())
        return ImportSource(
            file,
            self.level_name,
            self._remembered_texts,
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


def open_layout(
    file: LevelFile, level_name: str, texts: Sequence[str] = (), edges: Edges | None = None
) -> WallLayout:
    """Read a level, with the walls that `--layer` texts choose, or else with its own."""
    return WallLayout(file, level_name, file.levels[level_name](), {}, edges).with_layers(texts)
