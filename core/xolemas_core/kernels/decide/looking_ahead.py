"""The tactic `outwit`: try each step in thought, and take the one after which the catch is soonest.

In thought the whole team cuts off, and the quarry flees along paths. Everybody makes one step a
turn, and is only as large as its anchor. Two who thought at once would each expect the other to cut
off, so only the nearest does. A teammate that is more steps away than the thought has turns is
left out of it.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import FAR, NONE, STAY, STAY_BIT, STEP_BITS, STEP_X, STEP_Y
from xolemas_core.kernels.decide.goal_cells import interception_cell
from xolemas_core.kernels.decide.steering import open_actions, step_towards
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.world.board import note_board, steps_from_teammates, teammates_of
from xolemas_core.kernels.world.bodies import destination, place_of, put, steps_at, wrapped
from xolemas_core.kernels.world.paths import path_length

LONGEST_THOUGHT, MOST_TEAMMATES = 48, 3
"""In turns; and the team with which an agent still thinks ahead, since a crowd takes too long."""


@inline
def _member(rules: PackedRules, agent: int, index: int) -> int:
    """The agent itself, and then its teammates."""
    return int(teammates_of(rules, agent)[index - 1]) if index else agent


@inline
def _steps_to_team(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    own = path_length(rules, work, agent, x, y, work.poses[agent].x, work.poses[agent].y)
    return min(own, steps_from_teammates(rules, work, agent, x, y))


@inline
def _flight(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> tuple[int, int]:
    """Where the quarry goes from a cell: to the first of those that are farthest from the team."""
    quarry = work.minds[agent].quarry
    steps = steps_at(rules, quarry, x, y, work.poses[quarry].facing) | STAY_BIT
    best_x, best_y, most = x, y, NONE
    while steps:
        action, steps = take_lowest(steps)
        to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
        apart = _steps_to_team(rules, work, agent, to_x, to_y)
        if apart > most:
            best_x, best_y, most = to_x, to_y, apart
    return best_x, best_y


@inline
def _is_held(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> bool:
    """Whether one of the team stands on a cell."""
    for index in range(rules.agents[agent].mate_count + 1):
        member = _member(rules, agent, index)
        if work.status[member].is_free and work.poses[member].x == x and work.poses[member].y == y:
            return True
    return False


@routine
def _outlook(rules: PackedRules, work: Workspace, agent: int, first: int, turns: int) -> int:
    """Return the turns to the catch after a first step or, with none, all and the steps left.

    It moves the team's poses, which the caller puts back.
    """
    quarry, x, y = work.minds[agent].quarry, int(work.minds[agent].x), int(work.minds[agent].y)
    members = rules.agents[agent].mate_count + 1
    for turn in range(turns):
        note_board(rules, work)
        for index in range(members):
            member, step = _member(rules, agent, index), first if index + turn == 0 else STAY
            if index + turn and work.status[member].is_free and rules.agents[member].can_move:
                to_x, to_y = interception_cell(rules, work, member, quarry, x, y)
                ways = steps_at(rules, member, *place_of(work.poses[member])) | STAY_BIT
                step, _ = step_towards(rules, work, member, to_x, to_y, ways)
            work.imagined[member].step = step
        to_x, to_y = _flight(rules, work, agent, x, y)
        for index in range(members):
            member = _member(rules, agent, index)
            place = destination(rules, work.poses[member], work.imagined[member].step)
            if not _is_held(rules, work, agent, place[0], place[1]):
                put(work.poses[member], place)
        if _is_held(rules, work, agent, x, y) or _is_held(rules, work, agent, to_x, to_y):
            return turn
        x, y = to_x, to_y
    own = work.poses[agent]
    return turns + path_length(rules, work, agent, own.x, own.y, x, y)


@inline
def _is_nearest(rules: PackedRules, work: Workspace, agent: int, steps: int) -> bool:
    """Of equals, the earlier in the file is."""
    mind = work.minds[agent]
    for other in teammates_of(rules, agent):
        there = work.poses[other]
        theirs = path_length(rules, work, agent, there.x, there.y, mind.x, mind.y)
        if work.status[other].is_free and theirs < steps + (other < agent):
            return False
    return True


@routine
def best_step_ahead(rules: PackedRules, work: Workspace, agent: int, distance: int) -> int:
    """Return the step with the best outlook, and of equals the one nearest to the quarry.

    It is NONE for an agent that does not think ahead now: it must be the nearest, within half as
    many steps as it thinks turns, and not have stood still.
    """
    mind, own, turns = work.minds[agent], work.poses[agent], min(distance, LONGEST_THOUGHT)
    steps, members = (
        path_length(rules, work, agent, own.x, own.y, mind.x, mind.y),
        rules.agents[agent].mate_count + 1,
    )
    if 2 * steps > turns or members > MOST_TEAMMATES + 1 or mind.idle > 1:
        return NONE
    if steps >= rules.width * rules.height or not _is_nearest(rules, work, agent, steps):
        return NONE
    actions, best, least = open_actions(rules, work, agent) & STEP_BITS | STAY_BIT, STAY, FAR
    for index in range(members):
        member = _member(rules, agent, index)
        real, there, status = work.imagined[member], work.poses[member], work.status[member]
        real.x, real.y, real.is_free = there.x, there.y, status.is_free
        status.is_free &= path_length(rules, work, agent, there.x, there.y, mind.x, mind.y) <= turns
    while actions:
        action, actions = take_lowest(actions)
        x, y, _ = destination(rules, own, action)
        rank = path_length(rules, work, agent, x, y, mind.x, mind.y)
        rank += _outlook(rules, work, agent, action, turns) * 2 * LONGEST_THOUGHT
        for index in range(members):
            member = _member(rules, agent, index)
            work.poses[member].x, work.poses[member].y = (
                work.imagined[member].x,
                work.imagined[member].y,
            )
        if rank < least:
            best, least = action, rank
    for mate in teammates_of(rules, agent):
        work.status[mate].is_free = work.imagined[mate].is_free
    note_board(rules, work)
    return best
