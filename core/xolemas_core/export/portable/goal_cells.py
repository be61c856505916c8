"""The cells that tactics head for."""

import math

from xolemas_core.export.portable.actions import DX, DY, STAY, step_back, turned_step
from xolemas_core.export.portable.boards import ground_actions, mates_of
from xolemas_core.export.portable.flight import interception_cell
from xolemas_core.export.portable.paths import path_length
from xolemas_core.export.portable.state import REMEMBERED, Agent, Grid, Point, World
from xolemas_core.export.portable.steering import step_towards, way_cost
from xolemas_core.export.portable.terrain import (
    allows,
    fits,
    is_on_map,
    offset_x,
    offset_y,
    wrap_x,
    wrap_y,
)

# The directions round a ring, clockwise from north, in thousandths.
BEARINGS = 24
BEARING_X = tuple(round(1000 * math.sin(math.tau * n / BEARINGS)) for n in range(BEARINGS))
BEARING_Y = tuple(round(-1000 * math.cos(math.tau * n / BEARINGS)) for n in range(BEARINGS))


def cut_off_cell(world: World, agent: Agent) -> Point:
    """Return where an agent heads its quarry off.

    For a quarry that it only remembers, it does not turn back, as it would then go to and fro.
    """
    quarry = world.agents[agent.quarry]
    mates = mates_of(world, agent)
    cell = interception_cell(world.grid, agent, mates, quarry, agent.quarry_x, agent.quarry_y)
    if agent.contact == REMEMBERED:
        step = step_towards(world.grid, agent, cell.x, cell.y, ground_actions(world, agent))
        if step == step_back(agent.heading):
            return Point(agent.quarry_x, agent.quarry_y)
    return cell


def ambush_cell(world: World, agent: Agent, distance: int) -> Point:
    """Return the cell so many steps ahead of the quarry.

    The way follows a corridor round its bends, and ends early where it forks or stops.
    """
    grid = world.grid
    quarry = world.agents[agent.quarry]
    x = agent.quarry_x
    y = agent.quarry_y
    heading = agent.quarry_heading
    for _step in range(distance):
        if not allows(grid, quarry, x, y, heading):
            # To the nearest straight steps on either side.
            eighths = 2 if DX[heading] == 0 or DY[heading] == 0 else 1
            is_left_open = allows(grid, quarry, x, y, turned_step(heading, -eighths))
            if is_left_open == allows(grid, quarry, x, y, turned_step(heading, eighths)):
                break
            heading = turned_step(heading, -eighths if is_left_open else eighths)
        x = wrap_x(grid, x + DX[heading])
        y = wrap_y(grid, y + DY[heading])
    return Point(x, y)


def _step_to_quarry(grid: Grid, agent: Agent, x: int, y: int) -> int:
    """Return the step from a cell that leads nearest to the quarry. From a solid cell, any may."""
    is_inside = not fits(grid, agent.body, x, y)
    best = STAY
    least = way_cost(grid, agent, x, y, agent.quarry_x, agent.quarry_y)
    for action in agent.traits.steps:
        to_x = wrap_x(grid, x + DX[action])
        to_y = wrap_y(grid, y + DY[action])
        if is_on_map(grid, to_x, to_y) and (is_inside or allows(grid, agent, x, y, action)):
            cost = way_cost(grid, agent, to_x, to_y, agent.quarry_x, agent.quarry_y)
            if cost < least:
                best = action
                least = cost
    return best


def guarding_cell(grid: Grid, agent: Agent, x: int, y: int, distance: int) -> Point:
    """Return the cell on a shortest path from a target to the quarry, so many steps out.

    It is no more than halfway. Steps within a target that is itself solid do not count.
    """
    walked = 0
    for _step in range(grid.width + grid.height):
        is_floor = fits(grid, agent.body, x, y)
        left = path_length(grid, agent, x, y, agent.quarry_x, agent.quarry_y)
        if is_floor and (walked >= distance or walked >= max(left - 1, 1)):
            break
        action = _step_to_quarry(grid, agent, x, y)
        if action == STAY:
            break
        x = wrap_x(grid, x + DX[action])
        y = wrap_y(grid, y + DY[action])
        if is_floor or fits(grid, agent.body, x, y):
            walked += 1
    return Point(x, y)


