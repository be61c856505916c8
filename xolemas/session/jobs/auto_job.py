"""A background job whose answer keeps itself up to date."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer

from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas_core.game.batch_runner import BatchRunner

Task = Callable[[BatchRunner], Any]
_AFTER_EDIT_MILLISECONDS = 40
_DURING_LEARNING_MILLISECONDS = 500


class AutoRefreshJob(LatestJob):
    """A job that runs again a moment after it is outdated.

    `question` gives the task to run, or None if there is nothing to ask.
    """

    def __init__(
        self,
        engine: JobRunner,
        queue: JobQueue,
        parent: QObject,
        question: Callable[[], Task | None],
        threads: int = 1,
    ) -> None:
        super().__init__(engine, queue, parent, threads)
        self._question = question
        self._is_stale = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._ask_again)

    @property
    def is_fresh(self) -> bool:
        """Whether the last answer is up to date."""
        return not (self._is_stale or self.is_busy)

    @property
    def is_wanted(self) -> bool:
        """Whether an answer is of use just now. A subclass can put the job off by saying no."""
        return True

    def outdate(self, is_void: bool = True) -> None:
        """Run the job again soon.

        An answer that is on its way is given up if it is void. If it is only behind, it may arrive
        first.
        """
        self._is_stale = True
        if is_void:
            self.cancel()
            self._timer.start(_AFTER_EDIT_MILLISECONDS)
        elif not self._timer.isActive():
            self._timer.start(_DURING_LEARNING_MILLISECONDS)

    def catch_up(self) -> None:
        """Run the job at once if it was put off."""
        self._timer.start(0)

    def _ask_again(self) -> None:
        if not (self._is_stale and self.is_wanted):
            return
        if self.is_busy:
            self._timer.start(_DURING_LEARNING_MILLISECONDS)
            return
        self._is_stale = False
        if task := self._question():
            self.ask(task)
