"""The window's handle on learning."""

from dataclasses import replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.jobs.engine import Engine
from xolemas.jobs.pace import Pace
from xolemas.jobs.snapshot import Snapshot
from xolemas.jobs.tasks import finish_task
from xolemas.jobs.worker import Worker
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import Scenario, Team

_POLL_MILLISECONDS = 30
_SETTINGS_FOLLOWED_AT_ONCE = ("generations", "keep_going", "recoaching", "keep_share")


class Phase(Enum):
    IDLE = auto()
    WAITING = auto()
    """For the engine."""
    RUNNING = auto()
    PAUSED = auto()
    STOPPED = auto()
    """The run is over; its last snapshot remains."""


class Run(QObject):
    changed = Signal()
    """The phase, the snapshot or both."""
    began = Signal()
    discarding = Signal(object, object)
    """The scenario and the last snapshot of a run that is about to be forgotten."""
    announced = Signal(object)
    """A piece of `News`."""
    failed = Signal(str)

    def __init__(self, engine: Engine, scenario: Scenario, seed: int | None, parent: QObject | None = None) -> None:
        """`seed` overrides the scenario's."""
        super().__init__(parent)
        self.engine = engine
        self.phase = Phase.IDLE
        self.snapshot: Snapshot | None = None
        self.pace = Pace.WATCHING
        self.seed = 0
        self._scenario, self._wished_seed = scenario, seed
        self._began_with = scenario.settings
        self._fixed: Team | None = None
        self._published: Snapshot | None = None
        self._replay_speed = 1.0
        self._worker: Worker | None = None
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        engine.became_ready.connect(self._begin_if_waiting)

    @property
    def is_active(self) -> bool:
        return self.phase not in (Phase.IDLE, Phase.STOPPED)

    @property
    def is_up_to_date(self) -> bool:
        """Whether the snapshot reflects every order given."""
        return bool(self._worker and self.snapshot and self.snapshot.revision == self._worker.orders_given)

    @property
    def settings_differ(self) -> bool:
        """Whether settings have changed that only the next run will follow."""
        live = {name: getattr(self._began_with, name) for name in _SETTINGS_FOLLOWED_AT_ONCE}
        return replace(self._scenario.settings, **live) != self._began_with

    def start(self, against: Team | None = None) -> None:
        """Resumes a paused run, or else begins a new one, in which the agents of `against` play without learning."""
        if self._worker:
            self._worker.order(lambda lesson: lesson.resume())
            self._enter(Phase.RUNNING)
        else:
            self._fixed = against
            self._enter(Phase.WAITING)
            self._begin_if_waiting()

    def pause(self) -> None:
        if self._worker:
            self._worker.order(lambda lesson: lesson.pause())
            self._enter(Phase.PAUSED)

    def stop(self) -> None:
        self._timer.stop()
        if self._worker:
            self._worker.close()
            self._worker = None
        self._finish()
        self._enter(Phase.STOPPED if self.snapshot else Phase.IDLE)

    def reset(self, scenario: Scenario) -> None:
        """Forgets the run, for another scenario."""
        self._forget()
        self._scenario = scenario
        self.stop()

    def follow(self, scenario: Scenario) -> None:
        """Takes an edit. A change of coaching pauses the run, which scores its population again."""
        is_recoached, self._scenario = scenario.coaching != self._scenario.coaching, scenario
        if self._worker:
            self._worker.order(lambda lesson: lesson.follow(scenario))
            if is_recoached:
                self._enter(Phase.PAUSED)

    def set_pace(self, pace: Pace) -> None:
        self.pace = pace
        self._retime()

    def set_replay_speed(self, turns_per_second: float) -> None:
        """A game per improvement waits for as long as the game takes to watch."""
        self._replay_speed = turns_per_second
        self._retime()

    def _forget(self) -> None:
        if self.snapshot:
            self.discarding.emit(self._scenario, self.snapshot)
        self.snapshot = self._published = None

    def _retime(self) -> None:
        if self._worker:
            self._worker.pace, self._worker.replay_speed = self.pace, self._replay_speed
            self._worker.order(lambda lesson: None)

    def _begin_if_waiting(self) -> None:
        if self.phase is Phase.WAITING and self.engine.is_ready:
            self._forget()
            self.seed = pick_seed(self._wished_seed, self._scenario.settings.seed)
            self._began_with = self._scenario.settings
            self._worker = Worker(self._scenario, self.seed, self._fixed, self.pace, self._replay_speed)
            self._timer.start()
            self.began.emit()
            self._enter(Phase.RUNNING)

    def _finish(self) -> None:
        if self.snapshot and not self.snapshot.appraisal:
            task = partial(finish_task, self.snapshot, self.seed, self._fixed, self.engine.slicer())
            self.engine.submit(task, self._finished, is_long=True)

    def _finished(self, snapshots: tuple[Snapshot, Snapshot]) -> None:
        if self.snapshot is snapshots[0]:
            self.snapshot = snapshots[1]
            self.changed.emit()

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.changed.emit()

    def _poll(self) -> None:
        if not (worker := self._worker):
            return
        if worker.problem:
            self.stop()
            self.failed.emit(worker.problem)
        elif (
            (snapshot := worker.snapshot)
            and snapshot is not self._published
            and snapshot.revision == worker.orders_given
        ):
            told, self.snapshot = len(self.snapshot.news) if self.snapshot else 0, snapshot
            self._published = snapshot
            if snapshot.halt:
                self._finish()
            for news in snapshot.news[told:]:
                self.announced.emit(news)
            self._enter(Phase.PAUSED if snapshot.halt else Phase.RUNNING)
