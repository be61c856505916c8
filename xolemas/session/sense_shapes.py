"""The shapes of what a piece sees and hears, for drawing. They need no compiled engine."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from xolemas.session.scene import Piece, Scene
from xolemas_core.model import Action, Cell, Edges, World
from xolemas_core.model.wall_mask import walls_of

_RAYS_A_CELL = 12
"""Along the rim of a cone."""
_MOST_RAYS = 300
_FARTHEST_DRAWN = 128
_MOST_CELLS_HEARD = 600


def _obstacles(scene: Scene) -> frozenset[Cell]:
    return frozenset(
        scene.world.wrap(round(piece.x) + x, round(piece.y) + y)
        for piece in scene.pieces
        if piece.agent.is_fixed
        for x, y in piece.agent.shape.bodies[piece.facing]
    )


@lru_cache(maxsize=4)
def _solid_cells(world: World, obstacles: frozenset[Cell]) -> NDArray[np.bool_]:
    """With a solid row and column added, which stand for all that lies beyond any edge."""
    is_solid = np.pad(walls_of(world), (0, 1), constant_values=True)
    for x, y in obstacles:
        if world.contains(x, y):
            is_solid[y, x] = True
    return is_solid


def sight_outline(scene: Scene, piece: Piece) -> NDArray[np.float64]:
    """Return the corners of a piece's cone of sight, as far as walls and obstacles let it reach.

    As in the engine, a line of sight meets one cell for each step along its longer axis. So it may
    graze the corner of a wall, and walls must be drawn over the cone.
    """
    world, arc = scene.world, math.radians(piece.agent.sight_arc)
    reach = min(piece.agent.sight or 0, world.width + world.height, _FARTHEST_DRAWN) + 0.05
    heading = math.radians(90 * piece.facing if piece.heading is None else piece.heading)
    rays = min(math.ceil(arc * reach * _RAYS_A_CELL) + 2, _MOST_RAYS)
    angles = np.linspace(heading - arc / 2, heading + arc / 2, rays)
    ways, origin = np.stack([np.sin(angles), -np.cos(angles)], axis=1), np.array([piece.x, piece.y])
    axis = np.abs(ways).argmax(axis=1)
    along = ways[np.arange(rays), axis][:, None]
    passed = origin[axis][:, None] * np.sign(along) % 1
    distances = (np.arange(math.ceil(reach) + 2) - passed).clip(0) / np.abs(along)
    points = origin + ways[:, None] * distances[:, :, None]
    columns, rows = np.floor(points + 0.5).astype(np.int64).transpose(2, 0, 1)
    if world.edges is Edges.WRAP:
        columns, rows = columns % world.width, rows % world.height
    else:
        columns, rows = columns.clip(-1, world.width), rows.clip(-1, world.height)
    solid = _solid_cells(world, _obstacles(scene))
    x, y, last_x, last_y = columns[:, 1:], rows[:, 1:], columns[:, :-1], rows[:, :-1]
    is_squeezed = (x != last_x) & (y != last_y) & solid[last_y, x] & solid[y, last_x]
    ends = np.where(is_squeezed, (distances[:, 1:] + distances[:, :-1]) / 2, distances[:, 1:] - 0.1)
    lengths = np.where(solid[y, x] | is_squeezed, ends, reach).min(axis=1, initial=reach)
    rim: NDArray[np.float64] = origin + ways * lengths[:, None]
    return rim if piece.agent.sight_arc == 360 else np.vstack([origin, rim])


def heard_cells(scene: Scene, piece: Piece) -> frozenset[Cell]:
    """Return the cells within a piece's hearing. Of very many, only the nearest."""
    cell, agent = scene.world.wrap(round(piece.x), round(piece.y)), piece.agent
    return _within_steps(scene.world, _obstacles(scene), cell, agent.actions, agent.hearing)


@lru_cache(maxsize=64)
def _within_steps(
    world: World, obstacles: frozenset[Cell], origin: Cell, actions: tuple[Action, ...], steps: int
) -> frozenset[Cell]:
    reached, ring = {origin}, {origin}
    for _ in range(steps):
        around = {world.wrap(x + a.step[0], y + a.step[1]) for x, y in ring for a in actions}
        ring = {cell for cell in around - reached - obstacles if not world.misplacement(cell)}
        reached |= ring
        if not ring or len(reached) > _MOST_CELLS_HEARD:
            break
    return frozenset(reached)
