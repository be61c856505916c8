"""Teams that are kept beside the open scenario."""

from xolemas_core.model import Scenario, Team
from xolemas_core.model.revision import Revision


class KeptTeam:
    """It remembers the level that it was made for, so it follows edits to that level, and their undoing too."""

    def __init__(self, name: str, team: Team, scenario: Scenario) -> None:
        self.name = name
        self._original = self._followed = scenario, team

    def on(self, scenario: Scenario) -> Team:
        made_for, team = self._original
        if scenario.agents is not self._followed[0].agents:
            is_same = [(a, a.id) for a in scenario.agents] == [(a, a.id) for a in made_for.agents]
            self._followed = scenario, team if is_same else Revision(made_for, scenario).team(team)
        return self._followed[1]
