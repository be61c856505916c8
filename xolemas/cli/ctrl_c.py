"""Lets a command end in good order when it is asked to."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class CtrlC:
    """Whether, and when, the command was asked to end."""

    def __init__(self) -> None:
        self.pressed_at: float | None = None

    def is_pressed(self, seconds_ago: float = 0) -> bool:
        """Return whether Ctrl+C came at least so many seconds ago."""
        return self.pressed_at is not None and time.perf_counter() >= self.pressed_at + seconds_ago


@contextmanager
def catching_ctrl_c() -> Iterator[CtrlC]:
    """Note the first Ctrl+C or request to end, rather than stop. The second ends the command."""
    ctrl_c = CtrlC()

    def note(*_: object) -> None:
        if ctrl_c.is_pressed():
            raise KeyboardInterrupt
        ctrl_c.pressed_at = time.perf_counter()
        if sys.stderr.isatty():
            print("Saving. Ctrl+C again gives that up.", file=sys.stderr)

    numbers = (
        (signal.SIGINT, signal.SIGTERM)
        if threading.current_thread() is threading.main_thread()
        else ()
    )
    before = {number: signal.signal(number, note) for number in numbers}
    try:
        yield ctrl_c
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
