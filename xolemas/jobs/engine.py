"""Gets the engine ready without holding up the window, then does short jobs on it."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from xolemas_core.kernels import cache
from xolemas_core.model import InputError, Recording, Scenario, Team

JOIN_SECONDS = 5
"""How long closing waits for a thread. Only a single enormous game takes longer, and the threads are daemons."""


def explain(error: Exception) -> str:
    """A notice for an error in the background. One that is not the user's is logged in full."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger("xolemas").error("A background job failed", exc_info=error)
    return f"Something went wrong in the background ({error!r}). Your scenario is unharmed."


def play_job(scenario: Scenario, team: Team, seed: int) -> Recording:
    from xolemas_core.game.play import play

    return play(scenario, team, seed)


class Engine(QObject):
    """The first compilation runs in a process of its own: it would hog the GIL, and a thread cannot be stopped."""

    became_ready = Signal()
    failed = Signal(str)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_ready = False
        self.compiler: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._newest: dict[Callable[[Any], None], Callable[[], Any]] = {}
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Callable[[Any], None]] | None] = SimpleQueue()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        if not cache.is_compiled():
            self.compiler = subprocess.Popen(
                [sys.executable, "-P", "-m", "xolemas_core.learn.warm_up"],
                env={**os.environ, cache.VARIABLE: str(cache.cache_root())},
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        self._thread = threading.Thread(target=self._work, name="xolemas-engine", daemon=True)
        self.submit(self._load, self._announce)
        self._thread.start()

    @property
    def activity(self) -> str:
        """What it is busy with, until it is ready."""
        if self.compiler:
            return "Compiling the engine: half a minute, this once…"
        return "Loading the engine…"

    def submit(self, job: Callable[[], Any], then: Callable[[Any], None]) -> None:
        """`then` gets the result in the window's thread, unless a newer job for the same `then` has overtaken it."""
        self._newest[then] = job
        self._jobs.put((job, then))

    def close(self) -> None:
        self._is_closed = True
        if self.compiler:
            self.compiler.kill()
        self._jobs.put(None)
        self._thread.join(JOIN_SECONDS)

    def _load(self) -> None:
        if self.compiler:
            self.compiler.wait()
        if not self._is_closed:
            from xolemas_core.learn.warm_up import warm_up

            warm_up()

    def _announce(self, _: None) -> None:
        self.is_ready = True
        self.became_ready.emit()

    def _work(self) -> None:
        for job, then in iter(self._jobs.get, None):
            if self._newest[then] is not job:
                continue
            try:
                outcome = job()
            except Exception as error:
                outcome = error
            if self._is_closed:
                return
            self._finished.emit((job, then), outcome)

    def _deliver(self, order: tuple[Callable[[], Any], Callable[[Any], None]], outcome: Any) -> None:
        job, then = order
        if self._is_closed or self._newest[then] is not job:
            return
        if isinstance(outcome, Exception):
            self.failed.emit(explain(outcome))
        else:
            then(outcome)
