"""Choosing one step towards or away from something. Ties go to the first action."""

from xolemas_core.export.portable.actions import (
    ACTION_COUNT,
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    NONE,
    STAY,
)
from xolemas_core.export.portable.boards import possible_actions
from xolemas_core.export.portable.matching import ENDLESS
from xolemas_core.export.portable.paths import (
    is_path,
    path_length,
    search_to,
    steps_from,
    steps_to_nearest,
)
from xolemas_core.export.portable.perception import noticed_opponents, steps_to_known
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import (
    cell_index,
    is_on_map,
    manhattan,
    offset_x,
    offset_y,
)
from xolemas_core.export.portable.ways import FAR

TOWARDS = 1
AWAY = -1
# How distance is measured: in a straight line, along paths, or along paths to those known of.
BY_LINE = 0
BY_PATH = 1
BY_KNOWLEDGE = 2
# One step of a path outweighs any straight line.
STEP_COST: Long = 2**24


def _distance(grid: Grid, agent: Agent, action: int, others: list[Agent], measure: int) -> int:
    """Return how far an action would leave an agent from the nearest of some others."""
    x = agent.x + DX[action]
    y = agent.y + DY[action]
    if measure == BY_PATH:
        return steps_to_nearest(grid, agent, x, y, others)
    if measure == BY_KNOWLEDGE:
        return steps_to_known(grid, agent, x, y, others)
    least = FAR
    for other in others:
        least = min(least, manhattan(grid, other.x - x, other.y - y))
    return least


def steer(
    grid: Grid, agent: Agent, way: int, others: list[Agent], measure: int, actions: list[int]
) -> int:
    """Return which of some actions is the best step TOWARDS or AWAY from the nearest of others."""
    best = STAY
    least = ENDLESS
    for action in actions:
        if action <= LAST_STEP:
            cost = way * _distance(grid, agent, action, others, measure)
            if cost < least:
                best = action
                least = cost
    return best


def way_cost(grid: Grid, agent: Agent, x: int, y: int, to_x: int, to_y: int) -> Long:
    """Return a measure of the way between two cells: by steps, and then as the crow flies."""
    dx: Long = offset_x(grid, to_x - x) if grid.wraps else to_x - x
    dy: Long = offset_y(grid, to_y - y) if grid.wraps else to_y - y
    return STEP_COST * path_length(grid, agent, x, y, to_x, to_y) + dx * dx + dy * dy


def _straightest_gain(grid: Grid, agent: Agent, to_x: int, to_y: int, actions: list[int]) -> int:
    """Return which of some steps gains one towards a cell, and ends nearest as the crow flies.

    It is NONE if none is. They are tried in that order, so most are never measured.
    """
    search = search_to(grid, agent.walker, to_x, to_y)
    here = cell_index(grid, agent.x, agent.y)
    steps = steps_from(grid, search, here, FAR)
    if not is_path(grid, steps):
        return NONE
    dx = to_x - agent.x
    dy = to_y - agent.y
    wraps = grid.wraps
    ranks: list[Long] = []
    for action in actions:
        if action >= FIRST_STEP and action <= LAST_STEP:
            across: Long = offset_x(grid, dx - DX[action]) if wraps else dx - DX[action]
            down: Long = offset_y(grid, dy - DY[action]) if wraps else dy - DY[action]
            ranks.append((across * across + down * down) * ACTION_COUNT + action)
    tried: Long = 0
    for _attempt in range(len(ranks)):
        least = ENDLESS
        for rank in ranks:
            if rank > tried and rank < least:
                least = rank
        tried = least
        step = int(least % ACTION_COUNT)
        ahead = grid.footing[here + agent.walker.offsets[step]]
        if steps_from(grid, search, ahead, steps - 1) < steps:
            return step
    return NONE


def step_towards(grid: Grid, agent: Agent, to_x: int, to_y: int, actions: list[int]) -> int:
    """Return which of some actions that the ground allows leaves the shortest way to a cell."""
    is_inside = is_on_map(grid, agent.x, agent.y) and is_on_map(grid, to_x, to_y)
    if is_inside and agent.body.span == 0 and not grid.is_open:
        gain = _straightest_gain(grid, agent, to_x, to_y, actions)
        if gain != NONE:
            return gain
    best = STAY
    least = ENDLESS
    for action in actions:
        if action <= LAST_STEP:
            cost = way_cost(grid, agent, agent.x + DX[action], agent.y + DY[action], to_x, to_y)
            if cost < least:
                best = action
                least = cost
    return best


def is_herded(world: World, agent: Agent) -> bool:
    """Return whether an agent is a prey on a level with a pen."""
    return agent.is_prey and world.scenario.pen != NONE


def shy_away(world: World, agent: Agent, actions: list[int]) -> int:
    """Return which of some actions takes a prey straightest away from the hunters it notices.

    It rests once it notices none. Were ties to go to the first action, as they do elsewhere, there
    would be directions in which it could not be driven.
    """
    hunters = noticed_opponents(world, agent)
    best = STAY
    most = ENDLESS
    for action in actions:
        if action <= LAST_STEP:
            x = agent.x + DX[action]
            y = agent.y + DY[action]
            least = ENDLESS
            for hunter in hunters:
                least = min(least, way_cost(world.grid, agent, x, y, hunter.x, hunter.y))
            if action == STAY or least > most:
                best = action
                most = least
    return best


def walk_search_points(world: World, agent: Agent) -> int:
    """Return a step to the next search point, and pass over one at hand or out of reach."""
    grid = world.grid
    points = world.scenario.search_points
    point = points[agent.search_point]
    action = step_towards(grid, agent, point.x, point.y, possible_actions(world, agent))
    steps = path_length(grid, agent, agent.x, agent.y, point.x, point.y)
    is_at_hand = manhattan(grid, point.x - agent.x, point.y - agent.y) <= 1
    if action == STAY or is_at_hand or not is_path(grid, steps):
        agent.search_point = (agent.search_point + 1) % len(points)
    return action
