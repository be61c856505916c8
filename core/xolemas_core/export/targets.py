"""What can be exported to, and who is exported. It needs no engine."""

from enum import StrEnum

from xolemas_core.model import Agent, Brain, Scenario, Team
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.playbooks import names_by_playbook

_EXPORTED = (
    Brain.LEARN,
    Brain.CAPTURED,
    Brain.STILL,
    Brain.FLEE,
    Brain.CHASE,
    Brain.FLEE_PATH,
    Brain.CHASE_PATH,
    Brain.SEEK,
)


class ExportTarget(StrEnum):
    """A language that a team can be exported to, or a web page that plays it."""

    GDSCRIPT = "gdscript"
    CSHARP = "csharp"
    LUA = "lua"
    PYTHON = "python"
    JAVASCRIPT = "javascript"
    WEB = "web"

    @property
    def language(self) -> str:
        """What the team is exported as, as people write it."""
        names = {"gdscript": "GDScript", "csharp": "C#", "javascript": "JavaScript"}
        return "a web page" if self is ExportTarget.WEB else names.get(self, self.title())


def is_exported(agent: Agent) -> bool:
    """Return whether an export has an agent's brain. The others only stand in for a player."""
    return agent.brain in _EXPORTED


def remarks(scenario: Scenario, team: Team) -> list[str]:
    """Return sentences on the agents that the export will not move."""
    left = [f"{agent.name} ({agent.brain})" for agent in scenario.agents if not is_exported(agent)]
    idle = names_by_playbook(scenario.level, idle_agents(scenario, team))
    said = {
        "These brains are not exported, so your game moves them": left,
        "Nothing is coached or learned for these, so they stand still": idle,
    }
    return [f"{words}: {', '.join(names)}." for words, names in said.items() if names]
