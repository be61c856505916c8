"""Patrols as geometry: the points of a drawn loop, and the way from point to point."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from xolemas_core.model.action import COMPASS
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.pose import Cell, Pose
from xolemas_core.model.world import World

_SHORTEST_LOOP = 4
_SHORTEST_LOOSE_LOOP = 10
"""A route of so many steps is closed even if it ends just beside its start."""
_LONGEST_LEG = 40
"""In steps, for a leg that bends. It bounds the searches."""
_AROUND = ((0, 0), *(action.step for action in COMPASS))


def is_closed(world: World, cells: Sequence[Cell]) -> bool:
    """Return whether a route, given by the cells that it passes, ends where it began."""
    gap = max(map(abs, world.offset(Pose(*cells[0]), Pose(*cells[-1]))))
    return len(set(cells)) >= (_SHORTEST_LOOSE_LOOP if gap else _SHORTEST_LOOP) and gap <= 1


def patrol_points(floor: AgentWalkMap, cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """Return few corners of a closed route, such that shortest paths between them follow it."""
    loop = [cell for cell, _ in groupby(cells)]
    loop += _walk(floor, loop[-1], loop[0])
    steps = [floor.world.offset(Pose(*one), Pose(*other)) for one, other in pairwise(loop)]
    corners = [at for at in range(len(steps)) if steps[at] != steps[at - 1]] or [0]
    if corners[0]:
        loop = loop[corners[0] :] + loop[1 : corners[0] + 1]
    ends = [at - corners[0] for at in corners[1:]] + [len(steps)]
    points, at = [], 0
    while at < len(steps):
        points.append(loop[at])
        first, *later = (end for end in ends if end > at)
        # On a torus, the short way to the end of a long straight leads the other way round.
        while first > at + 1 and len(_walk(floor, loop[at], loop[first])) < first - at:
            first, later = (at + first + 1) // 2, []
        near = (end for end in reversed(later) if end - at <= _LONGEST_LEG)
        at = next((end for end in near if _is_followed(floor, loop[at : end + 1])), first)
    return tuple(points)


def patrol_legs(floor: AgentWalkMap, points: Sequence[Cell]) -> tuple[tuple[Cell, ...], ...]:
    """Return the cells on a shortest way from each point of a patrol to the next, and round."""
    return tuple(
        (one, *_walk(floor, one, other)) for one, other in pairwise((*points, *points[:1]))
    )


def _walk(floor: AgentWalkMap, origin: Cell, target: Cell) -> list[Cell]:
    """Return the cells after the origin on the way to a target, or to as near it as there is."""
    cells = [origin]
    while cells[-1] != target:
        leg = [cells[-1]]
        for action in floor.way(cells[-1], target):
            leg.append(floor.after(leg[-1], action))
        if leg[-1] in cells:
            break
        cells += leg[1:]
    return cells[1:]


def _is_followed(floor: AgentWalkMap, drawn: Sequence[Cell]) -> bool:
    """Whether an agent that goes from one end of a drawn stretch to the other keeps to it."""
    way = [drawn[0], *_walk(floor, drawn[0], drawn[-1])]
    if way[-1] != drawn[-1] or not set(drawn) <= _surroundings(floor.world, way):
        return False
    xs, ys = zip(*drawn, strict=True)
    box = ((x, y) for x in range(min(xs), max(xs) + 1) for y in range(min(ys), max(ys) + 1))
    # In the open it takes the straightest of the shortest ways. Among walls it may take any.
    taken = set(way) if all(map(floor.fits, box)) else _on_shortest_ways(floor, way)
    return taken <= _surroundings(floor.world, drawn)


def _surroundings(world: World, cells: Sequence[Cell]) -> set[Cell]:
    return {world.wrap(x + dx, y + dy) for x, y in cells for dx, dy in _AROUND}


def _on_shortest_ways(floor: AgentWalkMap, way: Sequence[Cell]) -> set[Cell]:
    def neighbours(cell: Cell) -> set[Cell]:
        return {floor.after(cell, step) for step in floor.steps if floor.allows(cell, step)}

    rings, reached = [{way[0]}], {way[0]}
    while way[-1] not in reached:
        rings.append({there for cell in rings[-1] for there in neighbours(cell)} - reached)
        reached |= rings[-1]
    found = onward = {way[-1]}
    for ring in reversed(rings[:-1]):
        onward = {cell for cell in ring if neighbours(cell) & onward}
        found = found | onward
    return found
