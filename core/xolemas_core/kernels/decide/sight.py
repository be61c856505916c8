"""What agents see and hear, and what they remember of their quarry."""

from xolemas_core.kernels.arrays import (
    NONE,
    PREY,
    REMEMBERED,
    SEEN,
    UNKNOWN,
    Array,
    PackedRules,
    Workspace,
)
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.orders import signal_of
from xolemas_core.kernels.world.bodies import manhattan, offset, wrapped
from xolemas_core.kernels.world.paths import path_length

FAR = 2**40
_MEMORY = 4
"""In turns for each cell of sight."""


@inline
def is_teammate(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Return whether another agent is free and on the same side."""
    return bool(
        (other != agent)
        & (rules.agents[other].side == rules.agents[agent].side)
        & work.status[other].is_free
    )


@routine
def can_see(rules: PackedRules, sight: int, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Return whether one cell is within sight of another, with no wall between.

    Where the line passes exactly between two cells, both must be walls to block it. So sight is
    mutual.
    """
    dx, dy = offset(rules, to_x - x, to_y - y)
    if sight and dx * dx + dy * dy > sight * sight:
        return False
    length = max(abs(dx), abs(dy))
    for step in range(1, length):
        is_blocked = True
        for half in range(length - 1, length + 1):
            column, row = wrapped(
                rules,
                x + (2 * dx * step + half) // (2 * length),
                y + (2 * dy * step + half) // (2 * length),
            )
            is_blocked &= rules.is_opaque[row + rules.margin, column + rules.margin]
        if is_blocked:
            return False
    return True


@routine
def nearest_opponent(rules: PackedRules, work: Workspace, agent: int, sight: int) -> int:
    """Return the opponent in sight that is nearest by path, or NONE."""
    own, nearest, least = work.poses[agent], NONE, FAR
    for other in rules.hunters if rules.agents[agent].role == PREY else rules.prey:
        there = work.poses[other]
        if work.status[other].is_free and (
            not sight or can_see(rules, sight, own.x, own.y, there.x, there.y)
        ):
            steps = path_length(rules, work, agent, own.x, own.y, there.x, there.y)
            if steps < least:
                nearest, least = other, steps
    return nearest


@inline
def look(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Update what an agent knows of its quarry.

    A quarry out of sight is remembered until the agent gets there, or for a while.
    """
    mind, own, sight = work.minds[agent], work.poses[agent], rules.agents[agent].sight
    quarry = nearest_opponent(rules, work, agent, sight)
    if quarry != NONE:
        mind.quarry = quarry
        mind.x = work.poses[quarry].x
        mind.y = work.poses[quarry].y
        mind.contact = SEEN
        mind.age = 0
    elif mind.contact != UNKNOWN:
        mind.contact, mind.age = REMEMBERED, mind.age + 1
        is_there = manhattan(rules, mind.x - own.x, mind.y - own.y) == 0
        if is_there or mind.age > _MEMORY * sight or not work.status[mind.quarry].is_free:
            mind.quarry, mind.x, mind.y, mind.contact, mind.age = NONE, 0, 0, UNKNOWN, 0


@inline
def listen(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Note the signals of an agent's teammates.

    A signal stands until whoever raised it chooses again.
    """
    heard = 0
    for other in rules.movers:
        if is_teammate(rules, work, agent, other):
            heard |= 1 << signal_of(work.status[other].order) >> 1
    work.minds[agent].heard = heard


@kernel
def list_visible(rules: PackedRules, sight: int, x: int, y: int, is_visible: Array) -> None:
    """Fill bool[y, x] with the cells that can be seen from one cell."""
    for row in range(rules.height):
        for column in range(rules.width):
            is_visible[row, column] = can_see(rules, sight, x, y, column, row)
