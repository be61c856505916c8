"""The numbers that make up an agent's situation: one case for each reading of the catalogue."""

# ruff: noqa: SIM109 (the subset has no tuples)

from xolemas_core.export.codes import reading_code
from xolemas_core.export.portable.actions import DX, DY, FIRST_STEP
from xolemas_core.export.portable.boards import mates_of
from xolemas_core.export.portable.ground import open_steps
from xolemas_core.export.portable.paths import path_length, steps_to_nearest, steps_within
from xolemas_core.export.portable.sight import has_clear_line
from xolemas_core.export.portable.state import UNKNOWN, Agent, World
from xolemas_core.export.portable.terrain import allows, offset_x, offset_y, wrap_x, wrap_y
from xolemas_core.export.portable.ways import FAR

# The readings up to FACING are of another agent's pose.
ACROSS = reading_code("across")
DOWN = reading_code("down")
FACING = reading_code("facing")
OWN_PATH = reading_code("own_path")
MATE_PATH = reading_code("mate_path")
APART = reading_code("apart")
RANK = reading_code("rank")
SAME_SIDE = reading_code("same_side")
EXITS = reading_code("exits")
WALL = reading_code("wall")
CONTACT = reading_code("contact")
QUARRY_ACROSS = reading_code("quarry_across")
QUARRY_DOWN = reading_code("quarry_down")
SIGNAL = reading_code("signal")
MOOD = reading_code("mood")

LAST_GRADE = 16
LAST_RANK = 3


def _grade(steps: int) -> int:
    """Grades begin one step apart, and each is a third longer than the last."""
    grade = 0
    bound = 0
    while steps > bound and grade < LAST_GRADE:
        grade += 1
        bound += 1 + bound // 3
    return grade


def _count_nearer_mates(world: World, agent: Agent) -> int:
    """Count the teammates who are nearer to the quarry. Of equals, the earlier is nearer."""
    own = path_length(world.grid, agent, agent.x, agent.y, agent.quarry_x, agent.quarry_y)
    nearer = 0
    for mate in mates_of(world, agent):
        steps = steps_within(world.grid, agent, mate.x, mate.y, agent.quarry_x, agent.quarry_y, own)
        if steps < own or (steps == own and mate.number < agent.number):
            nearer += 1
            if nearer == LAST_RANK:
                break
    return nearer


def _shares_side(world: World, agent: Agent) -> bool:
    """Return whether some step of the quarry leads nearer both to the agent and to a teammate."""
    grid = world.grid
    mates = mates_of(world, agent)
    if len(mates) == 0:
        return False
    quarry = world.agents[agent.quarry]
    x = agent.quarry_x
    y = agent.quarry_y
    own = path_length(grid, agent, x, y, agent.x, agent.y)
    for action in open_steps(grid, quarry, quarry.body, x, y):
        to_x = x + DX[action]
        to_y = y + DY[action]
        if path_length(grid, agent, to_x, to_y, agent.x, agent.y) < own:
            for mate in mates:
                after = path_length(grid, agent, to_x, to_y, mate.x, mate.y)
                if after < path_length(grid, agent, x, y, mate.x, mate.y):
                    return True
    return False


def _count_exits(world: World, agent: Agent) -> int:
    grid = world.grid
    quarry = world.agents[agent.quarry]
    if quarry.walker.is_regular and not quarry.walker.has_diagonals:
        return len(open_steps(grid, quarry, quarry.body, agent.quarry_x, agent.quarry_y))
    exits = 0
    for side in range(4):
        exits += int(allows(grid, quarry, agent.quarry_x, agent.quarry_y, FIRST_STEP + 2 * side))
    return exits


def _sense_quarry(world: World, agent: Agent, reading: int) -> int:
    grid = world.grid
    x = agent.quarry_x
    y = agent.quarry_y
    if reading == OWN_PATH:
        return _grade(path_length(grid, agent, agent.x, agent.y, x, y))
    if reading == MATE_PATH:
        return _grade(steps_to_nearest(grid, agent, x, y, mates_of(world, agent)))
    if reading == RANK:
        return _count_nearer_mates(world, agent)
    if reading == SAME_SIDE:
        return int(_shares_side(world, agent))
    if reading == EXITS:
        return _count_exits(world, agent)
    if reading == CONTACT:
        if agent.traits.sight > 0 or world.scenario.agents[agent.traits.model].sight > 0:
            return agent.contact
        return int(has_clear_line(grid, agent.x, agent.y, x, y))
    if reading == QUARRY_ACROSS:
        return offset_x(grid, x - agent.x)
    if reading == QUARRY_DOWN:
        return offset_y(grid, y - agent.y)
    return 0


def sense(world: World, agent: Agent, reading: int, subject: int) -> int:
    """Return one number of an agent's situation."""
    grid = world.grid
    if reading == ACROSS:
        return wrap_x(grid, world.agents[subject].x - agent.x)
    if reading == DOWN:
        return wrap_y(grid, world.agents[subject].y - agent.y)
    if reading == FACING:
        return world.agents[subject].facing
    if reading == WALL:
        return int(not allows(grid, agent, agent.x, agent.y, FIRST_STEP + 2 * subject))
    if reading == SIGNAL:
        return int(agent.heard[subject])
    if reading == MOOD:
        return agent.mood
    if reading == APART:
        return _grade(steps_to_nearest(grid, agent, agent.x, agent.y, mates_of(world, agent)))
    if agent.contact != UNKNOWN:
        return _sense_quarry(world, agent, reading)
    return _grade(FAR) if reading == OWN_PATH or reading == MATE_PATH else 0
