"""A plan under way: the states that A* has come to, and how it goes on from one."""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import LAST_STEP, NONE, facing_after, step_back
from xolemas_core.export.portable.data import Body
from xolemas_core.export.portable.ground import exits_of
from xolemas_core.export.portable.heap import Heap, push
from xolemas_core.export.portable.paths import is_path, steps_from
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import (
    cell_x,
    cell_y,
    covers,
    fits,
    manhattan,
    offset_x,
    offset_y,
)
from xolemas_core.export.portable.ways import FAR, Search

# Of ways that seem equally quick, the one that is nearest as the crow flies is tried first.
TIE_BREAK = 2**13
# A step that ends inside a ring counts so many times.
INSIDE_RING = 8
# A state is a cell, a facing and a step back, in one number.
BACKS = LAST_STEP + 1
STATES_A_CELL = 4 * BACKS
# In place of the cost of a visit whose neighbours have been tried. No other way beats it.
DONE = -1


@dataclass(eq=False, slots=True)
class Draft:
    """A plan under way. It numbers its visits, each of which is a way to a state."""

    agent: Agent
    obstacles: list[Agent]
    ring: int
    # Back from the goal.
    search: Search
    # The visits whose neighbours have yet to be tried.
    frontier: Heap
    # By 4 times the cell plus the facing: where the agent would overlap a body that it avoids.
    avoided: dict[Long, bool] = field(default_factory=dict)
    # With no more steps left than this, nothing delays the agent on a shortest path.
    clear_steps: int = 0
    # The states that have been tried, and at how many it next asks whether there is a way at all.
    planned: int = 0
    doubt_at: int = 0
    # The visit with the fewest steps left so far.
    nearest: int = 0
    # By state: the quickest visit so far.
    visits: dict[Long, int] = field(default_factory=dict)
    # By visit. The parent is the visit just before it.
    states: list[int] = field(default_factory=list)
    costs: list[Long] = field(default_factory=list)
    first_actions: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    steps_left: list[int] = field(default_factory=list)


def least_actions(grid: Grid, agent: Agent, search: Search, cell: int, facing: int) -> int:
    """Return the least number of actions from a place to the goal: 0 there, and NONE for no way."""
    if not agent.traits.turns_to_fit:
        steps = steps_from(grid, search, cell, FAR)
        return steps if is_path(grid, steps) else NONE
    dx = offset_x(grid, agent.goal_x - cell_x(grid, cell))
    dy = offset_y(grid, agent.goal_y - cell_y(grid, cell))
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


def add_visit(draft: Draft, state: int, cost: Long, first: int, parent: int, left: int) -> int:
    """Note the quickest way so far to a state, and return the number of that visit."""
    visit = len(draft.states)
    draft.visits[state] = visit
    draft.states.append(state)
    draft.costs.append(cost)
    draft.first_actions.append(first)
    draft.parents.append(parent)
    draft.steps_left.append(left)
    return visit


def turns_onto(grid: Grid, agent: Agent, draft: Draft, action: int, cell: int, facing: int) -> int:
    """Return what an action that ends on a cell costs, or 0 if it may not be taken."""
    if 4 * cell + facing in draft.avoided:
        return 0
    turns = agent.traits.takes[action]
    if grid.has_slow_ground and action <= LAST_STEP and cell in grid.slowness:
        turns *= grid.slowness[cell]
    ring = draft.ring
    if ring > 0:
        x = cell_x(grid, cell)
        if abs(offset_x(grid, x - agent.quarry_x)) <= ring + agent.body.span:
            turns *= _toll(grid, agent, agent.traits.bodies[facing], x, cell_y(grid, cell), ring)
    return turns


def _try_action(
    grid: Grid, agent: Agent, draft: Draft, here: int, cost: Long, action: int, state: int
) -> None:
    """Queue the state that an action leads to, unless a way there is known that is as quick."""
    cell = state // STATES_A_CELL
    facing = state // BACKS % 4
    turns = turns_onto(grid, agent, draft, action, cell, facing)
    cost += turns
    if turns == 0 or (state in draft.visits and draft.costs[draft.visits[state]] <= cost):
        return
    left = least_actions(grid, agent, draft.search, cell, facing)
    if left != NONE:
        first = action if here == 0 else draft.first_actions[here]
        add_visit(draft, state, cost, first, here, left)
        apart = manhattan(
            grid, agent.goal_x - cell_x(grid, cell), agent.goal_y - cell_y(grid, cell)
        )
        estimate = cost + Long(left) * agent.traits.quickest
        push(draft.frontier, estimate * TIE_BREAK + min(apart, TIE_BREAK - 1), state)


def try_actions(grid: Grid, agent: Agent, draft: Draft, here: int, cost: Long) -> None:
    """Queue the states that follow a visit. The step back is tried only in a dead end."""
    traits = agent.traits
    visits = draft.visits
    costs = draft.costs
    before = draft.states[here]
    cell = before // STATES_A_CELL
    facing = before // BACKS % 4
    back = before % BACKS
    walker = grid.walkers[traits.bodies[facing].walker]
    steps = exits_of(grid, walker, cell)
    landings = walker.landings
    offsets = walker.offsets
    reverses = traits.reverses
    least = cost + traits.quickest
    for action in steps:
        if action != back or len(steps) == 1:
            state = landings[cell + offsets[action]] * STATES_A_CELL + facing * BACKS
            state += back if reverses else step_back(action)
            if state not in visits or costs[visits[state]] > least:
                _try_action(grid, agent, draft, here, cost, action, state)
    if traits.turns_to_fit:
        for action in traits.actions:
            if action > LAST_STEP:
                turned = facing_after(facing, action)
                if fits(grid, traits.bodies[turned], cell_x(grid, cell), cell_y(grid, cell)):
                    state = cell * STATES_A_CELL + turned * BACKS + back
                    _try_action(grid, agent, draft, here, cost, action, state)
