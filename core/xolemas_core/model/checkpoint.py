"""A learning run between two generations, as it is saved and resumed.

All that it leaves out is worked out again by playing.
"""

from dataclasses import dataclass, fields, replace
from typing import Any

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
    "zones": "zones",
    "items": "items",
    "pen": "pen",
    "prey_wins": "prey's objective",
}
_NAMED_PARTS = {"agents": "name", "places": "name", "zones": "name", "items": "kind"}


def _renamed(parts: tuple[Any, ...], others: tuple[Any, ...], field: str) -> tuple[Any, ...]:
    """Give parts of a level the names of the others with the same ids."""
    names = {other.id: getattr(other, field) for other in others}
    return tuple(replace(p, **{field: names.get(p.id, getattr(p, field))}) for p in parts)


@dataclass(frozen=True)
class Population:
    """The teams of one search, which share one list of SAPs."""

    saps: tuple[Sap, ...]
    teams: tuple[tuple[int, ...], ...]
    """Each as places in `saps`."""
    best: int = 0
    ignores_teammates: bool = False
    cost: float = 0.0
    """Of the best, by which a hill-climbing search's populations compete."""
    niches: tuple[tuple[int, int], ...] = ()
    """In an archive, for each team but the first: its niche, and how often that was tried."""

    @property
    def best_saps(self) -> tuple[Sap, ...]:
        """The learned SAPs of the best team."""
        require(self.best < len(self.teams), "its teams")
        return tuple(self.saps[place] for place in self.teams[self.best])


@dataclass(frozen=True)
class SearchState:
    """What one learning side needs to go on with its search."""

    populations: tuple[Population, ...]
    games_played: int
    has_won: bool = False
    began: int = 0
    """For hill climbing, the generation of its last fresh start."""
    judged: int = 0
    """For hill climbing, the generation whose games it was last judged on."""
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
    """All that is needed to resume a run exactly."""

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
        """Return in words what keeps the run from going on in a scenario; empty if nothing."""
        own, other = self.scenario, scenario
        differs = {
            _LEVEL_PARTS[part.name]: getattr(own.level, part.name)
            != getattr(other.level, part.name)
            for part in fields(Level)
        }
        differs["doubles"] = own.drivers != other.drivers
        return " and ".join(words for words, is_different in differs.items() if is_different)

    def renamed_as(self, scenario: Scenario) -> "Checkpoint":
        """Return the same run under the names of a scenario that is otherwise equal."""
        if not self.difference(scenario):
            return self
        own = with_ids_of(self.scenario, scenario)
        level = scenario.level
        parts = {
            key: _renamed(getattr(own.level, key), getattr(level, key), field)
            for key, field in _NAMED_PARTS.items()
        }
        change = LevelChange(own, own.with_level(**parts))
        renamed = replace(
            self,
            scenario=change.scenario()[0],
            against=self.against and change.team(self.against),
        )
        if renamed.difference(scenario):
            return self

        def follow(population: Population) -> Population:
            saps = change.team(Team(population.saps)).saps
            require(len(saps) == len(population.saps), "its SAPs")
            return replace(population, saps=saps)

        searches = (
            replace(state, populations=tuple(map(follow, state.populations)))
            for state in self.searches
        )
        return replace(renamed, searches=tuple(searches))

    def moved_to(self, scenario: Scenario) -> "Checkpoint":
        """Return the same run on an equal scenario's own objects, whose ids the window follows."""
        taught = (
            scenario
            if scenario.coaching.learner_input == self.scenario.coaching.learner_input
            else replace(scenario, coaching=self.scenario.coaching)
        )
        return replace(self, scenario=replace(taught, settings=self.scenario.settings))


def require(condition: bool, what: str) -> None:
    """Refuse a damaged checkpoint. Kernels trust their arrays, so it must not reach them."""
    if not condition:
        raise InputError(f"it is damaged: {what} do not fit its own scenario and settings")
