"""How a tactic gets an agent to a cell, among bodies that may be in the way.

An agent waits briefly behind a teammate that is moving on, and goes round one that is parked. When
two meet head on, or there is no way round, one of them gives way. After a long wait it looks for
another way, or else backs off to make room.
"""

from xolemas_core.export.portable.actions import (
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    NONE,
    STAY,
    step_back,
)
from xolemas_core.export.portable.boards import (
    actions_past,
    blocker_of,
    blockers_near,
    body_on,
    ground_actions,
    mates_of,
    opponents_of,
    possible_actions,
)
from xolemas_core.export.portable.conditions import takes_over_a_step_nearer
from xolemas_core.export.portable.detours import (
    NOBODY,
    PARKED,
    UNYIELDING,
    action_past,
    can_be_asked,
    holds_goal,
    is_parked,
    needs_detour,
)
from xolemas_core.export.portable.giving_way import (
    LONGEST_WAIT,
    ask_to_yield,
    begin_trip,
    give_way,
    is_spoken_for,
    wants_place_of,
)
from xolemas_core.export.portable.matching import is_quarry_standing
from xolemas_core.export.portable.paths import is_path, path_length
from xolemas_core.export.portable.state import (
    FLEEING,
    IMMOVABLE,
    MOST_IDLE,
    SETTLED,
    TRAVELLING,
    Agent,
    Grid,
    World,
)
from xolemas_core.export.portable.steering import (
    AWAY,
    BY_KNOWLEDGE,
    is_herded,
    shy_away,
    steer,
    step_towards,
)
from xolemas_core.export.portable.terrain import wrap_x, wrap_y

# For so many actions an agent waits behind a teammate that means to move on.
PATIENCE = 2


def stand_firm(agent: Agent) -> None:
    """Note that an agent's order leaves it no room to give way."""
    agent.motion = IMMOVABLE
    agent.wish = STAY
    agent.yields_to = NONE
    agent.comes_out_for = NONE
    agent.goes_round = NONE
    agent.wary_of = NONE


def forget_journey(agent: Agent) -> None:
    """Forget where an agent was going, and who was in its way."""
    stand_firm(agent)
    agent.circlers = 0
    agent.is_herding = False
    agent.sought = NONE


def _settle(agent: Agent) -> None:
    agent.motion = SETTLED
    agent.wish = STAY


def _back_off(world: World, agent: Agent) -> int:
    """Return the first step onto a cell that is free and that nobody has a claim to, or STAY."""
    for action in possible_actions(world, agent):
        if action >= FIRST_STEP and action <= LAST_STEP:
            is_free = body_on(world, agent.x + DX[action], agent.y + DY[action]) == NONE
            if is_free and not is_spoken_for(world, agent, action):
                return action
    return STAY


def _is_as_near_as_it_gets(world: World, agent: Agent, ring: int) -> bool:
    """Return whether the goal is taken, or lies behind a body that cannot be asked to make way."""
    for other in world.movers:
        if holds_goal(world, agent, other):
            return True
    return action_past(world, agent, UNYIELDING, ring) == NONE


def _go_round(world: World, agent: Agent, blocker: Agent, ring: int) -> int:
    """Return the action that begins a way round a blocker, or NONE if there is none to take."""
    before = agent.goes_round
    agent.goes_round = blocker.number
    action = action_past(world, agent, PARKED, ring)
    if action != NONE:
        is_open = blocker_of(world, agent, action) == NONE
        if is_open or (is_parked(blocker) and agent.idle < PATIENCE):
            agent.wish = action
            return action if is_open else STAY
    agent.goes_round = before
    return NONE


def _get_past(world: World, agent: Agent, blocker: Agent, ring: int) -> int:
    if holds_goal(world, agent, blocker):
        _settle(agent)
        return STAY
    is_head_on = wants_place_of(world.grid, blocker, agent)
    is_in_way = is_parked(blocker)
    if blocker.yields_to == agent.number or not (is_head_on or is_in_way or agent.idle >= PATIENCE):
        return STAY
    is_deadlock = is_head_on and not can_be_asked(blocker, agent)
    if is_in_way or is_deadlock or agent.idle >= LONGEST_WAIT - 1:
        action = _go_round(world, agent, blocker, ring)
        if action != NONE:
            return action
    if is_in_way and _is_as_near_as_it_gets(world, agent, ring):
        _settle(agent)
    else:
        ask_to_yield(world, agent, blocker)
    return STAY


