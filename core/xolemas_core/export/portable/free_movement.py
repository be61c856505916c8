"""A character that the game moves as it likes, while the rules judge catches, items and wins.

Call `move_freely` for each cell that it enters, and `hold_still` before each turn.
"""

from xolemas_core.export.portable.actions import DX, DY, FIRST_STEP, LAST_STEP, NONE, STAY
from xolemas_core.export.portable.boards import is_lethal, place_agent, take_off
from xolemas_core.export.portable.deciding import forget_choice
from xolemas_core.export.portable.objectives import (
    has_arrived,
    is_collecting,
    is_in_zone,
    take_items_under,
)
from xolemas_core.export.portable.state import Agent, Grid, Point, World
from xolemas_core.export.portable.terrain import fits, manhattan, offset_x, offset_y, overlaps
from xolemas_core.export.portable.turns import has_ended


def hold_still(agent: Agent) -> None:
    """Keep an agent's brain and its bolting from moving it in the next turn."""
    agent.told = NONE
    agent.action = STAY
    agent.wait = 1
    forget_choice(agent)
    agent.edge = NONE


def floor_near(grid: Grid, agent: Agent, x: int, y: int) -> Point:
    """Return a cell or, if an agent does not fit there, the nearest neighbour where it does.

    A game's walls need not fill their cells, and nobody could catch a prey inside one.
    """
    best = Point(x, y)
    if fits(grid, agent.body, x, y):
        return best
    least = NONE
    for step in range(FIRST_STEP, LAST_STEP + 1):
        to_x = x + DX[step]
        to_y = y + DY[step]
        # A diagonal neighbour is taken only if no other will do.
        is_diagonal = DX[step] != 0 and DY[step] != 0
        cost = manhattan(grid, to_x - agent.x, to_y - agent.y) + 4 * int(is_diagonal)
        if fits(grid, agent.body, to_x, to_y) and (least == NONE or cost < least):
            best = Point(to_x, to_y)
            least = cost
    return best


def _heading_along(dx: int, dy: int) -> int:
    """Return the compass step that is nearest to an offset, which is not zero."""
    across = (int(dx > 0) - int(dx < 0)) * int(2 * abs(dx) > abs(dy))
    down = (int(dy > 0) - int(dy < 0)) * int(2 * abs(dy) > abs(dx))
    for step in range(FIRST_STEP, LAST_STEP):
        if DX[step] == across and DY[step] == down:
            return step
    return LAST_STEP


def _judge_arrival(world: World, agent: Agent) -> None:
    for other in world.movers:
        is_pair = is_lethal(world, agent, other)
        if is_pair and overlaps(world.grid, agent.body, agent.x, agent.y, other):
            take_off(world, agent if agent.is_prey else other)
    take_items_under(world, agent)
    if world.scenario.can_prey_win and not is_collecting(world):
        for prey in world.movers:
            if prey.is_prey and prey.is_present and has_arrived(world, prey, prey.x, prey.y):
                world.have_prey_won = True
                return
    if agent.is_prey and is_in_zone(world, world.scenario.pen, agent.x, agent.y):
        take_off(world, agent)


def move_freely(world: World, agent: Agent, x: int, y: int) -> None:
    """Put an agent on any cell, or beside it if that is a wall, and judge that as a step.

    Cells in between are not visited. It does nothing after a catch of the agent, or the game's end.
    """
    if not agent.is_present or has_ended(world):
        return
    cell = floor_near(world.grid, agent, x, y)
    dx = offset_x(world.grid, cell.x - agent.x)
    dy = offset_y(world.grid, cell.y - agent.y)
    if dx == 0 and dy == 0:
        return
    place_agent(world, agent, cell.x, cell.y, agent.facing)
    agent.heading = _heading_along(dx, dy)
    agent.idle = 0
    agent.wish = STAY
    agent.back = STAY
    _judge_arrival(world, agent)
