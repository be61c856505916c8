"""What every format is read into. Positions are in the level's pixels; arrays are [y, x]."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xolemas_core.files.file_value import suggestion
from xolemas_core.levels import layer_names
from xolemas_core.levels.level_object import LevelObject
from xolemas_core.levels.wall_evidence import Evidence, Strength
from xolemas_core.model import Cell, InputError, Role, limits

Cells = NDArray[np.uint32]
Mask = NDArray[np.bool_]
Point = tuple[float, float]
Places = NDArray[np.int32]
"""Cells by their number in reading order."""

SHAPES = -1
"""Among chosen values, this says that tiles block where their shapes reach."""
PIXELS = 2**31
"""The farthest that anything lies from a level's origin."""
_MOST_CELLS = 16 * limits.SIDE**2


class Grid(NamedTuple):
    """How cells lie on a level's pixels: their number, their size and their origin."""

    width: int
    height: int
    tile: tuple[int, int] = (1, 1)
    origin: tuple[int, int] = (0, 0)

    def centre(self, cell: Cell) -> Point:
        """Return the pixel position of a cell's centre."""
        x = self.origin[0] + (cell[0] + 0.5) * self.tile[0]
        y = self.origin[1] + (cell[1] + 0.5) * self.tile[1]
        return x, y

    def locate(self, point: Point) -> Point:
        """Convert a pixel position into cells and parts of one."""
        x = (point[0] - self.origin[0]) / self.tile[0]
        y = (point[1] - self.origin[1]) / self.tile[1]
        return x, y

    def cell(self, point: Point) -> Cell:
        """Return the cell that holds a pixel position, which may be outside the grid."""
        x, y = self.locate(point)
        return math.floor(x), math.floor(y)

    def shifted(self, by: Point) -> "Grid":
        """Return the grid moved by so many pixels."""
        return self._replace(origin=(self.origin[0] + round(by[0]), self.origin[1] + round(by[1])))

    def sample(self, mask: Mask, own: "Grid") -> Mask:
        """Resample a mask from its own grid, by what lies under the centres of this one's cells."""
        if own == self:
            return mask
        columns = [own.cell(self.centre((x, 0)))[0] for x in range(self.width)]
        rows = [own.cell(self.centre((0, y)))[1] for y in range(self.height)]
        places = np.ix_(np.clip(rows, -1, own.height) + 1, np.clip(columns, -1, own.width) + 1)
        return np.asarray(np.pad(mask, 1)[places])


class LayerKind(Enum):
    """From the likeliest to hold a game's logic to the least."""

    VALUES = auto()
    TILES = auto()
    OBJECTS = auto()


@dataclass(frozen=True, eq=False)
class Layer:
    """One layer of a level, as a value for each cell."""

    name: str
    """With its groups, parted by slashes."""
    kind: LayerKind
    grid: Grid
    cells: Cells
    """0 is empty."""
    names: Mapping[int, str] = field(default_factory=dict)
    evidence: Mapping[int, Evidence] = field(default_factory=dict)
    """What the file states of each value."""
    statement: Evidence | None = None
    """What it states of the whole layer."""
    is_hidden: bool = False
    is_art: bool = False
    """Whether it holds pictures, and not plain values or shapes."""
    height: int = 0
    """A higher layer is drawn over a lower one."""
    palette: str = ""
    """Layers that share one mean the same tile by the same value."""
    covered: Mapping[int, Places] = field(default_factory=dict)
    """All the cells of values that may lie under others."""
    shaped: Mapping[int, Places] = field(default_factory=dict)
    """The cells that solid tiles block, where those are not the cells that they are placed in."""
    aliases: Mapping[str, frozenset[int]] = field(default_factory=dict)
    """Further words for values, such as tags and groups."""
    members: Mapping[int, list[str]] = field(default_factory=dict)
    """The ids of the objects of each value."""
    may_hide_tile: bool = False
    """Whether 0 may be a tile, and not an empty cell."""

    @cached_property
    def counts(self) -> dict[int, int]:
        """The number of cells of each value in use."""
        values, counts = np.unique(self.cells[self.cells != 0], return_counts=True)
        found = dict(zip(values.tolist(), counts.tolist(), strict=True))
        return found | {value: len(own) for value, own in self.covered.items() if len(own)}

    @cached_property
    def filled(self) -> int:
        """The number of cells that are not empty."""
        return int(np.count_nonzero(self.cells))

    @property
    def is_full(self) -> bool:
        """Whether no cell is empty."""
        return self.filled == self.cells.size

    @cached_property
    def solid(self) -> frozenset[int]:
        """The values in use that a property, a tag or a collision shape makes solid."""
        known = ((value, self.evidence.get(value)) for value in self.counts)
        return frozenset(
            value for value, own in known if own and own.blocks and own.strength >= Strength.SHAPE
        )

    @property
    def short_name(self) -> str:
        """The name without its groups."""
        return self.name.rpartition("/")[2]

    def is_design(self, value: int) -> bool:
        """Tell whether a value is a kind of object such as an item, a patrol or a trigger."""
        names = self.short_name, self.names.get(value, "")
        return (
            self.kind is LayerKind.OBJECTS
            and value not in self.solid
            and not any(map(layer_names.is_wall, names))
            and any(map(layer_names.is_design, names))
        )

    def mask(self, values: Collection[int]) -> Mask:
        """Return the cells that hold any of these values."""
        spread = self._spread(values)
        mask = np.isin(self.cells, [value for value in values if value not in spread])
        for value in spread.keys() & values:
            mask.flat[spread[value]] = True
        return mask

    def values_at(self, point: Point, chosen: Collection[int] = ()) -> list[int]:
        """Return the values at a pixel position, the topmost first. An empty cell has 0."""
        (x, y), spread = self.grid.cell(point), self._spread(chosen)
        if not (0 <= x < self.grid.width and 0 <= y < self.grid.height):
            return []
        top, place = int(self.cells[y, x]), y * self.grid.width + x
        found = [value for value, places in spread.items() if place in places]
        return sorted(found, key=lambda value: value != top) + [top] * (top not in spread)

    def _spread(self, chosen: Collection[int]) -> Mapping[int, Places]:
        return {**self.covered, **self.shaped} if SHAPES in chosen else self.covered


