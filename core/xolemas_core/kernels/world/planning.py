"""Plans an agent's quickest way to a cell, by A* over its cells and facings.

Unlike a path's length, a plan heeds what actions take, slow ground, turns on the spot, and other
bodies. Its states have a layer for each facing if the body must turn to fit, and for each step back
if the agent does not reverse.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import (
    ACTION_COUNT,
    NONE,
    OPPOSITE,
    QUARTERS,
    STAY,
    STEP_BITS,
    STEP_X,
    STEP_Y,
)
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import divide
from xolemas_core.kernels.world.bodies import (
    Place,
    covers,
    ground_at,
    manhattan,
    offset,
    overlap,
    place_of,
    slowness_at,
    wrapped,
)
from xolemas_core.kernels.world.heap import pop, push
from xolemas_core.kernels.world.paths import cell_at, cell_index, path_length
from xolemas_core.kernels.world.reversing import barred_step

MOST_PLANNED = 2**16
"""After so many states, a plan settles for the one that seems nearest to the goal."""
_TIE_BREAK = 2**13
_INSIDE_RING = 8
"""A step that ends inside a ring counts so many times."""


@inline
def new_stamp(work: Workspace) -> int:
    """Return a stamp for `work.ground_visits`. It and the next are above all that are there."""
    work.stamps[0] += 2
    return int(work.stamps[0])


@inline
def is_on_plan(rules: PackedRules, work: Workspace, stamp: int, x: int, y: int) -> bool:
    """Return whether a cell is on a plan of a small body, given `work.stamps[0]` just after it."""
    return bool(work.ground_visits[cell_index(rules, x, y)].way == stamp)


@inline
def turns_to_fit(rules: PackedRules, agent: int) -> bool:
    """Return whether turning on the spot changes where an agent fits."""
    return bool(rules.agents[agent].can_turn and not rules.agents[agent].is_small)


@routine
def steps_left(
    rules: PackedRules, work: Workspace, agent: int, place: Place, x: int, y: int
) -> int:
    """Return the least number of actions from a place to a cell: 0 there, and NONE for no way."""
    if not turns_to_fit(rules, agent):
        steps = path_length(rules, work, agent, place[0], place[1], x, y)
        return NONE if steps >= rules.width * rules.height else steps
    if covers(rules, agent, place, x, y):
        return 0
    dx, dy = offset(rules, x - place[0], y - place[1])
    return max(max(abs(dx), abs(dy)) - int(rules.agents[agent].span), 1)


@inline
def _toll(rules: PackedRules, work: Workspace, agent: int, place: Place, ring: int) -> int:
    """How many times a step onto a place counts: 0 if it may not be taken."""
    if not ring:
        return 1
    mind = work.minds[agent]
    dx, dy = offset(rules, place[0] - mind.x, place[1] - mind.y)
    if covers(rules, agent, place, mind.x, mind.y):
        return 0
    goal_x, goal_y = offset(rules, mind.goal_x - mind.x, mind.goal_y - mind.y)
    if mind.is_herding and dx * goal_x + dy * goal_y >= 0:
        return 1
    return _INSIDE_RING if 4 * (dx * dx + dy * dy) < (2 * ring - 1) ** 2 else 1


@inline
def _is_clear(rules: PackedRules, work: Workspace, agent: int, place: Place, count: int) -> bool:
    for other in work.obstacles[:count]:
        if overlap(rules, agent, place, other, work.poses[other]):
            return False
    return True


@routine
def plan(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, obstacles: int, ring: int
) -> int:
    """Return the first action of the quickest way to a cell: STAY there, and NONE for no way.

    The way avoids the first so many agents of `work.obstacles`. With a `ring`, it never touches the
    quarry, and keeps outside that radius where it can; one that herds may come in from the side of
    its goal. The way's cells are marked: see `is_on_plan`.
    """
    traits, visits, heap = rules.agents[agent], work.ground_visits, work.frontier
    own = work.poses[agent]
    facings = 4 if turns_to_fit(rules, agent) else 1
    actions = traits.actions if facings > 1 else traits.actions & STEP_BITS
    opened = new_stamp(work)
    cells = rules.ground.shape[1] * rules.ground.shape[2]
    back = work.minds[agent].back if barred_step(rules, work, agent) else STAY
    start = (back * facings + own.facing % facings) * cells + cell_index(rules, own.x, own.y)
    visits[start].stamp, visits[start].cost, visits[start].first = opened, 0, STAY
    heap[0].state, size, planned = start, 1, 0
    fallback, least = NONE, steps_left(rules, work, agent, place_of(own), x, y)
    while size:
        size -= 1
        state = pop(heap, size)
        here = visits[state]
        if here.stamp != opened:
            continue
        here.stamp, planned = opened + 1, planned + 1
        layer, cell = divide(state, cells)
        from_x, from_y = cell_at(rules, cell)
        back, facing = divide(layer, facings) if facings > 1 else (layer, int(own.facing))
        left = steps_left(rules, work, agent, (from_x, from_y, facing), x, y)
        if left == 0:
            while state != start:
                visits[state % cells].way, state = opened, visits[state].parent
            return int(here.first)
        if left < least:
            fallback, least = here.first, left
        if planned == MOST_PLANNED:
            return fallback
        allowed = ground_at(rules, agent, (from_x, from_y, facing)) & actions
        if back != STAY and allowed & STEP_BITS & ~(1 << back):
            allowed &= ~(1 << back)
        for action in range(1, ACTION_COUNT):
            if not allowed >> action & 1:
                continue
            to_x, to_y = wrapped(rules, from_x + STEP_X[action], from_y + STEP_Y[action])
            place = to_x, to_y, (facing + QUARTERS[action]) & 3
            toll = _toll(rules, work, agent, place, ring)
            slowness = 1 if QUARTERS[action] else slowness_at(rules, to_x, to_y)
            cost = here.cost + toll * traits.takes[action] * slowness
            behind = back if traits.reverses or QUARTERS[action] else OPPOSITE[action]
            layer = behind * facings + place[2] % facings
            reached = layer * cells + cell_index(rules, to_x, to_y)
            there = visits[reached]
            if not toll or there.stamp > opened or (there.stamp == opened and there.cost <= cost):
                continue
            left = steps_left(rules, work, agent, place, x, y)
            if left != NONE and _is_clear(rules, work, agent, place, obstacles):
                there.stamp, there.cost, there.first = opened, cost, here.first or action
                there.parent = state
                apart = min(manhattan(rules, x - to_x, y - to_y), _TIE_BREAK - 1)
                push(heap, size, (cost + left * traits.quickest) * _TIE_BREAK + apart, reached)
                size += 1
    return NONE
