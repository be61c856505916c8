"""Prey that do more than flee."""

from xolemas_core.kernels.arrays import STAY, STEP_X, STEP_Y, Play, Rules
from xolemas_core.kernels.bodies import destination, steps_at, wrapped
from xolemas_core.kernels.chance import below
from xolemas_core.kernels.compiler import routine
from xolemas_core.kernels.paths import path_length
from xolemas_core.kernels.sight import FAR
from xolemas_core.kernels.tactics import steps_from

_SAFE = 4
"""In steps from the nearest hunter."""
DEEPEST, MOST_ESCAPES = 14, 72
"""How many steps ahead a cunning prey thinks, and of how many cells."""


@routine
def run_errand(rules: Rules, play: Play, agent: int, actions: int) -> int:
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


@routine
def run_cunningly(rules: Rules, play: Play, agent: int, actions: int) -> int:
    """Of the cells that it can reach before any hunter can strike there, it heads for the farthest from them."""
    own, escapes = play.poses[agent], play.escapes
    best, most = STAY, steps_from(rules, play, agent, rules.hunters, own.x, own.y)
    escapes[0, 0] = escapes[0, 1] = DEEPEST
    escapes[0, 2] = escapes[0, 3] = 0
    play.is_reached[DEEPEST, DEEPEST], head, tail = True, 0, 1
    while head < tail <= MOST_ESCAPES and escapes[head, 2] < DEEPEST:
        across, down, depth, first = escapes[head, 0], escapes[head, 1], escapes[head, 2], escapes[head, 3]
        x, y = own.x + across - DEEPEST, own.y + down - DEEPEST
        x, y = (x % rules.width, y % rules.height) if rules.wraps else (x, y)
        steps = steps_at(rules, agent, x, y, own.facing) if head else actions
        head += 1
        for action in range(1, 9):
            column, row = across + STEP_X[action], down + STEP_Y[action]
            if steps >> action & 1 and not play.is_reached[row, column]:
                next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
                apart = steps_from(rules, play, agent, rules.hunters, next_x, next_y)
                if apart > depth + 1 + (depth > 0):
                    play.is_reached[row, column] = True
                    escapes[tail, 0], escapes[tail, 1], escapes[tail, 2] = column, row, depth + 1
                    escapes[tail, 3] = first or action
                    if apart > most:
                        best, most = escapes[tail, 3], apart
                    tail += 1
    for index in range(tail):
        play.is_reached[escapes[index, 1], escapes[index, 0]] = False
    return best
