"""Runs kernel work in slices, so that it can be shared between threads and stopped."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial

from xolemas_core.game.interruption import check_stop, run_watched
from xolemas_core.kernels.arrays import Workspace

_SLICE_SECONDS = 0.05
_WORTH_SHARING_SECONDS = 0.002
_WORTH_WATCHING_SECONDS = 0.02


def all_cores() -> int:
    """Return how many processors this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class BatchRunner:
    """Runs many items of work in short slices, on one thread or several.

    Timing decides only how the items are grouped, so results do not depend on it, nor on the
    threads.
    """

    def __init__(self, threads: int = 1, report: Callable[[int], None] = lambda done: None) -> None:
        """`report` hears how many items are done, after each slice."""
        self.threads, self._report = threads, report
        self._item_seconds: dict[object, float] = {}
        """How long an item took last time, by the code of the work."""

    def run(
        self, items: int, work: Callable[[int, slice], None], workspaces: Sequence[Workspace] = ()
    ) -> None:
        """Calls `work(thread, part)` for parts that cover the items.

        `workspaces` are those that the work plays its games on. A stop ends those games at once,
        and what the work has written so far is then void.
        """
        done = 0
        while done < items:
            check_stop()
            item_seconds = self._item_seconds.get(work.__code__, _SLICE_SECONDS)
            size = min(max(int(_SLICE_SECONDS / item_seconds), 1) * self.threads, items - done)
            threads = min(self.threads, size) if size * item_seconds > _WORTH_SHARING_SECONDS else 1
            parts = [
                slice(done + size * i // threads, done + size * (i + 1) // threads)
                for i in range(threads)
            ]
            began = time.perf_counter()
            if threads == 1 and size * item_seconds < _WORTH_WATCHING_SECONDS:
                work(0, parts[0])
            else:
                _run_watched(
                    [partial(work, thread, part) for thread, part in enumerate(parts)], workspaces
                )
            self._item_seconds[work.__code__] = max(
                (time.perf_counter() - began) * threads / size, 1e-9
            )
            done += size
            self._report(done)


def _run_watched(calls: list[Callable[[], None]], workspaces: Sequence[Workspace]) -> None:
    def set_flags(is_stopped: bool) -> None:
        for workspace in workspaces:
            workspace.is_stopped[0] = is_stopped

    try:
        run_watched(calls, partial(set_flags, True))
    finally:
        set_flags(False)
