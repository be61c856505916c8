"""An agent's quickest way to its goal, by A* over its cells and facings.

Unlike a path's length, a plan heeds what actions take, slow ground, turns on the spot, other
bodies, and the step back of an agent that does not reverse.
"""

# ruff: noqa: SIM110 (the subset has no generators)

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import (
    DX,
    DY,
    LAST_STEP,
    NONE,
    QUARTERS,
    STAY,
    facing_after,
    step_back,
)
from xolemas_core.export.portable.boards import barred_step
from xolemas_core.export.portable.data import Body
from xolemas_core.export.portable.heap import Heap, pop, push
from xolemas_core.export.portable.paths import is_path, path_length
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import (
    allows_facing,
    cell_index,
    covers,
    manhattan,
    offset_x,
    offset_y,
    overlaps,
    slowness_at,
    wrap_x,
    wrap_y,
)

# After so many states, a plan settles for the one that seems nearest to the goal.
MOST_PLANNED = 2**16
# Of ways that seem equally quick, the one that is nearest as the crow flies is tried first.
TIE_BREAK = 2**13
# A step that ends inside a ring counts so many times.
INSIDE_RING = 8


@dataclass(eq=False, slots=True)
class Visit:
    """A cell, a facing and a step back, with the quickest way there that a plan has found."""

    x: int
    y: int
    facing: int
    back: int
    cost: Long
    first_action: int
    # The state just before it.
    parent: int
    steps_left: int
    is_done: bool = False


@dataclass(eq=False, slots=True)
class Route:
    """What a plan comes to."""

    # STAY at the goal, and NONE if there is no way.
    first_action: int
    # The cells after the agent's own, if it leads all the way.
    cells: dict[Long, bool] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Draft:
    """A plan under way."""

    obstacles: list[Agent]
    ring: int
    # The states whose neighbours have yet to be tried.
    frontier: Heap
    visits: dict[Long, Visit] = field(default_factory=dict)


def _state_of(grid: Grid, x: int, y: int, facing: int, back: int) -> int:
    return (4 * cell_index(grid, x, y) + facing) * (LAST_STEP + 1) + back


def _steps_left(grid: Grid, agent: Agent, x: int, y: int, facing: int) -> int:
    """Return the least number of actions from a place to the goal: 0 there, and NONE for no way."""
    if not agent.traits.turns_to_fit:
        steps = path_length(grid, agent, x, y, agent.goal_x, agent.goal_y)
        return steps if is_path(grid, steps) else NONE
    dx = offset_x(grid, agent.goal_x - x)
    dy = offset_y(grid, agent.goal_y - y)
    if covers(grid, agent.traits.bodies[facing], dx, dy):
        return 0
    return max(max(abs(dx), abs(dy)) - agent.body.span, 1)


def _toll(grid: Grid, agent: Agent, body: Body, x: int, y: int, ring: int) -> int:
    """Return how many times a step onto a cell counts: 0 if it may not be taken."""
    if ring == 0:
        return 1
    if covers(grid, body, agent.quarry_x - x, agent.quarry_y - y):
        return 0
    dx: Long = offset_x(grid, x - agent.quarry_x)
    dy: Long = offset_y(grid, y - agent.quarry_y)
    goal_x = offset_x(grid, agent.goal_x - agent.quarry_x)
    goal_y = offset_y(grid, agent.goal_y - agent.quarry_y)
    if agent.is_herding and dx * goal_x + dy * goal_y >= 0:
        return 1
    return INSIDE_RING if 4 * (dx * dx + dy * dy) < (2 * ring - 1) * (2 * ring - 1) else 1


def _hits_any(grid: Grid, body: Body, x: int, y: int, others: list[Agent]) -> bool:
    for other in others:
        if overlaps(grid, body, x, y, other):
            return True
    return False


def _try_action(grid: Grid, agent: Agent, draft: Draft, here: Visit, action: int) -> None:
    """Queue the state that an action leads to, unless a way there is known that is as quick."""
    x = wrap_x(grid, here.x + DX[action])
    y = wrap_y(grid, here.y + DY[action])
    facing = facing_after(here.facing, action)
    body = agent.traits.bodies[facing]
    toll = _toll(grid, agent, body, x, y, draft.ring)
    is_step = QUARTERS[action] == 0
    slowness = slowness_at(grid, x, y) if is_step else 1
    cost = here.cost + toll * agent.traits.takes[action] * slowness
    back = step_back(action) if is_step and not agent.traits.reverses else here.back
    state = _state_of(grid, x, y, facing, back)
    if state in draft.visits and (draft.visits[state].is_done or draft.visits[state].cost <= cost):
        return
    left = _steps_left(grid, agent, x, y, facing)
    if toll == 0 or left == NONE or _hits_any(grid, body, x, y, draft.obstacles):
        return
    first = action if here.first_action == STAY else here.first_action
    parent = _state_of(grid, here.x, here.y, here.facing, here.back)
    draft.visits[state] = Visit(x, y, facing, back, cost, first, parent, left)
    apart = min(manhattan(grid, agent.goal_x - x, agent.goal_y - y), TIE_BREAK - 1)
    push(draft.frontier, (cost + Long(left) * agent.traits.quickest) * TIE_BREAK + apart, state)


def _try_actions(grid: Grid, agent: Agent, draft: Draft, here: Visit) -> None:
    """The step back is tried only in a dead end."""
    actions = agent.traits.actions if agent.traits.turns_to_fit else agent.traits.steps
    allowed: list[int] = []
    has_way_on = False
    for action in actions:
        if action != STAY and allows_facing(grid, agent, here.x, here.y, here.facing, action):
            allowed.append(action)
            has_way_on = has_way_on or (action <= LAST_STEP and action != here.back)
    for action in allowed:
        if action != here.back or not has_way_on:
            _try_action(grid, agent, draft, here, action)


def _route_to(grid: Grid, draft: Draft, visit: Visit) -> Route:
    route = Route(visit.first_action)
    while visit.first_action != STAY:
        route.cells[cell_index(grid, visit.x, visit.y)] = True
        visit = draft.visits[visit.parent]
    return route


def is_on_route(grid: Grid, route: Route, x: int, y: int) -> bool:
    """Return whether a route leads through a cell."""
    return cell_index(grid, x, y) in route.cells


def plan(world: World, agent: Agent, obstacles: list[Agent], ring: int) -> Route:
    """Return the quickest way to an agent's goal.

    The way avoids some bodies. With a `ring`, it never touches the quarry, and keeps outside that
    radius where it can; one that herds may come in from the side of its goal.
    """
    grid = world.grid
    back = STAY if barred_step(world, agent) == NONE else agent.back
    draft = Draft(obstacles, ring, Heap())
    start = _state_of(grid, agent.x, agent.y, agent.facing, back)
    least = _steps_left(grid, agent, agent.x, agent.y, agent.facing)
    draft.visits[start] = Visit(agent.x, agent.y, agent.facing, back, 0, STAY, NONE, least)
    push(draft.frontier, 0, start)
    fallback = NONE
    planned = 0
    while draft.frontier.size > 0:
        here = draft.visits[pop(draft.frontier)]
        if not here.is_done:
            if here.steps_left == 0:
                return _route_to(grid, draft, here)
            if here.steps_left < least:
                fallback = here.first_action
                least = here.steps_left
            here.is_done = True
            planned += 1
            if planned == MOST_PLANNED:
                return Route(fallback)
            _try_actions(grid, agent, draft, here)
    return Route(NONE)
