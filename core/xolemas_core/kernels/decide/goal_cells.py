"""The cells that tactics head for."""

import numpy as np

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import STAY, STEP_BITS, STEP_X, STEP_Y
from xolemas_core.kernels.decide.sight import is_teammate
from xolemas_core.kernels.decide.steering import way_cost
from xolemas_core.kernels.decide.table_loops import flight_by_spots
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.world.board import (
    is_board_in_table,
    steps_from_teammates,
)
from xolemas_core.kernels.world.bodies import ground_at, offset, steps_at, wrapped
from xolemas_core.kernels.world.paths import (
    is_in_table,
    path_length,
    spot_at,
)

_FORESIGHT = 12
"""The steps of the quarry's flight that an agent foresees."""

BEARINGS = 24
_ANGLES = 2 * np.pi * np.arange(BEARINGS) / BEARINGS
BEARING_X = np.round(1000 * np.sin(_ANGLES)).astype(np.int64)
BEARING_Y = np.round(-1000 * np.cos(_ANGLES)).astype(np.int64)
"""In thousandths, clockwise from north."""


@routine
def _end_of_flight(
    rules: PackedRules, work: Workspace, agent: int, quarry: int, x: int, y: int
) -> tuple[int, int]:
    own, most = work.poses[agent], steps_from_teammates(rules, work, agent, x, y)
    for flown in range(_FORESIGHT):
        if path_length(rules, work, agent, x, y, own.x, own.y) <= flown + 1:
            break
        steps, best = steps_at(rules, quarry, x, y, work.poses[quarry].facing), STAY
        while steps:
            action, steps = take_lowest(steps)
            next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            apart = steps_from_teammates(rules, work, agent, next_x, next_y)
            if apart > most:
                best, most = action, apart
        if best == STAY:
            break
        x, y = wrapped(rules, x + STEP_X[best], y + STEP_Y[best])
    return x, y


@routine
def interception_cell(
    rules: PackedRules, work: Workspace, agent: int, quarry: int, x: int, y: int
) -> tuple[int, int]:
    """Return the first cell of a quarry's flight from a cell that an agent can reach in time.

    The quarry is taken to flee from the agent's teammates.
    """
    if is_board_in_table(rules, work, agent) and is_in_table(rules, quarry, x, y):
        to_x, to_y = flight_by_spots(rules, work, agent, quarry, spot_at(rules, x, y), _FORESIGHT)
    else:
        to_x, to_y = _end_of_flight(rules, work, agent, quarry, x, y)
    is_there = (to_x == work.poses[agent].x) & (to_y == work.poses[agent].y)
    return (x, y) if is_there else (to_x, to_y)


@routine
def ambush_cell(rules: PackedRules, work: Workspace, agent: int, distance: int) -> tuple[int, int]:
    """Return the cell so many steps ahead of the quarry.

    The way follows a corridor round its bends, and ends early where it forks or stops.
    """
    mind = work.minds[agent]
    x, y, heading = mind.x, mind.y, mind.quarry_heading
    for _ in range(distance):
        ways = ground_at(rules, mind.quarry, (x, y, work.poses[mind.quarry].facing))
        if not ways >> heading & 1:
            turn = 2 if heading & 1 else 1  # to the nearest straight steps on either side
            left, right = 1 + (heading - 1 - turn) % 8, 1 + (heading - 1 + turn) % 8
            if ways >> left & 1 == ways >> right & 1:
                break
            heading = left if ways >> left & 1 else right
        x, y = wrapped(rules, x + STEP_X[heading], y + STEP_Y[heading])
    return x, y


@routine
def guarding_cell(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, distance: int
) -> tuple[int, int]:
    """Return the cell on a shortest path from a target to the quarry, so many steps out.

    It is no more than halfway. Steps out of a target that is itself solid do not count.
    """
    mind, facing, walked = work.minds[agent], work.poses[agent].facing, 0
    for _ in range(rules.width + rules.height):
        cost = way_cost(rules, work, agent, x, y, mind.x, mind.y)
        is_solid = not ground_at(rules, agent, (x, y, facing)) & 1
        if not is_solid and (walked >= distance or walked >= max((cost >> 24) - 1, not walked)):
            break
        steps = rules.agents[agent].actions & STEP_BITS
        steps = steps if is_solid else steps_at(rules, agent, x, y, facing)
        from_x, from_y = x, y
        for action in range(1, 9):
            to_x, to_y = wrapped(rules, from_x + STEP_X[action], from_y + STEP_Y[action])
            if steps >> action & 1 and 0 <= to_x < rules.width and 0 <= to_y < rules.height:
                other_cost = way_cost(rules, work, agent, to_x, to_y, mind.x, mind.y)
                if other_cost < cost:
                    x, y, cost = to_x, to_y, other_cost
        if x == from_x and y == from_y:
            break
        walked += not is_solid or ground_at(rules, agent, (x, y, facing)) & 1
    return x, y


