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
from xolemas_core.export.portable.paths import is_shut_out, search_to, steps_from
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
# A route is made so many steps beyond the cell that is asked about.
ROUTE_AHEAD = 4


@dataclass(eq=False, slots=True)
class Route:
    """The cells of a plan after the agent's own. It is made only as far as it is asked about."""

    # The plan, or none if there is plainly no way.
    drafts: list[Draft] = field(default_factory=list)
    # Those that it has with at least so many steps left.
    cells: dict[Long, bool] = field(default_factory=dict)
    known_from: int = FAR


def _avoid(grid: Grid, draft: Draft) -> None:
    """Note where an agent would overlap the bodies that it avoids."""
    agent = draft.agent
    for facing in range(4):
        if facing == agent.facing or agent.traits.turns_to_fit:
            for other in draft.obstacles:
                for own in agent.traits.bodies[facing].cells:
                    for part in other.body.cells:
                        cell = cell_index(grid, other.x + part.x - own.x, other.y + part.y - own.y)
                        if cell != NONE:
                            draft.avoided[4 * cell + facing] = True
                            steps = steps_from(grid, draft.search, cell, draft.clear_steps)
                            draft.clear_steps = min(draft.clear_steps, steps)


def _is_near_map(grid: Grid, agent: Agent) -> bool:
    has_goal_there = cell_index(grid, agent.goal_x, agent.goal_y) != NONE
    return has_goal_there and cell_index(grid, agent.x, agent.y) != NONE


def _barred_back(world: World, agent: Agent) -> int:
    return STAY if barred_step(world, agent) == NONE else agent.back


def _begin_draft(world: World, agent: Agent, obstacles: list[Agent], ring: int) -> Draft:
    grid = world.grid
    search = search_to(grid, agent.walker, agent.goal_x, agent.goal_y)
    draft = Draft(agent, obstacles, ring, search, Heap())
    draft.doubt_at = LONG_PLAN
    if ring == 0 and is_ground_plain(grid, agent, search):
        draft.clear_steps = FAR
    if len(obstacles) > 0:
        _avoid(grid, draft)
    start = cell_index(grid, agent.x, agent.y)
    state = start * STATES_A_CELL + agent.facing * BACKS + _barred_back(world, agent)
    add_visit(draft, state, 0, STAY, 0, least_actions(grid, agent, search, start, agent.facing))
    push(draft.frontier, 0, state)
    return draft


def _is_limit_out_of_reach(grid: Grid, agent: Agent) -> bool:
    """Return whether an agent of one cell has fewer states than a plan may try."""
    states = Long(grid.floor_count) * (1 if agent.traits.reverses else len(agent.traits.steps))
    return agent.body.span == 0 and states < MOST_PLANNED - 1


def _is_hopeless(grid: Grid, draft: Draft) -> bool:
    """Return whether a plan is sure to find no way, for about the work that it has taken so far."""
    agent = draft.agent
    shut: list[int] = []
    for other in draft.obstacles:
        for part in other.body.cells:
            shut.append(max(cell_index(grid, other.x + part.x, other.y + part.y), BLOCKED))
    if draft.ring > 0:
        shut.append(max(cell_index(grid, agent.quarry_x, agent.quarry_y), BLOCKED))
    can_tell = len(shut) > 0 and _is_limit_out_of_reach(grid, agent)
    return can_tell and is_shut_out(grid, agent, shut, draft.planned * FLOODED_FOR_A_STATE)


def _go_on(grid: Grid, draft: Draft, most_left: int) -> int:
    """Return the visit at the goal, or an earlier one that is sure; or NONE if there is no way.

    The earlier one has at most so many steps left. With FAR, only its first action is sure.
    """
    agent = draft.agent
    frontier = draft.frontier
    costs = draft.costs
    steps_left = draft.steps_left
    tried = 0
    check_at = 0
    while frontier.size > 0 and draft.planned < MOST_PLANNED:
        here = draft.visits[pop(frontier)]
        cost = costs[here]
        if cost != DONE:
            left = steps_left[here]
            if left == 0:
                return here
            if left < steps_left[draft.nearest]:
                draft.nearest = here
            is_found = False
            if tried >= check_at and left <= most_left and left < steps_left[draft.parents[here]]:
                first = draft.first_actions[here]
                # A plan that reaches its limit must come to the same.
                if first == draft.first_actions[draft.nearest]:
                    is_found = is_sure(grid, draft, here, first if most_left == FAR else NONE)
                    check_at = 2 * tried
            if is_found and most_left == FAR:
                return here
            costs[here] = DONE
            tried += 1
            draft.planned += 1
            if draft.planned == draft.doubt_at:
                draft.doubt_at *= 2
                if draft.planned < MOST_PLANNED and _is_hopeless(grid, draft):
                    break
            try_actions(grid, agent, draft, here, cost)
            if is_found:
                return here
    return NONE


def plan_action(world: World, agent: Agent, obstacles: list[Agent], ring: int) -> int:
    """Return the first action of the quickest way to an agent's goal: STAY there, or NONE.

    The way avoids some bodies. With a `ring`, it never touches the quarry, and keeps outside that
    radius where it can; one that herds may come in from the side of its goal.
    """
    grid = world.grid
    if not _is_near_map(grid, agent):
        return NONE
    search = search_to(grid, agent.walker, agent.goal_x, agent.goal_y)
    if len(obstacles) == 0 and ring == 0 and is_ground_plain(grid, agent, search):
        start = cell_index(grid, agent.x, agent.y)
        step = sure_first_step(grid, search, start, _barred_back(world, agent))
        if step != NONE:
            return step
    draft = _begin_draft(world, agent, obstacles, ring)
    visit = _go_on(grid, draft, FAR)
    if visit == NONE and draft.planned == MOST_PLANNED and draft.nearest > 0:
        visit = draft.nearest
    return NONE if visit == NONE else draft.first_actions[visit]


def plan_route(world: World, agent: Agent, obstacles: list[Agent]) -> Route:
    """Return the quickest way to an agent's goal. It is empty unless it leads all the way.

    No other path may be measured while it is in use.
    """
    route = Route()
    if _is_near_map(world.grid, agent):
        route.drafts.append(_begin_draft(world, agent, obstacles, 0))
    else:
        route.known_from = 0
    return route


def _extend_route(grid: Grid, route: Route, left: int) -> None:
    draft = route.drafts[0]
    visit = _go_on(grid, draft, left if _is_limit_out_of_reach(grid, draft.agent) else 0)
    route.known_from = 0 if visit == NONE else draft.steps_left[visit]
    while visit > 0:
        route.cells[draft.states[visit] // STATES_A_CELL] = True
        visit = draft.parents[visit]


def is_on_route(grid: Grid, route: Route, x: int, y: int) -> bool:
    """Return whether a route leads through a cell."""
    cell = cell_index(grid, x, y)
    if route.known_from > 0 and cell != NONE:
        draft = route.drafts[0]
        left = 0 if draft.agent.traits.turns_to_fit else steps_from(grid, draft.search, cell, FAR)
        if left < route.known_from:
            _extend_route(grid, route, max(left - ROUTE_AHEAD, 0))
    return cell in route.cells
