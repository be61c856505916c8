"""The scripted brains."""

import numpy as np

from xolemas_core.kernels.arrays import Array, PackedRules, Workspace
from xolemas_core.kernels.codes import (
    CHASE_PATH,
    CUNNING,
    ENDLESS,
    ERRAND,
    FAR,
    FLEE,
    FLEE_PATH,
    HUNTER,
    LAPS,
    PREY,
    RANDOM,
    SEEK,
    STAY,
    STAY_BIT,
    STEP_BITS,
    STEP_X,
    STEP_Y,
    STRAIGHT,
    UNKNOWN,
)
from xolemas_core.kernels.decide.matching import gap
from xolemas_core.kernels.decide.prey_brains import run_cunningly, run_errand, run_laps
from xolemas_core.kernels.decide.seeking import seek
from xolemas_core.kernels.decide.steering import is_herded, shy_away, steps_from, walk_search_points
from xolemas_core.kernels.decide.table_loops import steer_by_spots
from xolemas_core.kernels.jit.array_parts import part
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.jit.simd import LANES, Lanes, least, load, smaller, spread, where_bit
from xolemas_core.kernels.random_numbers import any_action
from xolemas_core.kernels.world.board import is_board_in_table, teammates_of
from xolemas_core.kernels.world.bodies import destination, manhattan, possible_actions
from xolemas_core.kernels.world.reversing import barred_step

# The eight compass steps are actions 1 to 8, one a lane. A turn on the spot never beats staying,
# which comes first.
_CODES = np.arange(1.0, LANES + 1)
_STEP_X = STEP_X[1 : LANES + 1].astype(np.float64)
_STEP_Y = STEP_Y[1 : LANES + 1].astype(np.float64)


@inline
def _straight_distances(
    rules: PackedRules, work: Workspace, agent: int, targets: Array
) -> tuple[float, Lanes]:
    """The Manhattan distance to the nearest target after staying, and after each step."""
    width, height = (float(rules.width), float(rules.height)) if rules.wraps else (ENDLESS, ENDLESS)
    staying, stepping = FAR, spread(FAR)
    for target in targets:
        if work.status[target].is_free:
            dx = work.poses[agent].x - work.poses[target].x
            dy = work.poses[agent].y - work.poses[target].y
            across = gap(spread(dx) + load(_STEP_X, 0), width)
            down = gap(spread(dy) + load(_STEP_Y, 0), height)
            staying = min(staying, manhattan(rules, dx, dy))
            stepping = smaller(stepping, across + down)
    return float(staying), stepping


@routine
def _steer_by_paths(
    rules: PackedRules, work: Workspace, agent: int, targets: Array, actions: int, scale: int
) -> int:
    """Return the action for which the steps to the nearest target, times a scale, are least."""
    if is_board_in_table(rules, work, agent) and not rules.agents[agent].sight:
        return steer_by_spots(rules, work, agent, targets, actions, scale)
    best, actions = 2**62, actions & STEP_BITS | STAY_BIT
    while actions:
        action, actions = take_lowest(actions)
        x, y, _ = destination(rules, work.poses[agent], action)
        best = min(best, steps_from(rules, work, agent, targets, x, y) * scale + action)
    return best & 15


@inline
def _steer(rules: PackedRules, work: Workspace, agent: int, actions: int) -> int:
    """Flees or chases. With no target all actions tie, and the agent stays."""
    brain = work.status[agent].brain
    flees = (brain == FLEE) | (brain == FLEE_PATH)
    targets = rules.hunters if flees else rules.prey
    has_sight = rules.agents[agent].sight > 0
    if has_sight and flees and is_herded(rules, agent):
        return shy_away(rules, work, agent, actions)
    if has_sight and not flees and work.minds[agent].contact == UNKNOWN:
        return walk_search_points(rules, work, agent)
    if rules.agents[agent].role == (HUNTER if flees else PREY):
        targets = part(teammates_of(rules, agent), 0, len(targets) - 1)
    # The action's code rides in the last four bits of its rank, where it breaks ties.
    scale = -16 if flees else 16
    if (brain == FLEE_PATH) | (brain == CHASE_PATH) | has_sight:
        return _steer_by_paths(rules, work, agent, targets, actions, scale)
    staying, stepping = _straight_distances(rules, work, agent, targets)
    ranks = where_bit(actions >> 1, stepping * spread(scale) + load(_CODES, 0), spread(ENDLESS))
    return int(min(least(ranks), staying * scale + STAY)) & 15


@inline
def _run_straight(work: Workspace, agent: int, actions: int) -> int:
    """Keeps its direction until that step would be lost, then draws a new one."""
    mind, steps = work.minds[agent], actions & STEP_BITS
    if not steps >> mind.run_direction & 1:
        mind.run_direction = any_action(work.chance, steps) if steps else STAY
    return int(mind.run_direction)


@inline
def scripted_action(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the action that an agent's scripted brain chooses."""
    brain, actions = work.status[agent].brain, possible_actions(rules, work, agent)
    actions &= ~barred_step(rules, work, agent)
    if brain == RANDOM:
        return any_action(work.chance, actions & ~STAY_BIT) if actions & ~STAY_BIT else STAY
    if brain == STRAIGHT:
        return _run_straight(work, agent, actions)
    if brain == ERRAND:
        return run_errand(rules, work, agent, actions)
    if brain == LAPS:
        return run_laps(rules, work, agent, actions)
    if brain == SEEK:
        return seek(rules, work, agent, actions)
    if brain == CUNNING:
        return run_cunningly(rules, work, agent, actions)
    return _steer(rules, work, agent, actions)
