"""The search maps: where an unseen quarry may be by now, and where to look for it next.

A side shares `work.seen_at`, the time at which each cell was last looked at. An agent has its own
clues: the cells that its quarry can have reached since it was last known, without being seen. They
spread by a step each turn, and looking clears them. When none is left, or the trail is too old or
too wide, the quarry may be anywhere.

An agent sweeps the ground that nobody has looked at since `swept_since`, and then begins again.
"""

from numba.cpython.unsafe.numbers import trailing_zeros

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import NONE, PREY, SEEN, STEP_X, STEP_Y
from xolemas_core.kernels.decide.sight import is_in_view, is_teammate
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import manhattan, steps_at, wrapped
from xolemas_core.kernels.world.paths import cell_at, cell_index
from xolemas_core.kernels.world.planning import new_stamp

MOST_CLUES = 512
COLD_TRAIL = 60
"""In turns."""
FARTHEST_LOOK = 12
"""Looking clears no cell that is farther off than this, in x or in y."""

_IS_CLUE, _IS_UNCLAIMED, _IS_AHEAD = 4, 2, 1
_IDEAL = _IS_CLUE + _IS_UNCLAIMED + _IS_AHEAD


@inline
def _side(rules: PackedRules, agent: int) -> int:
    return int(rules.agents[agent].side == PREY)


@inline
def _reach(rules: PackedRules, agent: int) -> int:
    return min(int(rules.agents[agent].sight), FARTHEST_LOOK)


@inline
def note_looked_at(rules: PackedRules, work: Workspace, agent: int, cell: int) -> None:
    """Note that an agent's side has looked at a cell in this turn."""
    work.seen_at[_side(rules, agent), cell] = work.clock[0] + work.clock[1]


@inline
def _is_unseen_since(rules: PackedRules, work: Workspace, agent: int, cell: int, turn: int) -> bool:
    return bool(work.seen_at[_side(rules, agent), cell] < work.clock[0] + turn)


