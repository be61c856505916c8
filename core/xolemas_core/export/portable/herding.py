"""The tactic `herd`: getting behind the quarry without turning it the wrong way."""

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.boards import mates_of, possible_actions
from xolemas_core.export.portable.detours import NOBODY, action_past
from xolemas_core.export.portable.goal_cells import (
    BEARINGS,
    bearing_of,
    cell_on_ring,
    is_ring_place,
)
from xolemas_core.export.portable.objectives import nearest_zone_cell
from xolemas_core.export.portable.paths import path_length
from xolemas_core.export.portable.state import Agent, Grid, Point, World
from xolemas_core.export.portable.steering import way_cost
from xolemas_core.export.portable.terrain import allows, is_solid, wrap_x, wrap_y
from xolemas_core.export.portable.travel import proceed, step_away, take_step, travel

# The steps of the quarry's way to the zone by which its direction is judged.
DRIVE_FORESIGHT = 4
# In bearings: half of what lies between two that herd together.
SPACING = 2
# After so many of the quarry's actions without a move, all close in; then all but one back off.
STUBBORN = 3
CORNERED = 5
WIDEST_BERTH = 9


def _inside(value: int, first: int, length: int) -> int:
    """Return the nearest column or row of a zone that is off its border, if it has such."""
    border = int(length > 2)
    return min(max(value, first + border), first + length - 1 - border)


def _cell_to_drive_to(world: World, quarry: Agent, zone: int, x: int, y: int) -> Point:
    """Return the nearest cell of a zone, or one further in if that is floor."""
    area = world.scenario.zones[zone]
    edge = nearest_zone_cell(world, quarry, zone, x, y)
    inner = Point(_inside(edge.x, area.x, area.width), _inside(edge.y, area.y, area.height))
    is_open = path_length(world.grid, quarry, edge.x, edge.y, inner.x, inner.y) <= 2
    if is_open and not is_solid(world.grid, inner.x, inner.y):
        return inner
    return Point(edge.x, edge.y)


def _cell_towards(grid: Grid, quarry: Agent, here: Point, goal: Point) -> Point:
    best = here
    least = way_cost(grid, quarry, here.x, here.y, goal.x, goal.y)
    for action in quarry.traits.steps:
        if allows(grid, quarry, here.x, here.y, action):
            x = wrap_x(grid, here.x + DX[action])
            y = wrap_y(grid, here.y + DY[action])
            cost = way_cost(grid, quarry, x, y, goal.x, goal.y)
            if cost < least:
                best = Point(x, y)
                least = cost
    return best


def _bearing_behind(world: World, agent: Agent, zone: int) -> int:
    """Return the bearing from the quarry that is opposite to its way to a zone."""
    quarry = world.agents[agent.quarry]
    here = Point(agent.quarry_x, agent.quarry_y)
    goal = _cell_to_drive_to(world, quarry, zone, here.x, here.y)
    for _step in range(DRIVE_FORESIGHT):
        here = _cell_towards(world.grid, quarry, here, goal)
    return bearing_of(world.grid, agent.quarry_x - here.x, agent.quarry_y - here.y)


def _pressing_cell(grid: Grid, agent: Agent, bearing: int, side: int, distance: int) -> Point:
    """Return the cell to press from. Where a wall is behind the quarry, it lies round one side."""
    for turned in range(BEARINGS // 2 + 1):
        for closer in range(distance):
            cell = cell_on_ring(agent, bearing + side * turned, distance - closer)
            if is_ring_place(grid, agent, cell.x, cell.y, distance - closer):
                return Point(wrap_x(grid, cell.x), wrap_y(grid, cell.y))
    return Point(agent.quarry_x, agent.quarry_y)


def _make_room(world: World, agent: Agent, berth: int) -> int:
    wish = STAY
    if path_length(world.grid, agent, agent.x, agent.y, agent.quarry_x, agent.quarry_y) <= berth:
        wish = step_away(world, agent, possible_actions(world, agent))
    return take_step(world, agent, wish)


def drive(world: World, agent: Agent, zone: int, distance: int) -> int:
    """Return an agent's step to its post behind the quarry, which it must know of.

    On the way there, it keeps out of the quarry's sight until it is on the right side.
    """
    quarry = world.agents[agent.quarry]
    sight = quarry.traits.sight
    berth = min(sight + 1 if sight > 0 else distance + 2, WIDEST_BERTH)
    earlier = 0
    later = 0
    for mate in mates_of(world, agent):
        if mate.is_herding and mate.quarry == agent.quarry:
            earlier += int(mate.number < agent.number)
            later += int(mate.number > agent.number)
    if earlier > 0 and quarry.idle >= CORNERED:
        return _make_room(world, agent, berth)
    bearing = _bearing_behind(world, agent, zone) + (earlier - later) * SPACING
    radius = 1 if quarry.idle >= STUBBORN else max(min(distance, berth - 2), 1)
    post = _pressing_cell(world.grid, agent, bearing, 1 if earlier >= later else -1, radius)
    agent.goal_x = post.x
    agent.goal_y = post.y
    wish = action_past(world, agent, NOBODY, berth)
    if wish == NONE:
        return travel(world, agent, post.x, post.y)
    return proceed(world, agent, wish, berth)
