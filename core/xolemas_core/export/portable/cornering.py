"""The tactic `corner`: the step that leaves the quarry the least room.

The quarry's room is a sum over the cells within a radius of it: by how many steps it would be there
before the team, and more for the nearer cells. The teammates are taken to have made their step too.
All is counted in the agent's own steps.
"""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.boards import mates_of, steps_or_stay
from xolemas_core.export.portable.floods import add_end, begin_search, flood
from xolemas_core.export.portable.ground import begin_walk, exits_of
from xolemas_core.export.portable.paths import (
    is_path,
    path_length,
    search_to,
    steps_to_nearest,
    steps_within,
    steps_without_walls,
)
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import cell_index, cell_x, cell_y
from xolemas_core.export.portable.travel import take_step, travel
from xolemas_core.export.portable.ways import BLOCKED, Search

WIDEST_RADIUS = 32
# After so many actions without a move, an agent goes for the quarry instead.
LONGEST_STAND = 3
# Of steps that leave equal room the nearest wins, but longer paths than this are all alike.
LONGEST_TOLD_APART = 2**16 - 1


@dataclass(eq=False, slots=True)
class Room:
    """The cells that a quarry reaches before an agent's teammates."""

    radius: int
    cells: list[int] = field(default_factory=list)
    # By place among the cells: the steps from the quarry, and those left for the nearest teammate.
    depths: list[int] = field(default_factory=list)
    mate_steps: list[int] = field(default_factory=list)


def _flood_from_mates(grid: Grid, agent: Agent, mates: list[Agent], most: int) -> Search:
    """Return one search back from all teammates who may be within so many steps of the quarry."""
    search = grid.searches[begin_search(grid, agent.walker, agent.quarry_x, agent.quarry_y)]
    search.marks[search.target] = 0
    search.frontier = []
    # It is of no use to later questions.
    search.target = NONE
    for mate in mates:
        cell = cell_index(grid, mate.x, mate.y)
        dx = mate.x - agent.quarry_x
        if (
            cell != NONE
            and steps_without_walls(grid, agent.walker, dx, mate.y - agent.quarry_y) <= most
        ):
            add_end(grid, search, cell)
    return search


def _room_of_quarry(world: World, agent: Agent, radius: int, apart: int) -> Room:
    """Breadth first from a quarry so far apart, and not beyond where a teammate is as soon."""
    grid = world.grid
    mates = mates_of(world, agent)
    walker = grid.walkers[agent.body.walker]
    start = cell_index(grid, agent.quarry_x, agent.quarry_y)
    # If all its ways lead both ways, the agent is in all the room before a teammate this far off.
    too_far = apart + radius + 2
    is_two_way = walker.is_two_way and agent.body.span == 0 and len(grid.loose) == 0
    search = _flood_from_mates(grid, agent, mates, too_far + radius)
    is_flooded = is_two_way and grid.footing[start] != BLOCKED
    marks = search.marks
    zero = search.zero
    walk = begin_walk(grid)
    walked = grid.walked
    walked[start] = walk
    room = Room(radius)
    layer = [start]
    for depth in range(radius + 1):
        onward: list[int] = []
        for cell in layer:
            if is_flooded and marks[cell] < zero and search.radius < too_far:
                flood(grid, search, cell, too_far)
            steps = too_far if marks[cell] < zero else marks[cell] - zero
            if not is_flooded:
                steps = steps_to_nearest(grid, agent, cell_x(grid, cell), cell_y(grid, cell), mates)
            if steps - 1 > depth:
                room.cells.append(cell)
                room.depths.append(depth)
                room.mate_steps.append(steps - 1)
                for action in exits_of(grid, walker, cell):
                    beside = walker.landings[cell + walker.offsets[action]]
                    if walked[beside] != walk:
                        walked[beside] = walk
                        onward.append(beside)
        layer = onward
    return room


def _room_left(grid: Grid, agent: Agent, room: Room, x: int, y: int) -> Long:
    """Return the quarry's room with the agent on a cell."""
    search = search_to(grid, agent.walker, x, y)
    marks = search.marks
    zero = search.zero
    cells = room.cells
    depths = room.depths
    mate_steps = room.mate_steps
    beyond = room.radius + 1
    # The cells lie close together, so a flood is quicker than a hierarchy.
    floods = agent.body.span == 0 and grid.footing[search.target] != BLOCKED and search.can_flood
    total: Long = 0
    for place in range(len(cells)):
        cell = cells[place]
        most = mate_steps[place]
        if marks[cell] < zero and floods and search.radius < most and grid.footing[cell] != BLOCKED:
            flood(grid, search, cell, most)
        steps = marks[cell] - (zero if floods else search.zero)
        if steps < 0 and floods:
            steps = grid.area
        elif steps < 0 or steps >= grid.area:
            steps = steps_within(grid, agent, cell_x(grid, cell), cell_y(grid, cell), x, y, most)
        total += max(min(steps, most) - depths[place], 0) * (beyond - depths[place])
    return total


def _tightest_step(world: World, agent: Agent, radius: int, apart: int) -> int:
    """Of equals, the one nearest to the quarry. It is NONE if no step makes a difference."""
    grid = world.grid
    room = _room_of_quarry(world, agent, radius, apart)
    best = STAY
    least: Long = 0
    fewest = 0
    staying: Long = 0
    matters = False
    for action in steps_or_stay(world, agent):
        x = agent.x + DX[action]
        y = agent.y + DY[action]
        left = _room_left(grid, agent, room, x, y)
        steps = path_length(grid, agent, x, y, agent.quarry_x, agent.quarry_y)
        steps = min(steps, LONGEST_TOLD_APART)
        if action == STAY:
            staying = left
        matters = matters or left != staying
        if action == STAY or left < least or (left == least and steps < fewest):
            best = action
            least = left
            fewest = steps
    return best if matters else NONE


def close_in(world: World, agent: Agent, distance: int) -> int:
    """Return an agent's action. Next to the quarry, or beyond twice the radius, it chases."""
    radius = min(distance, WIDEST_RADIUS)
    steps = path_length(world.grid, agent, agent.x, agent.y, agent.quarry_x, agent.quarry_y)
    wish = NONE
    if steps > 1 and steps <= 2 * radius and is_path(world.grid, steps):
        wish = _tightest_step(world, agent, radius, steps)
    if wish == NONE or (wish == STAY and agent.idle >= LONGEST_STAND):
        return travel(world, agent, agent.quarry_x, agent.quarry_y)
    return take_step(world, agent, wish)
