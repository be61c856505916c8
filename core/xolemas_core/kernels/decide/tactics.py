"""The tactics: how an order becomes a step.

A new tactic takes its code from the catalogue, and gets a branch in `resolve`.
"""

from xolemas_core.kernels.arrays import (
    ACTION_COUNT,
    NONE,
    PREY,
    STAY,
    STEP_X,
    STEP_Y,
    UNKNOWN,
    Array,
    PackedRules,
    Workspace,
)
from xolemas_core.kernels.decide.senses import steps_from_teammates
from xolemas_core.kernels.decide.sight import FAR
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.orders import VERBS, target_of, verb_of
from xolemas_core.kernels.world.bodies import (
    destination,
    manhattan,
    offset,
    possible_actions,
    steps_at,
    wrapped,
)
from xolemas_core.kernels.world.paths import path_length
from xolemas_core.model.catalogue import Tactic

CHASE = VERBS.index(Tactic.CHASE)
CUT_OFF = VERBS.index(Tactic.CUT_OFF)
SPREAD_OUT = VERBS.index(Tactic.SPREAD_OUT)
KEEP_AWAY = VERBS.index(Tactic.KEEP_AWAY)
WAIT = VERBS.index(Tactic.WAIT)
GO_TO = VERBS.index(Tactic.GO_TO)

_FORESIGHT = 12
"""The steps of the quarry's flight that an agent foresees."""

open_actions = routine(possible_actions.py_func)  # type: ignore[attr-defined]


@routine
def steps_from(
    rules: PackedRules, work: Workspace, agent: int, targets: Array, x: int, y: int
) -> int:
    """Return the steps from a cell to the nearest target.

    An agent with limited sight knows only of its quarry.
    """
    mind, least = work.minds[agent], FAR
    if rules.agents[agent].sight:
        return (
            FAR
            if mind.contact == UNKNOWN
            else path_length(rules, work, agent, x, y, mind.x, mind.y)
        )
    for target in targets:
        if target != agent and work.status[target].is_free:
            least = min(
                least,
                path_length(rules, work, agent, x, y, work.poses[target].x, work.poses[target].y),
            )
    return least


@routine
def _step_towards(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    """Return the first step of the shortest path to a cell.

    Of several, take the one that ends nearest as the crow flies, which leaves no way past.
    """
    actions, best, least = open_actions(rules, work, agent), STAY, 2**62
    for action in range(9):
        if actions >> action & 1:
            next_x, next_y, _ = destination(rules, work.poses[agent], action)
            dx, dy = offset(rules, x - next_x, y - next_y)
            cost = path_length(rules, work, agent, next_x, next_y, x, y) << 24 | dx * dx + dy * dy
            if cost < least:
                best, least = action, cost
    return best


@inline
def _step_away(rules: PackedRules, work: Workspace, agent: int, from_teammates: bool) -> int:
    actions, best, most = open_actions(rules, work, agent), STAY, NONE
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


@inline
def _interception_cell(rules: PackedRules, work: Workspace, agent: int) -> tuple[int, int]:
    """Return the first cell of the quarry's flight that an agent can reach in time.

    The quarry is taken to flee from the agent's teammates.
    """
    mind, own = work.minds[agent], work.poses[agent]
    x, y = int(mind.x), int(mind.y)
    most = steps_from_teammates(rules, work, agent, x, y)
    for flown in range(_FORESIGHT):
        if path_length(rules, work, agent, x, y, own.x, own.y) <= flown + 1:
            break
        steps = steps_at(rules, mind.quarry, x, y, work.poses[mind.quarry].facing)
        best_x = x
        best_y = y
        for action in range(1, 9):
            if steps >> action & 1:
                next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
                apart = steps_from_teammates(rules, work, agent, next_x, next_y)
                if apart > most:
                    best_x, best_y, most = next_x, next_y, apart
        if best_x == x and best_y == y:
            break
        x, y = best_x, best_y
    return (int(mind.x), int(mind.y)) if x == own.x and y == own.y else (x, y)


@routine
def walk_search_points(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return a step towards the agent's present search point.

    It passes over a point that it is next to or cannot reach.
    """
    mind, own = work.minds[agent], work.poses[agent]
    goal = rules.search_points[mind.goal]
    steps = path_length(rules, work, agent, own.x, own.y, goal.x, goal.y)
    action = _step_towards(rules, work, agent, goal.x, goal.y)
    if (
        action == STAY
        or steps >= rules.width * rules.height
        or manhattan(rules, goal.x - own.x, goal.y - own.y) <= 1
    ):
        mind.goal = (mind.goal + 1) % len(rules.search_points)
    return action


@routine
def resolve(rules: PackedRules, work: Workspace, agent: int, order: int) -> int:
    """Return the action that an order comes to on the present board. Each tactic has a branch."""
    verb, mind = verb_of(order), work.minds[agent]
    if verb < ACTION_COUNT:
        return verb
    if verb == WAIT:
        return STAY
    if verb in (SPREAD_OUT, KEEP_AWAY):
        return _step_away(rules, work, agent, verb == SPREAD_OUT)
    if verb == GO_TO:
        place = rules.places[target_of(order)]
        return _step_towards(rules, work, agent, place.x, place.y)
    if verb in (CHASE, CUT_OFF) and mind.contact == UNKNOWN:
        return walk_search_points(rules, work, agent)
    if verb == CHASE:
        return _step_towards(rules, work, agent, mind.x, mind.y)
    if verb == CUT_OFF:
        x, y = _interception_cell(rules, work, agent)
        return _step_towards(rules, work, agent, x, y)
    return STAY
