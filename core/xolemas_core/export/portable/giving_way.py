"""How an agent steps aside for a teammate that cannot get past it.

The one that yields leaves the other's shortest paths, and waits there until that has gone by. It
pushes those behind it along. Only bodies of one cell give way, and only to such bodies.
"""

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.boards import blocker_at, blocker_of
from xolemas_core.export.portable.paths import path_length
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import SETTLED, TRAVELLING, Agent, Grid, Reached, World
from xolemas_core.export.portable.terrain import allows, cell_index, wrap_x, wrap_y

# A place to step aside is looked for among so many cells.
MOST_CELLS = 200
# In actions.
LONGEST_WAIT = 6


def can_be_asked(agent: Agent, other: Agent) -> bool:
    """Return whether an agent can ask another to give way."""
    is_willing = other.motion >= SETTLED and other.motion <= TRAVELLING
    is_mate = other.is_present and other.traits.side == agent.traits.side
    return is_willing and is_mate and agent.traits.is_small and other.traits.is_small


def _is_on_way(grid: Grid, leader: Agent, x: int, y: int) -> bool:
    """Return whether a cell lies on a shortest path of an agent to its goal."""
    whole = path_length(grid, leader, leader.x, leader.y, leader.goal_x, leader.goal_y)
    rest = path_length(grid, leader, x, y, leader.goal_x, leader.goal_y)
    return rest < whole and path_length(grid, leader, x, y, leader.x, leader.y) + rest <= whole


def _is_pushing(other: Agent, agent: Agent, leader: Agent) -> bool:
    is_involved = other is leader or other.yields_to != NONE
    return is_involved and other.blocked_by == agent.number and other.is_present


def _can_push(agent: Agent, other: Agent, leader: Agent) -> bool:
    is_behind = other is not leader and not _is_pushing(other, agent, leader)
    return is_behind and can_be_asked(agent, other)


def _way_aside(world: World, agent: Agent, leader: Agent) -> Reached:
    """Return the nearest free cell out of a leader's way. Its steps are NONE if there is none.

    The way may lead through teammates who can be pushed along.
    """
    grid = world.grid
    queue = [Reached(agent.x, agent.y, 0, STAY)]
    is_tried: dict[Long, bool] = {}
    is_tried[cell_index(grid, agent.x, agent.y)] = True
    head = 0
    while head < min(len(queue), MOST_CELLS):
        here = queue[head]
        head += 1
        for action in agent.traits.steps:
            x = wrap_x(grid, here.x + DX[action])
            y = wrap_y(grid, here.y + DY[action])
            cell = cell_index(grid, x, y)
            if cell not in is_tried and allows(grid, agent, here.x, here.y, action):
                is_tried[cell] = True
                first = action if here.first_step == STAY else here.first_step
                there = Reached(x, y, here.steps + 1, first)
                other = blocker_at(world, agent, agent.body, x, y)
                if other == NONE and not _is_on_way(grid, leader, x, y):
                    return there
                if other == NONE or _can_push(agent, world.agents[other], leader):
                    queue.append(there)
    return Reached(agent.x, agent.y, NONE, NONE)


def _ask(other: Agent, leader: Agent) -> None:
    other.yields_to = leader.number
    other.blocked_by = NONE


def _cost_of_yielding(world: World, agent: Agent, leader: Agent) -> int:
    """Return the steps to a place aside, or NONE. A way round somebody is given up first."""
    if not can_be_asked(leader, agent):
        return NONE
    steps = _way_aside(world, agent, leader).steps
    return 0 if steps != NONE and agent.goes_round != NONE else steps


def agree_who_yields(world: World, agent: Agent, blocker: Agent) -> bool:
    """Let an agent or its blocker yield to the other, and return whether either can.

    An agent yields only to one that it blocks in turn. Then the one nearer to a place aside does.
    """
    own = _cost_of_yielding(world, agent, blocker) if blocker.blocked_by == agent.number else NONE
    theirs = _cost_of_yielding(world, blocker, agent)
    if own != NONE and (theirs == NONE or own <= theirs):
        _ask(agent, blocker)
    elif theirs != NONE:
        _ask(blocker, agent)
    return own != NONE or theirs != NONE


def _step_aside(world: World, agent: Agent, leader: Agent) -> int:
    """Where the yielders of two leaders meet, the leader that is earlier in the file prevails."""
    action = _way_aside(world, agent, leader).first_step
    if action == NONE:
        return NONE
    number = blocker_of(world, agent, action)
    if number == NONE:
        return action
    agent.blocked_by = number
    blocker = world.agents[number]
    if blocker.yields_to == NONE or blocker.yields_to > leader.number:
        _ask(blocker, leader)
    return STAY


def give_way(world: World, agent: Agent, wish: int) -> int:
    """Return what an agent that yields does in place of its wish, or NONE once it need not."""
    leader = world.agents[agent.yields_to]
    action = NONE
    if leader.is_present and leader.motion >= TRAVELLING and leader.yields_to == NONE:
        is_in_way = _is_on_way(world.grid, leader, agent.x, agent.y)
        for other in world.movers:
            is_in_way = is_in_way or _is_pushing(other, agent, leader)
        if is_in_way:
            action = _step_aside(world, agent, leader)
        elif _is_on_way(world.grid, leader, agent.x + DX[wish], agent.y + DY[wish]):
            action = STAY
    if action == NONE or (action == STAY and min(agent.idle, leader.idle) >= LONGEST_WAIT):
        agent.yields_to = NONE
        agent.blocked_by = NONE
        return NONE
    return action
