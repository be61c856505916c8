"""How an agent steps aside for a teammate that cannot get past it.

The one that yields leaves the other's shortest paths, and waits there until that has gone by. It
pushes those behind it along. Only bodies of one cell give way, and only to such bodies.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import NONE, SETTLED, STAY, STEP_X, STEP_Y, TRAVELLING
from xolemas_core.kernels.decide.sight import is_teammate
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import body_in_place, destination, steps_at, wrapped
from xolemas_core.kernels.world.paths import cell_at, cell_index, path_length
from xolemas_core.kernels.world.planning import new_stamp

_MOST_CELLS = 200
"""Those among which a place to step aside is looked for."""
_LONGEST_WAIT = 6
"""In actions."""


@inline
def can_be_asked(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Return whether an agent can ask another to give way."""
    is_willing = SETTLED <= work.minds[other].motion <= TRAVELLING
    are_small = rules.agents[agent].is_small & rules.agents[other].is_small
    return bool(is_willing & are_small & is_teammate(rules, work, agent, other))


@routine
def _is_on_way(rules: PackedRules, work: Workspace, leader: int, x: int, y: int) -> bool:
    """Whether a cell lies on a shortest path of an agent to its goal."""
    own, mind = work.poses[leader], work.minds[leader]
    whole = path_length(rules, work, leader, own.x, own.y, mind.goal_x, mind.goal_y)
    rest = path_length(rules, work, leader, x, y, mind.goal_x, mind.goal_y)
    return rest < whole and path_length(rules, work, leader, x, y, own.x, own.y) + rest <= whole


@inline
def _is_pushing(work: Workspace, other: int, agent: int, leader: int) -> bool:
    mind = work.minds[other]
    is_involved = other == leader or mind.yields_to != NONE
    return bool(is_involved and mind.blocked_by == agent and work.status[other].is_free)


@routine
def _way_aside(rules: PackedRules, work: Workspace, agent: int, leader: int) -> tuple[int, int]:
    """Return the steps to the nearest free cell out of a leader's way, and the first of them.

    The way may lead through teammates who can be pushed along. Both are NONE if there is none.
    """
    own, queue, stamp = work.poses[agent], work.frontier, new_stamp(work)
    queue[0].key, queue[0].state, head, tail = 0, cell_index(rules, own.x, own.y), 0, 1
    work.ground_visits[queue[0].state].stamp = stamp
    work.ground_visits[queue[0].state].first = STAY
    while head < min(tail, _MOST_CELLS):
        here, depth = work.ground_visits[queue[head].state], queue[head].key + 1
        x, y = cell_at(rules, queue[head].state)
        steps, head = steps_at(rules, agent, x, y, own.facing), head + 1
        for action in range(1, 9):
            if not steps >> action & 1:
                continue
            to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            cell = cell_index(rules, to_x, to_y)
            there = work.ground_visits[cell]
            if there.stamp == stamp:
                continue
            there.stamp, there.first = stamp, here.first or action
            other = body_in_place(rules, work, agent, (to_x, to_y, own.facing + 0))
            if other == NONE and not _is_on_way(rules, work, leader, to_x, to_y):
                return depth, there.first + 0
            if other == NONE or (
                other != leader
                and can_be_asked(rules, work, agent, other)
                and not _is_pushing(work, other, agent, leader)
            ):
                queue[tail].key, queue[tail].state, tail = depth, cell, tail + 1
    return NONE, NONE


@inline
def _ask(work: Workspace, other: int, leader: int) -> None:
    work.minds[other].yields_to, work.minds[other].blocked_by = leader, NONE


@routine
def agree_who_yields(rules: PackedRules, work: Workspace, agent: int, blocker: int) -> bool:
    """Let an agent or its blocker yield to the other, and return whether either can.

    An agent yields only to one that it blocks in turn. Then the one nearer to a place aside does,
    unless the other is on a way round somebody, which its teammates cannot foresee.
    """
    mind, other, own, theirs = work.minds[agent], work.minds[blocker], NONE, NONE
    if other.blocked_by == agent and can_be_asked(rules, work, blocker, agent):
        own, _ = _way_aside(rules, work, agent, blocker)
        own = 0 if own != NONE and mind.goes_round != NONE else own
    if can_be_asked(rules, work, agent, blocker):
        theirs, _ = _way_aside(rules, work, blocker, agent)
        theirs = 0 if theirs != NONE and other.goes_round != NONE else theirs
    if own != NONE and (theirs == NONE or own <= theirs):
        _ask(work, agent, blocker)
    elif theirs != NONE:
        _ask(work, blocker, agent)
    return own != NONE or theirs != NONE


@inline
def _step_aside(rules: PackedRules, work: Workspace, agent: int, leader: int) -> int:
    """Where the yielders of two leaders meet, the leader that is earlier in the file prevails."""
    _, action = _way_aside(rules, work, agent, leader)
    if action == NONE:
        return NONE
    blocker = body_in_place(rules, work, agent, destination(rules, work.poses[agent], action))
    if blocker == NONE:
        return action
    work.minds[agent].blocked_by = blocker
    if not 0 <= work.minds[blocker].yields_to <= leader:
        _ask(work, blocker, leader)
    return STAY


@routine
def give_way(rules: PackedRules, work: Workspace, agent: int, wish: int) -> int:
    """Return what an agent that yields does in place of its wish, or NONE once it need not."""
    mind, own, action = work.minds[agent], work.poses[agent], NONE
    leader = mind.yields_to
    theirs = work.minds[leader]
    if work.status[leader].is_free and theirs.motion >= TRAVELLING and theirs.yields_to == NONE:
        is_in_way = _is_on_way(rules, work, leader, own.x, own.y)
        for other in rules.movers:
            is_in_way |= _is_pushing(work, other, agent, leader)
        x, y, _ = destination(rules, own, wish)
        if is_in_way:
            action = _step_aside(rules, work, agent, leader)
        elif _is_on_way(rules, work, leader, x, y):
            action = STAY
    if action == NONE or (action == STAY and min(mind.idle, theirs.idle) >= _LONGEST_WAIT):
        mind.yields_to = mind.blocked_by = NONE
        return NONE
    return action