def _keep_to_detour(world: World, agent: Agent, wish: int, ring: int) -> int:
    """Return the next action of a way round somebody or, once that is over, the wish."""
    if wish != STAY and needs_detour(world, agent):
        action = action_past(world, agent, PARKED, ring)
        if action != NONE:
            return action
    agent.goes_round = NONE
    return wish


def _stays_back(world: World, agent: Agent, wish: int) -> bool:
    """Return whether an agent waits for its teammates, as its step would make it keep away."""
    if wish == step_back(agent.heading) and is_quarry_standing(world, agent):
        for mate in mates_of(world, agent):
            if mate.motion == TRAVELLING:
                return takes_over_a_step_nearer(world, agent, agent.wary_of)
    return False


def proceed(world: World, agent: Agent, wish: int, ring: int) -> int:
    """Return the action that an agent takes, given the one that it wishes for its goal."""
    if agent.wary_of != NONE and _stays_back(world, agent, wish):
        wish = STAY
    else:
        agent.wary_of = NONE
    was_travelling = agent.motion == TRAVELLING
    if wish != STAY and not was_travelling:
        begin_trip(world, agent)
    agent.motion = SETTLED if wish == STAY else TRAVELLING
    if agent.goes_round != NONE:
        wish = _keep_to_detour(world, agent, wish, ring)
    if agent.yields_to != NONE:
        action = give_way(world, agent, wish)
        if action != NONE:
            return action
    agent.wish = wish
    blocker = blocker_of(world, agent, wish)
    if wish == STAY or (blocker == NONE and not is_spoken_for(world, agent, wish)):
        return wish
    is_in_traffic = blocker == NONE or world.agents[blocker].motion != IMMOVABLE
    if was_travelling and is_in_traffic and agent.idle >= LONGEST_WAIT:
        step = _back_off(world, agent)
        if step != STAY:
            agent.wish = step
            return step
    return STAY if blocker == NONE else _get_past(world, agent, world.agents[blocker], ring)


def _step_of_shortest_path(world: World, agent: Agent, x: int, y: int) -> int:
    """Return an open step that gains ground or else, if there is a path, one that is blocked."""
    grid = world.grid
    blockers = blockers_near(world, agent)
    step = step_towards(grid, agent, x, y, actions_past(world, agent, blockers))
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
    wish = action_past(world, agent, NOBODY, 0) if agent.traits.plans_ways else NONE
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
    agent.motion = SETTLED
    return proceed(world, agent, wish, 0)


def is_coming_out(world: World, agent: Agent) -> bool:
    """Return whether an agent is still leaving a dead end for a teammate. After that it yields."""
    if agent.comes_out_for == NONE:
        return False
    is_out = agent.x == agent.goal_x and agent.y == agent.goal_y
    is_stuck = agent.motion != TRAVELLING or (agent.idle == MOST_IDLE and agent.wish != STAY)
    if is_out or is_stuck or not world.agents[agent.comes_out_for].is_present:
        agent.yields_to = agent.comes_out_for
        agent.comes_out_for = NONE
        agent.motion = SETTLED
    return agent.comes_out_for != NONE


def step_away(world: World, agent: Agent, actions: list[int]) -> int:
    """Return which of some actions ends the most steps from the opponents that are known of."""
    if is_herded(world, agent):
        return shy_away(world, agent, actions)
    return steer(world.grid, agent, AWAY, opponents_of(world, agent), BY_KNOWLEDGE, actions)


def retreat(world: World, agent: Agent) -> int:
    """Return the step away from the opponents. It gives way to nobody, lest that lead nearer."""
    stand_firm(agent)
    action = step_away(world, agent, possible_actions(world, agent))
    wish = step_away(world, agent, ground_actions(world, agent)) if action == STAY else action
    agent.wary_of = NONE if action == STAY else agent.rule
    if wish != STAY:
        _aim_at_step(world.grid, agent, wish)
        agent.motion = FLEEING
        agent.wish = wish
        blocker = blocker_of(world, agent, wish)
        if blocker != NONE:
            ask_to_yield(world, agent, world.agents[blocker])
    return action
