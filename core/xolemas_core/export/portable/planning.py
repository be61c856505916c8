"""An agent's quickest way to its goal, by A* over its cells and facings.

Unlike a path's length, a plan heeds what actions take, slow ground, turns on the spot, other
bodies, and the step back of an agent that does not reverse.
"""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import (
    DX,
    DY,
    LAST_STEP,
    NONE,
    STAY,
    facing_after,
    step_back,
)
from xolemas_core.export.portable.boards import barred_step
from xolemas_core.export.portable.data import Body
from xolemas_core.export.portable.heap import Heap, pop, push
from xolemas_core.export.portable.matching import ENDLESS
from xolemas_core.export.portable.paths import FAR, is_path, is_shut_out, open_steps, steps_within
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import (
    cell_index,
    covers,
    fits,
    manhattan,
    offset_x,
    offset_y,
    overlaps,
    slowness_at,
)

# After so many states, a plan settles for the one that seems nearest to the goal.
MOST_PLANNED = 2**16
# After so many, it is worth asking whether there is a way at all.
LONG_PLAN = 8
# Of ways that seem equally quick, the one that is nearest as the crow flies is tried first.
TIE_BREAK = 2**13
# A step that ends inside a ring counts so many times.
INSIDE_RING = 8


@dataclass(eq=False, slots=True)
class Visit:
    """A cell, a facing and a step back, with the quickest way there that a plan has found."""

    state: int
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
        steps = steps_within(grid, agent, x, y, agent.goal_x, agent.goal_y, FAR)
        return steps if is_path(grid, steps) else NONE
    dx = offset_x(grid, agent.goal_x - x)
    dy = offset_y(grid, agent.goal_y - y)
    if covers(grid, agent.traits.bodies[facing], dx, dy):
        return 0
    return max(max(abs(dx), abs(dy)) - agent.body.span, 1)


def _toll(grid: Grid, agent: Agent, body: Body, x: int, y: int, ring: int) -> int:
    """Return how many times a step onto a cell counts: 0 if it may not be taken."""
    if covers(grid, body, agent.quarry_x - x, agent.quarry_y - y):
        return 0
    dx: Long = offset_x(grid, x - agent.quarry_x)
    dy: Long = offset_y(grid, y - agent.quarry_y)
    goal_x = offset_x(grid, agent.goal_x - agent.quarry_x)
    goal_y = offset_y(grid, agent.goal_y - agent.quarry_y)
    if agent.is_herding and dx * goal_x + dy * goal_y >= 0:
        return 1
    return INSIDE_RING if 4 * (dx * dx + dy * dy) < (2 * ring - 1) * (2 * ring - 1) else 1


def _try_action(grid: Grid, agent: Agent, draft: Draft, here: Visit, action: int) -> None:
    """Queue the state that an action leads to, unless a way there is known that is as quick."""
    traits = agent.traits
    x = here.x + DX[action]
    y = here.y + DY[action]
    facing = here.facing
    back = here.back
    if action > LAST_STEP:
        facing = facing_after(facing, action)
    elif not traits.reverses:
        back = step_back(action)
    state = _state_of(grid, x, y, facing, back)
    turns = traits.takes[action]
    to_beat = ENDLESS
    if state in draft.visits:
        known = draft.visits[state]
        if known.is_done or known.cost <= here.cost + turns:
            return
        to_beat = known.cost
    if grid.wraps:
        x %= grid.width
        y %= grid.height
    body = traits.bodies[facing]
    if grid.has_slow_ground and action <= LAST_STEP:
        turns *= slowness_at(grid, x, y)
    if draft.ring > 0:
        turns *= _toll(grid, agent, body, x, y, draft.ring)
    cost = here.cost + turns
    if turns == 0 or cost >= to_beat:
        return
    for other in draft.obstacles:
        if overlaps(grid, body, x, y, other):
            return
    left = _steps_left(grid, agent, x, y, facing)
    if left != NONE:
        first = action if here.first_action == STAY else here.first_action
        draft.visits[state] = Visit(state, x, y, facing, back, cost, first, here.state, left)
        apart = min(manhattan(grid, agent.goal_x - x, agent.goal_y - y), TIE_BREAK - 1)
        push(draft.frontier, (cost + Long(left) * traits.quickest) * TIE_BREAK + apart, state)


def _try_actions(grid: Grid, agent: Agent, draft: Draft, here: Visit) -> None:
    """The step back is tried only in a dead end."""
    traits = agent.traits
    steps = open_steps(grid, agent, traits.bodies[here.facing], here.x, here.y)
    for action in steps:
        if action != here.back or len(steps) == 1:
            _try_action(grid, agent, draft, here, action)
    if traits.turns_to_fit:
        for action in traits.actions:
            if action > LAST_STEP:
                body = traits.bodies[facing_after(here.facing, action)]
                if fits(grid, body, here.x, here.y):
                    _try_action(grid, agent, draft, here, action)


def _is_hopeless(grid: Grid, agent: Agent, obstacles: list[Agent]) -> bool:
    """Return whether a plan is sure to find no way. That is far quicker than trying them all."""
    states = Long(grid.width) * grid.height * (1 if agent.traits.reverses else LAST_STEP + 1)
    can_tell = agent.body.span == 0 and len(obstacles) > 0 and states < MOST_PLANNED - 1
    return can_tell and is_shut_out(grid, agent, obstacles)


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
    draft.visits[start] = Visit(start, agent.x, agent.y, agent.facing, back, 0, STAY, NONE, least)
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
            if planned == LONG_PLAN and _is_hopeless(grid, agent, obstacles):
                break
            _try_actions(grid, agent, draft, here)
    return Route(NONE)
