"""What a captured brain notices of a board."""

# ruff: noqa: SIM109 (the subset has no tuples)

from xolemas_core.export.portable.actions import (
    ACTION_COUNT,
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    turned_action,
)
from xolemas_core.export.portable.boards import is_opponent, mates_of, opponents_of
from xolemas_core.export.portable.objectives import next_goal
from xolemas_core.export.portable.paths import nearest_of, steps_to_nearest
from xolemas_core.export.portable.perception import steps_to_known
from xolemas_core.export.portable.primitives import Array, Long, filled
from xolemas_core.export.portable.state import UNKNOWN, Agent, Grid, World
from xolemas_core.export.portable.terrain import offset_x, offset_y
from xolemas_core.model.cues import Cue

CUE_COUNT = len(Cue)
CUE_BOARD = list(Cue).index(Cue.BOARD)
CUE_X = list(Cue).index(Cue.X)
CUE_Y = list(Cue).index(Cue.Y)
CUE_FACING = list(Cue).index(Cue.FACING)
CUE_ACROSS = list(Cue).index(Cue.ACROSS)
CUE_DOWN = list(Cue).index(Cue.DOWN)
CUE_BEARING = list(Cue).index(Cue.BEARING)
CUE_RANGE = list(Cue).index(Cue.RANGE)
CUE_OPEN = list(Cue).index(Cue.OPEN)
CUE_CLOSER = list(Cue).index(Cue.CLOSER)
CUE_FARTHER = list(Cue).index(Cue.FARTHER)
CUE_OTHER = list(Cue).index(Cue.OTHER)
CUE_LEADS = list(Cue).index(Cue.LEADS)
CUE_LAST = list(Cue).index(Cue.LAST)
CUE_RUN = list(Cue).index(Cue.RUN)
CUE_BEFORE = list(Cue).index(Cue.BEFORE)
CUE_GOAL = list(Cue).index(Cue.GOAL)

# A set of actions is the sum of their bits.
BITS = tuple(2**action for action in range(ACTION_COUNT))
# Coordinates count modulo this.
CUE_SPAN = 4096
DIGEST_PRIME: Long = 2**26 - 5
LONGEST_RUN = 7


def _bearing(grid: Grid, dx: int, dy: int) -> int:
    """Return 1 for north, and so on clockwise to 16. On the spot is 0."""
    x = offset_x(grid, dx)
    y = offset_y(grid, dy)
    for quarters in range(4):
        if x >= 0 and y < 0:
            return 1 + 4 * quarters + int(x > 0) + int(x >= -y) + int(x > -y)
        old_x = x
        x = y
        y = -old_x
    return 0


def _digest(world: World, agent: Agent) -> int:
    """Return one number for where all the others that an agent knows of stand."""
    digest: Long = 0
    for other in world.movers:
        is_against = is_opponent(agent, other)
        is_hidden = is_against and agent.traits.sight > 0
        if other.is_present and other is not agent and not is_hidden:
            cell: Long = (other.x % CUE_SPAN) * CUE_SPAN + other.y % CUE_SPAN
            code = ((cell * 4 + other.facing) * 2 + int(is_against)) % DIGEST_PRIME
            digest = (digest + code * code) % DIGEST_PRIME
    return int(digest)


def _notice_quarry(
    world: World, agent: Agent, x: int, y: int, possible: list[int], cues: Array[int]
) -> None:
    grid = world.grid
    opponents = opponents_of(world, agent)
    apart = steps_to_known(grid, agent, agent.x, agent.y, opponents)
    cues[CUE_ACROSS] = offset_x(grid, x - agent.x) % CUE_SPAN
    cues[CUE_DOWN] = offset_y(grid, y - agent.y) % CUE_SPAN
    cues[CUE_BEARING] = _bearing(grid, x - agent.x, y - agent.y)
    cues[CUE_RANGE] = 1 + int(apart > 1) + int(apart > 2) + int(apart > 4) + int(apart > 8)
    for action in possible:
        if action >= FIRST_STEP and action <= LAST_STEP:
            to_x = agent.x + DX[action]
            to_y = agent.y + DY[action]
            steps = steps_to_known(grid, agent, to_x, to_y, opponents)
            if steps < apart:
                cues[CUE_CLOSER] += BITS[action]
            elif steps > apart:
                cues[CUE_FARTHER] += BITS[action]
    mates = mates_of(world, agent)
    cues[CUE_LEADS] = int(apart <= steps_to_nearest(grid, agent, x, y, mates))
    if len(mates) > 0:
        mate = nearest_of(grid, agent, x, y, mates)
        cues[CUE_OTHER] = _bearing(grid, mate.x - agent.x, mate.y - agent.y)


