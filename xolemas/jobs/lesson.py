"""A learning run as the window conducts it: with a limit that moves on, recoaching, and a history."""

import itertools
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from xolemas.jobs.chronicle import Chronicle
from xolemas.jobs.plan import Plan
from xolemas.jobs.snapshot import Comparison, Halt, RestorePoint, Snapshot
from xolemas_core.game.play import play
from xolemas_core.game.slices import Slicer
from xolemas_core.learn.learner import Learner, make_learner, resume_learner
from xolemas_core.model import Recoaching, Recording, Role, Scenario, Score, Team
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.handover import Adoption, Handover, Rewind

_TRAILS = 40
_FORKING_SHARE = 0.02
_MOST_RESTORE_POINTS = 50

_point_ids = itertools.count()


class _Best(NamedTuple):
    learner: Learner
    score: Score
    team: Team
    game: Recording


class Lesson:
    def __init__(self, plan: Plan, slicer: Slicer) -> None:
        """One that goes on from a checkpoint begins paused."""
        scenario, seed, fixed, onward_from, earlier = plan
        self._scenario, self._settings = scenario, scenario.settings
        self._learner = resume_learner(earlier, slicer) if earlier else make_learner(scenario, seed, slicer, fixed)
        self._chronicle = Chronicle(self._learner.favours_prey)
        self._limit_counts_from = 0
        self._before_edit: _Best | None = None
        self._handover: Handover | None = None
        self._points: list[tuple[RestorePoint, Learner]] = []
        self.halt: Halt | None = None
        self._seconds = self._fork_due = 0.0
        if earlier:
            self._chronicle.take_up(earlier, self._learner.best_score)
            self.halt = Halt.PAUSED
        else:
            self._learner.step()
        if onward_from:
            self._learner.adopt(onward_from)
        self._note()
        self._first = None if earlier else self._best()
        self._checkpoint = self._fork()

    @property
    def limit(self) -> int:
        return max(self._limit_counts_from + self._scenario.settings.generations, self._learner.generation)

    def step(self) -> bool:
        """One generation. Says whether it brought an improvement."""
        began = time.monotonic()
        self._learner.step()
        self._seconds += time.monotonic() - began
        return self._note()

    def _note(self) -> bool:
        learner = self._learner
        if self._scenario.settings.keep_going is False and learner.has_succeeded:
            self.halt = Halt.SUCCEEDED
        elif learner.generation >= self.limit:
            self.halt = Halt.AT_LIMIT
        score = learner.best_score
        self._chronicle.keep_best(learner.generation, score, learner.best_team)
        return self._chronicle.note(learner.generation, score, learner.mean_fitness)

    def pause(self) -> None:
        self.halt = self.halt or Halt.PAUSED

    def follow(self, scenario: Scenario, handover: Handover | None) -> None:
        """An edit is tried on a twin of the learner, so that undoing it loses nothing. `resume` settles it."""
        self._scenario = scenario
        if (scenario.teaching, handover) == (self._learner.scenario.teaching, self._handover):
            return
        before = self._before_edit or self._best()
        self._handover, self.halt = handover, Halt.PAUSED
        if (scenario.teaching, handover) == (before.learner.scenario.teaching, None):
            self._learner, self._before_edit = before.learner, None
            return
        kept = (
            learner for point, learner in self._points if isinstance(handover, Rewind) and handover.point == point.id
        )
        twin = next(kept, before.learner).fork()
        twin.generation = before.learner.generation
        twin.recoach(scenario)
        if isinstance(handover, Adoption):
            twin.adopt(handover.team)
        self._learner, self._before_edit = twin, before

    def resume(self) -> None:
        """After recoaching, or at the limit, the run gets its full number of generations again."""
        learner, way = self._learner, self._scenario.settings.recoaching
        if self._before_edit:
            self._keep_restore_point(self._before_edit.learner)
            if way is not Recoaching.REEVALUATE and not self._handover:
                learner.recoach(self._scenario, way)
            self._chronicle.recoached(learner.generation, learner.best_score, learner.mean_fitness)
        if self._before_edit or learner.generation >= self.limit:
            self._limit_counts_from = learner.generation
        self._before_edit = self._handover = self.halt = None

    def _keep_restore_point(self, learner: Learner) -> None:
        if all(point.generation != learner.generation for point, _ in self._points):
            point = RestorePoint(next(_point_ids), learner.generation, learner.scenario)
            self._points = [*self._points[1 - _MOST_RESTORE_POINTS :], (point, learner)]

    def snapshot(self, revision: int) -> Snapshot:
        learner, best, before = self._learner, self._best(), self._before_edit
        since = max(self._chronicle.marks, default=0)
        if self.halt or time.monotonic() >= self._fork_due:
            self._checkpoint = self._fork()
        return Snapshot(
            revision=revision,
            scenario=replace(self._scenario, settings=self._settings),
            favours_prey=learner.favours_prey,
            halt=self.halt,
            generation=learner.generation,
            limit=self.limit,
            score=best.score,
            team=best.team,
            game=best.game,
            ghost=before.game if before else self._ghost(best.game),
            trails=learner.trails(max(_TRAILS // len(self._scenario.with_role(Role.HUNTER)), 1)),
            curve=self._chronicle.curve(),
            marks=(*self._chronicle.marks, *([learner.generation] if before else [])),
            news=tuple(self._chronicle.news),
            comparison=before and Comparison(before.score, best.score),
            milestones=tuple(self._chronicle.milestones),
            restore_points=tuple(point for point, _ in self._points),
            stalled_for=0 if best.game.caught or before or learner.favours_prey else learner.generation - since,
            is_adopted=isinstance(self._handover, Adoption),
            seconds=self._seconds,
            checkpoint=self._checkpoint,
        )

    def _fork(self) -> Callable[[], Checkpoint]:
        """Copying a learner is quick. Unpacking it is left to whoever wants the checkpoint."""
        began = time.monotonic()
        twin, curve, marks = self._learner.fork(), self._chronicle.curve(), tuple(self._chronicle.marks)
        self._fork_due = began + (time.monotonic() - began) / _FORKING_SHARE
        return lambda: replace(
            twin.checkpoint(), curve=tuple((int(n), best, mean) for n, best, mean in curve.tolist()), marks=marks
        )

    def _best(self) -> _Best:
        learner = self._learner
        return _Best(learner, learner.best_score, learner.best_team(), learner.best_game())

    def _ghost(self, game: Recording) -> Recording | None:
        if not self._first or self._learner.generation == 1:
            return None
        if game.trace[0] == self._first.game.trace[0]:
            return self._first.game
        return play(self._scenario, self._first.team, start=game.trace[0])
