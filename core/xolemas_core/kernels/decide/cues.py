"""The cues: what a double notices of a board.

Nearly all are relative, so they mean the same for any agent on any level.
"""

from xolemas_core.kernels.arrays import Array, PackedRules, Trace, Workspace
from xolemas_core.kernels.codes import ACTION_COUNT, CUE_COUNT, FAR, HUNTER, NONE, PREY
from xolemas_core.kernels.decide.sight import is_teammate, look
from xolemas_core.kernels.decide.steering import open_actions
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.world.board import note_board
from xolemas_core.kernels.world.bodies import destination, manhattan, offset, place_of
from xolemas_core.kernels.world.objectives import next_goal, rewind_items, take_items
from xolemas_core.kernels.world.paths import forget_paths, path_length

(
    BOARD,
    X,
    Y,
    FACING,
    ACROSS,
    DOWN,
    BEARING,
    RANGE,
    OPEN,
    CLOSER,
    FARTHER,
    OTHER,
    LEADS,
    LAST,
    RUN,
    BEFORE,
    GOAL,
) = range(CUE_COUNT)
_SPAN = 4096
"""All cues but the board stay below this."""
_DIGEST_PRIME = 2**26 - 5
_LONGEST_RUN = 7


@routine
def _steps(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, to_x: int, to_y: int
) -> int:
    """A world with open edges has no paths."""
    if rules.finds_paths:
        return path_length(rules, work, agent, x, y, to_x, to_y)
    return manhattan(rules, to_x - x, to_y - y)