def _second_bearing(world: World, agent: Agent, quarry: Agent) -> int:
    """Return the bearing of the nearest opponent but the quarry, or 0."""
    rest: list[Agent] = []
    for other in opponents_of(world, agent):
        if other is not quarry:
            rest.append(other)
    if len(rest) == 0:
        return 0
    second = nearest_of(world.grid, agent, agent.x, agent.y, rest)
    return _bearing(world.grid, second.x - agent.x, second.y - agent.y)


def _towards_goal(world: World, agent: Agent, possible: list[int]) -> int:
    """Return the steps that lead a prey nearer to the next thing that it must take or reach."""
    apart = next_goal(world, agent, agent.x, agent.y).steps
    steps = 0
    for action in possible:
        is_step = action >= FIRST_STEP and action <= LAST_STEP
        x = agent.x + DX[action]
        y = agent.y + DY[action]
        if is_step and next_goal(world, agent, x, y).steps < apart:
            steps += BITS[action]
    return steps


def notice(world: World, agent: Agent, possible: list[int]) -> Array[int]:
    """Return the cues of the board, after adding the agent's last action to its memory."""
    if agent.run > 0 and agent.action != agent.last:
        agent.before = agent.last
        agent.last = agent.action
        agent.run = 0
    agent.run = min(agent.run + 1, LONGEST_RUN)
    cues = filled(0, CUE_COUNT)
    cues[CUE_BOARD] = _digest(world, agent)
    cues[CUE_X] = agent.x % CUE_SPAN
    cues[CUE_Y] = agent.y % CUE_SPAN
    cues[CUE_FACING] = agent.facing
    cues[CUE_LAST] = agent.last
    cues[CUE_RUN] = agent.run
    cues[CUE_BEFORE] = agent.before
    for action in possible:
        cues[CUE_OPEN] += BITS[action]
    if world.scenario.can_prey_win and agent.is_prey:
        cues[CUE_GOAL] = _towards_goal(world, agent, possible)
    opponents = opponents_of(world, agent)
    if agent.traits.sight > 0:
        if agent.contact != UNKNOWN:
            _notice_quarry(world, agent, agent.quarry_x, agent.quarry_y, possible, cues)
    elif len(opponents) > 0:
        quarry = nearest_of(world.grid, agent, agent.x, agent.y, opponents)
        _notice_quarry(world, agent, quarry.x, quarry.y, possible, cues)
        if len(mates_of(world, agent)) == 0:
            cues[CUE_OTHER] = _second_bearing(world, agent, quarry)
    return cues


def _turned_set(actions: int, quarters: int) -> int:
    turned = 0
    for action in range(ACTION_COUNT):
        if (actions // BITS[action]) % 2 == 1:
            turned += BITS[turned_action(action, quarters)]
    return turned


def turned_cue(cue: int, value: int, quarters: int) -> int:
    """Return a cue's value as it would be with the board turned clockwise."""
    if cue == CUE_BEARING or cue == CUE_OTHER:
        return 0 if value == 0 else (value - 1 + 4 * quarters) % 16 + 1
    if cue == CUE_OPEN or cue == CUE_CLOSER or cue == CUE_FARTHER or cue == CUE_GOAL:
        return _turned_set(value, quarters)
    if cue == CUE_LAST or cue == CUE_BEFORE:
        return turned_action(value, quarters)
    return value
