"""About how long the prey need for their goal when no hunter is in the way."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache

from xolemas_core.model import Cell, Facing, Level, Scenario, World
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.stakes import leading_prey

_MOST_CELLS_SEARCHED = 4000
"""So that an edit of a large level does not wait. The pace so far then stands for the rest."""


@lru_cache(maxsize=2)
def turns_to_collect(level: Level) -> int:
    """Return the turns of a walk that always goes to the nearest item, and then to the exit.

    Several prey share the walk. What cannot be reached, or is too far to search, counts for less.
    """
    if not (level.prey_wins and level.all_items and (needed := level.items_needed)):
        return 0
    seekers = leading_prey(level)
    prey = max(seekers, key=lambda agent: agent.speed)
    world, facing = level.world, prey.start.facing if prey.start else Facing.N
    floor, body = AgentWalkMap(Scenario(level), prey.name, facing), prey.shape.bodies[facing]
    left = {item.cell for item in level.all_items}
    here = prey.start[:2] if prey.start else level.all_items[0].cell
    exit_zone = level.zones_by_name.get(level.prey_wins.reach)
    turns = taken = searched = 0
    while taken < needed or exit_zone:
        for cost, (x, y) in _nearest_first(world, floor, here):
            if (searched := searched + 1) > _MOST_CELLS_SEARCHED:
                break
            covered = {world.wrap(x + dx, y + dy) for dx, dy in body}
            if taken < needed and (found := covered & left):
                left -= found
                turns, taken, here = turns + cost, taken + len(found), (x, y)
                break
            if taken >= needed and exit_zone and any(exit_zone.area.contains(*c) for c in covered):
                turns, exit_zone = turns + cost, None
                break
        else:
            break
        if searched > _MOST_CELLS_SEARCHED:
            turns = turns * needed // min(max(taken, 1), needed)
            break
    return math.ceil(turns * 100 / prey.speed / len(seekers))


def _nearest_first(world: World, floor: AgentWalkMap, origin: Cell) -> Iterator[tuple[int, Cell]]:
    """Yield the cells that can be walked to, each with the turns that it takes."""
    queue, known = [(0, origin)], {origin}
    while queue:
        cost, cell = heapq.heappop(queue)
        yield cost, cell
        for action in floor.steps:
            there = floor.after(cell, action)
            if there not in known and world.contains(*there) and floor.allows(cell, action):
                known.add(there)
                heapq.heappush(queue, (cost + world.slowness(*there), there))
