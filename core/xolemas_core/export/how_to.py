"""The HOW-TO.md of an export, with the team's own names in its examples."""

import re

from xolemas_core.export.literals import text_literal
from xolemas_core.export.runtimes import RUNTIMES
from xolemas_core.export.targets import ExportTarget
from xolemas_core.export.team_summary import summary
from xolemas_core.model import Action, Agent, Brain, Role, Scenario, Team

_PLACEHOLDER = re.compile(r'"\$(PLAYER|HUNTER|ACTION|NAMES)"')
_STAND_INS = {
    Brain.SEEK: 1,
    Brain.CAPTURED: 2,
    **dict.fromkeys((Brain.CUNNING, Brain.MIXED, Brain.LAPS, Brain.ERRAND), 3),
    Brain.LEARN: 5,
}
"""How likely a prey's brain is to stand in for a player, from 1. The LÖVE game ranks them alike."""
_OTHER_BRAINS = 4


def how_to(scenario: Scenario, team: Team, target: ExportTarget, title: str) -> str:
    """Return the page for one language, followed by this team and what holds for all."""
    heading, page = (RUNTIMES / target / "HOW-TO.md").read_text("utf-8").split("\n", 1)
    page = with_names(page, scenario, target)
    common = (RUNTIMES / "every-language.md").read_text("utf-8")
    return f"{heading}\n{page}\n## This team\n\n{summary(scenario, team, title)}\n{common}"


def with_names(page: str, scenario: Scenario, target: ExportTarget) -> str:
    """Return a page with a language's literals in place of its placeholders.

    `"$PLAYER"` is the prey that a player moves, and `"$ACTION"` one of its actions. `"$HUNTER"` is
    the first hunter, and `"$NAMES"` all characters but obstacles, with commas between them.
    """
    player = player_of(scenario)
    words: dict[str, list[str]] = {
        "PLAYER": [player.name],
        "ACTION": [next((one for one in player.actions if one is not Action.STAY), Action.STAY)],
        "HUNTER": [scenario.level.agents_with_role(Role.HUNTER)[0].name],
        "NAMES": [agent.name for agent in scenario.agents if not agent.is_obstacle],
    }
    return _PLACEHOLDER.sub(
        lambda found: ", ".join(text_literal(target, word) for word in words[found[1]]), page
    )


def player_of(scenario: Scenario) -> Agent:
    """Return whom a player moves by default: a prey, at best one whose brain stands in for one."""
    prey = scenario.level.agents_with_role(Role.PREY)
    return min(prey, key=lambda one: _STAND_INS.get(one.brain, _OTHER_BRAINS))
