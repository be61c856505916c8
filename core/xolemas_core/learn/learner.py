"""What every learner can do, and how to get the one that a scenario asks for."""

from dataclasses import replace
from typing import Protocol

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.learn.guided import GuidedLearner
from xolemas_core.learn.guided_search import sides
from xolemas_core.learn.paper import PaperLearner
from xolemas_core.model import (
    InputError,
    LearnerKind,
    RecoachingPolicy,
    Recording,
    Scenario,
    Score,
    Team,
    Weights,
)
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.model.study_results import Walk


class Learner(Protocol):
    """Learns a team, a generation at a time.

    It keeps the settings that it began with. Looking at it never changes what it does next.
    """

    scenario: Scenario
    seed: int
    generation: int
    favours_prey: bool
    """Whether the best is the best for the prey."""

    def step(self, most: float = 1, until_success: bool = False) -> None:
        """Run one generation or, where they are quick, up to `most`.

        How they are grouped changes no result. If it is stopped, the last whole generation stands,
        and the run goes on from there as if it had not been.
        """

    def recoach(
        self, scenario: Scenario, way: RecoachingPolicy = RecoachingPolicy.REEVALUATE
    ) -> None:
        """Take over other coaching, plays or drills, and score the population again."""

    def fork(self) -> "Learner":
        """Return a twin that goes its own way.

        The two share scratch, so they belong to one thread.
        """

    def checkpoint(self) -> Checkpoint:
        """Return what is needed to resume, after at least one generation.

        It uses no scratch, so another thread may ask a fork for it.
        """

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go on from a checkpoint. The learner must be new, with its scenario and seed."""

    def adopt(self, team: Team) -> None:
        """Puts what a team has learned in place of the whole population."""

    @property
    def games_played(self) -> int:
        """How many games the generations so far have played."""

    @property
    def best_score(self) -> Score:
        """How the best team did in the games that it was scored on."""

    @property
    def has_succeeded(self) -> bool:
        """Whether the best team is good enough to end the run."""

    @property
    def mean_fitness(self) -> float:
        """The fitness of one game, averaged over the population."""

    def best_team(self) -> Team:
        """Return the best team so far, with its coaching."""

    def best_game(self) -> Recording:
        """Return the first of the games that the best team was scored on."""

    def walks(self, count: int) -> list[Walk]:
        """Return how up to so many teams of the population move in the best team's first game."""


def check_learnable(scenario: Scenario, fixed: Team | None = None) -> None:
    """Refuse a scenario in which its learner would have nothing to do."""
    if scenario.settings.learner is LearnerKind.GUIDED:
        if not sides(scenario, fixed or Team()):
            raise InputError('there is nothing to learn: give one more agent the brain "learn"')
    elif fixed:
        raise InputError("only the guided learner can learn against a given team")
    elif not scenario.level.learning_hunters:
        raise InputError(
            'there is nothing to learn: the paper\'s learner needs a hunter with brain = "learn"'
        )


def make_learner(
    scenario: Scenario, seed: int, runner: BatchRunner | None = None, fixed: Team | None = None
) -> Learner:
    """Return a new learner of the kind that the settings ask for.

    The agents that have SAPs in `fixed` play those, and do not learn.
    """
    check_learnable(scenario, fixed)
    if scenario.settings.learner is LearnerKind.GUIDED:
        return GuidedLearner(scenario, seed, runner, fixed)
    return PaperLearner(scenario, seed, runner)


def resume_learner(checkpoint: Checkpoint, runner: BatchRunner | None = None) -> Learner:
    """Return a learner that goes on exactly as the checkpoint's maker would have."""
    learner = make_learner(checkpoint.scenario, checkpoint.seed, runner, checkpoint.against)
    learner.restore(checkpoint)
    return learner


def start_learner(plan: RunPlan, runner: BatchRunner) -> Learner:
    """Return a learner that has at least one generation."""
    if plan.checkpoint:
        return resume_learner(plan.checkpoint, runner)
    learner = make_learner(plan.scenario, plan.seed, runner, plan.fixed)
    learner.step()
    if plan.onward_from:
        learner.adopt(plan.onward_from)
    return learner


def opening_team(plan: RunPlan) -> Team:
    """Return the team of generation 0: the coaching, and what the learner would try first.

    No game is played.
    """
    check_learnable(plan.scenario, plan.fixed)
    scenario = plan.scenario
    fixed = (plan.fixed or Team()).as_opponent
    onward_from = plan.onward_from
    given = replace(
        fixed,
        saps=(*(sap for sap in scenario.coaching.saps if not fixed.of(sap.agent)), *fixed.saps),
    )
    saps, weights = list(given.saps), given.weights
    for side in sides(scenario, fixed):
        if onward_from:
            saps += side.learned_in(onward_from)
            weights |= {
                a.name: onward_from.weights[a.name]
                for a in side.agents
                if a.name in onward_from.weights
            }
        elif scenario.settings.learner is LearnerKind.GUIDED:
            saps += [
                replace(sap, coached=False)
                for sap in side.openings(side.packed(given, Weights()), given)[0]
            ]
    experience = (onward_from or fixed).learned_against
    return replace(given, saps=tuple(saps), weights=weights, learned_against=experience)
