"""Prey that do more than flee."""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import FAR, STAY, STEP_X, STEP_Y
from xolemas_core.kernels.decide.steering import steps_from
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.random_numbers import below
from xolemas_core.kernels.world.bodies import destination, ground_at, steps_at, wrapped
from xolemas_core.kernels.world.paths import path_length

_SAFE = 4
"""In steps from the nearest hunter."""
DEEPEST, MOST_ESCAPES = 14, 72
"""How many steps ahead a cunning prey thinks, and of how many cells."""
_TRAP = 4 * DEEPEST
_UNCOUNTED = 8
"""The ways out of a cell that lies beyond that."""


@routine
def run_errand(rules: PackedRules, work: Workspace, agent: int, actions: int) -> int:
    """Choose a step that keeps a safe distance first, and heads for the goal second.

    At the goal, or thwarted, the prey draws another.
    """
    mind, own = work.minds[agent], work.poses[agent]
    goal = rules.search_points[mind.search_point]
    best, least, left, before = STAY, FAR, 0, 0
    for action in range(9):
        if actions >> action & 1 or action == STAY:
            x, y, _ = destination(rules, own, action)
            steps = path_length(rules, work, agent, x, y, goal.x, goal.y)
            cost = steps - (min(steps_from(rules, work, agent, rules.hunters, x, y), _SAFE) << 32)
            before = steps if action == STAY else before
            if cost < least:
                best, least, left = action, cost, steps
    if not 0 < left < before:
        mind.search_point = (
            mind.search_point + 1 + below(work.chance, len(rules.search_points) - 1)
        ) % len(rules.search_points)
    return best


@routine
def run_laps(rules: PackedRules, work: Workspace, agent: int, actions: int) -> int:
    """Choose the step that keeps one hand on a wall. Until it meets one, the prey goes straight.

    The hand and the first direction are drawn for each game.
    """
    mind, own = work.minds[agent], work.poses[agent]
    hand = 2 if mind.whim & 1 else 6  # in eighths of a turn, clockwise
    ahead = mind.run_direction or 1 + (mind.whim & 6)
    x, y = wrapped(rules, own.x - STEP_X[ahead], own.y - STEP_Y[ahead])
    side = 1 + (ahead - 1 + hand) % 8
    has_passed_wall = not ground_at(rules, agent, (x, y, own.facing)) >> side & 1
    for turn in range(0 if has_passed_wall else 1, 4):
        step = 1 + (side - 1 - turn * hand) % 8
        if actions >> step & 1:
            mind.run_direction = step
            return int(step)
    return side if actions >> side & 1 else STAY


@inline
def _list_escapes(rules: PackedRules, work: Workspace, agent: int, actions: int) -> int:
    """Fill `work.escapes` with the cells that a prey can reach before any hunter can strike.

    They are listed breadth first. Return their number.
    """
    own, escapes, count = work.poses[agent], work.escapes, 1
    escapes[0].across = DEEPEST
    escapes[0].down = DEEPEST
    escapes[0].depth = 0
    escapes[0].first = STAY
    escapes[0].apart = steps_from(rules, work, agent, rules.hunters, own.x, own.y)
    work.is_reached[DEEPEST, DEEPEST] = True
    for index in range(len(escapes)):
        if index == count or count > MOST_ESCAPES or escapes[index].depth == DEEPEST:
            break
        here, ways = escapes[index], 0
        x, y = own.x + here.across - DEEPEST, own.y + here.down - DEEPEST
        x, y = (x % rules.width, y % rules.height) if rules.wraps else (x, y)
        steps = steps_at(rules, agent, x, y, own.facing) if index else actions
        for action in range(1, 9):
            across = here.across + STEP_X[action]
            down = here.down + STEP_Y[action]
            ways = ways + (steps >> action & 1)
            if steps >> action & 1 and not work.is_reached[down, across]:
                next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
                apart = steps_from(rules, work, agent, rules.hunters, next_x, next_y)
                if apart > here.depth + 1 + (index > 0):
                    new, count, work.is_reached[down, across] = escapes[count], count + 1, True
                    new.across = across
                    new.down = down
                    new.depth = here.depth + 1
                    new.first = here.first or action
                    new.parent, new.apart, new.ways = index, apart, _UNCOUNTED
        here.ways = ways
    return count


@routine
def run_cunningly(rules: PackedRules, work: Workspace, agent: int, actions: int) -> int:
    """Choose a step towards the escape that is farthest from the hunters.

    It leads into a dead end only if there is no other way.
    """
    escapes, best, most = work.escapes, STAY, -FAR
    for index in range(_list_escapes(rules, work, agent, actions) - 1, -1, -1):
        escape = escapes[index]
        work.is_reached[escape.down, escape.across] = False
        is_trap = escape.ways <= 1 if index else escape.apart < _SAFE
        if is_trap and index:
            escapes[escape.parent].ways -= 1
        if escape.apart - is_trap * _TRAP >= most:
            best, most = escape.first, escape.apart - is_trap * _TRAP
    return int(best)
