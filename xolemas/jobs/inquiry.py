"""A question for the engine that is asked again and again. Only the newest answer counts."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from xolemas.jobs.engine import ClosedError, Engine, Lane, explain
from xolemas_core.game.slices import Slicer


class Inquiry(QObject):
    answered = Signal(object)
    refused = Signal(str)
    """Why there is no answer, as a sentence."""

    def __init__(self, engine: Engine, lane: Lane, parent: QObject, threads: int = 1) -> None:
        super().__init__(parent)
        self._engine, self._lane, self._threads = engine, lane, threads
        self._asked: object = None

    @property
    def is_busy(self) -> bool:
        return self._asked is not None

    def ask(self, task: Callable[[Slicer], Any]) -> None:
        """The task's slicer interrupts it as soon as another is asked."""

        def work() -> tuple[Any, str]:
            try:
                return task(self._engine.slicer(self._threads, lambda: self._asked is work)), ""
            except ClosedError:
                raise
            except Exception as error:
                return None, explain(error)

        self._asked = work
        self._engine.submit(work, self._deliver, self._lane)

    def cancel(self) -> None:
        self._asked = None
        self._engine.withdraw(self._deliver)

    def _deliver(self, outcome: tuple[Any, str]) -> None:
        (answer, problem), self._asked = outcome, None
        if problem:
            self.refused.emit(f"{problem[0].upper()}{problem[1:].removesuffix('.')}.")
        else:
            self.answered.emit(answer)
