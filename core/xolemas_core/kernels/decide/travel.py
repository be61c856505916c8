"""How a tactic gets an agent to a cell, among bodies that may be in the way.

An agent waits briefly behind a teammate that is moving on, and goes round one that is parked. When
two meet head on, or there is no way round, one of them gives way. After a long wait it looks for
another way, or else backs off to make room.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import (
    ALL_VERBS,
    FLEEING,
    IMMOVABLE,
    MOST_IDLE,
    NONE,
    SETTLED,
    STAY,
    TRAVELLING,
)
from xolemas_core.kernels.decide.conditions import takes_over_a_step_nearer
from xolemas_core.kernels.decide.detours import (
    NOBODY,
    PARKED,
    UNYIELDING,
    can_be_asked,
    holds_goal,
    is_parked,
    needs_detour,
    plan_past,
)
from xolemas_core.kernels.decide.giving_way import (
    LONGEST_WAIT,
    ask_to_yield,
    begin_trip,
    body_on,
    give_way,
    is_claimed,
    wants_place_of,
)
from xolemas_core.kernels.decide.sight import is_quarry_standing, is_teammate
from xolemas_core.kernels.decide.steering import (
    ground_actions,
    open_actions,
    step_away,
    step_towards,
)
from xolemas_core.kernels.decide.table_loops import step_to_spot
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.board import is_board_in_table
from xolemas_core.kernels.world.bodies import (
    body_in_place,
    destination,
    neighbours_of,
)
from xolemas_core.kernels.world.paths import path_length, spot_at
from xolemas_core.kernels.world.reversing import step_back

_PATIENCE = 2
"""For so many actions an agent waits behind a teammate that means to move on."""


@inline
def _blocker_of(rules: PackedRules, work: Workspace, agent: int, action: int) -> int:
    if action == STAY or not work.neighbour_counts[agent]:
        return NONE
    place = destination(rules, work.poses[agent], action)
    return body_in_place(rules, work, agent, place, neighbours_of(work, agent))


@inline
def _back_off(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the first step onto a cell that is free and unclaimed, or STAY."""
    actions = open_actions(rules, work, agent)
    for action in range(1, 9):
        x, y, _ = destination(rules, work.poses[agent], action)
        is_free = actions >> action & 1 and body_on(rules, work, x, y) == NONE
        if is_free and not is_claimed(rules, work, agent, action):
            return action
    return STAY


@inline
def _is_as_near_as_it_gets(rules: PackedRules, work: Workspace, agent: int, ring: int) -> bool:
    """Whether the goal is taken, or lies behind a body that cannot be asked to make way."""
    for other in rules.movers:
        if holds_goal(rules, work, agent, other):
            return True
    return plan_past(rules, work, agent, UNYIELDING, ring) == NONE


@routine
def _get_past(rules: PackedRules, work: Workspace, agent: int, blocker: int, ring: int) -> int:
    mind, other = work.minds[agent], work.minds[blocker]
    if holds_goal(rules, work, agent, blocker):
        mind.motion, mind.wish = SETTLED, STAY
        return STAY
    is_head_on, is_in_way = wants_place_of(rules, work, blocker, agent), is_parked(work, blocker)
    if other.yields_to == agent or not (is_head_on or is_in_way or mind.idle >= _PATIENCE):
        return STAY
    is_deadlock = is_head_on and not can_be_asked(rules, work, blocker, agent)
    if is_in_way or is_deadlock or mind.idle >= LONGEST_WAIT - 1:
        before, mind.goes_round = mind.goes_round, blocker
        action = plan_past(rules, work, agent, PARKED, ring)
        is_open = action != NONE and _blocker_of(rules, work, agent, action) == NONE
        if is_open or (action != NONE and is_in_way and mind.idle < _PATIENCE):
            mind.wish = action
            return action if is_open else STAY
        mind.goes_round = before
    if is_in_way and _is_as_near_as_it_gets(rules, work, agent, ring):
        mind.motion, mind.wish = SETTLED, STAY
    else:
        ask_to_yield(rules, work, agent, blocker)
    return STAY


@routine
def _stays_back(rules: PackedRules, work: Workspace, agent: int, wish: int) -> bool:
    """Whether an agent waits for its teammates, as its step would only make it keep away again.

    Were it to step to and fro, they would wait behind it for ever, as it always seems to move on.
    """
    mind = work.minds[agent]
    if wish == step_back(mind.heading) and is_quarry_standing(work, agent):
        for other in rules.movers:
            if work.minds[other].motion == TRAVELLING and is_teammate(rules, work, agent, other):
                return takes_over_a_step_nearer(rules, work, agent, mind.wary_of)
    return False


