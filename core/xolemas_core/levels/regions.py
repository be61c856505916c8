"""Connected regions of a level's floor, for bodies of one cell that step four ways.

This is plain numpy, so that an import never waits for the kernels to compile.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from xolemas_core.levels.source_level import Mask
from xolemas_core.model import Cell, Edges, Role, Scenario, World
from xolemas_core.model.wall_mask import walls_of


def main_region(floor: Mask, wraps: bool, starts: Iterable[Cell] = ()) -> Mask:
    """Return the connected floor that holds all the starts, or else the largest.

    Of equal regions, the first in reading order wins.
    """
    if not floor.any():
        return floor
    labels = region_labels(floor, wraps)
    height, width = floor.shape
    own = {labels[y, x] for x, y in starts if 0 <= x < width and 0 <= y < height and floor[y, x]}
    return np.asarray(
        labels == (own.pop() if len(own) == 1 else np.bincount(labels[floor]).argmax())
    )


def region_labels(floor: Mask, wraps: bool, by_corners: bool = False) -> NDArray[np.int32]:
    """Number each cell by its region, and walls 0. `by_corners` joins diagonal neighbours too."""
    begins = floor & ~np.pad(floor, ((0, 0), (1, 0)))[:, :-1]
    runs = np.cumsum(begins, dtype=np.int32).reshape(floor.shape) * floor
    joined = np.pad(runs, ((0, 1), (0, 1)), "wrap") if wraps else runs
    neighbours = [(joined[:-1], joined[1:])]
    if wraps:
        neighbours.append((runs[:, 0], runs[:, -1]))
    if by_corners:
        neighbours += [(joined[:-1, :-1], joined[1:, 1:]), (joined[:-1, 1:], joined[1:, :-1])]
    links = np.concatenate(
        [np.stack((one, other))[:, (one > 0) & (other > 0)] for one, other in neighbours], axis=1
    )
    return _roots(int(runs.max()) + 1, links)[runs]


def world_of(walls: Mask, edges: Edges) -> World:
    """Make a world from a mask of walls."""
    rows = np.where(walls, np.uint8(ord("#")), np.uint8(ord(".")))
    return World(
        walls.shape[1], walls.shape[0], edges, tuple(row.tobytes().decode() for row in rows)
    )


def starting_region(scenario: Scenario) -> Mask:
    """Return the cells on which random starts fall."""
    starts = [
        agent.start[:2]
        for agent in scenario.agents
        if agent.start and agent.role is not Role.BYSTANDER
    ]
    return region_of(walls_of(scenario.world), scenario.world.edges, starts)


def region_of(walls: Mask, edges: Edges, starts: Iterable[Cell] = ()) -> Mask:
    """Return the main region between these walls. Open edges join all that touches them."""
    if edges is Edges.OPEN:
        padded = main_region(~np.pad(walls, 1), False, [(x + 1, y + 1) for x, y in starts])
        return padded[1:-1, 1:-1]
    return main_region(~walls, edges is Edges.WRAP, starts)


def _roots(count: int, links: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each number, the least that it is linked to by any way. `links` is [2, link]."""
    roots = np.arange(count, dtype=np.int32)
    while (links := links[:, links[0] != links[1]]).size:
        np.minimum.at(roots, links.max(axis=0), links.min(axis=0))
        while not np.array_equal(above := roots[roots], roots):
            roots = above
        links = roots[links]
    return roots


def has_tunnels(floor: Mask) -> bool:
    """Whether a maze that is mostly walled in can be left on one side and entered on the other."""
    main = main_region(floor, wraps=False)
    border = np.concatenate((floor[0], floor[-1], floor[:, 0], floor[:, -1]))
    return bool(
        border.mean() < 0.5 and ((main[:, 0] & main[:, -1]).any() or (main[0] & main[-1]).any())
    )


def longest_way(region: Mask, wraps: bool, enough: int) -> int:
    """Estimate the longest shortest path in a region, counting no further than `enough`.

    It is the way from the cell that is farthest from the first to the cell farthest from that.
    """
    if not region.any():
        return 0
    free = np.pad(region, 1)
    places = np.arange(free.size, dtype=np.int32).reshape(free.shape)
    leads_to = (np.pad(places[1:-1, 1:-1], 1, "wrap") if wraps else places).ravel()
    steps = np.array([[-1], [1], [-free.shape[1]], [free.shape[1]]])
    end, distance = free.argmax(), 0
    for _ in range(2):
        unseen, front, distance = free.flatten(), np.array([end]), -1
        while front.size and distance < enough:
            unseen[front], end, distance = False, front[0], distance + 1
            near = leads_to[front + steps]
            front = np.unique(near[unseen[near]])
        if distance == enough:
            break
    return distance
