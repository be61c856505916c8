"""Deciding in a game that keeps its own time, and shows its board with each question.

Headings, who has moved, and which items that took, are inferred from one board and the next. Time
passes when the game ticks. If it never does, asking an agent again shows that its last action has
ended.
"""

from xolemas_core.export.portable.actions import (
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    NONE,
    STAY,
    facing_after,
    step_back,
    turned_action,
)
from xolemas_core.export.portable.boards import is_permitted
from xolemas_core.export.portable.deciding import choose_action
from xolemas_core.export.portable.objectives import take_items_under
from xolemas_core.export.portable.perception import look, perceive
from xolemas_core.export.portable.prey_brains import draw_for_new_game
from xolemas_core.export.portable.setup import restart
from xolemas_core.export.portable.state import MOST_IDLE, Agent, Grid, World
from xolemas_core.export.portable.terrain import offset_x, offset_y, wrap_x, wrap_y
from xolemas_core.export.portable.travel import forget_journey
from xolemas_core.export.portable.turns import commit, make_busy


def _stands_as_before(agent: Agent) -> bool:
    return agent.x == agent.old_x and agent.y == agent.old_y and agent.facing == agent.old_facing


def _cells_moved(grid: Grid, agent: Agent) -> int:
    dx = offset_x(grid, agent.x - agent.old_x)
    dy = offset_y(grid, agent.y - agent.old_y)
    return max(abs(dx), abs(dy))


def _made_its_move(grid: Grid, agent: Agent) -> bool:
    """Return whether an agent has come to the cell that the move it was given leads to."""
    x = wrap_x(grid, agent.old_x + DX[agent.action])
    y = wrap_y(grid, agent.old_y + DY[agent.action])
    return agent.has_move_pending and agent.x == x and agent.y == y


def _inferred_heading(grid: Grid, agent: Agent) -> int:
    """Return the heading of an agent that has moved or turned. Over a gap, the longer axis wins."""
    cells = _cells_moved(grid, agent)
    if cells == 0:
        return turned_action(agent.heading, agent.facing - agent.old_facing)
    if _made_its_move(grid, agent):
        return agent.action
    dx = offset_x(grid, agent.x - agent.old_x)
    dy = offset_y(grid, agent.y - agent.old_y)
    for step in range(FIRST_STEP, LAST_STEP + 1):
        is_across = dx == cells * DX[step] or (DX[step] == 0 and abs(dx) < cells)
        is_down = dy == cells * DY[step] or (DY[step] == 0 and abs(dy) < cells)
        if is_across and is_down:
            return step
    return agent.heading


def _inferred_back(grid: Grid, agent: Agent) -> int:
    """Return the step back of an agent that has moved or turned. After a jump there is none."""
    cells = _cells_moved(grid, agent)
    if cells == 0 or agent.traits.reverses:
        return agent.back
    return step_back(_inferred_heading(grid, agent)) if cells == 1 else STAY


def _track(world: World, agent: Agent) -> None:
    """Compare where an agent stands with the last board."""
    grid = world.grid
    if not agent.was_present:
        agent.back = STAY
        agent.heading = FIRST_STEP + 2 * agent.facing
        agent.has_move_pending = False
        agent.has_moved = False
        agent.was_asked = False
        forget_journey(agent)
    elif _stands_as_before(agent):
        return
    else:
        if _cells_moved(grid, agent) > 1:
            forget_journey(agent)
        take_items_under(world, agent)
        agent.back = _inferred_back(grid, agent)
        agent.heading = _inferred_heading(grid, agent)
        agent.has_move_pending = False
        agent.has_moved = True
        agent.idle = 0
        agent.wish = STAY
    agent.old_x = agent.x
    agent.old_y = agent.y
    agent.old_facing = agent.facing


def _track_board(world: World) -> None:
    if world.old_version != world.grid.version:
        world.old_version = world.grid.version
        for agent in world.agents:
            if agent.is_present:
                _track(world, agent)
            agent.was_present = agent.is_present


def _spend_turns(grid: Grid, agent: Agent, turns: int) -> None:
    """Count down an agent's action. One that was not asked is taken to have chosen to stay."""
    if agent.wait == 0:
        make_busy(grid, agent, STAY)
    agent.wait = max(agent.wait - turns, 0)
    if agent.wait == 0:
        agent.idle = 0 if agent.has_moved else min(agent.idle + 1, MOST_IDLE)
        agent.has_moved = False


def _pass_turns(world: World, turns: int) -> None:
    """Only agents with minds can tell that time passes."""
    if not world.scenario.has_minds:
        return
    if world.turn == 0:
        draw_for_new_game(world)
    for agent in world.movers:
        agent.was_asked = False
        if agent.is_present and world.turn > 0:
            _spend_turns(world.grid, agent, turns)
    world.turn += turns
    perceive(world, turns)


def begin_turn(world: World) -> None:
    """Let a turn pass, and everybody look and listen on the present board."""
    world.is_ticked = True
    _track_board(world)
    _pass_turns(world, 1)


def choose_alone(world: World, agent: Agent) -> int:
    """Return an agent's next action on the present board."""
    if not agent.is_present:
        return STAY
    _track_board(world)
    if agent.wait > 0 and not world.is_ticked:
        _pass_turns(world, agent.wait)
    elif agent.was_asked or world.turn == 0:
        _pass_turns(world, 1)
    elif agent.traits.has_mind and agent.looked_at != world.grid.version:
        look(world, agent, 0)
    commit(world.grid, agent, choose_action(world, agent))
    agent.was_asked = True
    agent.has_move_pending = True
    return agent.action


def is_permitted_on_board(world: World, agent: Agent, action: int) -> bool:
    """Return whether an agent may take an action on a board that is not taken to be the next."""
    back = agent.back
    idle = agent.idle
    if agent.was_present and not _stands_as_before(agent):
        agent.back = _inferred_back(world.grid, agent)
        agent.idle = 0
    answer = is_permitted(world, agent, action)
    agent.back = back
    agent.idle = idle
    return answer


def _could_have_come(grid: Grid, agent: Agent, turns: int) -> bool:
    """Return whether an agent can have got from the last board to this one in so many turns."""
    if not agent.was_present:
        return False
    if _stands_as_before(agent):
        return True
    if agent.has_move_pending:
        facing = facing_after(agent.old_facing, agent.action)
        return _made_its_move(grid, agent) and agent.facing == facing
    return _cells_moved(grid, agent) <= turns


def _follows_last_board(world: World, turns: int) -> bool:
    for agent in world.movers:
        if agent.is_present and not _could_have_come(world.grid, agent, turns):
            return False
    return True


def choose_on_any_board(world: World, agent: Agent) -> int:
    """Return an agent's next action. A board that cannot follow from the last begins a new game."""
    is_new = world.old_version != NONE and world.old_version != world.grid.version
    if is_new and not _follows_last_board(world, max(agent.wait, 1)):
        restart(world)
    return choose_alone(world, agent)
