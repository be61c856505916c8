"""How far each side got in a game, from 0 to 1, and what that makes the game cost.

The hunters' progress is the share of the prey that they caught. With a pen, a free prey counts for
less the farther it is from that. The prey's progress is the share of the turn limit for which any
stayed free. With an objective it is the share of its stages that are done, where each item and the
arrival are stages, and the one at hand counts for less the farther it is. Both go by the best
moment of the game, so a game that repeats itself can be cut short.
"""

from xolemas_core.kernels.arrays import PackedRules, Record, Workspace
from xolemas_core.kernels.codes import HUNTERS_WON, NONE, PREY_WON
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.objectives import (
    NO_GOAL,
    is_collecting,
    nearest_zone_cell,
    next_goal,
)

COST_UNIT = 100
"""With objectives, a result's cost is in so many parts of a turn."""
_SHORTFALL, _PREY_PROGRESS, _PREY_WIN, _APART = 2.0, 1.0, 4.0, 0.5
"""Prices, in turn limits."""


@inline
def _nearness(rules: PackedRules, steps: int) -> float:
    """From 1 on the spot towards 0. It is a half at an eighth of the way round the board."""
    half = (rules.width + rules.height) / 4
    return half / (half + max(steps, 1))


@routine
def note_progress(rules: PackedRules, work: Workspace, result: Record) -> None:
    """Raise each side's progress in a result to that of the present board."""
    goals, penned, least = rules.objectives, 0.0, NO_GOAL
    for prey in rules.prey:
        x, y = work.poses[prey].x, work.poses[prey].y
        if not work.status[prey].is_free:
            penned += 1.0
            continue
        if goals.pen != NONE:
            penned += _nearness(rules, nearest_zone_cell(rules, work, prey, goals.pen, x, y)[2]) / 2
        if goals.can_prey_win:
            least = min(least, next_goal(rules, work, prey, x, y)[2])
    result.hunters_progress = max(result.hunters_progress, penned / len(rules.prey))
    if goals.can_prey_win:
        stages = goals.needed + (goals.exit != NONE or goals.escort != NONE)
        done = work.collected[0].count if is_collecting(rules, work) else goals.needed
        share = min((done + _nearness(rules, least)) / stages, 1.0)
        result.prey_progress = max(result.prey_progress, share)


@routine
def objective_cost(rules: PackedRules, result: Record) -> int:
    """Return what a game costs the hunters on a level with objectives. The prey want it high.

    A catch is best, then a game that nobody wins, and the prey's win is worst. Within each, the
    sides' progress counts, and how soon it ended. Without a catch, staying near counts a little.
    """
    limit, share = rules.turns, result.turns / rules.turns
    cost = _PREY_PROGRESS * result.prey_progress * rules.objectives.can_prey_win
    if result.winner == HUNTERS_WON:
        return int(COST_UNIT * limit * (cost + share))
    if result.winner == PREY_WON:
        cost += _PREY_WIN + 1 - share
    pairs = len(rules.hunters) * len(rules.prey)
    apart = result.fitness / (max(result.turns, 1) * pairs * (rules.width + rules.height))
    cost += 2 + _SHORTFALL * (1 - result.hunters_progress) + _APART * min(apart, 1.0)
    return int(COST_UNIT * limit * cost)
