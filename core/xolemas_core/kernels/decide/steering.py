"""Choosing one step towards or away from something. Ties go to the first action."""

from xolemas_core.kernels.arrays import Array, PackedRules, Workspace
from xolemas_core.kernels.codes import ENDLESS, FAR, NONE, PREY, STAY, STAY_BIT, STEP_BITS, UNKNOWN
from xolemas_core.kernels.decide.sight import notices
from xolemas_core.kernels.decide.table_loops import step_to_spot
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.world.board import (
    is_board_in_table,
    steps_from_teammates,
    steps_to_nearest,
)
from xolemas_core.kernels.world.bodies import (
    destination,
    manhattan,
    offset,
    own_ground,
    possible_actions,
)
from xolemas_core.kernels.world.paths import (
    path_length,
    spot_at,
)
from xolemas_core.kernels.world.reversing import barred_step


@routine
def open_actions(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return those of an agent's actions that it may take, and that would not be lost."""
    return possible_actions(rules, work, agent) & ~barred_step(rules, work, agent)


@inline
def ground_actions(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return those of an agent's actions that would be possible if nobody were in the way."""
    actions = own_ground(rules, work, agent) & rules.agents[agent].actions
    return int(actions & ~barred_step(rules, work, agent))


@inline
def first_step(actions: int) -> int:
    """Return the first step among some actions, or STAY."""
    for action in range(1, 9):
        if actions >> action & 1:
            return action
    return STAY


@routine
def _steps_from_quarry(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    mind = work.minds[agent]
    return FAR if mind.contact == UNKNOWN else path_length(rules, work, agent, x, y, mind.x, mind.y)


@inline
def steps_from(
    rules: PackedRules, work: Workspace, agent: int, targets: Array, x: int, y: int
) -> int:
    """Return the steps from a cell to the nearest target.

    An agent with limited sight knows only of its quarry.
    """
    if rules.agents[agent].sight:
        return _steps_from_quarry(rules, work, agent, x, y)
    return steps_to_nearest(rules, work, agent, targets, x, y)


@inline
def way_cost(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, to_x: int, to_y: int
) -> int:
    """Return the steps between two cells, above 24 bits for the square of the straight line."""
    dx, dy = offset(rules, to_x - x, to_y - y)
    return path_length(rules, work, agent, x, y, to_x, to_y) << 24 | dx * dx + dy * dy


@routine
def step_towards(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, actions: int
) -> tuple[int, bool]:
    """Return which of some actions ends the fewest steps from a cell, and whether it gains any.

    Of several, take the one that ends nearest as the crow flies, which leaves no way past.
    """
    if is_board_in_table(rules, work, agent) and spot_at(rules, x, y):
        return step_to_spot(rules, work, agent, spot_at(rules, x, y), actions)
    best, least, staying, actions = STAY, 2**62, 0, actions & (STEP_BITS | STAY_BIT)
    while actions:
        action, actions = take_lowest(actions)
        next_x, next_y, _ = destination(rules, work.poses[agent], action)
        cost = way_cost(rules, work, agent, next_x, next_y, x, y)
        staying = cost if action == STAY else staying
        if cost < least:
            best, least = action, cost
    return best, least >> 24 < staying >> 24


@inline
def is_herded(rules: PackedRules, agent: int) -> bool:
    """Return whether an agent is a prey on a level with a pen."""
    return bool(rules.objectives.pen != NONE and rules.agents[agent].role == PREY)


@routine
def shy_away(rules: PackedRules, work: Workspace, agent: int, actions: int) -> int:
    """Return which of some actions takes a herded prey straightest away from the hunters.

    It heeds all that it notices, and rests once it notices none. Were ties to go to the first
    action, as they do elsewhere, there would be directions in which it could not be driven.
    """
    for action in range(9):
        work.options[action] = ENDLESS
    for hunter in rules.hunters:
        there = work.poses[hunter]
        for action in range(9 if notices(rules, work, agent, hunter) else 0):
            if actions >> action & 1:
                x, y, _ = destination(rules, work.poses[agent], action)
                cost = way_cost(rules, work, agent, x, y, there.x, there.y)
                work.options[action] = min(work.options[action], cost)
    best = STAY
    for action in range(1, 9):
        best = (
            action if actions >> action & 1 and work.options[action] > work.options[best] else best
        )
    return best


@routine
def step_away(
    rules: PackedRules, work: Workspace, agent: int, from_teammates: bool, actions: int
) -> int:
    """Return which of some actions ends the most steps from the teammates or the opponents."""
    if is_herded(rules, agent) and not from_teammates:
        return shy_away(rules, work, agent, actions)
    best, most = STAY, NONE
    opponents = rules.hunters if rules.agents[agent].role == PREY else rules.prey
    for action in range(9):
        if actions >> action & 1:
            x, y, _ = destination(rules, work.poses[agent], action)
            if from_teammates:
                steps = steps_from_teammates(rules, work, agent, x, y)
            else:
                steps = steps_from(rules, work, agent, opponents, x, y)
            if steps > most:
                best, most = action, steps
    return best


@routine
def walk_search_points(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return a step towards the agent's present search point.

    It passes over a point that it is next to or cannot reach.
    """
    mind, own = work.minds[agent], work.poses[agent]
    goal = rules.search_points[mind.search_point]
    steps = path_length(rules, work, agent, own.x, own.y, goal.x, goal.y)
    action, _ = step_towards(rules, work, agent, goal.x, goal.y, open_actions(rules, work, agent))
    if (
        action == STAY
        or steps >= rules.width * rules.height
        or manhattan(rules, goal.x - own.x, goal.y - own.y) <= 1
    ):
        mind.search_point = (mind.search_point + 1) % len(rules.search_points)
    return action
