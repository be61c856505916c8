"""Puts the window's frames before background jobs, for the GIL and for the processors."""

import os
import sys
import threading
import time
from contextlib import AbstractContextManager, suppress

from xolemas_core.game.interruption import stop_when

_LONGEST_FRAME_SECONDS = 0.02
"""Jobs wait no longer for a frame, since that of a hidden board never comes."""


class FrameGate:
    """Is shut from the moment that a board changes until the window has been painted."""

    def __init__(self) -> None:
        self._is_open = threading.Event()
        self._deadline = 0.0

    def shut(self) -> None:
        """Note that a frame is under way."""
        self._deadline = time.monotonic() + _LONGEST_FRAME_SECONDS
        self._is_open.clear()

    def open(self) -> None:
        """Note that the frame is on the screen."""
        self._is_open.set()

    def between_frames(self) -> AbstractContextManager[None]:
        """Make the work in this block wait at each `check_stop` while the gate is shut."""
        return stop_when(self._wait)

    def _wait(self) -> bool:
        if (seconds := self._deadline - time.monotonic()) > 0:
            self._is_open.wait(seconds)
        return False


frame_gate = FrameGate()
"""All windows share one thread, and so one gate."""


def lower_thread_priority(niceness: int) -> None:
    """Let other threads go before this one and those that it starts. Only Linux offers this."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(niceness)
