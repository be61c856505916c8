"""The loopholes of the chosen team: searching for them, and closing or keeping them."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import AutoRefreshJob, Task
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.tasks import loopholes_task
from xolemas.session.loophole_closing import FROM_FLAWS, KEPT_MAY_CLOSE, STILL_OPEN, Closing
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_chooser import ReplayRequest
from xolemas.session.team_selection import BEST, TeamSelection, title_of
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model import Coaching, Drill, InputError, Scenario, Team
from xolemas_core.model.loopholes import (
    USUAL_STARTS,
    Loophole,
    LoopholeReport,
    is_among,
    with_all_closed,
    with_closed,
    with_kept,
)

_FIRST_STARTS = 16
"""So many are searched for a first answer, and for every answer while the team is learning."""
_PATIENCE = 20
"""Generations. A loophole that outlasts them may be one that learning cannot close."""


class Standing(Enum):
    """What has become of a loophole, in the words of the list."""

    FOUND = ""
    DRILLED = "Drill"
    KEPT = "Kept"
    LOST = "Kept, now closed"


class LoopholeRow(NamedTuple):
    """One line of the list of loopholes."""

    title: str
    loophole: Loophole
    standing: Standing
    way: Drill | None = None
    """Its entry in `ways_to_win`, if it is kept."""


def loophole_rows(report: LoopholeReport, coaching: Coaching) -> list[LoopholeRow]:
    """Return the kept ways and then the other finds, under coaching that may be newer."""
    tried = [(one.way, one.shown, one.is_open) for one in report.kept]
    tried += [(one.way, one, True) for one in report.loopholes]
    kept, found = dict[Drill, LoopholeRow](), list[LoopholeRow]()
    for drill, loophole, is_open in tried:
        if way := next((way for way in coaching.ways_to_win if is_among(way, [drill])), None):
            standing = Standing.KEPT if is_open else Standing.LOST
            kept.setdefault(way, LoopholeRow(way.name, loophole, standing, way))
        elif is_open:
            is_drilled = is_among(loophole.drill, coaching.drills)
            standing = Standing.DRILLED if is_drilled else Standing.FOUND
            found.append(LoopholeRow(loophole.kind.words, loophole, standing))
    return [*kept.values(), *found]


class LoopholeSearch(AutoRefreshJob):
    """Keeps a report on the chosen team up to date, for as long as somebody is looking."""

    changed = Signal()

    def __init__(
        self, document: Document, run: TrainingRun, team_selection: TeamSelection, parent: QObject
    ) -> None:
        super().__init__(run.engine, JobQueue.LOOPHOLES, parent, self._task, all_cores())
        self._document, self._run, self._team_selection = document, run, team_selection
        self.report: LoopholeReport | None = None
        self.problem = ""
        """Why the search could not be made, or the last edit."""
        self._is_watched = False
        self._closing: Closing | None = None
        self._starts = self._asked_starts = _FIRST_STARTS
        self._subject: object = None
        self._phase = run.phase
        self._asked = self._searched = document.scenario, Team()
        self.answered.connect(self._receive)
        self.refused.connect(self._refuse)
        document.level_changed.connect(self._forget)
        team_selection.changed.connect(self._follow)
        team_selection.reviewed.connect(self.changed)
        run.changed.connect(self._follow_run)
        self._follow(True)

    @property
    def is_wanted(self) -> bool:
        """Whether somebody is looking."""
        return self._is_watched

    @property
    def rows(self) -> list[LoopholeRow]:
        """The lines of the list."""
        return loophole_rows(self.report, self._document.scenario.coaching) if self.report else []

    @property
    def warnings(self) -> list[str]:
        """Sentences on what went wrong, on kept ways that have closed, and on unbeatable hunters.

        A first answer from a few starts is too little to call hunters unbeatable.
        """
        ways, report = self._document.scenario.coaching.ways_to_win, self.report
        if self.problem or not report:
            return [self.problem] * bool(self.problem)
        report = report._replace(kept=tuple(one for one in report.kept if one.way in ways))
        said = report.closed_ways if report.games == _FIRST_STARTS else report.warnings
        return said + [STILL_OPEN] * self._resists_learning

    @property
    def needs_dial(self) -> bool:
        """Whether the warnings point to the difficulty dial."""
        report = self.report
        return bool(report and report.is_unbeatable and report.warnings[-1] in self.warnings)

    def remarks(self, chosen: LoopholeRow | None) -> list[str]:
        """Return sentences on the closing that was asked for, and on what another would do."""
        said = list[str]()
        if closing := self._shown_closing:
            now = self.report if self.report is not closing.before else None
            said.append(closing.words(now, self._is_learning))
        if chosen and chosen.loophole.is_from_flaws and not chosen.way:
            said.append(FROM_FLAWS)
        standings = {row.standing for row in self.rows}
        if self.can_close and {Standing.KEPT, Standing.FOUND} <= standings:
            said.append(KEPT_MAY_CLOSE)
        return said

    @property
    def _is_learning(self) -> bool:
        return self._run.phase in (RunPhase.WAITING, RunPhase.RUNNING)

    @property
    def _shown_closing(self) -> Closing | None:
        """The last closing, while the team that learns is on show and the drills are the same."""
        closing, drills = self._closing, self._document.scenario.coaching.drills
        is_shown = closing and closing.drills == drills and self._team_selection.chosen == BEST
        return closing if is_shown else None

    @property
    def _resists_learning(self) -> bool:
        closing, snapshot = self._shown_closing, self._run.snapshot
        if not (closing and snapshot and self.report) or self.report is closing.before:
            return False
        has_tried = not self._is_learning or snapshot.generation >= closing.generation + _PATIENCE
        review = self._team_selection.review
        scores = (
            [review.drills.get(one.name) for one in closing.drills if one.trick] if review else []
        )
        return has_tried and any(score and not score.wins for score in scores)

    @property
    def can_close(self) -> bool:
        """Whether any hunter learns."""
        return bool(self._document.scenario.level.learning_hunters)

    def watch(self, is_watched: bool) -> None:
        """Say whether the report is on show. A search that nobody sees is put off."""
        self._is_watched = is_watched
        if is_watched:
            self.catch_up()
        elif self.is_busy:
            self.outdate()

    def replay(self, row: LoopholeRow) -> Replay:
        """Return the game of a row, with the team that it was found against."""
        return Replay(*self._searched, row.loophole.game, row.title)

    def request(self, row: LoopholeRow) -> ReplayRequest:
        """Return that game as the live view asks for it, to play it again after each edit."""
        way, seed = row.loophole.way, row.loophole.chance_seed
        return ReplayRequest(self._searched[1], row.title, way.picture, seed, way.trick)

    def close(self, row: LoopholeRow) -> None:
        """Make a drill of a loophole, and let the team learn on."""
        self._learn_after("fix a loophole", lambda old: with_closed(old, [row.loophole]))

    def close_all(self) -> None:
        """Make drills of all that are not kept, and let the team learn on against the search."""
        found = [row.loophole for row in self.rows if not row.way]
        self._learn_after("close all loopholes", lambda old: with_all_closed(old, found))

    def keep(self, row: LoopholeRow) -> None:
        """Keep a loophole as a way to win."""
        self._edit("keep a way to win", lambda old: with_kept(old, row.loophole))

    def forget(self, row: LoopholeRow) -> None:
        """Stop keeping a way to win."""
        ways = tuple(way for way in self._document.scenario.coaching.ways_to_win if way != row.way)
        self._edit("forget a way to win", lambda old: old.with_coaching(ways_to_win=ways))

    def _edit(self, text: str, edit: Callable[[Scenario], Scenario]) -> bool:
        state, self.problem = self._document.state, ""
        try:
            self._document.edit(text, replace(state, scenario=edit(state.scenario)))
        except InputError as error:
            self.problem = f"Could not {text}: {error}."
        self.changed.emit()
        return not self.problem

    def _learn_after(self, text: str, edit: Callable[[Scenario], Scenario]) -> None:
        """A run cannot change its opponents or its team, so then another goes on from the team."""
        run, team = self._run, self._team_selection.team
        is_runs_team, before = self._team_selection.chosen == BEST, self.report
        left = title_of(self._team_selection.chosen) * self._team_selection.is_kept_team
        if not (before and self._edit(text, edit)):
            return
        goes_on = is_runs_team and run.is_active and not run.settings_differ
        generation = run.snapshot.generation if goes_on and run.snapshot else 0
        self._closing = Closing(before, self._document.scenario.coaching.drills, left, generation)
        if goes_on:
            run.start()
        else:
            onward = team.flawless if team.flawless.learned else None
            run.stop()
            run.start(run.plan.fixed if is_runs_team else None, onward)

    def _follow(self, is_void: bool) -> None:
        """Drills and settings have no bearing on the search."""
        scenario, coaching = self._document.scenario, self._document.scenario.coaching
        team = self._team_selection.team
        subject = scenario.game_definition, coaching.rules, coaching.ways_to_win, team
        if subject != self._subject:
            is_same_team = bool(self.report) and team == self._searched[1]
            self._subject = subject
            self._starts = self._starts if is_same_team else _FIRST_STARTS
            self.outdate(is_void or self._asked_starts > _FIRST_STARTS)
        self.changed.emit()

    def _task(self) -> Task:
        self._asked = self._document.scenario, self._team_selection.team
        self._asked_starts = self._starts
        return partial(loopholes_task, *self._asked, self._starts)

    def _receive(self, report: LoopholeReport) -> None:
        self.report, self._searched, self.problem = report, self._asked, ""
        self._deepen()
        self.changed.emit()

    def _follow_run(self) -> None:
        self._deepen()
        if self._phase is not self._run.phase:
            self._phase = self._run.phase
            self.changed.emit()

    def _deepen(self) -> None:
        is_first = self.report and self.report.games == self._starts == _FIRST_STARTS
        if is_first and self.is_fresh and self._run.phase is not RunPhase.RUNNING:
            self._starts = USUAL_STARTS
            self.outdate()
            self.changed.emit()

    def _refuse(self, problem: str) -> None:
        self.report, self.problem = None, problem
        self.changed.emit()

    def _forget(self) -> None:
        self.report, self.problem, self._subject, self._closing = None, "", None, None
        self._follow(True)
