"""Gets the kernels ready, so that later work neither waits nor is timed for them."""

import os
import subprocess
from contextlib import suppress

from xolemas_core.kernels.jit import cache
from xolemas_core.model import LearnerKind
from xolemas_core.model.command_lines import python_command

_PLAIN_MESSAGES = {"NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING": "1"}
"""numba words an error for each overload that it passes over, and colouring those is slow."""
_COMPILE = "from xolemas_core.study.kernel_warm_up import compile_part; compile_part('{}')"


def _start_compiling(method: LearnerKind) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        python_command(_COMPILE.format(method)),
        env={**os.environ, **_PLAIN_MESSAGES, cache.VARIABLE: str(cache.cache_root())},
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class KernelCompilation:
    """Fills the cache of kernels, if it is empty, in processes of their own.

    Those share no GIL, and they can be stopped.
    """

    def __init__(self) -> None:
        self.is_cancelled = False
        self.processes: list[subprocess.Popen[bytes]] = []
        # If the processes cannot start, `load` does their work, or raises what is wrong.
        with suppress(OSError, ImportError):
            for method in () if cache.is_compiled() else LearnerKind:
                self.processes.append(_start_compiling(method))

    def wait(self) -> None:
        """Wait for the processes, and mark the cache as full if all succeeded."""
        if [process.wait() for process in self.processes] == [0] * len(LearnerKind):
            cache.mark_compiled()

    def load(self) -> None:
        """Waits, then loads every kernel. What the processes failed to compile is compiled here."""
        self.wait()
        for method in LearnerKind:
            if not self.is_cancelled:
                from xolemas_core.study.kernel_warm_up import warm_up

                warm_up(method)

    def cancel(self) -> None:
        """End the processes, and make `load` do nothing more."""
        self.is_cancelled = True
        for process in self.processes:
            process.kill()
