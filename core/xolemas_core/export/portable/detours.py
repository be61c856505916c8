"""Plans to an agent's goal that keep clear of some of the other agents."""

from xolemas_core.export.portable.boards import can_block
from xolemas_core.export.portable.paths import path_length
from xolemas_core.export.portable.planning import Route, plan_action, plan_route
from xolemas_core.export.portable.state import SETTLED, STILL_BRAIN, TRAVELLING, Agent, World
from xolemas_core.export.portable.terrain import covers

# Whom a plan avoids, beside the obstacles. PARKED includes the one that the agent goes round, and
# UNYIELDING are the parked who cannot be asked to give way.
NOBODY = 0
PARKED = 1
UNYIELDING = 2


def can_be_asked(agent: Agent, other: Agent) -> bool:
    """Return whether an agent can ask another to give way. Both must have bodies of one cell."""
    is_willing = other.motion >= SETTLED and other.motion <= TRAVELLING
    is_mate = other.is_present and other is not agent and other.traits.side == agent.traits.side
    return is_willing and is_mate and agent.traits.is_small and other.traits.is_small


def _stands(agent: Agent) -> bool:
    return agent.brain == STILL_BRAIN or agent.idle > 0


def is_parked(agent: Agent) -> bool:
    """Return whether an agent stands, and has no plan to leave."""
    return agent.motion < TRAVELLING and _stands(agent)


def holds_goal(world: World, agent: Agent, other: Agent) -> bool:
    """Return whether another body is on an agent's goal, and has no plan to leave."""
    if not can_block(world, agent, other) or other.motion >= TRAVELLING:
        return False
    return covers(world.grid, other.body, agent.goal_x - other.x, agent.goal_y - other.y)


def _is_avoided(agent: Agent, other: Agent, avoided: int) -> bool:
    if avoided == PARKED:
        return is_parked(other) or other.number == agent.goes_round
    return avoided == UNYIELDING and is_parked(other) and not can_be_asked(agent, other)


def _bodies_to_avoid(world: World, agent: Agent, avoided: int) -> list[Agent]:
    obstacles: list[Agent] = []
    others = world.grid.loose if avoided == NOBODY else world.movers
    for other in others:
        matters = other.traits.is_obstacle or _is_avoided(agent, other, avoided)
        if matters and can_block(world, agent, other) and not holds_goal(world, agent, other):
            obstacles.append(other)
    return obstacles


def route_past(world: World, agent: Agent, avoided: int) -> Route:
    """Return the quickest way to an agent's goal that avoids some bodies."""
    return plan_route(world, agent, _bodies_to_avoid(world, agent, avoided))


def action_past(world: World, agent: Agent, avoided: int, ring: int) -> int:
    """Return the first action of such a way: STAY at the goal, and NONE if there is none."""
    return plan_action(world, agent, _bodies_to_avoid(world, agent, avoided), ring)


def needs_detour(world: World, agent: Agent) -> bool:
    """Return whether the one that an agent goes round may still be in its way.

    It is not once it moves, or stands farther from the goal than the agent does.
    """
    other = world.agents[agent.goes_round]
    if not (other.is_present and _stands(other)):
        return False
    if agent.traits.plans_ways or agent.body.span + other.body.span > 0:
        return True
    theirs = path_length(world.grid, agent, other.x, other.y, agent.goal_x, agent.goal_y)
    return theirs <= path_length(world.grid, agent, agent.x, agent.y, agent.goal_x, agent.goal_y)
