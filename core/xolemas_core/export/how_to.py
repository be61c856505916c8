"""The HOW-TO.md of an export, with the team's own names in its example."""

from xolemas_core.export.literals import DIALECTS
from xolemas_core.export.runtimes import RUNTIMES
from xolemas_core.export.targets import ExportTarget, is_exported
from xolemas_core.export.team_summary import summary
from xolemas_core.model import Action, Agent, Brain, Role, Scenario, Team


def how_to(scenario: Scenario, team: Team, target: ExportTarget, title: str) -> str:
    """Return the page for one language, followed by what holds for all."""
    heading, page = (RUNTIMES / target / "HOW-TO.md").read_text("utf-8").split("\n", 1)
    # JSON's escapes for what lies beyond 16 bits mean something else in Python's source.
    player, text = (
        _player(scenario),
        repr if target is ExportTarget.PYTHON else DIALECTS[target].text,
    )
    action = next((one for one in player.actions if one is not Action.STAY), Action.STAY)
    page = page.replace('"$ACTION"', text(action.value)).replace('"$PLAYER"', text(player.name))
    common = (RUNTIMES / "every-language.md").read_text("utf-8")
    return f"{heading}\n\n{summary(scenario, team, title)}{page}\n{common}"


def _player(scenario: Scenario) -> Agent:
    """Return whom the example's player moves: a prey, at best one that seeks or has no brain."""
    prey = scenario.level.agents_with_role(Role.PREY)
    return min(prey, key=lambda one: is_exported(one) and one.brain is not Brain.SEEK)
