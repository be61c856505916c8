"""How an agent makes way for a teammate that cannot get past it.

Of two agents, the one whose trip began first has the right of way, and leads. The other yields: it
leaves the leader's way, pushing those behind it along, and waits until the leader has gone by. If
it is in a dead end, it first comes out of that, and the leader yields meanwhile.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import FLEEING, NONE, STAY, STEP_X, STEP_Y, TRAVELLING
from xolemas_core.kernels.decide.detours import NOBODY, PARKED, can_be_asked, plan_past
from xolemas_core.kernels.decide.sight import is_teammate
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import (
    covers,
    destination,
    neighbours_of,
    overlap,
    place_of,
    steps_at,
    wrapped,
)
from xolemas_core.kernels.world.paths import cell_at, cell_index
from xolemas_core.kernels.world.planning import is_on_plan, new_stamp
from xolemas_core.kernels.world.reversing import barred_step, step_back

LONGEST_WAIT = 5
"""After so many actions without a move, an agent tries something else."""
_MOST_CELLS = 200
"""Those among which a place to step aside is looked for."""


@routine
def begin_trip(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Put an agent last in the order of the right of way."""
    for other in range(len(work.minds)):
        work.minds[other].seniority -= work.minds[other].seniority > work.minds[agent].seniority
    work.minds[agent].seniority = len(work.minds) - 1


@inline
def _own_rank(work: Workspace, agent: int) -> int:
    """Those who flee come first, then those who leave a dead end, those on a trip, and the rest."""
    mind = work.minds[agent]
    tier = 3 if mind.motion == FLEEING else 2 if mind.comes_out_for != NONE else 0
    return int(max(tier, int(mind.motion == TRAVELLING)) * len(work.minds) - mind.seniority)


@inline
def rank_of(work: Workspace, agent: int) -> int:
    """Return an agent's right of way, of which more prevails. One that yields has its leader's."""
    leader = work.minds[agent].yields_to
    return _own_rank(work, agent if leader == NONE else leader)


@inline
def wants_place_of(rules: PackedRules, work: Workspace, other: int, agent: int) -> bool:
    """Return whether another agent means to move to where an agent stands."""
    wish = work.minds[other].wish
    if wish == STAY or other == agent or not work.status[other].is_free:
        return False
    place = destination(rules, work.poses[other], wish)
    return overlap(rules, other, place, agent, work.poses[agent])


@routine
def is_claimed(rules: PackedRules, work: Workspace, agent: int, action: int) -> bool:
    """Return whether a teammate with the right of way means to step where an action leads."""
    x, y, _ = destination(rules, work.poses[agent], action)
    for other in neighbours_of(work, agent):
        if work.minds[other].wish != STAY and is_teammate(rules, work, agent, other):
            to_x, to_y, _ = destination(rules, work.poses[other], work.minds[other].wish)
            if to_x == x and to_y == y and rank_of(work, other) > rank_of(work, agent):
                return True
    return False


@routine
def body_on(rules: PackedRules, work: Workspace, x: int, y: int) -> int:
    """Return who covers a cell, or NONE. Opponents count: making way is no way to catch."""
    for other in rules.movers:
        if work.status[other].is_free and covers(rules, other, place_of(work.poses[other]), x, y):
            return int(other)
    return NONE


@inline
def _mark_way(rules: PackedRules, work: Workspace, leader: int) -> int:
    """Return the stamp for `is_on_plan`."""
    plan_past(rules, work, leader, NOBODY if work.minds[leader].goes_round == NONE else PARKED, 0)
    return int(work.stamps[0])


