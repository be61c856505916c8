"""What overrules a choice, whoever made it: bolting, and not stepping back."""

from xolemas_core.export.portable.actions import STAY
from xolemas_core.export.portable.boards import barred_step, possible_actions
from xolemas_core.export.portable.paths import is_within_steps
from xolemas_core.export.portable.perception import noticed_opponents
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.steering import shy_away


def unless_bolting(world: World, agent: Agent, action: int) -> int:
    """Return an action or, for a prey that bolts, the step away from a hunter that is too near."""
    if agent.traits.bolts > 0:
        for hunter in noticed_opponents(world, agent):
            if is_within_steps(world.grid, agent, hunter, agent.traits.bolts):
                return shy_away(world, agent, possible_actions(world, agent))
    return action


def action_taken(world: World, agent: Agent, action: int) -> int:
    """Return the action that a choice comes to: a bolt, or STAY in place of a barred step."""
    action = unless_bolting(world, agent, action)
    return STAY if action == barred_step(world, agent) else action
