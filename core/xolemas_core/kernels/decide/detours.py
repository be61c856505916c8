"""Plans to an agent's goal that keep clear of some of the other agents."""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import SETTLED, STILL, TRAVELLING
from xolemas_core.kernels.decide.sight import is_teammate
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import can_block, covers, place_of
from xolemas_core.kernels.world.paths import path_length
from xolemas_core.kernels.world.planning import plan

NOBODY, PARKED, UNYIELDING = range(3)
"""Whom a plan avoids, beside the obstacles.

PARKED includes the one that the agent goes round. UNYIELDING are the parked who cannot be asked.
"""


@inline
def can_be_asked(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Return whether an agent can ask another to give way. Both must have bodies of one cell."""
    is_willing = SETTLED <= work.minds[other].motion <= TRAVELLING
    are_small = rules.agents[agent].is_small & rules.agents[other].is_small
    return bool(is_willing & are_small & is_teammate(rules, work, agent, other))


@inline
def _stands(work: Workspace, agent: int) -> bool:
    return bool(work.status[agent].brain == STILL or work.minds[agent].idle > 0)


@inline
def is_parked(work: Workspace, agent: int) -> bool:
    """Return whether an agent stands, and has no plan to leave."""
    return bool(work.minds[agent].motion < TRAVELLING and _stands(work, agent))


@inline
def holds_goal(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Return whether another body is on an agent's goal, and has no plan to leave."""
    mind = work.minds[agent]
    if not can_block(rules, work, agent, other) or work.minds[other].motion >= TRAVELLING:
        return False
    return covers(rules, other, place_of(work.poses[other]), mind.goal_x, mind.goal_y)


@routine
def plan_past(rules: PackedRules, work: Workspace, agent: int, avoided: int, ring: int) -> int:
    """Return the first action of a plan to an agent's goal that avoids some bodies, or NONE."""
    mind, count = work.minds[agent], 0
    for other in rules.movers:
        if not can_block(rules, work, agent, other) or holds_goal(rules, work, agent, other):
            continue
        is_avoided = avoided != NOBODY and is_parked(work, other)
        if avoided == PARKED:
            is_avoided |= other == mind.goes_round
        elif can_be_asked(rules, work, agent, other):
            is_avoided = False
        if is_avoided or rules.agents[other].is_obstacle:
            work.obstacles[count], count = other, count + 1
    return plan(rules, work, agent, mind.goal_x, mind.goal_y, count, ring)


@inline
def needs_detour(rules: PackedRules, work: Workspace, agent: int) -> bool:
    """Return whether the one that an agent goes round may still be in its way.

    It is not once it moves, or stands farther from the goal than the agent does.
    """
    mind, own = work.minds[agent], work.poses[agent]
    other = mind.goes_round
    if not (work.status[other].is_free and _stands(work, other)):
        return False
    if rules.agents[agent].plans_ways or rules.agents[agent].span + rules.agents[other].span:
        return True
    there = work.poses[other]
    theirs = path_length(rules, work, agent, there.x, there.y, mind.goal_x, mind.goal_y)
    return theirs <= path_length(rules, work, agent, own.x, own.y, mind.goal_x, mind.goal_y)
