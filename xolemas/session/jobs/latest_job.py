"""A question for the engine that is asked again and again. Only the newest answer counts."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from xolemas.session.jobs.frame_priority import frame_gate
from xolemas.session.jobs.heartbeat import giving_way
from xolemas.session.jobs.job_runner import JobQueue, JobRunner, explain
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import StoppedError


class LatestJob(QObject):
    """Runs one background task at a time, and reports only the newest one's result."""

    answered = Signal(object)
    refused = Signal(str)
    """Why there is no answer, as a sentence."""

    def __init__(
        self, engine: JobRunner, queue: JobQueue, parent: QObject, threads: int = 1
    ) -> None:
        super().__init__(parent)
        self._engine = engine
        self._queue = queue
        self._threads = threads
        self.is_busy = False

    def ask(self, task: Callable[[BatchRunner], Any]) -> None:
        """Start a task, and stop the one before it."""

        def work() -> tuple[Any, str]:
            try:
                with giving_way(), frame_gate.between_frames():
                    return task(BatchRunner(self._threads)), ""
            except StoppedError:
                raise
            except Exception as error:
                return None, explain(error)

        self.is_busy = True
        self._engine.submit(work, self._deliver, self._queue)

    def cancel(self) -> None:
        """Stop the task, so that nothing is reported."""
        self.is_busy = False
        self._engine.withdraw(self._deliver)

    def _deliver(self, outcome: tuple[Any, str]) -> None:
        (answer, problem), self.is_busy = outcome, False
        if problem:
            self.refused.emit(f"{problem[0].upper()}{problem[1:].removesuffix('.')}.")
        else:
            self.answered.emit(answer)
