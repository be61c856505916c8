"""How a tactic gets an agent to a cell, among bodies that may be in the way.

An agent waits briefly behind a teammate that is moving on, and goes round one that stands. When two
meet head on, or there is no way round, one of them gives way.
"""

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.boards import (
    actions_past,
    blocker_of,
    blockers_near,
    can_block,
    ground_actions,
    opponents_of,
    possible_actions,
)
from xolemas_core.export.portable.giving_way import agree_who_yields, can_be_asked, give_way
from xolemas_core.export.portable.paths import is_path, path_length
from xolemas_core.export.portable.planning import plan
from xolemas_core.export.portable.state import (
    FLEEING,
    IMMOVABLE,
    SETTLED,
    TRAVELLING,
    Agent,
    Grid,
    World,
)
from xolemas_core.export.portable.steering import AWAY, BY_KNOWLEDGE, steer, step_towards
from xolemas_core.export.portable.terrain import covers, wrap_x, wrap_y

# For so many actions an agent waits behind a teammate that means to move on.
PATIENCE = 3
# Which bodies a plan avoids, beside the obstacles.
NOBODY = 0
STANDING = 1
UNYIELDING = 2


def forget_journey(agent: Agent) -> None:
    """Forget where an agent was going, and who was in its way."""
    agent.motion = IMMOVABLE
    agent.is_circling = False
    agent.blocked_by = NONE
    agent.yields_to = NONE
    agent.goes_round = NONE
    agent.sought = NONE


def _stands(agent: Agent) -> bool:
    return agent.traits.is_still or agent.idle > 0


def _is_on_goal(grid: Grid, agent: Agent, other: Agent) -> bool:
    """Return whether another body is on an agent's goal, and has no plan to leave."""
    is_there = covers(grid, other.body, agent.goal_x - other.x, agent.goal_y - other.y)
    return is_there and other.motion < TRAVELLING


def plan_past(world: World, agent: Agent, avoided: int, ring: int) -> int:
    """Return the first action of a plan to an agent's goal that avoids some bodies, or NONE."""
    obstacles: list[Agent] = []
    for other in world.movers:
        if can_block(world, agent, other) and not _is_on_goal(world.grid, agent, other):
            is_avoided = avoided != NOBODY and (_stands(other) or other.number == agent.goes_round)
            if avoided == UNYIELDING and can_be_asked(agent, other):
                is_avoided = False
            if is_avoided or other.traits.is_obstacle:
                obstacles.append(other)
    return plan(world.grid, agent, obstacles, ring)


def _is_still_in_way(grid: Grid, agent: Agent, other: Agent) -> bool:
    """One that stands farther from the goal than the agent cannot be on its shortest paths."""
    if not (other.is_present and _stands(other)):
        return False
    if agent.traits.plans_ways or agent.body.span + other.body.span > 0:
        return True
    theirs = path_length(grid, agent, other.x, other.y, agent.goal_x, agent.goal_y)
    return theirs <= path_length(grid, agent, agent.x, agent.y, agent.goal_x, agent.goal_y)


def _wait_or_yield(world: World, agent: Agent, wish: int) -> int:
    action = NONE if agent.yields_to == NONE else give_way(world, agent, wish)
    return STAY if action == NONE else action


def _can_get_through(world: World, agent: Agent, ring: int) -> bool:
    """Return whether an agent could reach its goal if all who can be asked gave way."""
    for other in world.movers:
        if can_block(world, agent, other) and _is_on_goal(world.grid, agent, other):
            return False
    return plan_past(world, agent, UNYIELDING, ring) != NONE


