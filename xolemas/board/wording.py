"""How actions and situations read."""

from xolemas_core.model import Action, Sap, Scenario

_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def action_phrase(action: Action) -> str:
    if action is Action.STAY:
        return "stay"
    return f"turn {action}" if action.quarters else f"move {'-'.join(_POINTS[letter] for letter in action)}"


def vector_text(scenario: Scenario, sap: Sap) -> str:
    """A SAP as the paper writes it: the action's number, then each agent as the observer sees it."""
    parts = [f"{list(Action).index(sap.action)} ({sap.action})"]
    for agent in scenario.agents:
        pose = sap.picture[agent.name]
        dx, dy = scenario.world.offset(sap.picture[sap.agent], pose)
        parts.append(f"{agent.name}: {dx} {dy} {pose.facing.name} {agent.role}".replace(" ", "\N{NO-BREAK SPACE}"))
    return " | ".join(parts)
