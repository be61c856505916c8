"""What a seeking prey makes of the hunters: how soon they can be where, and how long it lasts."""

from xolemas_core.kernels.arrays import PackedRules, Record, Workspace
from xolemas_core.kernels.codes import ACTIONS, NONE, REMEMBERED, STAY, STEP_X, STEP_Y, UNKNOWN
from xolemas_core.kernels.decide.sight import is_in_view, notices
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import destination, offset, slowness_at, steps_at, wrapped
from xolemas_core.kernels.world.objectives import is_in_zone
from xolemas_core.kernels.world.paths import cell_at, cell_index, path_length
from xolemas_core.kernels.world.planning import new_stamp

HORIZON = 16
"""In turns: how far ahead hunters that move are a risk."""
SAFE_TURNS = 12
"""A prey that can last so long is safe. With more, it hides in corners from what never comes."""
_WAY_ROUND = 6
"""The steps that a hunter which does not reverse is taken to need more, for a cell behind it."""
_PARKED = 5
"""A hunter that has not moved for so many actions is taken to stay where it is."""
_RECALLED = 32
_MOST_CELLS = 120
_CERTAIN, _NEAR_PARKED, _IN_VIEW = 120, 10, 24
"""Risks: that a hunter is on a cell next turn; by or in view of a parked one; in another's view."""
_VIEW_HORIZON = 8
_DIAGONALS = sum(1 << code for code, action in enumerate(ACTIONS) if all(action.step))


@inline
def _add_threat(
    rules: PackedRules, work: Workspace, count: int, hunter: int, x: int, y: int
) -> Record:
    threat = work.threats[count]
    threat.agent, threat.x, threat.y = hunter, x, y
    threat.is_parked = work.minds[hunter].idle >= _PARKED
    threat.is_unaware = rules.agents[hunter].sight > 0 and work.minds[hunter].contact == UNKNOWN
    return threat


