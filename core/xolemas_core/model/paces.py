"""How fast a game runs for a person, in Play mode and on the web page."""

from xolemas_core.model.agent import Agent

PACES = {"Real time, slow": 4, "Real time": 6, "Real time, fast": 9, "Turn by turn": 0}
"""The player's steps a second."""
USUAL_PACE = PACES["Real time"]
_MOST_HURRY = 3.0
"""How many times faster the clock may run, to make up for a slow player's agent."""


def turns_a_step(agent: Agent) -> float:
    """Return the turns that the clock gives each of a player's steps."""
    quickest = min(map(agent.duration, agent.actions[1:]), default=1)
    return min(quickest * 100 / agent.speed, _MOST_HURRY)