@routine
def bearing_of(rules: PackedRules, x: int, y: int) -> int:
    """Return the bearing that is nearest to the direction of an offset."""
    (dx, dy), best = offset(rules, x, y), 0
    for bearing in range(1, BEARINGS):
        gain = dx * (BEARING_X[bearing] - BEARING_X[best]) + dy * (
            BEARING_Y[bearing] - BEARING_Y[best]
        )
        best = bearing if gain > 0 else best
    return best


@inline
def _bearing(rules: PackedRules, work: Workspace, agent: int, other: int) -> int:
    """Of another agent, as seen from an agent's quarry."""
    mind, there = work.minds[agent], work.poses[other]
    return bearing_of(rules, there.x - mind.x, there.y - mind.y)


@inline
def _circles_with(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    joins = work.minds[other].circlers > 0 and work.minds[other].quarry == work.minds[agent].quarry
    return other == agent or bool(joins and is_teammate(rules, work, agent, other))


@inline
def _share_out_ring(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Give all who circle with an agent new bearings, if one has joined or left.

    They spread evenly from the first of them, in the order in which they stand.
    """
    first, count = 0, 0
    for other in rules.movers:
        if _circles_with(rules, work, agent, other):
            first, count = first if count else _bearing(rules, work, agent, other), count + 1
    if work.minds[agent].circlers == count:
        return
    for member in rules.movers:
        if not _circles_with(rules, work, agent, member):
            continue
        own, rank = (_bearing(rules, work, agent, member) - first) % BEARINGS, 0
        for other in rules.movers:
            if _circles_with(rules, work, agent, other):
                theirs = (_bearing(rules, work, agent, other) - first) % BEARINGS
                rank += theirs < own + (other < member)
        work.minds[member].circlers = count
        work.minds[member].ring_bearing = (first + rank * BEARINGS // count) % BEARINGS


@inline
def _scaled(thousandths: int, radius: int) -> int:
    length = (abs(thousandths) * radius + 499) // 1000
    return length if thousandths > 0 else -length


@routine
def cell_on_ring(
    rules: PackedRules, work: Workspace, agent: int, bearing: int, radius: int
) -> tuple[int, int, bool]:
    """Return the cell at a bearing from an agent's quarry, and whether the agent can use it.

    It can if it fits there, and no wall puts the quarry much farther away than it looks.
    """
    mind = work.minds[agent]
    x, y = wrapped(
        rules,
        mind.x + _scaled(BEARING_X[bearing % BEARINGS], radius),
        mind.y + _scaled(BEARING_Y[bearing % BEARINGS], radius),
    )
    is_usable = (
        0 <= x < rules.width
        and 0 <= y < rules.height
        and ground_at(rules, agent, (x, y, work.poses[agent].facing)) & 1 == 1
        and path_length(rules, work, agent, x, y, mind.x, mind.y) <= 2 * radius
    )
    return x, y, is_usable


@routine
def ring_cell(rules: PackedRules, work: Workspace, agent: int, distance: int) -> tuple[int, int]:
    """Return an agent's place on a ring round the quarry, or the quarry's cell if there is none.

    If a wall is there or in between, it tries up to a quarter turn either way, then smaller rings.
    """
    _share_out_ring(rules, work, agent)
    mind, share = work.minds[agent], work.minds[agent].ring_bearing
    for radius in range(min(distance, max(rules.width, rules.height)), 0, -1):
        for attempt in range(BEARINGS // 2 + 1):
            bearing = share + (attempt + 1) // 2 * (1 if attempt & 1 else -1)
            x, y, is_usable = cell_on_ring(rules, work, agent, bearing, radius)
            if is_usable:
                return x, y
    return mind.x, mind.y
