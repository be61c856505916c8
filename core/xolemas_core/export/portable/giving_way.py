"""How an agent makes way for a teammate that cannot get past it.

Of two agents, the one whose trip began first has the right of way, and leads. The other yields: it
leaves the leader's way, pushing those behind it along, and waits until the leader has gone by. If
it is in a dead end, it first comes out of that, and the leader yields meanwhile.
"""

from dataclasses import dataclass

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY, step_back
from xolemas_core.export.portable.boards import barred_step, body_on, mates_of
from xolemas_core.export.portable.detours import NOBODY, PARKED, can_be_asked, route_past
from xolemas_core.export.portable.planning import Route, is_on_route
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import FLEEING, TRAVELLING, Agent, Grid, Point, World
from xolemas_core.export.portable.terrain import (
    allows,
    body_after,
    cell_index,
    manhattan,
    overlaps,
    wrap_x,
    wrap_y,
)

# After so many actions without a move, an agent tries something else.
LONGEST_WAIT = 5
# A place to step aside is looked for among so many cells.
MOST_CELLS = 200


@dataclass(eq=False, slots=True)
class Stride:
    """A step of a walk outwards from an agent, and the cell that it ends on."""

    action: int
    x: int
    y: int
    # The place in the walk of the stride before it.
    parent: int


def begin_trip(world: World, agent: Agent) -> None:
    """Put an agent last in the order of the right of way."""
    for other in world.agents:
        if other.seniority > agent.seniority:
            other.seniority -= 1
    agent.seniority = len(world.agents) - 1


def _own_rank(world: World, agent: Agent) -> int:
    """Those who flee come first, then those who leave a dead end, those on a trip, and the rest."""
    tier = int(agent.motion == TRAVELLING)
    if agent.motion == FLEEING:
        tier = 3
    elif agent.comes_out_for != NONE:
        tier = 2
    return tier * len(world.agents) - agent.seniority


def _rank_of(world: World, agent: Agent) -> int:
    """Return an agent's right of way, of which more prevails. One that yields has its leader's."""
    return _own_rank(world, agent if agent.yields_to == NONE else world.agents[agent.yields_to])


def wants_place_of(grid: Grid, other: Agent, agent: Agent) -> bool:
    """Return whether another agent means to move to where an agent stands."""
    wish = other.wish
    if wish == STAY or other is agent or not other.is_present:
        return False
    return overlaps(grid, body_after(other, wish), other.x + DX[wish], other.y + DY[wish], agent)


def is_spoken_for(world: World, agent: Agent, action: int) -> bool:
    """Return whether a teammate with the right of way means to step where an action leads."""
    x = agent.x + DX[action]
    y = agent.y + DY[action]
    wraps = world.grid.wraps
    for mate in mates_of(world, agent):
        if (wraps or abs(mate.x - x) <= 1) and mate.wish != STAY:
            apart = manhattan(world.grid, mate.x + DX[mate.wish] - x, mate.y + DY[mate.wish] - y)
            if apart == 0 and _rank_of(world, mate) > _rank_of(world, agent):
                return True
    return False


def _route_of(world: World, leader: Agent) -> Route:
    return route_past(world, leader, NOBODY if leader.goes_round == NONE else PARKED)


def _can_push(grid: Grid, agent: Agent, other: Agent, leader: Agent) -> bool:
    pushes_back = other.yields_to == leader.number and wants_place_of(grid, other, agent)
    return other is not leader and can_be_asked(agent, other) and not pushes_back


def _traced_back(walk: list[Stride], last: Stride) -> list[Stride]:
    strides: list[Stride] = []
    while last.parent != NONE:
        strides.append(last)
        last = walk[last.parent]
    return strides


def _way_aside(world: World, agent: Agent, leader: Agent, route: Route) -> list[Stride]:
    """Return the strides, last first, to the nearest free cell off a leader's route, if any.

    They may lead through teammates who can be pushed along, but through no opponent: making way is
    no way to catch.
    """
    grid = world.grid
    walk = [Stride(STAY, agent.x, agent.y, NONE)]
    is_tried: dict[Long, bool] = {}
    is_tried[cell_index(grid, agent.x, agent.y)] = True
    barred = barred_step(world, agent) if agent.wary_of == NONE else step_back(agent.heading)
    head = 0
    while head < min(len(walk), MOST_CELLS):
        here = walk[head]
        for action in agent.traits.steps:
            x = wrap_x(grid, here.x + DX[action])
            y = wrap_y(grid, here.y + DY[action])
            cell = cell_index(grid, x, y)
            is_new = cell not in is_tried and (head > 0 or action != barred)
            if is_new and allows(grid, agent, here.x, here.y, action):
                is_tried[cell] = True
                other = body_on(world, x, y)
                if other == NONE and not is_on_route(grid, route, x, y):
                    return _traced_back(walk, Stride(action, x, y, head))
                if other == NONE or _can_push(grid, agent, world.agents[other], leader):
                    walk.append(Stride(action, x, y, head))
        head += 1
    return _traced_back(walk, walk[0])


