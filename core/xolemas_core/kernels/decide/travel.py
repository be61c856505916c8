"""How a tactic gets an agent to a cell, among bodies that may be in the way.

An agent waits briefly behind a teammate that is moving on, and goes round one that stands. When two
meet head on, or there is no way round, one of them gives way.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import FLEEING, NONE, SETTLED, STAY, STILL, TRAVELLING
from xolemas_core.kernels.decide.giving_way import agree_who_yields, can_be_asked, give_way
from xolemas_core.kernels.decide.steering import (
    ground_actions,
    open_actions,
    step_away,
    step_towards,
)
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import (
    body_in_place,
    can_block,
    covers,
    destination,
    place_of,
)
from xolemas_core.kernels.world.paths import path_length
from xolemas_core.kernels.world.planning import plan

PATIENCE = 3
"""For so many actions an agent waits behind a teammate that means to move on."""

# Which bodies a plan avoids, beside the obstacles.
NOBODY, _STANDING, _UNYIELDING = range(3)


@inline
def _stands(work: Workspace, agent: int) -> bool:
    return bool(work.status[agent].brain == STILL or work.minds[agent].idle > 0)


@inline
def _is_on_goal(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Whether another body is on an agent's goal, and has no plan to leave."""
    mind = work.minds[agent]
    is_there = covers(rules, other, place_of(work.poses[other]), mind.goal_x, mind.goal_y)
    return bool(is_there and work.minds[other].motion < TRAVELLING)


@routine
def plan_past(rules: PackedRules, work: Workspace, agent: int, avoided: int, ring: int) -> int:
    """Return the first action of a plan to an agent's goal that avoids some bodies, or NONE."""
    mind, count = work.minds[agent], 0
    for other in rules.movers:
        if not can_block(rules, work, agent, other) or _is_on_goal(rules, work, agent, other):
            continue
        is_avoided = avoided != NOBODY and (_stands(work, other) or other == mind.goes_round)
        if avoided == _UNYIELDING and can_be_asked(rules, work, agent, other):
            is_avoided = False
        if is_avoided or rules.agents[other].is_obstacle:
            work.obstacles[count], count = other, count + 1
    return plan(rules, work, agent, mind.goal_x, mind.goal_y, count, ring)


@inline
def _is_still_in_way(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """One that stands farther from the goal than the agent cannot be on its shortest paths."""
    mind, own, there = work.minds[agent], work.poses[agent], work.poses[other]
    if not (work.status[other].is_free and _stands(work, other)):
        return False
    if rules.agents[agent].plans_ways or rules.agents[agent].span + rules.agents[other].span:
        return True
    theirs = path_length(rules, work, agent, there.x, there.y, mind.goal_x, mind.goal_y)
    return theirs <= path_length(rules, work, agent, own.x, own.y, mind.goal_x, mind.goal_y)


@inline
def _blocker_of(rules: PackedRules, work: Workspace, agent: int, action: int) -> int:
    if action == STAY:
        return NONE
    return body_in_place(rules, work, agent, destination(rules, work.poses[agent], action))


@inline
def _wait_or_yield(rules: PackedRules, work: Workspace, agent: int, wish: int) -> int:
    return (
        max(give_way(rules, work, agent, wish), STAY) if work.minds[agent].yields_to >= 0 else STAY
    )


@inline
def _can_get_through(rules: PackedRules, work: Workspace, agent: int, ring: int) -> bool:
    """Whether an agent could reach its goal if all who can be asked gave way."""
    for other in rules.movers:
        if can_block(rules, work, agent, other) and _is_on_goal(rules, work, agent, other):
            return False
    return plan_past(rules, work, agent, _UNYIELDING, ring) != NONE


@routine
def _get_past(
    rules: PackedRules, work: Workspace, agent: int, blocker: int, wish: int, ring: int
) -> int:
    mind, other = work.minds[agent], work.minds[blocker]
    if _is_on_goal(rules, work, agent, blocker):
        mind.motion = SETTLED
        return STAY
    mind.blocked_by = blocker
    is_head_on = other.blocked_by == agent
    if is_head_on and other.motion != FLEEING and agree_who_yields(rules, work, agent, blocker):
        return _wait_or_yield(rules, work, agent, wish)
    is_parked = other.motion < TRAVELLING and _stands(work, blocker)
    is_impatient = mind.idle >= PATIENCE * (2 if other.yields_to == agent else 1)
    if not (is_head_on or is_impatient or (is_parked and other.yields_to == NONE)):
        return STAY
    mind.goes_round = blocker
    action = plan_past(rules, work, agent, _STANDING, ring)
    if action != NONE and _blocker_of(rules, work, agent, action) == NONE:
        mind.blocked_by = NONE
        return action
    mind.goes_round = NONE
    if action == NONE and (is_head_on or _can_get_through(rules, work, agent, ring)):
        agree_who_yields(rules, work, agent, blocker)
    return _wait_or_yield(rules, work, agent, wish)


@routine
def proceed(rules: PackedRules, work: Workspace, agent: int, wish: int, ring: int) -> int:
    """Return the action that an agent takes, given the one that it wishes for its goal."""
    mind = work.minds[agent]
    mind.motion = SETTLED if wish == STAY else TRAVELLING
    if mind.goes_round != NONE:
        detour = NONE
        if wish != STAY and _is_still_in_way(rules, work, agent, mind.goes_round):
            detour = plan_past(rules, work, agent, _STANDING, ring)
        mind.goes_round, wish = (NONE, wish) if detour == NONE else (mind.goes_round + 0, detour)
    if mind.yields_to != NONE:
        action = give_way(rules, work, agent, wish)
        if action != NONE:
            return action
    blocker = _blocker_of(rules, work, agent, wish)
    return wish if blocker == NONE else _get_past(rules, work, agent, blocker, wish, ring)


@routine
def travel(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    """Return an agent's action on the quickest way to a cell, or else towards it."""
    mind, own, wish = work.minds[agent], work.poses[agent], NONE
    mind.goal_x, mind.goal_y = x, y
    if rules.agents[agent].plans_ways:
        wish = plan_past(rules, work, agent, NOBODY, 0)
    if wish == NONE:
        wish, gains = step_towards(rules, work, agent, x, y, open_actions(rules, work, agent))
        if (
            not gains
            and 0 < path_length(rules, work, agent, own.x, own.y, x, y) < rules.width * rules.height
        ):
            wish, _ = step_towards(rules, work, agent, x, y, ground_actions(rules, work, agent))
    return proceed(rules, work, agent, wish, 0)


@routine
def take_step(rules: PackedRules, work: Workspace, agent: int, wish: int) -> int:
    """Return a step that is open, or STAY, unless the agent has to give way instead."""
    mind = work.minds[agent]
    mind.goal_x, mind.goal_y, _ = destination(rules, work.poses[agent], wish)
    mind.goes_round = NONE
    return proceed(rules, work, agent, wish, 0)


@routine
def retreat(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the step away from the opponents. It gives way to nobody, lest that lead nearer."""
    mind = work.minds[agent]
    mind.yields_to = mind.goes_round = NONE
    action = step_away(rules, work, agent, False, open_actions(rules, work, agent))
    wish = action or step_away(rules, work, agent, False, ground_actions(rules, work, agent))
    if wish != STAY:
        mind.goal_x, mind.goal_y, _ = destination(rules, work.poses[agent], wish)
        mind.motion, mind.blocked_by = FLEEING, _blocker_of(rules, work, agent, wish)
    return action
