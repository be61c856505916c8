"""The ground that a game is played on."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from xolemas_core.model.pose import Cell, Pose

SLOW_MARKS = "23456789"


class Edges(StrEnum):
    """What lies beyond the sides of the world."""

    WALLS = "walls"
    WRAP = "wrap"
    OPEN = "open"


@dataclass(frozen=True)
class World:
    """The size, the edges and the walls of a level."""

    width: int
    height: int
    edges: Edges = Edges.WALLS
    terrain: tuple[str, ...] = ()
    """Rows of `#` (wall), `.` (floor) and 2 to 9 (slow ground); none for an empty field."""

    @cached_property
    def slowest(self) -> int:
        """How many times as long a step onto its slowest ground takes."""
        marks = "".join(self.terrain)
        return max((int(digit) for digit in SLOW_MARKS if digit in marks), default=1)

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell is on the board."""
        return 0 <= x < self.width and 0 <= y < self.height

    def is_wall(self, x: int, y: int) -> bool:
        """Return whether a cell is a wall. Cells off the board are not."""
        return bool(self.terrain) and self.contains(x, y) and self.terrain[y][x] == "#"

    def slowness(self, x: int, y: int) -> int:
        """Return how many times as long as usual a step onto a cell takes."""
        mark = self.terrain[y][x] if self.terrain and self.contains(x, y) else "."
        return int(mark) if mark in SLOW_MARKS else 1

    def misplacement(self, cell: Cell) -> str | None:
        """Return why a place cannot be marked on a cell, or None if it can."""
        if not self.contains(*cell):
            return "is off the board"
        return "is in a wall" if self.is_wall(*cell) else None

    def nearest_floor(self, cell: Cell) -> Cell | None:
        """Return the floor cell nearest to a cell, or None if there is no floor."""
        if not self.misplacement(cell):
            return cell
        floor = (
            (x, y) for y in range(self.height) for x in range(self.width) if not self.is_wall(x, y)
        )
        return min(floor, key=lambda other: math.dist(cell, other), default=None)

    def wrap(self, x: int, y: int) -> Cell:
        """Return the cell of the board that a position stands for on a torus; elsewhere, itself."""
        return (x % self.width, y % self.height) if self.edges is Edges.WRAP else (x, y)

    def offset(self, origin: Pose, target: Pose) -> Cell:
        """Return the x and y from one anchor to another, the short way round on a torus."""
        half_x, half_y = self.width // 2, self.height // 2
        x, y = self.wrap(target.x - origin.x + half_x, target.y - origin.y + half_y)
        return x - half_x, y - half_y
