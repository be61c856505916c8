"""Prey that do more than flee."""

from xolemas_core.kernels.arrays import STAY, STEP_X, STEP_Y, PackedRules, Play
from xolemas_core.kernels.decide.sight import FAR
from xolemas_core.kernels.decide.tactics import steps_from
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.random_numbers import below
from xolemas_core.kernels.world.bodies import destination, steps_at, wrapped
from xolemas_core.kernels.world.paths import path_length

_SAFE = 4
"""In steps from the nearest hunter."""
DEEPEST, MOST_ESCAPES = 14, 72
"""How many steps ahead a cunning prey thinks, and of how many cells."""
_TRAP = 4 * DEEPEST
_UNCOUNTED = 8
"""The ways out of a cell that lies beyond that."""


@routine
def run_errand(rules: PackedRules, play: Play, agent: int, actions: int) -> int:
    """Keeps a safe distance first, and heads for its goal second. There, or thwarted, it draws another."""
    mind, own = play.minds[agent], play.poses[agent]
    goal = rules.rounds[mind.goal]
    best, least, left, before = STAY, FAR, 0, 0
    for action in range(9):
        if actions >> action & 1 or action == STAY:
            x, y, _ = destination(rules, own, action)
            steps = path_length(rules, play, agent, x, y, goal.x, goal.y)
            cost = steps - (min(steps_from(rules, play, agent, rules.hunters, x, y), _SAFE) << 32)
            before = steps if action == STAY else before
            if cost < least:
                best, least, left = action, cost, steps
    if not 0 < left < before:
        mind.goal = (mind.goal + 1 + below(play.chance, len(rules.rounds) - 1)) % len(rules.rounds)
    return best


@inline
def _list_escapes(rules: PackedRules, play: Play, agent: int, actions: int) -> int:
    """Fills `play.escapes`, breadth first, with the cells that it can reach before any hunter can strike there."""
    own, escapes, count = play.poses[agent], play.escapes, 1
    escapes[0].across, escapes[0].down, escapes[0].depth, escapes[0].first = (
        DEEPEST,
        DEEPEST,
        0,
        STAY,
    )
    escapes[0].apart, play.is_reached[DEEPEST, DEEPEST] = (
        steps_from(rules, play, agent, rules.hunters, own.x, own.y),
        True,
    )
    for index in range(len(escapes)):
        if index == count or count > MOST_ESCAPES or escapes[index].depth == DEEPEST:
            break
        here, ways = escapes[index], 0
        x, y = own.x + here.across - DEEPEST, own.y + here.down - DEEPEST
        x, y = (x % rules.width, y % rules.height) if rules.wraps else (x, y)
        steps = steps_at(rules, agent, x, y, own.facing) if index else actions
        for action in range(1, 9):
            across, down, ways = (
                here.across + STEP_X[action],
                here.down + STEP_Y[action],
                ways + (steps >> action & 1),
            )
            if steps >> action & 1 and not play.is_reached[down, across]:
                next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
                apart = steps_from(rules, play, agent, rules.hunters, next_x, next_y)
                if apart > here.depth + 1 + (index > 0):
                    new, count, play.is_reached[down, across] = escapes[count], count + 1, True
                    new.across, new.down, new.depth, new.first = (
                        across,
                        down,
                        here.depth + 1,
                        here.first or action,
                    )
                    new.parent, new.apart, new.ways = index, apart, _UNCOUNTED
        here.ways = ways
    return count


@routine
def run_cunningly(rules: PackedRules, play: Play, agent: int, actions: int) -> int:
    """Heads for the escape that is farthest from the hunters, and into a dead end only if there is no other."""
    escapes, best, most = play.escapes, STAY, -FAR
    for index in range(_list_escapes(rules, play, agent, actions) - 1, -1, -1):
        escape = escapes[index]
        play.is_reached[escape.down, escape.across] = False
        is_trap = escape.ways <= 1 if index else escape.apart < _SAFE
        if is_trap and index:
            escapes[escape.parent].ways -= 1
        if escape.apart - is_trap * _TRAP >= most:
            best, most = escape.first, escape.apart - is_trap * _TRAP
    return int(best)
