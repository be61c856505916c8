"""Where agents stand. Cells count from the top left, and y grows downwards."""

from enum import IntEnum
from typing import NamedTuple

from xolemas_core.model.frozen_map import FrozenMap

Cell = tuple[int, int]


class Facing(IntEnum):
    """The way in which an agent's body is turned."""

    N = 0
    E = 1
    S = 2
    W = 3

    def turned(self, quarters: int) -> "Facing":
        """The facing after so many clockwise quarter turns."""
        return Facing((self + quarters) % 4)


class Pose(NamedTuple):
    """The cell of an agent's anchor, and its facing."""

    x: int
    y: int
    facing: Facing = Facing.N


Picture = FrozenMap[str, Pose]
"""A board: the pose of each agent, by name."""
