"""Teams that are kept beside the open scenario."""

from xolemas_core.model import Scenario, Team
from xolemas_core.model.level_change import LevelChange


def _identity(scenario: Scenario) -> tuple[object, ...]:
    return scenario.game_definition, [
        part.id for parts in (scenario.agents, scenario.level.places) for part in parts
    ]


class KeptTeam:
    """A named team that follows edits to the level it was made for, and their undoing."""

    def __init__(self, name: str, team: Team, scenario: Scenario) -> None:
        self.name = name
        self._original = self._followed = scenario, team

    def on(self, scenario: Scenario) -> Team:
        """Return the team as it fits a scenario, which may have been edited since."""
        made_for, team = self._original
        if _identity(scenario) != _identity(self._followed[0]):
            is_same = _identity(scenario) == _identity(made_for)
            self._followed = (
                scenario,
                team if is_same else LevelChange(made_for, scenario).team(team),
            )
        return self._followed[1]
