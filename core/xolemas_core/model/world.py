"""The ground that a game is played on."""

import math
from dataclasses import dataclass
from enum import StrEnum

from xolemas_core.model.pose import Cell, Pose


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
    """Rows of `#` (wall) and `.` (floor); none for an empty field."""

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell is on the board."""
        return 0 <= x < self.width and 0 <= y < self.height

    def is_wall(self, x: int, y: int) -> bool:
        """Return whether a cell is a wall. Cells off the board are not."""
        return bool(self.terrain) and self.contains(x, y) and self.terrain[y][x] == "#"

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
