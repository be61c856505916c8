"""A background job that keeps a widget up to date, but only while that can be seen."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from xolemas.session.jobs.auto_job import AutoRefreshJob, Task
from xolemas.session.jobs.job_runner import JobQueue, JobRunner


class WhileVisibleJob(AutoRefreshJob):
    """An `AutoRefreshJob` that stops while its widget is hidden, and then catches up."""

    def __init__(
        self,
        engine: JobRunner,
        queue: JobQueue,
        widget: QWidget,
        question: Callable[[], Task | None],
        threads: int = 1,
    ) -> None:
        super().__init__(engine, queue, widget, question, threads)
        self._widget = widget
        widget.installEventFilter(self)

    @property
    def is_wanted(self) -> bool:
        """Whether the widget is visible."""
        return self._widget.isVisible()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Show:
            self.catch_up()
        elif event.type() is QEvent.Type.Hide and self.is_busy:
            self.outdate()
        return False
