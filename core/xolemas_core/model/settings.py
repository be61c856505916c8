"""The parameters of learning, as saved with a scenario."""

from dataclasses import dataclass, replace
from enum import StrEnum

from xolemas_core.model import limits
from xolemas_core.model.errors import InputError


class LearnerKind(StrEnum):
    """Which learner a run uses."""

    GUIDED = "guided"
    PAPER = "paper"


class Fitness(StrEnum):
    """What learning lowers."""

    MANHATTAN = "manhattan"
    PATH = "path"
    TURNS = "turns"
    OBJECTIVE = "objective"
    """No setting: it takes the place of the others on a level with objectives."""

    @property
    def meaning(self) -> str:
        """What it measures, in words."""
        return {
            "manhattan": "summed Manhattan distance",
            "path": "summed path distance",
            "objective": "points for how far each side got, and how soon",
            "turns": "turns",
        }[self]


class Opponents(StrEnum):
    """Whom the hunters learn against."""

    SCENARIO = "scenario"
    """The prey as they are set up, from their starts."""
    VARIED = "varied"
    """Also other kinds of prey, from anywhere."""
    PERFECT = "perfect"
    """Also a prey that searches for a way out."""


class RecoachingPolicy(StrEnum):
    """What becomes of the population when the coaching changes."""

    REEVALUATE = "re-evaluate"
    RESTART = "restart"
    KEEP_SHARE = "keep-share"


RANGES: dict[str, tuple[int, int]] = {
    "population": (2, 100_000),
    "generations": (1, 10**9),
    "min_saps": (1, 10_000),
    "max_saps": (1, 10_000),
    "survivors": (0, 100_000),
    "tournament": (1, 1000),
    "games": (1, 10_000),
    "seed": (0, limits.SEED),
}
"""The bounds of the settings that are whole numbers."""

OPEN_TO_CHANGE = ("generations", "keep_going", "recoaching", "keep_share")
"""The settings that a run follows even after it has begun."""

CHOICES: dict[str, tuple[StrEnum, ...]] = {
    "learner": tuple(LearnerKind),
    "fitness": tuple(measure for measure in Fitness if measure is not Fitness.OBJECTIVE),
    "opponents": tuple(Opponents),
    "recoaching": tuple(RecoachingPolicy),
}
"""The values of the settings that are words."""

FITNESS_IS_IDLE = "The setting fitness has no effect here: learning follows the level's objectives."


@dataclass(frozen=True)
class Settings:
    """How a scenario is learned.

    `fitness`, `max_saps` and `games` may be None, which leaves them to the learner.
    """

    learner: LearnerKind = LearnerKind.GUIDED
    fitness: Fitness | None = None
    population: int = 100
    generations: int = 100
    min_saps: int = 1
    max_saps: int | None = None
    survivors: int = 10
    tournament: int = 3
    crossover: float = 0.7
    """The share of children made by crossover; the others are mutations."""
    games: int | None = None
    """Games that a team is judged on when the scenario has chance: the paper's r."""
    recoaching: RecoachingPolicy = RecoachingPolicy.REEVALUATE
    keep_share: float = 0.5
    keep_going: bool | None = None
    """None leaves it open: the window keeps going, the command line stops at the first success."""
    seed: int | None = None
    """None draws a new seed for every run."""
    opponents: Opponents = Opponents.SCENARIO

    def __post_init__(self) -> None:
        if self.learner is not LearnerKind.PAPER:
            return
        if self.min_saps > self.longest_list:
            raise InputError(
                f"the fewest SAPs ({self.min_saps}) cannot exceed the most SAPs "
                f"({self.longest_list})"
            )
        if self.survivors >= self.population:
            raise InputError(
                f"the survivors ({self.survivors}) must be fewer than the population "
                f"({self.population})"
            )

    def following(self, newer: "Settings") -> "Settings":
        """Return what a run that began with these settings makes of newer ones."""
        return replace(self, **{name: getattr(newer, name) for name in OPEN_TO_CHANGE})

    @property
    def measure(self) -> Fitness:
        """The fitness in use: the chosen one, or the learner's own."""
        return self.fitness or (
            Fitness.MANHATTAN if self.learner is LearnerKind.PAPER else Fitness.TURNS
        )

    @property
    def longest_list(self) -> int:
        """The most learned SAPs that an agent may have."""
        return self.max_saps or (20 if self.learner is LearnerKind.PAPER else 200)

    @property
    def games_with_chance(self) -> int:
        """How many games a team is judged on, where games differ and turns are cheap."""
        return self.games or (10 if self.learner is LearnerKind.PAPER else 1000)
