"""What is saved with a scenario, but is neither its level nor its coaching."""

from dataclasses import dataclass, field, replace

from xolemas_core.model.double import Double
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.import_source import ImportSource
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.sap import Team


@dataclass(frozen=True)
class Attachments:
    """Games, doubles and teams kept with a scenario, and the file that its level came from.

    A change to them ends a learning run only if it is to a double that drives an agent.
    """

    source: ImportSource | None = None
    games: tuple[PlayedGame, ...] = ()
    doubles: tuple[Double, ...] = ()
    teams: FrozenMap[str, Team] = field(default_factory=FrozenMap)
    """Finished teams, by name."""

    def double(self, name: str) -> Double:
        """Return the double of that name."""
        return next(double for double in self.doubles if double.name == name)

    def with_double(self, double: Double) -> "Attachments":
        """Add a double, or replace the one of that name."""
        by_name = {own.name: own for own in self.doubles} | {double.name: double}
        return replace(self, doubles=tuple(by_name.values()))