def _get_past(world: World, agent: Agent, blocker: Agent, wish: int, ring: int) -> int:
    if _is_on_goal(world.grid, agent, blocker):
        agent.motion = SETTLED
        return STAY
    agent.blocked_by = blocker.number
    is_head_on = blocker.blocked_by == agent.number
    if is_head_on and blocker.motion != FLEEING and agree_who_yields(world, agent, blocker):
        return _wait_or_yield(world, agent, wish)
    is_parked = blocker.motion < TRAVELLING and _stands(blocker) and blocker.yields_to == NONE
    patience = 2 * PATIENCE if blocker.yields_to == agent.number else PATIENCE
    if not (is_head_on or is_parked or agent.idle >= patience):
        return STAY
    agent.goes_round = blocker.number
    action = plan_past(world, agent, STANDING, ring)
    if action != NONE and blocker_of(world, agent, action) == NONE:
        agent.blocked_by = NONE
        return action
    agent.goes_round = NONE
    if action == NONE and (is_head_on or _can_get_through(world, agent, ring)):
        agree_who_yields(world, agent, blocker)
    return _wait_or_yield(world, agent, wish)


def proceed(world: World, agent: Agent, wish: int, ring: int) -> int:
    """Return the action that an agent takes, given the one that it wishes for its goal."""
    agent.motion = SETTLED if wish == STAY else TRAVELLING
    if agent.goes_round != NONE:
        detour = NONE
        if wish != STAY and _is_still_in_way(world.grid, agent, world.agents[agent.goes_round]):
            detour = plan_past(world, agent, STANDING, ring)
        if detour == NONE:
            agent.goes_round = NONE
        else:
            wish = detour
    if agent.yields_to != NONE:
        action = give_way(world, agent, wish)
        if action != NONE:
            return action
    blocker = blocker_of(world, agent, wish)
    return wish if blocker == NONE else _get_past(world, agent, world.agents[blocker], wish, ring)


def _step_of_shortest_path(world: World, agent: Agent, x: int, y: int) -> int:
    """Return an open step that gains ground or else, if there is a path, one that is blocked."""
    grid = world.grid
    blockers = blockers_near(world, agent)
    step = step_towards(grid, agent, x, y, actions_past(grid, agent, blockers))
    if len(blockers) == 0:
        return step
    before = path_length(grid, agent, agent.x, agent.y, x, y)
    after = path_length(grid, agent, agent.x + DX[step], agent.y + DY[step], x, y)
    if after >= before and before > 0 and is_path(grid, before):
        return step_towards(grid, agent, x, y, ground_actions(world, agent))
    return step


def travel(world: World, agent: Agent, x: int, y: int) -> int:
    """Return an agent's action on the quickest way to a cell, or else towards it."""
    agent.goal_x = x
    agent.goal_y = y
    wish = plan_past(world, agent, NOBODY, 0) if agent.traits.plans_ways else NONE
    if wish == NONE:
        wish = _step_of_shortest_path(world, agent, x, y)
    return proceed(world, agent, wish, 0)


def _aim_at_step(grid: Grid, agent: Agent, step: int) -> None:
    agent.goal_x = wrap_x(grid, agent.x + DX[step])
    agent.goal_y = wrap_y(grid, agent.y + DY[step])


def take_step(world: World, agent: Agent, wish: int) -> int:
    """Return a step that is open, or STAY, unless the agent has to give way instead."""
    _aim_at_step(world.grid, agent, wish)
    agent.goes_round = NONE
    return proceed(world, agent, wish, 0)


def retreat(world: World, agent: Agent) -> int:
    """Return the step away from the opponents. It gives way to nobody, lest that lead nearer."""
    grid = world.grid
    agent.yields_to = NONE
    agent.goes_round = NONE
    opponents = opponents_of(world, agent)
    action = steer(grid, agent, AWAY, opponents, BY_KNOWLEDGE, possible_actions(world, agent))
    wish = action
    if wish == STAY:
        wish = steer(grid, agent, AWAY, opponents, BY_KNOWLEDGE, ground_actions(world, agent))
    if wish != STAY:
        _aim_at_step(grid, agent, wish)
        agent.motion = FLEEING
        agent.blocked_by = blocker_of(world, agent, wish)
    return action
