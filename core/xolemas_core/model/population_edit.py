"""Changes to a population that a coach makes by hand. Each is an event, equal only to itself."""

from dataclasses import dataclass

from xolemas_core.model.sap import Team


@dataclass(frozen=True, eq=False)
class AdoptTeam:
    """A team whose learned SAPs were edited takes the place of the population."""

    team: Team
    original: Team


@dataclass(frozen=True, eq=False)
class RestorePopulation:
    """The population goes back to a restore point."""

    point: int


PopulationEdit = AdoptTeam | RestorePopulation