def _step_aside(world: World, agent: Agent, leader: Agent, strides: list[Stride]) -> int:
    """Return an agent's first step of a way aside, or STAY while those ahead of it make room.

    They are made to yield too. It is NONE if there is no way, or one of them need not yield.
    """
    if len(strides) == 0:
        return NONE
    mover = agent
    for taken in range(len(strides)):
        stride = strides[len(strides) - taken - 1]
        mover.wish = stride.action
        ahead = body_on(world, stride.x, stride.y)
        if ahead == NONE:
            break
        mover = world.agents[ahead]
        if _rank_of(world, mover) > _own_rank(world, leader):
            return NONE
        mover.yields_to = leader.number
    return agent.wish if mover is agent else STAY


def _first_fork(world: World, agent: Agent, blocker: Agent) -> list[Point]:
    """Return the ways on from the first fork behind an agent: fewer than two if there is none."""
    grid = world.grid
    is_tried: dict[Long, bool] = {}
    is_tried[cell_index(grid, agent.x, agent.y)] = True
    is_tried[cell_index(grid, blocker.x, blocker.y)] = True
    ways = [Point(agent.x, agent.y)]
    walked = 0
    while len(ways) == 1 and walked < MOST_CELLS:
        walked += 1
        here = ways[0]
        ways = []
        for action in blocker.traits.steps:
            x = wrap_x(grid, here.x + DX[action])
            y = wrap_y(grid, here.y + DY[action])
            cell = cell_index(grid, x, y)
            if cell not in is_tried and allows(grid, blocker, here.x, here.y, action):
                is_tried[cell] = True
                ways.append(Point(x, y))
    return ways


def _send_out(world: World, agent: Agent, blocker: Agent) -> None:
    """Give a blocker in a dead end the goal of a side way, and if possible one that is free."""
    ways = _first_fork(world, agent, blocker)
    if len(ways) < 2:
        return
    for way in ways:
        blocker.goal_x = way.x
        blocker.goal_y = way.y
        if body_on(world, way.x, way.y) == NONE:
            break
    blocker.comes_out_for = agent.number
    blocker.motion = TRAVELLING
    blocker.wish = STAY
    blocker.yields_to = NONE
    blocker.goes_round = NONE


def ask_to_yield(world: World, agent: Agent, blocker: Agent) -> None:
    """Let a blocker make way for an agent, if it can be asked and lacks the right of way."""
    if not can_be_asked(agent, blocker) or _rank_of(world, blocker) >= _own_rank(world, agent):
        return
    strides = _way_aside(world, blocker, agent, _route_of(world, agent))
    if len(strides) > 0:
        blocker.yields_to = agent.number
        _step_aside(world, blocker, agent, strides)
    elif agent.comes_out_for == NONE and agent.motion == TRAVELLING:
        _send_out(world, agent, blocker)


def _let_pass(world: World, agent: Agent, leader: Agent, wish: int) -> int:
    """Return what an agent does to keep out of the way of a leader and all who yield to it."""
    grid = world.grid
    route = _route_of(world, leader)
    is_in_way = is_on_route(grid, route, agent.x, agent.y)
    must_wait = is_on_route(grid, route, agent.x + DX[wish], agent.y + DY[wish])
    for other in world.movers:
        if other is leader or (other.is_present and other.yields_to == leader.number):
            is_in_way = is_in_way or wants_place_of(grid, other, agent)
            must_wait = must_wait or is_on_route(grid, route, other.x, other.y)
    if is_in_way:
        return _step_aside(world, agent, leader, _way_aside(world, agent, leader, route))
    if must_wait:
        agent.wish = STAY
        return STAY
    return NONE


def give_way(world: World, agent: Agent, wish: int) -> int:
    """Return what an agent that yields does in place of its wish, or NONE once it need not."""
    leader = world.agents[agent.yields_to]
    is_coming = leader.is_present and leader.motion >= TRAVELLING and leader.yields_to == NONE
    action = _let_pass(world, agent, leader, wish) if is_coming else NONE
    if action == NONE or (action == STAY and agent.idle >= LONGEST_WAIT):
        agent.yields_to = NONE
        return NONE
    return action
