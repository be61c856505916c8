"""An agent's quickest way to its goal, by A* over its cells and facings.

Unlike a path's length, a plan heeds what actions take, slow ground, turns on the spot, other
bodies, and the step back of an agent that does not reverse.
"""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import NONE, STAY
from xolemas_core.export.portable.boards import barred_step
from xolemas_core.export.portable.drafts import (
    BACKS,
    STATES_A_CELL,
    TIE_BREAK,
    Draft,
    add_visit,
    least_actions,
    try_actions,
    turns_onto,
)
from xolemas_core.export.portable.ground import exits_of
from xolemas_core.export.portable.heap import Heap, pop, push
from xolemas_core.export.portable.paths import is_path, is_shut_out, search_to, steps_from
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import cell_index, cell_x, cell_y, manhattan
from xolemas_core.export.portable.ways import BLOCKED, FAR, Search

# After so many states, a plan settles for the one that seems nearest to the goal.
MOST_PLANNED = 2**16
# After so many more than a straight walk takes, it is worth asking whether there is a way at all.
LONG_PLAN = 8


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


def _is_ground_plain(grid: Grid, agent: Agent, search: Search) -> bool:
    """Return whether, but for other bodies, the quickest ways are just the shortest paths."""
    traits = agent.traits
    if grid.has_slow_ground or traits.turns_to_fit:
        return False
    takes = traits.takes
    quickest = traits.quickest
    for step in traits.steps:
        if takes[step] != quickest:
            return False
    is_own = search.walker is grid.walkers[agent.body.walker]
    return is_own and search.walker.landings[search.target] != BLOCKED


def _only_gain(grid: Grid, search: Search, start: int, back: int) -> int:
    """Return the one step, other than the step back, that begins a shortest path; or NONE."""
    walker = search.walker
    left = steps_from(grid, search, start, FAR)
    only = NONE
    if is_path(grid, left):
        for step in exits_of(grid, walker, start):
            ahead = walker.landings[start + walker.offsets[step]]
            if step != back and steps_from(grid, search, ahead, left - 1) < left:
                if only != NONE:
                    return NONE
                only = step
    return only


def _nearest_rival(draft: Draft, first_action: int, estimate: Long) -> int:
    """Return the least tie break of the ways with an estimate that begin otherwise, or FAR."""
    frontier = draft.frontier
    nearest = FAR
    for place in range(frontier.size):
        apart = frontier.keys[place] - estimate * TIE_BREAK
        if apart < min(nearest, TIE_BREAK):
            visit = draft.visits[frontier.values[place]]
            if not draft.is_done[visit] and draft.first_actions[visit] != first_action:
                nearest = int(apart)
    return nearest


def _is_sure(grid: Grid, agent: Agent, draft: Draft, here: int, is_plain: bool) -> bool:
    """Return whether a plan must end with the first action of a visit that has just gained a step.

    If a shortest path from there holds nothing that delays the agent, the goal is reached without
    a higher estimate. Only a way with the same estimate could come first, and not if its tie break
    is worse than all on that path. The path is followed only until that is certain.
    """
    traits = agent.traits
    search = draft.search
    walker = search.walker
    left = draft.steps_left[here]
    estimate = draft.costs[here] + Long(left) * traits.quickest
    rival = _nearest_rival(draft, draft.first_actions[here], estimate)
    if walker is not grid.walkers[agent.body.walker]:
        return False
    stride = 2 if walker.has_diagonals else 1
    span = agent.body.span
    cell = draft.states[here] // STATES_A_CELL
    while left > 0 and not (is_plain and stride * left + span < rival):
        before = cell
        least = min(rival, TIE_BREAK)
        for step in exits_of(grid, walker, before):
            ahead = walker.landings[before + walker.offsets[step]]
            x = cell_x(grid, ahead)
            y = cell_y(grid, ahead)
            apart = manhattan(grid, search.x - x, search.y - y)
            if (
                apart < least
                and steps_from(grid, search, ahead, left) < left
                and (
                    is_plain
                    or turns_onto(grid, agent, draft, step, ahead, agent.facing) == traits.quickest
                )
            ):
                cell = ahead
                least = apart
        if cell == before:
            return False
        left -= 1
    return True


def _is_hopeless(grid: Grid, agent: Agent, obstacles: list[Agent], planned: int) -> bool:
    """Return whether a plan is sure to find no way, for about the work that it has taken so far."""
    states = Long(grid.floor_count) * (1 if agent.traits.reverses else len(agent.traits.steps))
    can_tell = agent.body.span == 0 and len(obstacles) > 0 and states < MOST_PLANNED - 1
    return can_tell and is_shut_out(grid, agent, obstacles, planned // LONG_PLAN + LONG_PLAN)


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
    is_plain = len(obstacles) == 0 and ring == 0 and _is_ground_plain(grid, agent, search)
    only = _only_gain(grid, search, start, back) if is_plain and not is_whole else NONE
    if only != NONE:
        return Route(only)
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
    doubt_at = LONG_PLAN + 2 * max(least, 0)
    while draft.frontier.size > 0:
        here = draft.visits[pop(draft.frontier)]
        if not draft.is_done[here]:
            left = draft.steps_left[here]
            first = draft.first_actions[here]
            if left == 0:
                return _route_to(draft, here)
            if left < least:
                fallback = first
                least = left
            is_downhill = left < draft.steps_left[draft.parents[here]]
            if is_downhill and planned >= check_at and fallback == first:
                if _is_sure(grid, agent, draft, here, is_plain):
                    return Route(first)
                check_at = 2 * planned
            draft.is_done[here] = True
            planned += 1
            if planned == MOST_PLANNED:
                return Route(fallback)
            if planned == doubt_at:
                if _is_hopeless(grid, agent, obstacles, planned):
                    break
                doubt_at *= 2
            try_actions(grid, agent, draft, here)
    return Route(NONE)
