"""What every learner can do, and how to get the one that a scenario asks for."""

from typing import Protocol

from xolemas_core.game.slices import Slicer
from xolemas_core.kernels.arrays import Array
from xolemas_core.learn.guided import GuidedLearner
from xolemas_core.learn.paper import PaperLearner
from xolemas_core.model import InputError, Method, Recoaching, Recording, Scenario, Score, Team
from xolemas_core.model.checkpoint import Checkpoint


class Learner(Protocol):
    """It keeps the settings that it began with. Looking at it never changes what it does next."""

    scenario: Scenario
    seed: int
    generation: int
    favours_prey: bool
    """Whether the best is the best for the prey."""

    def step(self, most: float = 1, until_success: bool = False) -> None:
        """One generation or, where they are quick, up to `most`. How they are grouped changes no result."""

    def recoach(self, scenario: Scenario, way: Recoaching = Recoaching.REEVALUATE) -> None:
        """Takes over a scenario that differs in its coaching, plays or drills, and scores the population again."""

    def fork(self) -> "Learner":
        """A twin that goes its own way. The two share scratch, so they belong to one thread."""

    def checkpoint(self) -> Checkpoint:
        """After at least one generation. It uses no scratch, so another thread may ask a fork for it."""

    def restore(self, checkpoint: Checkpoint) -> None:
        """For a learner that is new, and has the checkpoint's scenario and seed."""

    def adopt(self, team: Team) -> None:
        """Puts what a team has learned in place of the whole population."""

    @property
    def games_played(self) -> int:
        """In the generations so far."""

    @property
    def best_score(self) -> Score: ...

    @property
    def has_succeeded(self) -> bool: ...

    @property
    def mean_fitness(self) -> float:
        """Of one game, over the population."""

    def best_team(self) -> Team: ...

    def best_game(self) -> Recording:
        """The first of the games that the best team was scored on."""

    def trails(self, count: int) -> list[Array]:
        """The cells, as int[turn, 2], that the agents of up to so many teams walk in that same game."""


def make_learner(scenario: Scenario, seed: int, slicer: Slicer | None = None, fixed: Team | None = None) -> Learner:
    """The agents that have SAPs in `fixed` play those, and do not learn."""
    if scenario.settings.learner is Method.GUIDED:
        return GuidedLearner(scenario, seed, slicer, fixed)
    if fixed:
        raise InputError("only the guided learner can learn against a given team")
    return PaperLearner(scenario, seed, slicer)


def resume_learner(checkpoint: Checkpoint, slicer: Slicer | None = None) -> Learner:
    """It goes on exactly as the one that made the checkpoint would have."""
    learner = make_learner(checkpoint.scenario, checkpoint.seed, slicer, checkpoint.against)
    learner.restore(checkpoint)
    return learner
