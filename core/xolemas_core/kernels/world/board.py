"""What is worked out once for a board, so that no agent has to go through all the others."""

from xolemas_core.kernels.arrays import Array, PackedRules, Workspace
from xolemas_core.kernels.codes import FAR, NONE
from xolemas_core.kernels.jit.array_parts import part
from xolemas_core.kernels.jit.decorators import inline, routine, view
from xolemas_core.kernels.world.bodies import ground_at, manhattan, place_of
from xolemas_core.kernels.world.distance_index import UNREACHED
from xolemas_core.kernels.world.paths import cell_index, path_length, spot_at

NEAREST_SLOTS = 1024


@routine
def note_board(rules: PackedRules, work: Workspace) -> None:
    """Note where everybody stands, and who is near enough to get in whose way during the turn.

    Plain games do without: until this is first called, everybody is everybody's neighbour.
    """
    board, movers = work.board[0], rules.movers
    is_in_table = len(rules.distance_index.table) > 0
    for index in range(len(movers)):
        agent, count = movers[index], 0
        x, y, reach = work.poses[agent].x, work.poses[agent].y, rules.agents[agent].reach
        work.before[agent] = work.poses[agent]
        work.ways[agent] = ground_at(rules, agent, place_of(work.poses[agent]))
        if is_in_table:
            spot = spot_at(rules, x, y) * work.status[agent].is_free
            work.spots[agent], work.rows[agent] = spot, spot * rules.distance_index.spot_count
            is_in_table = spot > 0 or not work.status[agent].is_free
        for earlier in range(index):
            other = movers[earlier]
            apart = manhattan(rules, work.poses[other].x - x, work.poses[other].y - y)
            is_near = apart <= reach + rules.agents[other].reach
            work.neighbours[agent, count] = other
            work.neighbours[other, work.neighbour_counts[other]] = agent
            work.neighbour_counts[other] += is_near
            count += is_near
        work.neighbour_counts[agent] = count
    board.number, board.is_in_table, board.surveyed = board.number + 1, is_in_table, NONE


@view
def teammates_of(rules: PackedRules, agent: int) -> Array:
    """Return the other movers on an agent's side, whether or not they are free."""
    return part(rules.teammates, rules.agents[agent].first_mate, rules.agents[agent].mate_count)


@inline
def is_board_in_table(rules: PackedRules, work: Workspace, agent: int) -> bool:
    """Return whether the table has an agent's steps to all who are on the board."""
    return bool(work.board[0].is_in_table & (rules.agents[agent].table != NONE))


@inline
def nearest_in_table(
    rules: PackedRules, work: Workspace, agent: int, others: Array, spot: int
) -> int:
    """Return an agent's steps from a spot to the nearest of some others, or UNREACHED."""
    column, least = rules.agents[agent].table + spot, UNREACHED
    for other in others:
        least = min(least, rules.distance_index.table[work.rows[other] + column])
    return least


@inline
def _nearest_at(
    rules: PackedRules, work: Workspace, agent: int, others: Array, x: int, y: int
) -> int:
    steps = nearest_in_table(rules, work, agent, others, spot_at(rules, x, y))
    return FAR if steps == UNREACHED else steps


@routine
def _nearest_by_paths(
    rules: PackedRules, work: Workspace, agent: int, others: Array, x: int, y: int
) -> int:
    least = FAR
    for other in others:
        if work.status[other].is_free:
            there = work.poses[other]
            least = min(least, path_length(rules, work, agent, x, y, there.x, there.y))
    return least


@inline
def steps_to_nearest(
    rules: PackedRules, work: Workspace, agent: int, others: Array, x: int, y: int
) -> int:
    """Return an agent's steps from a cell to the nearest of some others that is free, or FAR."""
    if is_board_in_table(rules, work, agent):
        return _nearest_at(rules, work, agent, others, x, y)
    return _nearest_by_paths(rules, work, agent, others, x, y)


@routine
def _nearest_mate_kept(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    """A crowd asks about the same few cells, so the two who are nearest to each are kept."""
    if rules.is_open or rules.agents[agent].mate_count < 3:
        return _nearest_by_paths(rules, work, agent, teammates_of(rules, agent), x, y)
    cell, own = cell_index(rules, x, y), work.poses[agent]
    key = work.board[0].number * len(work.poses) + rules.agents[agent].squad
    key = key * rules.ground[0].size + cell
    kept = work.nearest[cell * 0x9E3779B1 >> 20 & NEAREST_SLOTS - 1]
    if kept.key != key:
        kept.key, kept.agent, kept.next_steps = key, agent, FAR
        kept.steps = path_length(rules, work, agent, x, y, own.x, own.y)
        for other in teammates_of(rules, agent):
            there = work.poses[other]
            fewest = manhattan(rules, there.x - x, there.y - y) >> rules.agents[agent].moves_aslant
            if work.status[other].is_free and (
                fewest < kept.next_steps or rules.agents[agent].span
            ):
                steps = path_length(rules, work, agent, x, y, there.x, there.y)
                kept.next_steps = min(kept.next_steps, max(steps, kept.steps))
                if steps < kept.steps:
                    kept.agent, kept.steps = other, steps
    return int(kept.next_steps if kept.agent == agent else kept.steps)


@inline
def steps_from_teammates(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    """Return the steps between a cell and the nearest of an agent's teammates, or FAR."""
    if is_board_in_table(rules, work, agent):
        return _nearest_at(rules, work, agent, teammates_of(rules, agent), x, y)
    return _nearest_mate_kept(rules, work, agent, x, y)