@routine
def proceed(rules: PackedRules, work: Workspace, agent: int, wish: int, ring: int) -> int:
    """Return the action that an agent takes, given the one that it wishes for its goal."""
    mind = work.minds[agent]
    if mind.wary_of != NONE and _stays_back(rules, work, agent, wish):
        wish = STAY
    else:
        mind.wary_of = NONE
    if wish != STAY and mind.motion != TRAVELLING:
        begin_trip(rules, work, agent)
    was_travelling, mind.motion = mind.motion == TRAVELLING, SETTLED if wish == STAY else TRAVELLING
    if mind.goes_round != NONE:
        detour = NONE
        if wish != STAY and needs_detour(rules, work, agent):
            detour = plan_past(rules, work, agent, PARKED, ring)
        mind.goes_round, wish = (NONE, wish) if detour == NONE else (mind.goes_round, detour)
    if mind.yields_to != NONE:
        action = give_way(rules, work, agent, wish)
        if action != NONE:
            return action
    mind.wish, blocker = wish, _blocker_of(rules, work, agent, wish)
    if wish == STAY or (blocker == NONE and not is_claimed(rules, work, agent, wish)):
        return wish
    is_in_traffic = was_travelling and (blocker == NONE or work.minds[blocker].motion != IMMOVABLE)
    if is_in_traffic and mind.idle >= LONGEST_WAIT:
        action = _back_off(rules, work, agent)
        if action != STAY:
            mind.wish = action
            return action
    return STAY if blocker == NONE else _get_past(rules, work, agent, blocker, ring)


@routine
def _travel_anywhere(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    own, wish = work.poses[agent], NONE
    if rules.agents[agent].plans_ways:
        wish = plan_past(rules, work, agent, NOBODY, 0)
    if wish == NONE:
        wish, gains = step_towards(rules, work, agent, x, y, open_actions(rules, work, agent))
        steps = 0 if gains else path_length(rules, work, agent, own.x, own.y, x, y)
        if 0 < steps < rules.width * rules.height:
            wish, _ = step_towards(rules, work, agent, x, y, ground_actions(rules, work, agent))
    return proceed(rules, work, agent, wish, 0)


@routine
def travel(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    """Return an agent's action on the quickest way to a cell, or else towards it."""
    mind, traits = work.minds[agent], rules.agents[agent]
    mind.goal_x, mind.goal_y = x, y
    # Most steps are of an agent that walks on with nobody about, and need none of the checks.
    is_walking = (mind.motion == TRAVELLING) & (mind.goes_round == NONE) & (mind.yields_to == NONE)
    is_alone = work.neighbour_counts[agent] == 0
    is_plain = (not traits.plans_ways) & is_board_in_table(rules, work, agent)
    if is_walking & is_alone & is_plain and spot_at(rules, x, y):
        wish, gains = step_to_spot(rules, work, agent, spot_at(rules, x, y), ALL_VERBS)
        if gains:
            mind.wish = wish
            return wish
    return _travel_anywhere(rules, work, agent, x, y)


@routine
def take_step(rules: PackedRules, work: Workspace, agent: int, wish: int) -> int:
    """Return a step that is open, or STAY, unless the agent has to give way instead."""
    mind = work.minds[agent]
    mind.goal_x, mind.goal_y, _ = destination(rules, work.poses[agent], wish)
    mind.goes_round, mind.motion = NONE, SETTLED
    return proceed(rules, work, agent, wish, 0)


@inline
def is_coming_out(rules: PackedRules, work: Workspace, agent: int) -> bool:
    """Return whether an agent is still leaving a dead end for a teammate. After that it yields."""
    mind, own = work.minds[agent], work.poses[agent]
    if mind.comes_out_for == NONE:
        return False
    is_out = own.x == mind.goal_x and own.y == mind.goal_y
    is_stuck = mind.motion != TRAVELLING or (mind.idle == MOST_IDLE and mind.wish != STAY)
    if is_out or is_stuck or not work.status[mind.comes_out_for].is_free:
        mind.yields_to, mind.comes_out_for, mind.motion = mind.comes_out_for, NONE, SETTLED
    return bool(mind.comes_out_for != NONE)


@inline
def stand_firm(work: Workspace, agent: int) -> None:
    """Note that an agent's order leaves it no room to give way."""
    mind = work.minds[agent]
    mind.yields_to = mind.goes_round = mind.comes_out_for = mind.wary_of = NONE
    mind.motion, mind.wish = IMMOVABLE, STAY


@routine
def retreat(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the step away from the opponents. It gives way to nobody, lest that lead nearer."""
    mind = work.minds[agent]
    stand_firm(work, agent)
    action = step_away(rules, work, agent, False, open_actions(rules, work, agent))
    wish = action or step_away(rules, work, agent, False, ground_actions(rules, work, agent))
    mind.wary_of = NONE if action == STAY else mind.rule
    if wish != STAY:
        mind.goal_x, mind.goal_y, _ = destination(rules, work.poses[agent], wish)
        mind.motion, mind.wish = FLEEING, wish
        blocker = _blocker_of(rules, work, agent, wish)
        if blocker != NONE:
            ask_to_yield(rules, work, agent, blocker)
    return action
