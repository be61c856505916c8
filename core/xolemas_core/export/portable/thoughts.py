"""What a game can show of an agent's latest choice."""

from xolemas_core.export.portable.state import TRAVELLING, Agent
from xolemas_core.model import Action, Tactic

# By verb, and by what an agent knows of its quarry.
VERB_NAMES = tuple(verb.value for verb in (*Action, *Tactic))
CONTACT_NAMES = ("unknown", "remembered", "seen")


def has_goal(agent: Agent) -> bool:
    """Return whether an agent is on its way to the cell at goal_x and goal_y."""
    return agent.is_present and agent.motion == TRAVELLING
