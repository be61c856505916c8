"""Gets the kernels ready, so that later work neither waits nor is timed for them."""

import os
import subprocess
import sys

from xolemas_core.kernels.jit import cache
from xolemas_core.model import LearnerKind


class Compilation:
    """If the cache is empty, processes of their own begin to fill it: they share no GIL, and they can be stopped."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self.processes = [
            subprocess.Popen(
                [sys.executable, "-P", "-m", "xolemas_core.study.warm_up", method],
                env={**os.environ, cache.VARIABLE: str(cache.cache_root())},
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            for method in (() if cache.is_compiled() else LearnerKind)
        ]

    def wait(self) -> None:
        if [process.wait() for process in self.processes] == [0] * len(LearnerKind):
            cache.mark_compiled()

    def load(self) -> None:
        """Waits, then loads every kernel. What the processes failed to compile is compiled here."""
        self.wait()
        for method in LearnerKind:
            if not self.is_cancelled:
                from xolemas_core.study.warm_up import warm_up

                warm_up(method)

    def cancel(self) -> None:
        self.is_cancelled = True
        for process in self.processes:
            process.kill()
