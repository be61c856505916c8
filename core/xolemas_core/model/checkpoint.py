"""A learning run between two generations. All that it leaves out follows from the rest by playing."""

from dataclasses import dataclass, replace

from xolemas_core.model.errors import InputError
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.scenario import Scenario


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


@dataclass(frozen=True)
class Checkpoint:
    scenario: Scenario
    """With the settings that the run began with, and its latest coaching."""
    seed: int
    generation: int
    searches: tuple[SearchState, ...]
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
        parts = "world", "agents", "goal", "turn limit", "places", "rule for corners", "doubles"
        pairs = zip(parts, self.scenario.level, scenario.level, strict=True)
        return " and ".join(part for part, own, other in pairs if own != other)

    def moved_to(self, scenario: Scenario) -> "Checkpoint":
        """The same run, on the very agents of an equal level and, if it is equal too, the very coaching."""
        taught = scenario if scenario.teaching == self.scenario.teaching else scenario.taught_as(self.scenario)
        return replace(self, scenario=replace(taught, settings=self.scenario.settings))


def require(condition: bool, what: str) -> None:
    """Kernels trust their arrays, so a checkpoint that was tampered with must not reach them."""
    if not condition:
        raise InputError(f"it is damaged: {what} do not fit its own scenario and settings")
