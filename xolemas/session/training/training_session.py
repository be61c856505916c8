"""A learning run with a limit that moves on, recoaching, and a history."""

import itertools
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from xolemas.session.training.breakthroughs import BreakthroughFinder
from xolemas.session.training.run_history import RunHistory
from xolemas.session.training.snapshot import (
    BestTeamPeriod,
    PauseReason,
    RecoachingComparison,
    RestorePoint,
    RunSnapshot,
)
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import stop_when
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.learner import Learner, opening_team, start_learner
from xolemas_core.model import Fitness, RecoachingPolicy, Recording, Role, Scenario, Score, Team
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.population_edit import AdoptTeam, PopulationEdit, RestorePopulation
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.model.stakes import Stakes

_CROWD = 40
_FORKING_SHARE = 0.02
_MOST_RESTORE_POINTS = 50

_point_ids = itertools.count()


class _Best(NamedTuple):
    learner: Learner
    score: Score
    team: Team
    game: Recording


class TrainingSession:
    """Steps a learner on the worker's thread, and applies recoaching to it."""

    def __init__(self, plan: RunPlan, runner: BatchRunner) -> None:
        """One that goes on from a checkpoint begins paused."""
        self._plan, self._runner = plan, runner
        self._scenario, self._settings = plan.scenario, plan.scenario.settings
        self._limit_counts_from = 0
        self._before_edit: _Best | None = None
        self._population_edit: PopulationEdit | None = None
        self._points: list[tuple[RestorePoint, Learner]] = []
        self.halt: PauseReason | None = None
        self._seconds = self._fork_due = 0.0
        self._made = time.monotonic()
        self._finder: BreakthroughFinder | None = None
        self.has_begun = False
        """Whether there is a learner yet, with its first generation."""
        if plan.checkpoint:
            self.halt = PauseReason.PAUSED
            self._begin(start_learner(plan, runner))

    def _begin(self, learner: Learner) -> None:
        self._learner = learner
        self._history = RunHistory(self._plan.scenario, learner.favours_prey)
        self.has_begun = True
        if earlier := self._plan.checkpoint:
            self._history.resume_from(earlier, learner.best_score)
        self._note()
        if not learner.favours_prey:
            team = learner.best_team() if earlier else opening_team(self._plan)
            self._finder = BreakthroughFinder(learner.scenario, team, learner.seed, self._made)
        self._checkpoint = self._fork()

    @property
    def limit(self) -> int:
        """The generation at which the run pauses next."""
        return max(
            self._limit_counts_from + self._scenario.settings.generations, self._learner.generation
        )

    def step(self, is_interrupted: Callable[[], bool]) -> bool:
        """Learn one generation, and return whether it improved.

        An interrupted one changes nothing.
        """
        if not self.has_begun:
            with stop_when(is_interrupted):
                learner = start_learner(self._plan, self._runner)
            self._begin(learner)
            return True
        began = time.monotonic()
        with stop_when(is_interrupted):
            self._learner.step()
        self._seconds += time.monotonic() - began
        return self._note()

    def look_for_breakthrough(self, is_interrupted: Callable[[], bool]) -> bool:
        """Return whether the generation that was just learned is a breakthrough."""
        finder, learner = self._finder, self._learner
        if not (finder and (self.halt or finder.is_due(learner.generation))):
            return False
        with stop_when(is_interrupted):
            return finder.look(learner.generation, learner.best_team())

    def _note(self) -> bool:
        learner = self._learner
        if self._scenario.settings.keep_going is False and learner.has_succeeded:
            self.halt = PauseReason.SUCCEEDED
        elif learner.generation >= self.limit:
            self.halt = PauseReason.AT_LIMIT
        score = learner.best_score
        self._history.keep_best(learner.generation, score, learner.best_team)
        return self._history.note(learner.generation, score, learner.mean_fitness)

    def pause(self) -> None:
        """Halt the run, unless it has halted for another reason."""
        self.halt = self.halt or PauseReason.PAUSED

    def follow(self, scenario: Scenario, population_edit: PopulationEdit | None) -> None:
        """Score the run again under an edited scenario.

        An edit is tried on a twin of the learner, so that undoing it loses nothing. `resume`
        settles it.
        """
        self._scenario = scenario
        if not self.has_begun:
            self._replan(scenario, population_edit)
            return
        if (scenario.coaching.learner_input, population_edit) == (
            self._learner.scenario.coaching.learner_input,
            self._population_edit,
        ):
            return
        before = self._before_edit or self._best()
        self._population_edit, self.halt = population_edit, PauseReason.PAUSED
        if (scenario.coaching.learner_input, population_edit) == (
            before.learner.scenario.coaching.learner_input,
            None,
        ):
            self._learner, self._before_edit = before.learner, None
            return
        kept = (
            learner
            for point, learner in self._points
            if isinstance(population_edit, RestorePopulation) and population_edit.point == point.id
        )
        twin = next(kept, before.learner).fork()
        twin.generation = before.learner.generation
        twin.recoach(scenario)
        if isinstance(population_edit, AdoptTeam):
            twin.adopt(population_edit.team)
        self._learner, self._before_edit = twin, before

    def _replan(self, scenario: Scenario, population_edit: PopulationEdit | None) -> None:
        """Before the first generation there is nothing to compare an edit with."""
        if (scenario.coaching.learner_input, population_edit) != (
            self._plan.scenario.coaching.learner_input,
            self._population_edit,
        ):
            onward_from = (
                population_edit.team
                if isinstance(population_edit, AdoptTeam)
                else self._plan.onward_from
            )
            self._plan = self._plan._replace(
                scenario=replace(self._plan.scenario, coaching=scenario.coaching),
                onward_from=onward_from,
            )
            self._population_edit, self.halt = population_edit, PauseReason.PAUSED

    def resume(self) -> None:
        """Settle any edit, and let the run go on.

        After recoaching, or at the limit, the run gets its full number of generations again.
        """
        if not self.has_begun:
            self._population_edit = self.halt = None
            return
        learner, way = self._learner, self._scenario.settings.recoaching
        if self._before_edit:
            self._keep_restore_point(self._before_edit.learner)
            if way is not RecoachingPolicy.REEVALUATE and not self._population_edit:
                learner.recoach(self._scenario, way)
            self._history.recoached(learner.generation, learner.best_score, learner.mean_fitness)
            if self._finder:
                self._finder.restart(learner.scenario, learner.best_team(), learner.generation)
        if self._before_edit or learner.generation >= self.limit:
            self._limit_counts_from = learner.generation
        self._before_edit = self._population_edit = self.halt = None

    def _keep_restore_point(self, learner: Learner) -> None:
        if all(point.generation != learner.generation for point, _ in self._points):
            point = RestorePoint(next(_point_ids), learner.generation, learner.scenario)
            self._points = [*self._points[1 - _MOST_RESTORE_POINTS :], (point, learner)]

    def snapshot(self, revision: int) -> RunSnapshot:
        """Return the run as it stands, after `revision` orders."""
        if not self.has_begun:
            return self._opening_snapshot(revision)
        learner = self._learner
        best = self._best()
        before, finder = self._before_edit, self._finder
        since = max(self._history.marks, default=0)
        if self.halt or time.monotonic() >= self._fork_due:
            self._checkpoint = self._fork()
        return RunSnapshot(
            revision=revision,
            scenario=replace(self._scenario, settings=self._settings),
            favours_prey=learner.favours_prey,
            halt=self.halt,
            generation=learner.generation,
            limit=self.limit,
            score=best.score,
            team=best.team,
            game=best.game,
            ghost=before.game if before else None,
            first_try=finder.first_try if finder and not self._plan.checkpoint else None,
            breakthroughs=tuple(finder.found) if finder else (),
            crowd=learner.walks(
                max(_CROWD // len(self._scenario.level.agents_with_role(Role.HUNTER)), 1)
            ),
            curve=self._history.curve(),
            marks=(*self._history.marks, *([learner.generation] if before else [])),
            events=tuple(self._history.events),
            comparison=before and RecoachingComparison(before.score, best.score),
            milestones=tuple(self._history.milestones),
            restore_points=tuple(point for point, _ in self._points),
            stalled_for=0
            if Stakes.of(self._scenario.level).is_held(best.game.outcome)
            or before
            or learner.favours_prey
            else learner.generation - since,
            is_adopted=isinstance(self._population_edit, AdoptTeam),
            seconds=self._seconds,
            checkpoint=self._checkpoint,
        )

    def _opening_snapshot(self, revision: int) -> RunSnapshot:
        """Of generation 0, whose score is that of a single game."""
        plan, team = self._plan, opening_team(self._plan)
        game = play(plan.scenario, team, plan.seed)
        return RunSnapshot(
            revision=revision,
            scenario=replace(self._scenario, settings=self._settings),
            halt=self.halt,
            generation=0,
            limit=self._scenario.settings.generations,
            score=Score(
                1,
                int(game.outcome.hunters_won),
                plan.scenario.level.turns if game.outcome.prey_won else game.turns,
                game.turns if self._settings.measure is Fitness.TURNS else game.fitness,
                int(game.outcome.prey_won),
            ),
            team=team,
            game=game,
            curve=RunHistory(plan.scenario).curve(),
            milestones=(BestTeamPeriod(0, 0, team),),
            checkpoint=lambda: plan.first_checkpoint,
        )

    def _fork(self) -> Callable[[], Checkpoint]:
        """Copying a learner is quick. Unpacking it is left to whoever wants the checkpoint."""
        began = time.monotonic()
        twin = self._learner.fork()
        curve = self._history.curve()
        marks = tuple(self._history.marks)
        self._fork_due = began + (time.monotonic() - began) / _FORKING_SHARE
        return lambda: replace(
            twin.checkpoint(),
            curve=tuple((int(n), best, mean) for n, best, mean in curve.tolist()),
            marks=marks,
        )

    def _best(self) -> _Best:
        learner = self._learner
        return _Best(learner, learner.best_score, learner.best_team(), learner.best_game())
