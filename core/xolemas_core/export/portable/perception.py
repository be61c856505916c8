"""Seeing, remembering and hearing."""

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.boards import mates_of, opponents_of
from xolemas_core.export.portable.paths import FAR, nearest_of, path_length, steps_to_nearest
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import REMEMBERED, SEEN, UNKNOWN, Agent, Grid, World
from xolemas_core.export.portable.terrain import is_solid, offset_x, offset_y
from xolemas_core.model import limits

SIGNAL_COUNT = limits.SIGNALS
# A quarry is remembered for so many turns for each cell of sight.
MEMORY = 4


def can_see(grid: Grid, sight: int, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Return whether there is a clear line between two cells. A sight of 0 is unlimited."""
    dx = offset_x(grid, to_x - x)
    dy = offset_y(grid, to_y - y)
    if sight > 0 and Long(dx) * dx + Long(dy) * dy > Long(sight) * sight:
        return False
    length = max(abs(dx), abs(dy))
    twice = 2 * length
    for step in range(1, length):
        across = 2 * dx * step + length
        down = 2 * dy * step + length
        # Where the line passes exactly between two cells, both must be solid to block it.
        is_blocked = is_solid(grid, x + across // twice, y + down // twice)
        if is_blocked and is_solid(grid, x + (across - 1) // twice, y + (down - 1) // twice):
            return False
    return True


def _visible_opponents(world: World, agent: Agent) -> list[Agent]:
    if agent.traits.sight == 0:
        return opponents_of(world, agent)
    visible: list[Agent] = []
    for other in opponents_of(world, agent):
        if can_see(world.grid, agent.traits.sight, agent.x, agent.y, other.x, other.y):
            visible.append(other)
    return visible


def look(world: World, agent: Agent, turns_passed: int) -> None:
    """Find the quarry. Out of sight, it is remembered for a while, or until the agent is there."""
    visible = _visible_opponents(world, agent)
    if len(visible) > 0:
        quarry = nearest_of(world.grid, agent, agent.x, agent.y, visible)
        agent.quarry = quarry.number
        agent.quarry_x = quarry.x
        agent.quarry_y = quarry.y
        agent.contact = SEEN
        agent.age = 0
    elif agent.contact != UNKNOWN:
        agent.age += turns_passed
        is_there = agent.x == agent.quarry_x and agent.y == agent.quarry_y
        is_stale = agent.age > MEMORY * agent.traits.sight
        is_gone = not world.agents[agent.quarry].is_present
        agent.contact = UNKNOWN if is_there or is_stale or is_gone else REMEMBERED


def listen(world: World, agent: Agent) -> None:
    """Note the signals that the teammates have raised."""
    for number in range(SIGNAL_COUNT):
        agent.heard[number] = False
    for mate in mates_of(world, agent):
        if mate.raised != NONE:
            agent.heard[mate.raised] = True


def steps_to_known(grid: Grid, agent: Agent, x: int, y: int, others: list[Agent]) -> int:
    """Return the steps to the nearest of some others or, with limited sight, to the quarry."""
    if agent.traits.sight == 0:
        return steps_to_nearest(grid, agent, x, y, others)
    if agent.contact == UNKNOWN:
        return FAR
    return path_length(grid, agent, x, y, agent.quarry_x, agent.quarry_y)
