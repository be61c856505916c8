"""A learning run between two generations. All that it leaves out follows from the rest by playing."""

from dataclasses import dataclass, fields, replace

from xolemas_core.model.agent_matching import with_ids_of
from xolemas_core.model.errors import InputError
from xolemas_core.model.level import Level
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.scenario import Scenario

_LEVEL_PARTS = {
    "world": "world",
    "agents": "agents",
    "goal": "goal",
    "turns": "turn limit",
    "places": "places",
    "cuts_corners": "rule for corners",
}


@dataclass(frozen=True)
class Population:
    saps: tuple[Sap, ...]
    teams: tuple[tuple[int, ...], ...]
    """Each as places in `saps`."""
    best: int = 0
    ignores_teammates: bool = False
    cost: float = 0.0
    """Of the best, by which a climber's populations compete."""
    niches: tuple[tuple[int, int], ...] = ()
    """In an archive, for each team but the first: its niche, and how often that was tried."""

    @property
    def best_saps(self) -> tuple[Sap, ...]:
        require(self.best < len(self.teams), "its teams")
        return tuple(self.saps[place] for place in self.teams[self.best])


@dataclass(frozen=True)
class SearchState:
    """Of one side that learns."""

    populations: tuple[Population, ...]
    games_played: int
    has_won: bool = False
    began: int = 0
    """For a climber, the generation of its last fresh start."""
    judged: int = 0
    """For a climber, the generation whose games it was last judged on."""
    games: int = 1
    """How many of those there were."""

    @property
    def is_archive(self) -> bool:
        """Whether it is of the guided search for games without chance."""
        return (
            len(self.populations) == 1
            and len(self.populations[0].teams) == len(self.populations[0].niches) + 1
        )


@dataclass(frozen=True)
class Checkpoint:
    scenario: Scenario
    """With the settings that the run began with, and its latest coaching."""
    seed: int
    generation: int
    searches: tuple[SearchState, ...]
    """Empty at generation 0, when nothing has been learned."""
    against: Team | None = None
    """Its agents play as they are, without learning."""
    is_uncoached: bool = False
    """Whether the coaching was left out on purpose."""
    curve: tuple[tuple[int, float, float], ...] = ()
    """Generation, best fitness and mean fitness, where somebody was watching."""
    marks: tuple[int, ...] = ()
    """The generations at which the coaching changed."""

    def difference(self, scenario: Scenario) -> str:
        """What keeps the run from going on in a scenario, in words; empty if nothing does."""
        own, other = self.scenario, scenario
        differs = {
            _LEVEL_PARTS[part.name]: getattr(own.level, part.name)
            != getattr(other.level, part.name)
            for part in fields(Level)
        }
        differs["doubles"] = own.drivers != other.drivers
        return " and ".join(words for words, is_different in differs.items() if is_different)

    def renamed_as(self, scenario: Scenario) -> "Checkpoint":
        """The same run, with the names that its agents and places have in a scenario whose level is otherwise equal."""
        if not self.difference(scenario):
            return self
        own = with_ids_of(self.scenario, scenario)
        names = (
            {part.id: part.name for part in scenario.agents},
            {part.id: part.name for part in scenario.level.places},
        )
        agents = tuple(
            replace(agent, name=names[0].get(agent.id, agent.name)) for agent in own.agents
        )
        places = tuple(
            replace(place, name=names[1].get(place.id, place.name)) for place in own.level.places
        )
        revision = LevelChange(own, own.with_level(agents=agents, places=places))
        renamed = replace(
            self,
            scenario=revision.scenario()[0],
            against=self.against and revision.team(self.against),
        )
        if renamed.difference(scenario):
            return self

        def follow(population: Population) -> Population:
            saps = revision.team(Team(population.saps)).saps
            require(len(saps) == len(population.saps), "its SAPs")
            return replace(population, saps=saps)

        searches = (
            replace(state, populations=tuple(map(follow, state.populations)))
            for state in self.searches
        )
        return replace(renamed, searches=tuple(searches))

    def moved_to(self, scenario: Scenario) -> "Checkpoint":
        """The same run, on the very agents of an equal level and, if it is equal too, the very coaching."""
        taught = (
            scenario
            if scenario.coaching.learner_input == self.scenario.coaching.learner_input
            else replace(scenario, coaching=self.scenario.coaching)
        )
        return replace(self, scenario=replace(taught, settings=self.scenario.settings))


def require(condition: bool, what: str) -> None:
    """Kernels trust their arrays, so a checkpoint that was tampered with must not reach them."""
    if not condition:
        raise InputError(f"it is damaged: {what} do not fit its own scenario and settings")
