"""A world's walls as an array."""

import numpy as np
from numpy.typing import NDArray

from xolemas_core.model.world import World


def walls_of(world: World) -> NDArray[np.bool_]:
    """Return a new mask, by row and column, of a world's walls."""
    if not world.terrain:
        return np.zeros((world.height, world.width), bool)
    marks = np.frombuffer("".join(world.terrain).encode(), np.uint8)
    return np.asarray(marks.reshape(-1, world.width) == ord("#"))