def bearing_of(grid: Grid, x: int, y: int) -> int:
    """Return the bearing that is nearest to the direction of an offset."""
    dx = offset_x(grid, x)
    dy = offset_y(grid, y)
    best = 0
    for bearing in range(1, BEARINGS):
        along = dx * BEARING_X[bearing] + dy * BEARING_Y[bearing]
        if along > dx * BEARING_X[best] + dy * BEARING_Y[best]:
            best = bearing
    return best


def _share_out_ring(world: World, agent: Agent) -> None:
    """Give all who circle with an agent new bearings, if one has joined or left.

    They spread evenly from the first of them, in the order in which they stand.
    """
    members: list[Agent] = []
    bearings: list[int] = []
    for other in world.movers:
        is_mate = other.is_present and other.traits.side == agent.traits.side
        if other is agent or (is_mate and other.circlers > 0 and other.quarry == agent.quarry):
            members.append(other)
            bearings.append(
                bearing_of(world.grid, other.x - agent.quarry_x, other.y - agent.quarry_y)
            )
    if agent.circlers == len(members):
        return
    for place in range(len(members)):
        own = (bearings[place] - bearings[0]) % BEARINGS
        rank = 0
        for rival in range(len(members)):
            theirs = (bearings[rival] - bearings[0]) % BEARINGS
            if theirs < own or (theirs == own and rival < place):
                rank += 1
        members[place].circlers = len(members)
        members[place].ring_bearing = (bearings[0] + rank * BEARINGS // len(members)) % BEARINGS


def _scaled(thousandths: int, radius: int) -> int:
    length = (abs(thousandths) * radius + 499) // 1000
    return length if thousandths > 0 else -length


def cell_on_ring(agent: Agent, bearing: int, radius: int) -> Point:
    """Return the cell at a bearing from an agent's quarry. It may lie off the map."""
    x = agent.quarry_x + _scaled(BEARING_X[bearing % BEARINGS], radius)
    return Point(x, agent.quarry_y + _scaled(BEARING_Y[bearing % BEARINGS], radius))


def is_ring_place(grid: Grid, agent: Agent, x: int, y: int, radius: int) -> bool:
    """Return whether an agent can stand on a cell, with no long way from there to the quarry."""
    # On a torus, a ring may reach over an edge once.
    if x < -grid.width or x >= 2 * grid.width or y < -grid.height or y >= 2 * grid.height:
        return False
    if not (grid.wraps or is_on_map(grid, x, y)) or not fits(grid, agent.body, x, y):
        return False
    steps = path_length(grid, agent, x, y, agent.quarry_x, agent.quarry_y)
    return steps <= 2 * radius


def ring_cell(world: World, agent: Agent, distance: int) -> Point:
    """Return an agent's place on a ring round the quarry, or else the quarry's cell.

    If a wall is there or in between, it tries up to a quarter turn either way, then smaller rings.
    """
    grid = world.grid
    _share_out_ring(world, agent)
    share = agent.ring_bearing
    radius = min(distance, max(grid.width, grid.height))
    while radius > 0:
        for attempt in range(BEARINGS // 2 + 1):
            aside = (attempt + 1) // 2
            cell = cell_on_ring(agent, share + aside if attempt % 2 == 1 else share - aside, radius)
            if is_ring_place(grid, agent, cell.x, cell.y, radius):
                return Point(wrap_x(grid, cell.x), wrap_y(grid, cell.y))
        radius -= 1
    return Point(agent.quarry_x, agent.quarry_y)
