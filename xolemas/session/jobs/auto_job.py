"""An answer that keeps itself up to date, for as long as somebody can see it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas_core.game.batch_runner import BatchRunner

Task = Callable[[BatchRunner], Any]

_AFTER_EDIT_MILLISECONDS = 40
_DURING_LEARNING_MILLISECONDS = 500


class AutoJob(LatestJob):
    """A job that runs again when it is outdated, but only while its viewer is visible."""

    def __init__(
        self,
        engine: JobRunner,
        queue: JobQueue,
        viewer: QWidget,
        question: Callable[[], Task | None],
        threads: int = 1,
    ) -> None:
        super().__init__(engine, queue, viewer, threads)
        self._viewer = viewer
        self._question = question
        self._is_stale = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._ask_again)
        viewer.installEventFilter(self)

    @property
    def is_fresh(self) -> bool:
        """Whether the last answer is up to date."""
        return not (self._is_stale or self.is_busy)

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

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Show:
            self._timer.start(0)
        elif event.type() is QEvent.Type.Hide and self.is_busy:
            self.outdate()
        return False

    def _ask_again(self) -> None:
        if not (self._is_stale and self._viewer.isVisible()):
            return
        if self.is_busy:
            self._timer.start(_DURING_LEARNING_MILLISECONDS)
            return
        self._is_stale = False
        if task := self._question():
            self.ask(task)
