"""The scripted brains."""

import numpy as np

from xolemas_core.kernels.arrays import (
    CHASE,
    CUNNING,
    ENDLESS,
    ERRAND,
    FLEE,
    FLEE_PATH,
    RANDOM,
    STAY,
    STAY_BIT,
    STEP_BITS,
    STEP_X,
    STEP_Y,
    STRAIGHT,
    UNKNOWN,
    Array,
    PackedRules,
    Play,
)
from xolemas_core.kernels.decide.matching import gap
from xolemas_core.kernels.decide.prey_brains import run_cunningly, run_errand
from xolemas_core.kernels.decide.sight import FAR
from xolemas_core.kernels.decide.tactics import search, steps_from
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.simd import LANES, Lanes, least, load, smaller, spread, where_bit
from xolemas_core.kernels.random_numbers import any_action
from xolemas_core.kernels.world.bodies import destination, manhattan, possible_actions

# The eight compass steps are actions 1 to 8, one a lane. A turn on the spot never beats staying, which comes first.
_CODES = np.arange(1.0, LANES + 1)
_STEP_X, _STEP_Y = (
    STEP_X[1 : LANES + 1].astype(np.float64),
    STEP_Y[1 : LANES + 1].astype(np.float64),
)


@inline
def _straight_distances(
    rules: PackedRules, play: Play, agent: int, targets: Array
) -> tuple[float, Lanes]:
    """The Manhattan distance to the nearest target after staying, and after each step."""
    width, height = (float(rules.width), float(rules.height)) if rules.wraps else (ENDLESS, ENDLESS)
    staying, stepping = FAR, spread(FAR)
    for target in targets:
        if target != agent and play.status[target].is_free:
            dx, dy = (
                play.poses[agent].x - play.poses[target].x,
                play.poses[agent].y - play.poses[target].y,
            )
            across, down = (
                gap(spread(dx) + load(_STEP_X, 0), width),
                gap(spread(dy) + load(_STEP_Y, 0), height),
            )
            staying, stepping = (
                min(staying, manhattan(rules, dx, dy)),
                smaller(stepping, across + down),
            )
    return float(staying), stepping


@routine
def _measure_paths(
    rules: PackedRules, play: Play, agent: int, targets: Array, actions: int
) -> None:
    """Fills `play.options` with the path distance to the nearest target after staying and after each step."""
    for action in range(LANES + 1):
        x, y, _ = destination(rules, play.poses[agent], action)
        play.options[action] = (
            steps_from(rules, play, agent, targets, x, y) if actions >> action & 1 else FAR
        )


@inline
def _steer(rules: PackedRules, play: Play, agent: int, actions: int) -> int:
    """Flees or chases. With no target all actions tie, and the agent stays."""
    brain = play.status[agent].brain
    flees = (brain == FLEE) | (brain == FLEE_PATH)
    targets = rules.hunters if flees else rules.prey
    has_sight = rules.agents[agent].sight > 0
    if has_sight and not flees and play.minds[agent].contact == UNKNOWN:
        return search(rules, play, agent)
    if ((brain == FLEE) | (brain == CHASE)) & (not has_sight):
        staying, stepping = _straight_distances(rules, play, agent, targets)
    else:
        _measure_paths(rules, play, agent, targets, actions)
        staying, stepping = play.options[STAY], load(play.options, 1)
    # The action's code rides in the last four bits of its rank, where it breaks ties.
    scale = -16.0 if flees else 16.0
    ranks = where_bit(actions >> 1, stepping * spread(scale) + load(_CODES, 0), spread(ENDLESS))
    return int(min(least(ranks), staying * scale + STAY)) & 15


@inline
def _run_straight(play: Play, agent: int, actions: int) -> int:
    """Keeps its heading until that step would be lost, then draws a new one."""
    status, steps = play.status[agent], actions & STEP_BITS
    if not steps >> status.heading & 1:
        status.heading = any_action(play.chance, steps) if steps else STAY
    return int(status.heading)


@inline
def scripted_action(rules: PackedRules, play: Play, agent: int) -> int:
    brain, actions = play.status[agent].brain, possible_actions(rules, play, agent)
    if brain == RANDOM:
        return any_action(play.chance, actions & ~STAY_BIT) if actions & ~STAY_BIT else STAY
    if brain == STRAIGHT:
        return _run_straight(play, agent, actions)
    if brain == ERRAND:
        return run_errand(rules, play, agent, actions)
    if brain == CUNNING:
        return run_cunningly(rules, play, agent, actions)
    return _steer(rules, play, agent, actions)
