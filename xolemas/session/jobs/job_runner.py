"""Gets the engine ready without holding up the window, then does jobs on it."""

import logging
import threading
import time
from collections.abc import Callable
from enum import Enum, auto
from queue import SimpleQueue
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from xolemas.session.jobs.compile_progress import KERNELS, compiled_kernels
from xolemas.session.jobs.frame_priority import lower_thread_priority
from xolemas_core.game.interruption import StoppedError, stop_when
from xolemas_core.model import InputError
from xolemas_core.study.kernel_compilation import KernelCompilation

JOIN_SECONDS = 5
"""How long closing waits for a thread.

Its work is stopped from within, so this is only a safeguard.
"""
_PROGRESS_MILLISECONDS = 1000


def explain(error: Exception) -> str:
    """Word a background error for the user, and log it in full if it is not their own."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger("xolemas").error("A background job failed", exc_info=error)
    return f"Something went wrong in the background ({error!r}). Your scenario is unharmed."


class JobQueue(Enum):
    """A kind of job. Each has its own thread, so a replay never waits for an experiment."""

    QUICK = auto()
    REVIEW = auto()
    FINISH = auto()
    VERDICT = auto()
    HINT = auto()
    STUDY = auto()
    LOOPHOLES = auto()
    BATCH = auto()


_UNASKED = JobQueue.REVIEW, JobQueue.VERDICT, JobQueue.HINT
"""The jobs that begin by themselves, while the user draws or watches."""
_UNASKED_NICENESS = 12


class _Job(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], None]


class JobRunner(QObject):
    """Loads the engine, then runs jobs on it in background threads."""

    became_ready = Signal()
    progressed = Signal()
    """The first compilation has begun, or got further."""
    failed = Signal(str)
    failed_to_load = Signal()
    _finished = Signal(object, object)

    def __init__(self, parent: QObject | None = None, is_held: bool = False) -> None:
        """If it is held, jobs queue up, and nothing is loaded until `start`."""
        super().__init__(parent)
        self.is_ready = False
        self.problem = ""
        """Why it could not be loaded, if so."""
        self.compiled_parts: tuple[int, int] | None = None
        """How many kernels are done, and of how many, if this start has to compile them."""
        self._began = 0.0
        self._is_closed = False
        self._progress_timer = QTimer(self, interval=_PROGRESS_MILLISECONDS)
        self._progress_timer.timeout.connect(self._note_progress)
        self._newest: dict[Callable[[Any], None], Callable[[], Any]] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._is_loaded = threading.Event()
        self._queues: dict[JobQueue, SimpleQueue[_Job | None]] = {
            queue: SimpleQueue() for queue in JobQueue
        }
        self._threads: list[threading.Thread] = []
        self.submit(self._load, self._announce)
        if not is_held:
            self.start()

    @property
    def activity(self) -> str:
        """Words for what it is busy with, until it is ready."""
        if self.problem:
            return "The engine could not be loaded."
        if self.compiled_parts:
            return (
                "Setting up, only this once: {} of {} parts done, usually two minutes in all. "
                "You can already draw."
            ).format(*self.compiled_parts)
        return "Getting ready…"

    def start(self) -> None:
        """Begin to load the engine, compiling it first if need be."""
        if self._threads or self._is_closed:
            return
        self._began = time.time()
        self.compilation = KernelCompilation()
        if self.compilation.processes:
            self._progress_timer.start()
            self._note_progress()
        self._threads = [
            threading.Thread(target=self._work, args=(queue,), name="xolemas-engine", daemon=True)
            for queue in JobQueue
        ]
        for thread in self._threads:
            thread.start()

    def submit(
        self, work: Callable[[], Any], then: Callable[[Any], None], queue: JobQueue = JobQueue.QUICK
    ) -> None:
        """Queue some work for a background thread.

        `then` gets the result in the window's thread, unless a newer job for the same `then` has
        overtaken it.
        """
        self._newest[then] = work
        self._queues[queue].put(_Job(work, then))

    def withdraw(self, then: Callable[[Any], None]) -> None:
        """Stop the job whose result would go to `then`."""
        self._newest[then] = lambda: None

    def close(self) -> None:
        """Stop all jobs, and wait for their threads to end."""
        self._is_closed = True
        self._progress_timer.stop()
        if self._threads:
            self.compilation.cancel()
        self._is_loaded.set()
        for queue in self._queues.values():
            queue.put(None)
        for thread in self._threads:
            thread.join(JOIN_SECONDS)

    def _note_progress(self) -> None:
        parts = min(len(compiled_kernels(self._began)), KERNELS), KERNELS
        if parts != self.compiled_parts:
            self.compiled_parts = parts
            self.progressed.emit()

    def _load(self) -> str:
        try:
            self.compilation.load()
        except StoppedError:
            raise
        except Exception as error:
            logging.getLogger("xolemas").error("The engine could not be loaded", exc_info=error)
            return (
                f"The engine could not be loaded ({error!r}).\n"
                "You can still edit and save, but not learn or play."
            )
        finally:
            self._is_loaded.set()
        return ""

    def _announce(self, problem: str) -> None:
        self._progress_timer.stop()
        self.problem, self.is_ready = problem, not problem
        if problem:
            self.failed.emit(problem)
            self.failed_to_load.emit()
        else:
            self.became_ready.emit()

    def _work(self, queue: JobQueue) -> None:
        if queue in _UNASKED:
            lower_thread_priority(_UNASKED_NICENESS)
        if queue is JobQueue.QUICK:
            self.compilation.wait()
        else:
            self._is_loaded.wait()
        while (job := self._queues[queue].get()) and not self._is_closed:
            if self._is_wanted(job):
                self._do(job)

    def _is_wanted(self, job: _Job) -> bool:
        return not self._is_closed and self._newest[job.then] is job.work

    def _do(self, job: _Job) -> None:
        """Closing, or a newer job, stops it from within."""
        try:
            with stop_when(lambda: not self._is_wanted(job)):
                outcome = job.work()
        except Exception as error:
            outcome = error
        if self._is_wanted(job):
            self._finished.emit(job, outcome)

    def _deliver(self, job: _Job, outcome: Any) -> None:
        if not self._is_wanted(job):
            return
        if isinstance(outcome, Exception):
            self.failed.emit(explain(outcome))
        else:
            job.then(outcome)
