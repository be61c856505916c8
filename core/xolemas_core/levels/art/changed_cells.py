"""Finds the cells that were painted or cleared by hand, for which a level's art is wrong."""

from functools import lru_cache

import numpy as np

from xolemas_core.levels.source_level import Mask
from xolemas_core.model import World
from xolemas_core.model.wall_mask import walls_of

_LEAST_COVERED = 0.1


def _walls(rows: tuple[str, ...], width: int, height: int) -> Mask:
    text = "".join(row[:width].ljust(width) for row in rows[:height]).ljust(width * height)
    marks = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    return np.asarray(marks.reshape(height, width) == ord("#"))


def walls_in_art(imported: tuple[str, ...], covered: Mask) -> tuple[str, ...]:
    """Return the imported walls, or none if hardly any has art, as in a level that is a sketch."""
    walls = _walls(imported, *covered.shape[::-1])
    return imported if (walls & covered).sum() >= _LEAST_COVERED * walls.sum() else ()


@lru_cache(maxsize=8)
def changed_cells(world: World, imported: tuple[str, ...]) -> tuple[Mask, Mask]:
    """Return the walls that were added since the import, and those that were cleared."""
    now = walls_of(world)
    then = _walls(imported, world.width, world.height)
    return now & ~then, then & ~now
