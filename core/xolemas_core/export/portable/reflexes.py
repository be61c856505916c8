"""What overrules a choice, whoever made it: bolting, and not stepping back."""

from xolemas_core.export.portable.actions import STAY
from xolemas_core.export.portable.boards import barred_step, possible_actions
from xolemas_core.export.portable.paths import is_within_steps
from xolemas_core.export.portable.perception import noticed_opponents
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.steering import shy_away


def action_taken(world: World, agent: Agent, action: int) -> int:
    """Return the action that a choice comes to.

    A prey that bolts runs from a hunter that is too near. A step that is barred becomes STAY.
    """
    if agent.traits.bolts > 0:
        for hunter in noticed_opponents(world, agent):
            if is_within_steps(world.grid, agent, hunter, agent.traits.bolts):
                return shy_away(world, agent, possible_actions(world, agent))
    return STAY if action == barred_step(world, agent) else action
