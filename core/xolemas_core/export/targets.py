"""What can be exported to, and who would stand still there. It needs no engine."""

from enum import StrEnum
from typing import NamedTuple

from xolemas_core.model import Scenario, Team
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.playbooks import names_by_playbook

PAGE = "index.html"
"""The one file of an export for the web."""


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


class Export(NamedTuple):
    """An export's files by name, and sentences that its designer should read."""

    files: dict[str, bytes]
    notes: list[str]

    @property
    def first_file(self) -> str:
        """The name of the one to open first."""
        return min(self.files, key=lambda name: (not name.endswith("HOW-TO.md"), len(name)))


def remarks(scenario: Scenario, team: Team, target: ExportTarget) -> list[str]:
    """Return a sentence on the agents that have nothing to go by, if there are any."""
    idle = ", ".join(names_by_playbook(scenario.level, idle_agents(scenario, team)))
    what = "do only the obvious" if target is ExportTarget.WEB else "stand still"
    return [f"Nothing is coached or learned for these, so they {what}: {idle}."] * bool(idle)