class StartMarker(NamedTuple):
    """A position that the level marks as the start of a player or an enemy."""

    role: Role
    at: Point


@dataclass(frozen=True, eq=False)
class SourceLevel:
    """One level as its file has it, before any layer is chosen as walls."""

    grid: Grid
    """For when no layer is chosen."""
    layers: tuple[Layer, ...]
    markers: tuple[StartMarker, ...] = ()
    """The letters of a text maze."""
    may_wrap: bool = False
    """Whether gaps in opposite sides are a tunnel."""
    notes: tuple[str, ...] = ()
    objects: tuple[LevelObject, ...] = ()
    world_offset: tuple[int, int] = (0, 0)
    """Where an LDtk level lies in its world. Every position here has it added."""


@dataclass(frozen=True, eq=False)
class LevelFile:
    """A file from another tool, and the levels in it by name."""

    path: Path
    format: str
    levels: Mapping[str, Callable[[], SourceLevel]]
    """Each is read when it is wanted. In a format without names, the one level is called ""."""

    def find(self, name: str) -> str:
        """Return the full name of the level that a user means, or refuse an unclear one."""
        if list(self.levels) == [""] and name.casefold() in ("", self.path.stem.casefold()):
            return ""
        if list(self.levels) == [""]:
            raise InputError(
                f'{self.path}: there is no level "{name}"; the file holds just one, '
                "which needs no name"
            )
        if not (found := matching(name, self.levels)):
            raise InputError(
                f'{self.path}: there is no level "{name}"; {suggestion(name, self.levels)}'
            )
        if found[1:]:
            raise InputError(f'{self.path}: the level "{name}" could be any of {quoted(found)}')
        return found[0]


class ImportSizeLimit:
    """Bounds the time and memory that one level can take, however small its file."""

    def __init__(self, source: str) -> None:
        self._source, self._left = source, _MOST_CELLS

    def spend(self, cells: int) -> None:
        """Count work worth so many cells, and refuse the level once the budget is used up."""
        self._left -= cells
        if self._left < 0:
            raise InputError(
                f"{self._source}: is too large: "
                f"its layers hold more than {_MOST_CELLS:,} cells in all"
            )

    def blank(self, grid: Grid) -> Cells:
        """Return the cells of an empty layer, and charge for them. Even a tiny one takes time."""
        check_size(self._source, grid.width, grid.height)
        self.spend(max(grid.width * grid.height, 2**14))
        return np.zeros((grid.height, grid.width), np.uint32)


def check_size(source: str, width: int, height: int) -> None:
    """Refuse a level with a side over the limit."""
    if max(width, height) > limits.SIDE:
        raise InputError(
            f"{source}: is {width:,} by {height:,} cells; the limit is {limits.SIDE:,} a side"
        )


def matching(name: str, paths: Iterable[str]) -> list[str]:
    """Return the exact path or else those that are, or end in, the name in any letter case."""
    paths, wanted = list(paths), name.strip().casefold()
    whole = [path for path in paths if path == name] or [
        path for path in paths if path.strip().casefold() == wanted
    ]
    return whole or [path for path in paths if path.strip().casefold().endswith(f"/{wanted}")]


def distinct(names: Iterable[str]) -> list[str]:
    """Make names unique by numbering those that come again."""
    seen, found = Counter[str](), list[str]()
    for name in names:
        unique = name
        while seen[unique]:
            seen[name] += 1
            unique = f"{name} ({seen[name]})"
        seen[unique] += 1
        found.append(unique)
    return found


def quoted(names: Iterable[str]) -> str:
    """List names for a message, each in quotes."""
    return ", ".join(f'"{name}"' for name in names)
