"""Works out once, for every cell, what edges, walls and scenery let a body do there."""

from functools import cache

import numpy as np

from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import ACTIONS, CORNER_BITS, START_BIT
from xolemas_core.kernels.world.paths import label_regions
from xolemas_core.model import Action, Agent, Cell, Edges, Facing, Opponents, Role, Scenario, World
from xolemas_core.model.wall_mask import walls_of


def is_scenery(scenario: Scenario, agent: Agent) -> bool:
    """Return whether an agent is the same in every turn of every game, so turns can skip it."""
    if not agent.is_obstacle or agent.start is None or agent.duration(Action.STAY) > 1:
        return False
    return all(
        scenario.world.contains(*cell) for cell in scenario.level.covered(agent.name, agent.start)
    )


def terrain_marks(world: World) -> Array:
    """Return uint8[y, x]: the characters of a world's map, which it must have."""
    return np.frombuffer("".join(world.terrain).encode(), np.uint8).reshape(-1, world.width)


def _seen_from(cells: Array, offset: Cell) -> Array:
    """Each cell takes the value of the one at an offset from it."""
    return np.roll(cells, (-offset[1], -offset[0]), axis=(0, 1))


class MoveTable:
    """Builds the layers of `PackedRules.ground`. Bodies that behave alike share one."""

    def __init__(self, scenario: Scenario, movers: list[Agent]) -> None:
        world = scenario.world
        self.margin = (
            0 if world.edges is Edges.WRAP else max(agent.shape.radius for agent in movers) + 2
        )
        self._walls = np.pad(
            walls_of(world), self.margin, constant_values=world.edges is Edges.WALLS
        )
        self._board = np.pad(np.ones((world.height, world.width), bool), self.margin)
        self._cuts_corners, self.blocked = scenario.level.cuts_corners, self._walls.copy()
        for agent in scenario.agents:
            if agent.start and is_scenery(scenario, agent):
                for x, y in scenario.level.covered(agent.name, agent.start):
                    self.blocked[y + self.margin, x + self.margin] = True
        self._fixed_cells = [
            cell
            for agent in scenario.agents
            if agent.start and agent.role is not Role.BYSTANDER
            for cell in scenario.level.covered(agent.name, agent.start)
        ]
        self._varies_starts = scenario.opponents is not Opponents.SCENARIO
        self.layers: list[Array] = []
        self._fits = cache(self._fits_uncached)
        self._region = cache(self._starting_region)
        self._layer = cache(self._add_layer)

    def layer(self, agent: Agent, facing: Facing) -> int:
        """Return the number of the layer for an agent with a facing, adding it if need be."""
        turns = [action.quarters if agent.can_turn else 0 for action in ACTIONS]
        bodies = tuple(agent.shape.bodies[facing.turned(quarters)] for quarters in turns)
        diagonals = self._cuts_corners and any(all(action.step) for action in agent.actions)
        return self._layer(bodies, agent.start is None or self._varies_starts, diagonals)

    def corners(self) -> list[Cell]:
        """Return four cells of the starting region, clockwise.

        They lie a sixth of the way in from each corner of the board.
        """
        rows, columns = np.nonzero(self._region(False) & ~self.blocked)
        if not len(rows):
            return [(0, 0)] * 4
        spots = np.column_stack((columns, rows)) - self.margin
        size = np.array(self.blocked.shape[::-1]) - 2 * self.margin
        wished = (size * sixths // 6 for sixths in ((1, 1), (5, 1), (5, 5), (1, 5)))
        return [tuple(spots[np.abs(spots - cell).sum(axis=1).argmin()].tolist()) for cell in wished]

    def _add_layer(
        self, bodies: tuple[frozenset[Cell], ...], starts_anywhere: bool, diagonals: bool
    ) -> int:
        """`bodies` holds the body after each action."""
        layer = np.zeros(self.blocked.shape, np.uint16)
        for code, (action, body) in enumerate(zip(ACTIONS, bodies, strict=True)):
            layer[_seen_from(self._fits(body), action.step)] |= 1 << code
        for code, beside in enumerate(() if self._cuts_corners else CORNER_BITS.tolist()):
            layer[layer & beside != beside] &= ~np.uint16(1 << code)
        if starts_anywhere:
            layer[self._fits(bodies[0]) & self._region(diagonals)] |= START_BIT
        self.layers.append(layer)
        return len(self.layers) - 1

    def _fits_uncached(self, body: frozenset[Cell]) -> Array:
        hits = np.zeros_like(self.blocked)
        for cell in body:
            hits |= _seen_from(self.blocked, cell)
        return ~hits

    def _starting_region(self, diagonals: bool) -> Array:
        """Return where random starts fall.

        That is the one region that holds all fixed hunters and prey, or else the largest.
        """
        labels = -self._walls.astype(np.int32)
        label_regions(labels, diagonals, np.empty(labels.size, np.int64))
        sizes = np.bincount(labels[self._board & (labels > 0)], minlength=labels.max() + 2)
        # With open edges, a start beyond the margin is in the same region as the margin.
        cells = (np.array(self._fixed_cells, int).reshape(-1, 2) + self.margin).clip(
            0, np.array(labels.shape[::-1]) - 1
        )
        fixed = np.unique(labels[cells[:, 1], cells[:, 0]])
        return np.asarray(
            self._board
            & (labels == (fixed[0] if len(fixed) == 1 and sizes[fixed[0]] else sizes.argmax()))
        )
