"""What is saved with a scenario, but is neither its level nor its coaching."""

from dataclasses import dataclass, field, replace

from xolemas_core.model.appearance import Appearance
from xolemas_core.model.double import Double
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.import_source import ImportSource
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.sap import Team
from xolemas_core.model.scoreboard import Round


@dataclass(frozen=True)
class Attachments:
    """A scenario's games, scores, doubles and teams, its agents' looks, and its level's source.

    A change to them ends a learning run only if it is to a double that drives an agent.
    """

    source: ImportSource | None = None
    games: tuple[PlayedGame, ...] = ()
    doubles: tuple[Double, ...] = ()
    teams: FrozenMap[str, Team] = field(default_factory=FrozenMap)
    """Finished teams, by name."""
    appearances: FrozenMap[str, Appearance] = field(default_factory=FrozenMap)
    """By name, of those agents that are not left to the default."""
    scoreboard: tuple[Round, ...] = ()

    def appearance(self, name: str) -> Appearance:
        """Return how the agent of that name is to be drawn."""
        return self.appearances.get(name, Appearance())

    def with_appearance(self, name: str, appearance: Appearance) -> "Attachments":
        """Replace the appearance of the agent of that name."""
        chosen = (item for item in (self.appearances | {name: appearance}).items() if any(item[1]))
        return replace(self, appearances=FrozenMap(chosen))

    def double(self, name: str) -> Double:
        """Return the double of that name."""
        return next(double for double in self.doubles if double.name == name)

    def with_double(self, double: Double) -> "Attachments":
        """Add a double, or replace the one of that name."""
        by_name = {own.name: own for own in self.doubles} | {double.name: double}
        return replace(self, doubles=tuple(by_name.values()))
