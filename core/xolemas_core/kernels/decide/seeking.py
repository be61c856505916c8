"""The brain `seek`: a prey that plays for its objective, as a careful player would.

It picks an aim, and plans a way there that weighs time against risk. If that way is too risky, it
waits, and dares more the longer it has waited. It takes no step after which the hunters could
corner it, if it has a safer one. A whim, drawn for each game, makes it prefer other items and ways.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import NEVER_TAKEN, NONE, OPPOSITE, PREY, STAY, STEP_X, STEP_Y
from xolemas_core.kernels.decide.steering import first_step
from xolemas_core.kernels.decide.threats import (
    HORIZON,
    SAFE_TURNS,
    is_in_pen,
    list_threats,
    risk_at,
    safe_until,
    step_turns,
    turns_lasted,
)
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import body_in_place, destination, steps_at, wrapped
from xolemas_core.kernels.world.heap import pop, push
from xolemas_core.kernels.world.objectives import (
    NO_GOAL,
    fewest_steps,
    has_arrived,
    is_collecting,
    last_goal,
)
from xolemas_core.kernels.world.paths import cell_at, cell_index, path_length
from xolemas_core.kernels.world.planning import new_stamp

WHIMS = 65521
"""A prime."""
_MOST_PLANNED = 2000
"""After so many cells, a plan settles for the one that seems nearest to the aim."""
_CONTESTED = 30
"""In steps: how much farther an item seems that a hunter can get to first."""
_DISLIKED, _IN_THE_WAY, _TURNING_BACK = 3, 6, 2
"""In turns: the price of one cell in eight, of a cell with a body on it, and of a step back."""
_DARING, _MOST_IMPATIENCE = 14, 100
_LEAST_HORIZON = 4
_TIE_BREAK = 2**13


@inline
def _liking(work: Workspace, agent: int, thing: int, values: int) -> int:
    """A number below `values` that stays the same for a cell or an item throughout a game."""
    mixed = (thing + 1) * 7919 % WHIMS + work.minds[agent].whim
    return int(mixed * mixed % WHIMS % values)


@inline
def _pick_item(rules: PackedRules, work: Workspace, agent: int, threats: int) -> int:
    """The item that seems nearest, or NONE. The one that it is going for seems nearer."""
    own, best, least = work.poses[agent], NONE, NO_GOAL
    for number in range(len(work.taken_at)):
        item = rules.objectives.items[number]
        if work.taken_at[number] != NEVER_TAKEN:
            continue
        if 6 * fewest_steps(rules, agent, item.x - own.x, item.y - own.y) >= least:
            continue
        weight = 6 if number == work.minds[agent].aim else 10 + _liking(work, agent, number, 8)
        steps = path_length(rules, work, agent, own.x, own.y, item.x, item.y) or 2
        if steps >= rules.width * rules.height or steps * weight >= least:
            continue
        turns = min(steps * step_turns(rules, agent, 1, own.x, own.y), HORIZON // 2)
        is_contested = safe_until(rules, work, agent, threats, item.x, item.y) <= turns
        if (steps + _CONTESTED * is_contested) * weight < least:
            best, least = number, (steps + _CONTESTED * is_contested) * weight
    return best


@routine
def _plan(
    rules: PackedRules, work: Workspace, agent: int, threats: int, actions: int, x: int, y: int
) -> tuple[int, int]:
    """Return the first step of the best way to an aim, and the worst risk on that way.

    A way costs its turns and that risk. With no way, the step is STAY.
    """
    own, visits, heap = work.poses[agent], work.ground_visits, work.frontier
    pace = max(100 * rules.agents[agent].quickest // rules.agents[agent].speed, 1)
    opened, start, is_last = (
        new_stamp(work),
        cell_index(rules, own.x, own.y),
        not is_collecting(rules, work),
    )
    best, heap[0].state, size, planned, least = visits[start], start, 1, 0, NO_GOAL
    best.stamp, best.cost, best.first, best.turns, best.risk = opened, 0, STAY, 0, 0
    while size and planned < _MOST_PLANNED:
        size -= 1
        cell = pop(heap, size)
        here = visits[cell]
        if here.stamp != opened:
            continue
        here.stamp, planned = opened + 1, planned + 1
        from_x, from_y = cell_at(rules, cell)
        left = path_length(rules, work, agent, from_x, from_y, x, y)
        if left < least:
            best, least = here, left
        if left == 0 or (is_last and has_arrived(rules, work, agent, (from_x, from_y, own.facing))):
            return int(here.first), int(here.risk)
        steps = actions if cell == start else steps_at(rules, agent, from_x, from_y, own.facing)
        for action in range(1, 9):
            to_x, to_y = wrapped(rules, from_x + STEP_X[action], from_y + STEP_Y[action])
            reached = cell_index(rules, to_x, to_y)
            if (
                not steps >> action & 1
                or visits[reached].stamp > opened
                or is_in_pen(rules, to_x, to_y)
            ):
                continue
            there, takes = visits[reached], step_turns(rules, agent, action, to_x, to_y)
            turns = min(here.turns + takes, 2 * HORIZON)
            cost = here.cost + takes + _DISLIKED * (_liking(work, agent, reached, 8) == 0)
            if there.stamp == opened and there.cost <= cost:
                continue
            risk = max(risk_at(rules, work, agent, threats, to_x, to_y, turns), here.risk)
            cost += risk - here.risk
            if cell == start and action == OPPOSITE[work.status[agent].action]:
                cost += _TURNING_BACK
            if turns <= HORIZON // 2:
                blocker = body_in_place(rules, work, agent, (to_x, to_y, own.facing), rules.movers)
                cost += _IN_THE_WAY * (blocker != NONE)
            if there.stamp != opened or cost < there.cost:
                there.stamp, there.cost, there.first = opened, cost, here.first or action
                there.turns, there.risk = turns, risk
                left = path_length(rules, work, agent, to_x, to_y, x, y)
                push(
                    heap,
                    size,
                    (cost + left * pace) * _TIE_BREAK + min(left, _TIE_BREAK - 1),
                    reached,
                )
                size += 1
    return int(best.first), int(best.risk)


@inline
def _safest(
    rules: PackedRules,
    work: Workspace,
    agent: int,
    threats: int,
    actions: int,
    enough: int,
    x: int,
    y: int,
) -> int:
    """Of the actions after which a prey lasts longest, or long enough, the one towards its aim.

    If none is good enough, ties go to the one that leaves it farthest from the hunters.
    """
    best, most = STAY, -NO_GOAL
    for action in range(9):
        to_x, to_y, _ = destination(rules, work.poses[agent], action)
        if actions >> action & 1 and not is_in_pen(rules, to_x, to_y):
            turns = min(turns_lasted(rules, work, agent, threats, action), enough)
            apart = min(
                safe_until(rules, work, agent, threats, to_x, to_y),
                4 if turns == enough else HORIZON,
            )
            worth = (turns * 64 + apart << 24) - path_length(rules, work, agent, to_x, to_y, x, y)
            if worth > most:
                best, most = action, worth
    return best


@routine
def seek(rules: PackedRules, work: Workspace, agent: int, actions: int) -> int:
    """Return which of some actions a seeking prey takes. With nothing to go for, it keeps safe."""
    mind, own, threats = work.minds[agent], work.poses[agent], list_threats(rules, work, agent)
    x, y, steps, wish, risk = int(own.x), int(own.y), NO_GOAL, STAY, 0
    is_last = (
        work.collected[0].count + (rules.objectives.exit == rules.objectives.escort)
        >= rules.objectives.needed
    )
    if rules.agents[agent].role == PREY and is_collecting(rules, work):
        if mind.aim != NONE and work.taken_at[mind.aim] != NEVER_TAKEN:
            mind.impatience = 0
        mind.aim = _pick_item(rules, work, agent, threats)
        if mind.aim != NONE:
            x, y = rules.objectives.items[mind.aim].x, rules.objectives.items[mind.aim].y
            steps = path_length(rules, work, agent, own.x, own.y, x, y)
    elif rules.agents[agent].role == PREY:
        x, y, steps = last_goal(rules, work, agent, x, y)
    if steps == 0:
        wish = first_step(actions)  # only a move takes an item
    elif steps < rules.width * rules.height:
        wish, risk = _plan(rules, work, agent, threats, actions, x, y)
    if is_last and wish != STAY and risk == 0 and steps <= HORIZON // 2:
        return wish
    if risk > _DARING + _liking(work, agent, WHIMS, _DARING) + mind.impatience:
        wish = STAY
    enough = max(SAFE_TURNS - mind.impatience // 4, _LEAST_HORIZON)
    action = wish
    if turns_lasted(rules, work, agent, threats, wish) < enough:
        action = _safest(rules, work, agent, threats, actions, enough, x, y)
    if steps < NO_GOAL and (action != wish or action == STAY):
        mind.impatience = min(mind.impatience + 1, _MOST_IMPATIENCE)
    return action
