"""Runs kernel work in slices of some milliseconds, so that it can be shared between threads and interrupted."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_SLICE_SECONDS = 0.02
_WORTH_SHARING_SECONDS = 0.001


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Slicer:
    """Timing decides only how the items are grouped, so results do not depend on it, nor on the threads."""

    def __init__(self, threads: int = 1, between: Callable[[int], None] = lambda done: None) -> None:
        """`between` hears how many items are done, after each slice, and may raise to give up the rest."""
        self.threads = threads
        self.between = between
        self._helpers = ThreadPoolExecutor(max(threads - 1, 1), "xolemas-games")
        self._item_seconds = _SLICE_SECONDS

    def alone(self) -> "Slicer":
        """For work whose parts must follow one another."""
        return Slicer(1, self.between)

    def run(self, items: int, work: Callable[[int, slice], None]) -> None:
        """Calls `work(thread, part)` for parts that cover the items."""
        done = 0
        while done < items:
            size = min(max(int(_SLICE_SECONDS / self._item_seconds), 1) * self.threads, items - done)
            threads = min(self.threads, size) if size * self._item_seconds > _WORTH_SHARING_SECONDS else 1
            parts = [slice(done + size * i // threads, done + size * (i + 1) // threads) for i in range(threads)]
            began = time.perf_counter()
            shared = [self._helpers.submit(work, thread, parts[thread]) for thread in range(1, threads)]
            try:
                work(0, parts[0])
            finally:
                for future in shared:
                    future.result()
            self._item_seconds = max((time.perf_counter() - began) * threads / size, 1e-9)
            done += size
            self.between(done)
