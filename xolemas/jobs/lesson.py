"""A learning run as the window conducts it: with a limit that moves on, recoaching, and a history."""

from dataclasses import replace
from typing import NamedTuple

from xolemas.jobs.chronicle import Chronicle
from xolemas.jobs.snapshot import Comparison, Halt, Snapshot
from xolemas_core.game.play import play
from xolemas_core.game.slices import Slicer
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import Recoaching, Recording, Role, Sap, Scenario, Score, Team

_TRAILS = 40


class _Best(NamedTuple):
    coaching: tuple[Sap, ...]
    score: Score
    team: Team
    game: Recording


class Lesson:
    def __init__(self, scenario: Scenario, seed: int, slicer: Slicer, fixed: Team | None) -> None:
        self._scenario, self._settings = scenario, scenario.settings
        self._learner = make_learner(scenario, seed, slicer, fixed)
        self._chronicle = Chronicle(self._learner.favours_prey)
        self._limit_counts_from = 0
        self._before_edit: _Best | None = None
        self.halt: Halt | None = None
        self.step()
        self._first = self._best()

    @property
    def limit(self) -> int:
        return self._limit_counts_from + self._scenario.settings.generations

    def step(self) -> bool:
        """One generation. Says whether it brought an improvement."""
        learner = self._learner
        learner.step()
        if self._scenario.settings.keep_going is False and learner.has_succeeded:
            self.halt = Halt.SUCCEEDED
        elif learner.generation >= self.limit:
            self.halt = Halt.AT_LIMIT
        return self._chronicle.note(learner.generation, learner.best_score, learner.mean_fitness)

    def pause(self) -> None:
        self.halt = self.halt or Halt.PAUSED

    def follow(self, scenario: Scenario) -> None:
        """New coaching is only tried on the same population, so that undoing it loses nothing. `resume` settles it."""
        self._scenario = scenario
        if scenario.coaching != self._learner.scenario.coaching:
            before = self._before_edit or self._best()
            self._before_edit = None if scenario.coaching == before.coaching else before
            self.halt = Halt.PAUSED
            self._learner.recoach(scenario)

    def resume(self) -> None:
        """After recoaching, or at the limit, the run gets its full number of generations again."""
        learner, way = self._learner, self._scenario.settings.recoaching
        if self._before_edit:
            if way is not Recoaching.REEVALUATE:
                learner.recoach(self._scenario, way)
            self._chronicle.recoached(learner.generation, learner.best_score, learner.mean_fitness)
        if self._before_edit or learner.generation >= self.limit:
            self._limit_counts_from = learner.generation
        self._before_edit = self.halt = None

    def snapshot(self, revision: int) -> Snapshot:
        learner, best, before = self._learner, self._best(), self._before_edit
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
        )

    def _best(self) -> _Best:
        learner = self._learner
        return _Best(learner.scenario.coaching, learner.best_score, learner.best_team(), learner.best_game())

    def _ghost(self, game: Recording) -> Recording | None:
        if self._learner.generation == 1:
            return None
        if game.trace[0] == self._first.game.trace[0]:
            return self._first.game
        return play(self._scenario, self._first.team, start=game.trace[0])