@routine
def list_threats(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Fill `work.threats` with the hunters that a prey knows of, and count them.

    With limited sight, those are the ones that it notices, its remembered quarry, and any that it
    saw standing and that stand there still. Hunters that herd threaten only a prey that bolts.
    """
    mind, count = work.minds[agent], 0
    is_threatened = rules.objectives.pen == NONE or rules.agents[agent].bolts > 0
    for index in range(len(rules.hunters) * is_threatened):
        hunter, bit = rules.hunters[index], 1 << index if index < _RECALLED else 0
        is_standing, there = work.minds[hunter].idle > 0, work.poses[hunter]
        is_known = notices(rules, work, agent, hunter) or (is_standing and mind.parked & bit != 0)
        mind.parked = mind.parked | bit if is_known and is_standing else mind.parked & ~bit
        if is_known and hunter != agent:
            _add_threat(rules, work, count, hunter, there.x, there.y)
            count += 1
        elif mind.contact == REMEMBERED and mind.quarry == hunter:
            threat = _add_threat(rules, work, count, hunter, mind.x, mind.y)
            threat.is_parked, threat.is_unaware, count = False, True, count + 1
    return count


@inline
def step_turns(rules: PackedRules, agent: int, action: int, x: int, y: int) -> int:
    """Return the most turns that an agent's step onto a cell can take."""
    traits = rules.agents[agent]
    return int((100 * traits.takes[action] * slowness_at(rules, x, y) - 1) // traits.speed + 1)


@inline
def _is_still_there(work: Workspace, threat: Record) -> bool:
    there = work.poses[threat.agent]
    return bool(there.x == threat.x and there.y == threat.y)


@inline
def _steps_to(
    rules: PackedRules, work: Workspace, agent: int, threat: Record, x: int, y: int
) -> int:
    """The steps that a hunter needs to touch a prey on a cell. Larger bodies count as round.

    Where it is herded, they are the steps that it takes to make the prey bolt.
    """
    spans = rules.agents[agent].span + rules.agents[threat.agent].span
    walker = agent if spans else threat.agent
    reach = spans + rules.agents[agent].bolts * (rules.objectives.pen != NONE)
    steps = path_length(rules, work, walker, x, y, threat.x, threat.y)
    back = work.minds[threat.agent].back
    if back != STAY and not threat.is_parked and _is_still_there(work, threat):
        back_x, back_y = wrapped(rules, threat.x + STEP_X[back], threat.y + STEP_Y[back])
        steps += _WAY_ROUND * (path_length(rules, work, walker, x, y, back_x, back_y) < steps)
    return max(steps - int(reach), 0)


@inline
def _turns_for(rules: PackedRules, agent: int, threat: Record, steps: int) -> int:
    """The last turn in which a prey can still leave a cell that a hunter is so many steps from.

    The hunter's first step may come at any time. One that is unaware is taken to be half as quick.
    """
    if steps == 0 or threat.is_parked:
        return 2 * HORIZON if steps else 0
    traits = rules.agents[threat.agent]
    turns = 100 * (steps - 1) * traits.quickest * (1 + threat.is_unaware) // traits.speed
    return int(turns + (threat.agent > agent))


@routine
def safe_until(
    rules: PackedRules, work: Workspace, agent: int, threats: int, x: int, y: int
) -> int:
    """Return the last turn from now in which a prey could leave a cell, whatever hunters do."""
    least = 2 * HORIZON
    for index in range(threats):
        threat = work.threats[index]
        steps = _steps_to(rules, work, agent, threat, x, y)
        least = min(least, _turns_for(rules, agent, threat, steps))
    return least


@inline
def _is_plainly_clear(
    rules: PackedRules, agent: int, threat: Record, x: int, y: int, turns: int
) -> bool:
    """A quick proof, from the straight line, that a hunter is no risk on a cell by then."""
    dx, dy = offset(rules, x - threat.x, y - threat.y)
    apart, theirs = max(abs(dx), abs(dy)), rules.agents[threat.agent]
    may_see = threat.is_parked or (threat.is_unaware and turns <= _VIEW_HORIZON)
    if may_see and apart <= theirs.sight:
        return False
    is_straight = not (theirs.actions | rules.agents[agent].actions) & _DIAGONALS
    steps = abs(dx) + abs(dy) if is_straight else apart
    steps -= 2 * (rules.agents[agent].span + theirs.span) + rules.agents[agent].bolts
    return steps > 1 and (threat.is_parked or _turns_for(rules, agent, threat, steps) > turns)


@routine
def risk_at(
    rules: PackedRules, work: Workspace, agent: int, threats: int, x: int, y: int, turns: int
) -> int:
    """Return the risk of getting to a cell in so many turns.

    From a hunter that moves, it is less the further off that is. From one that is parked it is
    always the same, or a prey would go to and fro as it came into range.
    """
    risk = 0
    for index in range(threats):
        threat, traits = work.threats[index], rules.agents[work.threats[index].agent]
        if turns > HORIZON and not threat.is_parked:
            continue
        if _is_plainly_clear(rules, agent, threat, x, y, turns):
            continue
        steps = _steps_to(rules, work, agent, threat, x, y)
        if threat.is_parked:
            risk = max(risk, 2 * _CERTAIN if steps == 0 else _NEAR_PARKED * (steps == 1))
        elif _turns_for(rules, agent, threat, steps) <= turns:
            risk = max(risk, _CERTAIN // turns)
        seen = _NEAR_PARKED if threat.is_parked else _IN_VIEW * threat.is_unaware
        is_soon = threat.is_parked or turns <= _VIEW_HORIZON
        if risk < seen and is_soon and 0 < steps <= 2 * traits.sight:
            heading = work.minds[threat.agent].heading
            risk = seen if is_in_view(rules, threat.agent, heading, threat, x, y) else risk
    return risk


@inline
def is_in_pen(rules: PackedRules, x: int, y: int) -> bool:
    """Return whether the level has a pen, and a cell lies in it."""
    return rules.objectives.pen != NONE and is_in_zone(rules, rules.objectives.pen, x, y)


@routine
def turns_lasted(rules: PackedRules, work: Workspace, agent: int, threats: int, first: int) -> int:
    """Return for how many turns, up to SAFE_TURNS, a prey can be sure to last after an action.

    It would run through cells that no hunter can get to in time, to the one that they reach last.
    """
    own, queue, visits, stamp = (
        work.poses[agent],
        work.frontier,
        work.ground_visits,
        new_stamp(work),
    )
    x, y, _ = destination(rules, own, first)
    queue[0].state, head, tail, most = cell_index(rules, x, y), 0, 1, 0
    queue[0].key = step_turns(rules, agent, first, own.x if first == STAY else x, y)
    visits[queue[0].state].stamp = stamp
    while head < min(tail, _MOST_CELLS) and most < SAFE_TURNS:
        (x, y), turns, head = cell_at(rules, queue[head].state), queue[head].key, head + 1
        until = safe_until(rules, work, agent, threats, x, y)
        if until < turns or is_in_pen(rules, x, y):
            continue
        most, steps = max(most, until), steps_at(rules, agent, x, y, own.facing)
        for action in range(1, 9):
            to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            cell = cell_index(rules, to_x, to_y)
            if steps >> action & 1 and visits[cell].stamp != stamp:
                then = turns + step_turns(rules, agent, action, to_x, to_y)
                if then <= until:
                    visits[cell].stamp, queue[tail].state, queue[tail].key = stamp, cell, then
                    tail += 1
    return min(most, SAFE_TURNS)