@inline
def _is_opponent(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    role = HUNTER if rules.agents[agent].role == PREY else PREY
    return bool((rules.agents[other].role == role) & work.status[other].is_free)


@routine
def _nearest(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, mates: bool, but: int
) -> tuple[int, int]:
    """The teammate or the opponent that is nearest to a cell, and its steps; or NONE and FAR."""
    nearest, least = NONE, FAR
    for other in rules.movers:
        counts = (
            is_teammate(rules, work, agent, other)
            if mates
            else _is_opponent(rules, work, agent, other)
        )
        if counts and other != but:
            steps = _steps(rules, work, agent, x, y, work.poses[other].x, work.poses[other].y)
            if steps < least:
                nearest, least = other, steps
    return nearest, least


@routine
def _apart(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    """From a cell to the other side. An agent with limited sight knows only of its quarry."""
    if rules.agents[agent].sight:
        return _steps(rules, work, agent, x, y, work.minds[agent].x, work.minds[agent].y)
    return _nearest(rules, work, agent, x, y, False, NONE)[1]


@routine
def _bearing(rules: PackedRules, dx: int, dy: int) -> int:
    """Return the direction of an offset, from 1 (north) clockwise to 16, or 0 on the spot.

    The directions are the axes, the diagonals, and the sectors between them.
    """
    x, y = offset(rules, dx, dy)
    for quarters in range(4):
        if x >= 0 and y < 0:
            return 1 + 4 * quarters + (x > 0) + (x >= -y) + (x > -y)
        x, y = y, -x
    return 0


@inline
def _digest(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Of where all the others that it knows of stand, in any order."""
    digest = 0
    for other in rules.movers:
        pose, is_opponent = work.poses[other], _is_opponent(rules, work, agent, other)
        if (
            other != agent
            and work.status[other].is_free
            and not (is_opponent and rules.agents[agent].sight)
        ):
            code = (
                ((pose.x % _SPAN * _SPAN + pose.y % _SPAN) * 4 + (pose.facing & 3)) * 2
                + is_opponent
            ) % _DIGEST_PRIME
            digest = (digest + code * code) % _DIGEST_PRIME
    return digest


@inline
def _note_quarry(
    rules: PackedRules, work: Workspace, agent: int, quarry: int, x: int, y: int
) -> None:
    own, cues = work.poses[agent], work.cues
    across, down = offset(rules, x - own.x, y - own.y)
    apart = _apart(rules, work, agent, own.x, own.y)
    cues[ACROSS] = across % _SPAN
    cues[DOWN] = down % _SPAN
    cues[BEARING] = _bearing(rules, across, down)
    cues[RANGE] = 1 + (apart > 1) + (apart > 2) + (apart > 4) + (apart > 8)
    for action in range(1, 9):
        if cues[OPEN] >> action & 1:
            next_x, next_y, _ = destination(rules, own, action)
            steps = _apart(rules, work, agent, next_x, next_y)
            cues[CLOSER] |= (steps < apart) << action
            cues[FARTHER] |= (steps > apart) << action
    other, steps = _nearest(rules, work, agent, x, y, True, NONE)
    cues[LEADS], work.minds[agent].apart = apart <= steps, apart
    if other == NONE and not rules.agents[agent].sight:
        other, _ = _nearest(rules, work, agent, own.x, own.y, False, quarry)
    if other != NONE:
        cues[OTHER] = _bearing(rules, work.poses[other].x - own.x, work.poses[other].y - own.y)


@routine
def _towards_goal(rules: PackedRules, work: Workspace, agent: int) -> int:
    """The open steps that lead a prey nearer to an item that it needs, or to what it must reach."""
    own, steps = work.poses[agent], 0
    apart = next_goal(rules, work, agent, own.x, own.y)[2]
    for action in range(1, 9):
        if work.cues[OPEN] >> action & 1:
            x, y, _ = destination(rules, own, action)
            steps |= (next_goal(rules, work, agent, x, y)[2] < apart) << action
    return steps


@routine
def notice(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Fill `work.cues` for an agent, and add its last action to its memory.

    So it must be called just once before each choice.
    """
    mind = work.minds[agent]
    own = work.poses[agent]
    action = work.status[agent].action
    cues = work.cues
    if not mind.run:
        mind.before, mind.last, mind.run = ACTION_COUNT, ACTION_COUNT, 1
    elif action == mind.last:
        mind.run = min(mind.run + 1, _LONGEST_RUN)
    else:
        mind.before, mind.last, mind.run = mind.last, action, 1
    for cue in range(CUE_COUNT):
        cues[cue] = 0
    cues[BOARD] = _digest(rules, work, agent)
    cues[X] = own.x % _SPAN
    cues[Y] = own.y % _SPAN
    cues[FACING] = own.facing
    cues[OPEN] = open_actions(rules, work, agent)
    cues[LAST] = mind.last
    cues[RUN] = mind.run
    cues[BEFORE] = mind.before
    if rules.objectives.can_prey_win and rules.agents[agent].role == PREY:
        cues[GOAL] = _towards_goal(rules, work, agent)
    quarry, x, y, mind.apart = int(mind.quarry), int(mind.x), int(mind.y), NONE
    if not rules.agents[agent].sight:
        quarry, _ = _nearest(rules, work, agent, own.x, own.y, False, NONE)
        x, y = int(work.poses[quarry].x), int(work.poses[quarry].y)
    if quarry != NONE:
        _note_quarry(rules, work, agent, quarry, x, y)


@kernel
def notice_game(rules: PackedRules, work: Workspace, agent: int, trace: Trace, cues: Array) -> None:
    """Fill int64[turn, cue] for the boards of a trace on which an agent chooses.

    The agent's mind must be blank.
    """
    if rules.has_loose_obstacles:
        forget_paths(work)
    rewind_items(rules, work, 0)
    for turn in range(len(cues)):
        for other in range(len(work.poses)):
            has_moved = turn > 0 and place_of(work.poses[other]) != place_of(
                trace.poses[turn, other]
            )
            work.poses[other] = trace.poses[turn, other]
            work.status[other] = trace.status[turn, other]
            if has_moved and work.status[other].is_free and rules.agents[other].role == PREY:
                take_items(rules, work, other, turn)
        note_board(rules, work)
        if rules.agents[agent].sight:
            look(rules, work, agent)
        if not work.status[agent].wait:
            notice(rules, work, agent)
            for cue in range(CUE_COUNT):
                cues[turn, cue] = work.cues[cue]
