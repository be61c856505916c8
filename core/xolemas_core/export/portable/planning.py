"""An agent's quickest way to its goal, by A* over its cells and facings.

Unlike a path's length, a plan heeds what actions take, slow ground, turns on the spot, other
bodies, and the step back of an agent that does not reverse.
"""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import NONE, STAY
from xolemas_core.export.portable.boards import barred_step
from xolemas_core.export.portable.certainty import is_ground_plain, is_sure, sure_first_step
from xolemas_core.export.portable.drafts import (
    BACKS,
    DONE,
    STATES_A_CELL,
    Draft,
    add_visit,
    least_actions,
    try_actions,
)
from xolemas_core.export.portable.heap import Heap, pop, push
from xolemas_core.export.portable.paths import is_shut_out, search_to
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import cell_index
from xolemas_core.export.portable.ways import BLOCKED, FAR

# After so many states, a plan settles for the one that seems nearest to the goal.
MOST_PLANNED = 2**16
# After so many, and each time that they double, it is worth asking whether there is a way at all.
LONG_PLAN = 16
# That question may flood so many cells for each state, which takes a fraction of the time.
FLOODED_FOR_A_STATE = 16


@dataclass(eq=False, slots=True)
class Route:
    """What a plan comes to."""

    # STAY at the goal, and NONE if there is no way.
    first_action: int
    # The cells after the agent's own, if they were asked for and it leads all the way.
    cells: dict[Long, bool] = field(default_factory=dict)


def _avoid(grid: Grid, agent: Agent, draft: Draft, obstacles: list[Agent]) -> None:
    """Note where an agent would overlap some others."""
    for facing in range(4):
        if facing == agent.facing or agent.traits.turns_to_fit:
            for other in obstacles:
                for own in agent.traits.bodies[facing].cells:
                    for part in other.body.cells:
                        cell = cell_index(grid, other.x + part.x - own.x, other.y + part.y - own.y)
                        if cell != NONE:
                            draft.avoided[4 * cell + facing] = True


def _is_hopeless(grid: Grid, agent: Agent, obstacles: list[Agent], ring: int, planned: int) -> bool:
    """Return whether a plan is sure to find no way, for about the work that it has taken so far."""
    shut: list[int] = []
    for other in obstacles:
        for part in other.body.cells:
            shut.append(max(cell_index(grid, other.x + part.x, other.y + part.y), BLOCKED))
    if ring > 0:
        shut.append(max(cell_index(grid, agent.quarry_x, agent.quarry_y), BLOCKED))
    states = Long(grid.floor_count) * (1 if agent.traits.reverses else len(agent.traits.steps))
    can_tell = agent.body.span == 0 and len(shut) > 0 and states < MOST_PLANNED - 1
    return can_tell and is_shut_out(grid, agent, shut, planned * FLOODED_FOR_A_STATE)


def _route_to(draft: Draft, visit: int) -> Route:
    route = Route(draft.first_actions[visit])
    while visit > 0:
        route.cells[draft.states[visit] // STATES_A_CELL] = True
        visit = draft.parents[visit]
    return route


def is_on_route(grid: Grid, route: Route, x: int, y: int) -> bool:
    """Return whether a route leads through a cell."""
    return cell_index(grid, x, y) in route.cells


def plan(world: World, agent: Agent, obstacles: list[Agent], ring: int, is_whole: bool) -> Route:
    """Return the quickest way to an agent's goal or, unless `is_whole`, just its first action.

    The way avoids some bodies. With a `ring`, it never touches the quarry, and keeps outside that
    radius where it can; one that herds may come in from the side of its goal.
    """
    grid = world.grid
    start = cell_index(grid, agent.x, agent.y)
    is_goal_near_map = cell_index(grid, agent.goal_x, agent.goal_y) != NONE
    if start == NONE or not is_goal_near_map:
        return Route(NONE)
    search = search_to(grid, agent.walker, agent.goal_x, agent.goal_y)
    back = STAY if barred_step(world, agent) == NONE else agent.back
    is_plain = len(obstacles) == 0 and ring == 0 and is_ground_plain(grid, agent, search)
    sure = sure_first_step(grid, search, start, back) if is_plain and not is_whole else NONE
    if sure != NONE:
        return Route(sure)
    draft = Draft(ring, search, Heap())
    if len(obstacles) > 0:
        _avoid(grid, agent, draft, obstacles)
    least = least_actions(grid, agent, draft.search, start, agent.facing)
    state = start * STATES_A_CELL + agent.facing * BACKS + back
    add_visit(draft, state, 0, STAY, 0, least)
    push(draft.frontier, 0, state)
    check_at = FAR if is_whole or agent.traits.turns_to_fit else 0
    fallback = NONE
    planned = 0
    doubt_at = LONG_PLAN
    while draft.frontier.size > 0:
        here = draft.visits[pop(draft.frontier)]
        cost = draft.costs[here]
        if cost != DONE:
            left = draft.steps_left[here]
            first = draft.first_actions[here]
            if left == 0:
                return _route_to(draft, here)
            if left < least:
                fallback = first
                least = left
            is_downhill = left < draft.steps_left[draft.parents[here]]
            if is_downhill and planned >= check_at and fallback == first:
                if is_sure(grid, agent, draft, here, is_plain):
                    return Route(first)
                check_at = 2 * planned
            draft.costs[here] = DONE
            planned += 1
            if planned == MOST_PLANNED:
                return Route(fallback)
            if planned == doubt_at:
                if _is_hopeless(grid, agent, obstacles, ring, planned):
                    break
                doubt_at *= 2
            try_actions(grid, agent, draft, here, cost)
    return Route(NONE)