@inline
def _begin_walk(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Begin a breadth-first search at an agent's cell, and return its stamp."""
    stamp, start = new_stamp(work), cell_index(rules, work.poses[agent].x, work.poses[agent].y)
    work.frontier[0].state, work.ground_visits[start].stamp = start, stamp
    return stamp


@routine
def _cell_aside(rules: PackedRules, work: Workspace, agent: int, leader: int, way: int) -> int:
    """Return the nearest free cell off a leader's way, or NONE.

    The way there may lead through teammates who can be pushed along, unless they push the agent.
    It does not begin with the step back to where the agent has just kept away from.
    """
    queue, head, tail, stamp = work.frontier, 0, 1, _begin_walk(rules, work, agent)
    barred = barred_step(rules, work, agent)
    if work.minds[agent].wary_of != NONE:
        barred = 1 << step_back(work.minds[agent].heading)
    while head < min(tail, _MOST_CELLS):
        parent, head = queue[head].state, head + 1
        x, y = cell_at(rules, parent)
        steps = steps_at(rules, agent, x, y, work.poses[agent].facing)
        steps &= ~barred if head == 1 else steps
        for action in range(1, 9):
            if not steps >> action & 1:
                continue
            to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            cell = cell_index(rules, to_x, to_y)
            there = work.ground_visits[cell]
            if there.stamp == stamp:
                continue
            there.stamp, there.parent, there.action = stamp, parent, action
            other = body_on(rules, work, to_x, to_y)
            if other == NONE and not is_on_plan(rules, work, way, to_x, to_y):
                return cell
            if other == NONE or (
                other != leader
                and can_be_asked(rules, work, agent, other)
                and not (
                    work.minds[other].yields_to == leader
                    and wants_place_of(rules, work, other, agent)
                )
            ):
                queue[tail].state, tail = cell, tail + 1
    return NONE


@routine
def _step_aside(rules: PackedRules, work: Workspace, agent: int, leader: int, way: int) -> int:
    """Return an agent's step towards a cell aside, or STAY while those ahead of it make room.

    They are made to yield too. It is NONE if there is no such cell, or one of them need not yield.
    """
    cell, length = _cell_aside(rules, work, agent, leader, way), 0
    if cell == NONE:
        return NONE
    while cell != cell_index(rules, work.poses[agent].x, work.poses[agent].y):
        work.frontier[length].state, length = cell, length + 1
        cell = work.ground_visits[cell].parent
    mover = agent
    for index in range(length - 1, -1, -1):
        cell = work.frontier[index].state
        work.minds[mover].wish = work.ground_visits[cell].action
        x, y = cell_at(rules, cell)
        ahead = body_on(rules, work, x, y)
        if ahead == NONE:
            break
        if rank_of(work, ahead) > _own_rank(work, leader):
            return NONE
        work.minds[ahead].yields_to, mover = leader, ahead
    return work.minds[agent].wish if mover == agent else STAY


@inline
def _send_out(rules: PackedRules, work: Workspace, agent: int, blocker: int) -> None:
    """Give a blocker in a dead end the goal of a side way at the first fork behind an agent."""
    queue, stamp, there = work.frontier, _begin_walk(rules, work, agent), work.poses[blocker]
    work.ground_visits[cell_index(rules, there.x, there.y)].stamp = stamp
    for _ in range(_MOST_CELLS):
        x, y = cell_at(rules, queue[0].state)
        steps, ways, exit_x, exit_y = steps_at(rules, blocker, x, y, there.facing), 0, x, y
        for action in range(1, 9):
            to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            cell = cell_index(rules, to_x, to_y)
            if steps >> action & 1 and work.ground_visits[cell].stamp != stamp:
                work.ground_visits[cell].stamp, queue[0].state = stamp, cell
                if not ways or body_on(rules, work, exit_x, exit_y) != NONE:
                    exit_x, exit_y = to_x, to_y
                ways += 1
        if ways > 1:
            mind = work.minds[blocker]
            mind.comes_out_for, mind.goal_x, mind.goal_y = agent, exit_x, exit_y
            mind.motion, mind.wish = TRAVELLING, STAY
            mind.yields_to = mind.goes_round = NONE
        if ways != 1:
            return


@routine
def ask_to_yield(rules: PackedRules, work: Workspace, agent: int, blocker: int) -> None:
    """Let a blocker make way for an agent, if it can be asked and lacks the right of way."""
    if not can_be_asked(rules, work, agent, blocker):
        return
    if rank_of(work, blocker) >= _own_rank(work, agent):
        return
    way = _mark_way(rules, work, agent)
    if _cell_aside(rules, work, blocker, agent, way) != NONE:
        work.minds[blocker].yields_to = agent
        _step_aside(rules, work, blocker, agent, way)
    elif work.minds[agent].comes_out_for == NONE and work.minds[agent].motion == TRAVELLING:
        _send_out(rules, work, agent, blocker)


@routine
def give_way(rules: PackedRules, work: Workspace, agent: int, wish: int) -> int:
    """Return what an agent that yields does in place of its wish, or NONE once it need not."""
    mind, own, action = work.minds[agent], work.poses[agent], NONE
    leader = mind.yields_to
    theirs = work.minds[leader]
    if work.status[leader].is_free and theirs.motion >= TRAVELLING and theirs.yields_to == NONE:
        way = _mark_way(rules, work, leader)
        x, y, _ = destination(rules, own, wish)
        is_in_way = is_on_plan(rules, work, way, own.x, own.y)
        must_wait = is_on_plan(rules, work, way, x, y)
        for other in rules.movers:
            is_fellow = work.minds[other].yields_to == leader and work.status[other].is_free
            if is_fellow or other == leader:
                there = work.poses[other]
                is_in_way |= wants_place_of(rules, work, other, agent)
                must_wait |= is_on_plan(rules, work, way, there.x, there.y)
        if is_in_way:
            action = _step_aside(rules, work, agent, leader, way)
        elif must_wait:
            action = mind.wish = STAY
    if action == NONE or (action == STAY and mind.idle >= LONGEST_WAIT):
        mind.yields_to = NONE
        return NONE
    return action
