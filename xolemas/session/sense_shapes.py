"""The shapes of what a piece sees and hears, for drawing. They need no compiled engine."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from xolemas.session.scene import Piece, Point, Scene
from xolemas_core.model import Action, Cell, Edges, World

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
    is_solid = np.zeros((world.height, world.width), bool)
    if world.terrain:
        is_solid.flat[:] = np.frombuffer("".join(world.terrain).encode(), np.uint8) == ord("#")
    for x, y in obstacles:
        if world.contains(x, y):
            is_solid[y, x] = True
    return is_solid


def sight_outline(scene: Scene, piece: Piece) -> list[Point]:
    """Return the corners of a piece's cone of sight, as far as walls and obstacles let it reach."""
    world, arc = scene.world, math.radians(piece.agent.sight_arc)
    reach = min(piece.agent.sight or 0, world.width + world.height, _FARTHEST_DRAWN) + 0.3
    heading = math.radians(90 * piece.facing if piece.heading is None else piece.heading)
    rays = min(math.ceil(arc * reach * _RAYS_A_CELL) + 2, _MOST_RAYS)
    # The nudge keeps a ray from running exactly along a line of the grid, or through a corner.
    angles = np.linspace(heading - arc / 2, heading + arc / 2, rays) + 1e-4
    origin = np.array([piece.x, piece.y]) + 0.5
    ways = np.stack([np.sin(angles), -np.cos(angles)])[:, :, None]
    first = np.where(ways > 0, 1 - origin[:, None, None] % 1, origin[:, None, None] % 1)
    crossings = np.hstack(list((first + np.arange(math.ceil(reach))) / np.abs(ways)))
    columns, rows = np.floor(origin[:, None, None] + ways * (crossings + 1e-6)).astype(np.int64)
    is_stopped = _solid_cells(world, _obstacles(scene))[rows % world.height, columns % world.width]
    if world.edges is not Edges.WRAP:
        is_stopped |= (columns // world.width != 0) | (rows // world.height != 0)
    lengths = np.where(is_stopped, crossings, reach).min(axis=1, initial=reach)
    rim = [(x, y) for x, y in (origin - 0.5 + (ways[:, :, 0] * lengths).T).tolist()]
    return rim if piece.agent.sight_arc == 360 else [(piece.x, piece.y), *rim]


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
