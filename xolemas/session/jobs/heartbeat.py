"""Lets background work stand still while the window's thread is behind with its events."""

import time
from contextlib import AbstractContextManager

from PySide6.QtCore import QObject, Qt, QTimer

from xolemas_core.game.interruption import stop_when

_BEAT_MILLISECONDS = 6
_LATE_SECONDS = 0.016
_GIVEN_UP_SECONDS = 0.1
"""A window that is later than this is blocked or not measured, and waiting would not help it."""
_NAP_SECONDS = 0.004


class Heartbeat(QTimer):
    """While it runs, it notes when the window's thread last got round to its timers."""

    latest = 0.0
    """By `time.monotonic`. All windows share one thread, and so one time."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_BEAT_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self.timeout.connect(self._beat)

    def set_running(self, is_running: bool) -> None:
        """Begin to beat, or stop."""
        if is_running and not self.isActive():
            self._beat()
            self.start()
        elif not is_running:
            self.stop()

    def _beat(self) -> None:
        Heartbeat.latest = time.monotonic()


def giving_way() -> AbstractContextManager[None]:
    """Make the work in this block wait at each `check_stop` for as long as the heartbeat is late.

    Every thread that runs Python takes an equal share of the GIL, so with learning, a verdict and
    an autosave under way, a frame would take four times as long.
    """
    return stop_when(_wait_while_late)


def _wait_while_late() -> bool:
    while _LATE_SECONDS < time.monotonic() - Heartbeat.latest < _GIVEN_UP_SECONDS:
        time.sleep(_NAP_SECONDS)
    return False
