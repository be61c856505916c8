"""Resolving: how a tactic becomes a step."""

from xolemas_core.kernels.arrays import (
    ACTION_COUNT,
    CUT_OFF,
    DEEDS,
    GO_TO,
    KEEP_AWAY,
    NONE,
    PREY,
    SPREAD_OUT,
    STAY,
    STEP_X,
    STEP_Y,
    UNKNOWN,
    WAIT,
    Array,
    PackedRules,
    Play,
)
from xolemas_core.kernels.decide.senses import steps_from_teammates
from xolemas_core.kernels.decide.sight import FAR
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import (
    destination,
    manhattan,
    offset,
    possible_actions,
    steps_at,
    wrapped,
)
from xolemas_core.kernels.world.paths import path_length

_FORESIGHT = 12
"""The steps of the quarry's flight that an agent foresees."""

open_actions = routine(possible_actions.py_func)  # type: ignore[attr-defined]


@routine
def steps_from(rules: PackedRules, play: Play, agent: int, targets: Array, x: int, y: int) -> int:
    """From a cell to the nearest target. An agent with limited sight knows only of its quarry."""
    mind, least = play.minds[agent], FAR
    if rules.agents[agent].sight:
        return (
            FAR
            if mind.contact == UNKNOWN
            else path_length(rules, play, agent, x, y, mind.x, mind.y)
        )
    for target in targets:
        if target != agent and play.status[target].is_free:
            least = min(
                least,
                path_length(rules, play, agent, x, y, play.poses[target].x, play.poses[target].y),
            )
    return least


@routine
def _step_towards(rules: PackedRules, play: Play, agent: int, x: int, y: int) -> int:
    """By the shortest path. Of several, by the step that ends nearest as the crow flies, which leaves no way past."""
    actions, best, least = open_actions(rules, play, agent), STAY, 2**62
    for action in range(9):
        if actions >> action & 1:
            next_x, next_y, _ = destination(rules, play.poses[agent], action)
            dx, dy = offset(rules, x - next_x, y - next_y)
            cost = path_length(rules, play, agent, next_x, next_y, x, y) << 24 | dx * dx + dy * dy
            if cost < least:
                best, least = action, cost
    return best


@inline
def _step_away(rules: PackedRules, play: Play, agent: int, from_teammates: bool) -> int:
    actions, best, most = open_actions(rules, play, agent), STAY, NONE
    opponents = rules.hunters if rules.agents[agent].role == PREY else rules.prey
    for action in range(9):
        if actions >> action & 1:
            x, y, _ = destination(rules, play.poses[agent], action)
            if from_teammates:
                steps = steps_from_teammates(rules, play, agent, x, y)
            else:
                steps = steps_from(rules, play, agent, opponents, x, y)
            if steps > most:
                best, most = action, steps
    return best


@inline
def _ambush(rules: PackedRules, play: Play, agent: int) -> tuple[int, int]:
    """Follows the quarry's flight from the teammates, to the first cell that the agent can reach in time."""
    mind, own = play.minds[agent], play.poses[agent]
    x, y = int(mind.x), int(mind.y)
    most = steps_from_teammates(rules, play, agent, x, y)
    for flown in range(_FORESIGHT):
        if path_length(rules, play, agent, x, y, own.x, own.y) <= flown + 1:
            break
        steps, best_x, best_y = (
            steps_at(rules, mind.quarry, x, y, play.poses[mind.quarry].facing),
            x,
            y,
        )
        for action in range(1, 9):
            if steps >> action & 1:
                next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
                apart = steps_from_teammates(rules, play, agent, next_x, next_y)
                if apart > most:
                    best_x, best_y, most = next_x, next_y, apart
        if best_x == x and best_y == y:
            break
        x, y = best_x, best_y
    return (int(mind.x), int(mind.y)) if x == own.x and y == own.y else (x, y)


@routine
def search(rules: PackedRules, play: Play, agent: int) -> int:
    """Walks the rounds, passing over a place that it is next to or cannot reach."""
    mind, own = play.minds[agent], play.poses[agent]
    goal = rules.rounds[mind.goal]
    steps = path_length(rules, play, agent, own.x, own.y, goal.x, goal.y)
    action = _step_towards(rules, play, agent, goal.x, goal.y)
    if (
        action == STAY
        or steps >= rules.width * rules.height
        or manhattan(rules, goal.x - own.x, goal.y - own.y) <= 1
    ):
        mind.goal = (mind.goal + 1) % len(rules.rounds)
    return action


@routine
def resolve(rules: PackedRules, play: Play, agent: int, order: int) -> int:
    deed, mind = order % DEEDS, play.minds[agent]
    if deed < ACTION_COUNT or deed == WAIT:
        return STAY if deed == WAIT else deed
    if deed in (SPREAD_OUT, KEEP_AWAY):
        return _step_away(rules, play, agent, deed == SPREAD_OUT)
    if deed >= GO_TO:
        x, y = int(rules.places[deed - GO_TO].x), int(rules.places[deed - GO_TO].y)
    elif mind.contact == UNKNOWN:
        return search(rules, play, agent)
    elif deed == CUT_OFF:
        x, y = _ambush(rules, play, agent)
    else:
        x, y = int(mind.x), int(mind.y)
    return _step_towards(rules, play, agent, x, y)
