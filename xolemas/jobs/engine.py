"""Gets the engine ready without holding up the window, then does jobs on it."""

import logging
import threading
from collections.abc import Callable
from enum import Enum, auto
from queue import SimpleQueue
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from xolemas_core.game.slices import Slicer
from xolemas_core.model import InputError
from xolemas_core.study.compilation import Compilation

JOIN_SECONDS = 5
"""How long closing waits for a thread. Only a single enormous game takes longer, and the threads are daemons."""


class ClosedError(Exception):
    """Unwinds a thread from within its work."""


def explain(error: Exception) -> str:
    """A notice for an error in the background. One that is not the user's is logged in full."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger("xolemas").error("A background job failed", exc_info=error)
    return f"Something went wrong in the background ({error!r}). Your scenario is unharmed."


class Lane(Enum):
    """Each has a thread of its own, so that a replay never waits for an experiment."""

    QUICK = auto()
    REVIEW = auto()
    VERDICT = auto()
    HINT = auto()
    STUDY = auto()
    BATCH = auto()


class _Job(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], None]


class Engine(QObject):
    became_ready = Signal()
    failed = Signal(str)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_ready = False
        self.compilation = Compilation()
        self._newest: dict[Callable[[Any], None], Callable[[], Any]] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._is_loaded = threading.Event()
        self._queues: dict[Lane, SimpleQueue[_Job | None]] = {lane: SimpleQueue() for lane in Lane}
        self._threads = [
            threading.Thread(target=self._work, args=(lane,), name="xolemas-engine", daemon=True) for lane in Lane
        ]
        self.submit(self._load, self._announce)
        for thread in self._threads:
            thread.start()

    @property
    def activity(self) -> str:
        """What it is busy with, until it is ready."""
        return "Compiling the engine. This happens only once…" if self.compilation.processes else "Loading the engine…"

    def submit(self, work: Callable[[], Any], then: Callable[[Any], None], lane: Lane = Lane.QUICK) -> None:
        """`then` gets the result in the window's thread, unless a newer job for the same `then` has overtaken it."""
        self._newest[then] = work
        self._queues[lane].put(_Job(work, then))

    def withdraw(self, then: Callable[[Any], None]) -> None:
        self._newest[then] = lambda: None

    def slicer(self, threads: int = 1, is_wanted: Callable[[], bool] = lambda: True) -> Slicer:
        """For a job that is interrupted by closing, or when it is no longer wanted."""

        def check(_: int) -> None:
            if self.compilation.is_cancelled or not is_wanted():
                raise ClosedError

        return Slicer(threads, check)

    def close(self) -> None:
        self.compilation.cancel()
        self._is_loaded.set()
        for queue in self._queues.values():
            queue.put(None)
        for thread in self._threads:
            thread.join(JOIN_SECONDS)

    def _load(self) -> None:
        try:
            self.compilation.load()
        finally:
            self._is_loaded.set()

    def _announce(self, _: None) -> None:
        self.is_ready = True
        self.became_ready.emit()

    def _work(self, lane: Lane) -> None:
        if lane is Lane.QUICK:
            self.compilation.wait()
        else:
            self._is_loaded.wait()
        while (job := self._queues[lane].get()) and not self.compilation.is_cancelled:
            if self._newest[job.then] is job.work:
                try:
                    outcome = job.work()
                except Exception as error:
                    outcome = error
                if not self.compilation.is_cancelled:
                    self._finished.emit(job, outcome)

    def _deliver(self, job: _Job, outcome: Any) -> None:
        work, then = job
        if self.compilation.is_cancelled or self._newest[then] is not work:
            return
        if isinstance(outcome, Exception):
            self.failed.emit(explain(outcome))
        else:
            then(outcome)