@inline
def _view_slot(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return where `work.views` has the floor that an agent sees, as a word of bits for each row.

    Views are kept, since walls never change and tracing the lines is most of a turn's work.
    """
    own, reach, heading = work.poses[agent], _reach(rules, agent), work.minds[agent].heading
    key = 1 + (cell_index(rules, own.x, own.y) * 9 + heading) * len(work.poses) + agent
    slot = int(key % len(work.view_keys))
    view = work.views[slot]
    if work.view_keys[slot] == key:
        return slot
    work.view_keys[slot] = key
    for row in range(2 * reach + 1):
        view[row] = 0
        for column in range(2 * reach + 1):
            x, y = wrapped(rules, own.x + column - reach, own.y + row - reach)
            is_floor = (
                0 <= x < rules.width
                and 0 <= y < rules.height
                and not rules.is_opaque[y + rules.margin, x + rules.margin]
            )
            if is_floor and is_in_view(rules, agent, heading, own, x, y):
                view[row] |= 1 << column
    return slot


@inline
def _note_view(rules: PackedRules, work: Workspace, agent: int) -> None:
    own, reach, slot = work.poses[agent], _reach(rules, agent), _view_slot(rules, work, agent)
    for row in range(2 * reach + 1):
        bits = int(work.views[slot, row])
        while bits:
            x, y = wrapped(rules, own.x + trailing_zeros(bits) - reach, own.y + row - reach)
            note_looked_at(rules, work, agent, cell_index(rules, x, y))
            bits &= bits - 1


@inline
def _spread_clues(rules: PackedRules, work: Workspace, agent: int) -> None:
    mind, now, stamp, size = work.minds[agent], work.clock[1], new_stamp(work), 0
    facing = work.poses[mind.clue_quarry].facing
    for clue in work.clues[agent, : mind.clue_size]:
        x, y = cell_at(rules, clue)
        steps = steps_at(rules, mind.clue_quarry, x, y, facing) | 1
        for action in range(9):
            if not steps >> action & 1:
                continue
            to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            cell = cell_index(rules, to_x, to_y)
            visit = work.ground_visits[cell]
            if visit.stamp != stamp and _is_unseen_since(rules, work, agent, cell, now):
                visit.stamp, work.frontier[size].state, size = stamp, cell, size + 1
    is_cold = size > MOST_CLUES or now - mind.clue_turn > COLD_TRAIL
    mind.clue_size = 0 if is_cold or not work.status[mind.clue_quarry].is_free else size
    for index in range(mind.clue_size):
        work.clues[agent, index] = work.frontier[index].state


@routine
def update_search_maps(rules: PackedRules, work: Workspace) -> None:
    """Note what those who see no quarry look at, then spread everybody's clues by a turn."""
    for agent in rules.movers:
        is_searcher = rules.agents[agent].keeps_search_map and work.status[agent].is_free
        if is_searcher and work.minds[agent].contact != SEEN:
            _note_view(rules, work, agent)
    for agent in rules.movers:
        if work.minds[agent].clue_size and work.minds[agent].clue_turn < work.clock[1]:
            _spread_clues(rules, work, agent)


@inline
def _is_claimed(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> bool:
    """Whether a teammate is on its way to look near a cell."""
    for other in rules.movers:
        sought = work.minds[other].sought
        if sought != NONE and is_teammate(rules, work, agent, other):
            there_x, there_y = cell_at(rules, sought)
            if manhattan(rules, there_x - x, there_y - y) <= 2 * _reach(rules, other):
                return True
    return False


@routine
def _next_cell(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the cell of the sweep that is best to look at next, or NONE if it is complete.

    A clue is best, then ground that no teammate is heading for. Without clues, a cell at the limit
    of sight beats a nearer one, so that an agent with a cone strides rather than turns about.
    Of equals the nearest wins, and then the one straight ahead.
    """
    mind, own, visits = work.minds[agent], work.poses[agent], work.ground_visits
    reach, clue_stamp, has_clues = _reach(rules, agent), new_stamp(work), False
    for clue in work.clues[agent, : mind.clue_size]:
        visits[clue].stamp = clue_stamp
        has_clues |= _is_unseen_since(rules, work, agent, clue, mind.swept_since)
    queue, head, tail = work.frontier, 0, 1
    queue[0].key, queue[0].state = 0, cell_index(rules, own.x, own.y)
    visits[queue[0].state].stamp = clue_stamp + 1
    best, most, found_at = NONE, NONE, 0
    while head < tail and most < _IDEAL:
        depth = queue[head].key + 1
        if most >= _IS_CLUE and depth > found_at + 2 * reach:
            break
        x, y = cell_at(rules, queue[head].state)
        steps, head = steps_at(rules, agent, x, y, own.facing), head + 1
        for turn in range(8):
            action = 1 + (mind.heading - 1 + turn) % 8
            if not steps >> action & 1:
                continue
            to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            cell = cell_index(rules, to_x, to_y)
            if visits[cell].stamp > clue_stamp:
                continue
            is_clue, visits[cell].stamp = visits[cell].stamp == clue_stamp, clue_stamp + 1
            queue[tail].key, queue[tail].state, tail = depth, cell, tail + 1
            if _is_unseen_since(rules, work, agent, cell, mind.swept_since):
                worth = _IS_CLUE * (is_clue or not has_clues)
                worth += _IS_UNCLAIMED * (not _is_claimed(rules, work, agent, to_x, to_y))
                worth += _IS_AHEAD * (has_clues or depth >= reach)
                if worth > most:
                    best, most, found_at = cell, worth, depth
    return best


@inline
def cell_to_search(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the cell that an agent goes to look at, or NONE. It is kept until it has been seen."""
    mind = work.minds[agent]
    mind.searches += 1
    if mind.sought == NONE or not _is_unseen_since(
        rules, work, agent, mind.sought, mind.swept_since
    ):
        mind.sought = _next_cell(rules, work, agent)
    if mind.sought == NONE:
        mind.swept_since = work.clock[1]
        mind.sought = _next_cell(rules, work, agent)
    return int(mind.sought)
