"""The ground that a game is played on."""

import math
from dataclasses import dataclass
from enum import StrEnum

from xolemas_core.model.pose import Cell, Pose


class Edges(StrEnum):
    WALLS = "walls"
    WRAP = "wrap"
    OPEN = "open"


@dataclass(frozen=True)
class World:
    width: int
    height: int
    edges: Edges = Edges.WALLS
    terrain: tuple[str, ...] = ()
    """Rows of `#` (wall) and `.` (floor); none for an empty field."""

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def is_wall(self, x: int, y: int) -> bool:
        return bool(self.terrain) and self.contains(x, y) and self.terrain[y][x] == "#"

    def misplacement(self, cell: Cell) -> str | None:
        """Why a place cannot be marked on a cell, or None if it can."""
        return (
            "is off the board"
            if not self.contains(*cell)
            else "is in a wall"
            if self.is_wall(*cell)
            else None
        )

    def nearest_floor(self, cell: Cell) -> Cell | None:
        if not self.misplacement(cell):
            return cell
        floor = (
            (x, y) for y in range(self.height) for x in range(self.width) if not self.is_wall(x, y)
        )
        return min(floor, key=lambda other: math.dist(cell, other), default=None)

    def wrap(self, x: int, y: int) -> Cell:
        return (x % self.width, y % self.height) if self.edges is Edges.WRAP else (x, y)

    def offset(self, origin: Pose, target: Pose) -> Cell:
        """From one anchor to another, the short way round on a torus."""
        half_x, half_y = self.width // 2, self.height // 2
        x, y = self.wrap(target.x - origin.x + half_x, target.y - origin.y + half_y)
        return x - half_x, y - half_y
