"""Zones and items: who is in one, who takes one, and where the prey have to go next."""

from dataclasses import dataclass

from xolemas_core.export.portable.actions import DX, DY, LAST_STEP, NONE
from xolemas_core.export.portable.paths import path_length, steps_within
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import (
    cell_index,
    clears_corners,
    is_solid,
    offset_x,
    offset_y,
    overlaps,
)
from xolemas_core.export.portable.ways import FAR


@dataclass(eq=False, slots=True)
class Destination:
    """A cell to go to, and the steps there. They are FAR if there is nothing to go to."""

    x: int
    y: int
    steps: int


def is_in_zone(world: World, zone: int, x: int, y: int) -> bool:
    """Return whether a cell lies in a zone. None lies in the zone NONE."""
    if zone == NONE:
        return False
    area = world.scenario.zones[zone]
    if world.grid.wraps:
        x %= world.grid.width
        y %= world.grid.height
    return x >= area.x and x < area.x + area.width and y >= area.y and y < area.y + area.height


def take_items_at(world: World, x: int, y: int) -> None:
    """Take the items that are left on a cell, and put their signals up from the next turn."""
    cell = cell_index(world.grid, x, y)
    if cell not in world.items_at:
        return
    for item in world.items_at[cell]:
        if item.is_left:
            item.is_left = False
            world.taken += 1
            raised = item.group.raises
            if raised != NONE:
                last = world.turn + item.group.lasts
                world.heard_until[raised] = max(world.heard_until[raised], last)


def take_items_under(world: World, agent: Agent) -> None:
    """Let an agent that has moved take the items under its body, if it is a prey."""
    if agent.is_prey and agent.is_present:
        for part in agent.body.cells:
            take_items_at(world, agent.x + part.x, agent.y + part.y)


def is_collecting(world: World) -> bool:
    """Return whether the prey need more items to win."""
    return world.taken < world.scenario.needed


def _touches(grid: Grid, prey: Agent, x: int, y: int, other: Agent) -> bool:
    """Return whether one of a prey's own steps from a cell, or none, would put it on another."""
    for action in prey.traits.actions:
        is_open = action <= LAST_STEP and clears_corners(grid, prey.body, x, y, action)
        if is_open and overlaps(grid, prey.body, x + DX[action], y + DY[action], other):
            return True
    return False


def has_arrived(world: World, prey: Agent, x: int, y: int) -> bool:
    """Return whether a prey on a cell has reached its exit or its escort, if it has either."""
    scenario = world.scenario
    if scenario.escort != NONE:
        return _touches(world.grid, prey, x, y, world.agents[scenario.escort])
    for part in prey.body.cells:
        if is_in_zone(world, scenario.exit_zone, x + part.x, y + part.y):
            return True
    return scenario.exit_zone == NONE


def fewest_steps(grid: Grid, agent: Agent, dx: int, dy: int) -> int:
    """Return a number of steps that no path over an offset can beat. It needs no search."""
    if grid.wraps:
        dx = offset_x(grid, dx)
        dy = offset_y(grid, dy)
    return max(abs(dx), abs(dy)) - agent.body.span


def _squared_line(grid: Grid, dx: int, dy: int) -> Long:
    across: Long = offset_x(grid, dx)
    down: Long = offset_y(grid, dy)
    return across * across + down * down


def nearest_zone_cell(world: World, agent: Agent, zone: int, x: int, y: int) -> Destination:
    """Return the floor cell of a zone that is the fewest steps from a cell.

    Of several, it is the nearest as the crow flies. Only the zone's border is tried, as every way
    in crosses it.
    """
    if is_in_zone(world, zone, x, y):
        return Destination(x, y, 0)
    grid = world.grid
    area = world.scenario.zones[zone]
    best = Destination(area.x, area.y, FAR)
    for row in range(area.y, area.y + area.height):
        is_inner = row > area.y and row < area.y + area.height - 1
        column = area.x
        while column < area.x + area.width:
            could_win = fewest_steps(grid, agent, column - x, row - y) <= best.steps
            if could_win and not is_solid(grid, column, row):
                steps = steps_within(grid, agent, x, y, column, row, best.steps)
                line = _squared_line(grid, column - x, row - y)
                is_straighter = line < _squared_line(grid, best.x - x, best.y - y)
                if steps < best.steps or (steps == best.steps and is_straighter):
                    best = Destination(column, row, steps)
            column += max(area.width - 1, 1) if is_inner else 1
    best.steps = min(best.steps, 2 * grid.width * grid.height)
    return best


def likeliest_item(world: World, agent: Agent, kind: int, x: int, y: int) -> int:
    """Return the number of the item that would be nearest without walls, or NONE."""
    best = NONE
    least = FAR
    for number in range(len(world.items)):
        item = world.items[number]
        if item.is_left and (kind == NONE or kind == item.group.kind):
            steps = fewest_steps(world.grid, agent, item.x - x, item.y - y)
            if steps < least:
                best = number
                least = steps
    return best


def nearest_item(world: World, agent: Agent, kind: int, x: int, y: int) -> Destination:
    """Return the first of the nearest items that are left, of a kind or of any (NONE)."""
    grid = world.grid
    number = likeliest_item(world, agent, kind, x, y)
    if number == NONE:
        return Destination(x, y, FAR)
    # With this to beat, few items need a search.
    likeliest = world.items[number]
    best = Destination(x, y, path_length(grid, agent, x, y, likeliest.x, likeliest.y) + 1)
    for item in world.items:
        is_wanted = item.is_left and (kind == NONE or kind == item.group.kind)
        if is_wanted and fewest_steps(grid, agent, item.x - x, item.y - y) < best.steps:
            steps = steps_within(grid, agent, x, y, item.x, item.y, best.steps)
            if steps < best.steps:
                best = Destination(item.x, item.y, steps)
    return best


def last_goal(world: World, agent: Agent, x: int, y: int) -> Destination:
    """Return the cell nearest to another of what the prey must reach."""
    scenario = world.scenario
    if scenario.exit_zone != NONE:
        return nearest_zone_cell(world, agent, scenario.exit_zone, x, y)
    if scenario.escort == NONE or not world.agents[scenario.escort].is_present:
        return Destination(x, y, FAR)
    escort = world.agents[scenario.escort]
    return Destination(escort.x, escort.y, path_length(world.grid, agent, x, y, escort.x, escort.y))


def next_goal(world: World, agent: Agent, x: int, y: int) -> Destination:
    """Return where a prey on a cell has to go next."""
    if is_collecting(world):
        return nearest_item(world, agent, NONE, x, y)
    return last_goal(world, agent, x, y)
