"""The tactic `corner`: the step that leaves the quarry the least room.

The quarry's room is a sum over the cells within a radius of it: by how many steps it would be there
before the team, and more for the nearer cells. The teammates are taken to have made their step too.
All is counted in the agent's own steps.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import NONE, STAY, STAY_BIT, STEP_BITS, STEP_X, STEP_Y
from xolemas_core.kernels.decide.steering import open_actions
from xolemas_core.kernels.decide.travel import take_step, travel
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.jit.shorts import (
    SHORTS,
    all_shorts,
    dot,
    least_shorts,
    load_shorts,
    surplus,
)
from xolemas_core.kernels.world.board import is_board_in_table, steps_from_teammates, teammates_of
from xolemas_core.kernels.world.bodies import destination, steps_at, wrapped
from xolemas_core.kernels.world.distance_index import UNREACHED
from xolemas_core.kernels.world.paths import cell_at, cell_index, path_length, spot_after, spot_at
from xolemas_core.kernels.world.planning import new_stamp

WIDEST_RADIUS = 32
_PATIENCE = 3
"""After so many actions without a move, an agent goes for the quarry instead."""


@inline
def _measure_in_table(
    rules: PackedRules, work: Workspace, agent: int, actions: int, radius: int
) -> None:
    table, first = rules.distance_index.table, rules.agents[agent].table
    count, mind = rules.distance_index.spot_count, work.minds[agent]
    quarry_row = first + spot_at(rules, mind.x, mind.y) * count
    for column in range(0, count, SHORTS):
        depths = load_shorts(table, quarry_row + column)
        weights, mates = surplus(all_shorts(radius + 1), depths), all_shorts(UNREACHED)
        if not dot(weights, weights):
            continue
        for mate in teammates_of(rules, agent):
            mates = least_shorts(mates, load_shorts(table, first + work.rows[mate] + column))
        mates, left = surplus(mates, all_shorts(1)), actions
        while left:
            action, left = take_lowest(left)
            row = first + spot_after(rules, agent, work.spots[agent], action) * count
            team = least_shorts(mates, load_shorts(table, row + column))
            work.options[action] += dot(surplus(team, depths), weights)


@routine
def _measure_by_paths(
    rules: PackedRules, work: Workspace, agent: int, actions: int, radius: int
) -> None:
    """Breadth first from the quarry, and not beyond a cell that a teammate reaches as soon."""
    mind, own, queue, stamp = work.minds[agent], work.poses[agent], work.frontier, new_stamp(work)
    queue[0].key, queue[0].state, head, tail = 0, cell_index(rules, mind.x, mind.y), 0, 1
    work.ground_visits[queue[0].state].stamp = stamp
    while head < tail:
        depth, (x, y), head = queue[head].key, cell_at(rules, queue[head].state), head + 1
        mates, left = steps_from_teammates(rules, work, agent, x, y) - 1, actions
        if mates <= depth:
            continue
        while left:
            action, left = take_lowest(left)
            to_x, to_y, _ = destination(rules, own, action)
            team = min(mates, path_length(rules, work, agent, x, y, to_x, to_y))
            work.options[action] += max(team - depth, 0) * (radius + 1 - depth)
        left = steps_at(rules, agent, x, y, own.facing) if depth < radius else 0
        while left:
            action, left = take_lowest(left)
            to_x, to_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            cell = cell_index(rules, to_x, to_y)
            if work.ground_visits[cell].stamp != stamp:
                work.ground_visits[cell].stamp = stamp
                queue[tail].key, queue[tail].state, tail = depth + 1, cell, tail + 1


@inline
def _tightest_step(rules: PackedRules, work: Workspace, agent: int, radius: int) -> int:
    """Of equals, the one nearest to the quarry. It is NONE if no step makes a difference."""
    mind, own = work.minds[agent], work.poses[agent]
    actions = open_actions(rules, work, agent) & STEP_BITS | STAY_BIT
    for action in range(9):
        work.options[action] = 0
    if is_board_in_table(rules, work, agent) and spot_at(rules, mind.x, mind.y):
        _measure_in_table(rules, work, agent, actions, radius)
    else:
        _measure_by_paths(rules, work, agent, actions, radius)
    best, least, matters = STAY, 2**62, False
    while actions:
        action, actions = take_lowest(actions)
        x, y, _ = destination(rules, own, action)
        rank = int(work.options[action]) << 16 | min(
            path_length(rules, work, agent, x, y, mind.x, mind.y), 2**16 - 1
        )
        matters |= work.options[action] != work.options[STAY]
        if rank < least:
            best, least = action, rank
    return best if matters else NONE


@routine
def corner(rules: PackedRules, work: Workspace, agent: int, distance: int) -> int:
    """Return an agent's action. Next to the quarry, or beyond twice the radius, it chases."""
    mind, own, radius = work.minds[agent], work.poses[agent], min(distance, WIDEST_RADIUS)
    steps, wish = path_length(rules, work, agent, own.x, own.y, mind.x, mind.y), NONE
    if 1 < steps <= min(2 * radius, rules.width * rules.height - 1):
        wish = _tightest_step(rules, work, agent, radius)
    if wish == NONE or (wish == STAY and mind.idle >= _PATIENCE):
        return travel(rules, work, agent, mind.x, mind.y)
    return take_step(rules, work, agent, wish)
