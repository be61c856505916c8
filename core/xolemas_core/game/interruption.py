"""Ending long work from within.

Whoever starts work says when it should end, with `stop_when`. The work calls `check_stop` often,
which then raises `StoppedError`. The conditions follow the work into the threads that
`run_in_threads` starts.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from threading import Event, Lock
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.02

_conditions: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("stop_conditions", default=())


_watchlist: ContextVar["_Watchlist | None"] = ContextVar("watchlist", default=None)


class StoppedError(Exception):
    """The work was given up, because a condition of `stop_when` came true."""


@contextmanager
def stop_when(condition: Callable[[], bool]) -> Iterator[None]:
    """End the work in this block once the condition is true.

    The conditions of outer blocks still count.
    """
    token = _conditions.set((*_conditions.get(), condition))
    try:
        yield
    finally:
        _conditions.reset(token)


def stop_after(seconds: float) -> AbstractContextManager[None]:
    """End the work in this block once so many seconds have passed."""
    deadline = time.perf_counter() + seconds
    return stop_when(lambda: time.perf_counter() >= deadline)


def check_stop() -> None:
    """Raise `StoppedError` if the present work is no longer wanted."""
    if any(condition() for condition in _conditions.get()):
        raise StoppedError


class _Watchlist:
    """The calls in worker threads that cannot use `check_stop`, for the thread that waits."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._watched: dict[object, tuple[Callable[[], None], tuple[Callable[[], bool], ...]]] = {}

    def run(self, call: Callable[[], None], on_stop: Callable[[], None]) -> None:
        key = object()
        with self._lock:
            self._watched[key] = on_stop, _conditions.get()
        try:
            check_stop()
            call()
        finally:
            with self._lock:
                is_stopped = self._watched.pop(key, None) is None
        if is_stopped:
            raise StoppedError

    def poll(self) -> None:
        with self._lock:
            for key, (on_stop, conditions) in list(self._watched.items()):
                if any(condition() for condition in conditions):
                    del self._watched[key]
                    on_stop()


def run_watched(calls: Sequence[Callable[[], None]], on_stop: Callable[[], None]) -> None:
    """Run calls that cannot use `check_stop`, each in a thread. `on_stop` must make them return.

    Within `run_in_threads`, a single call needs no new thread: the one that waits there watches it.
    """
    if len(calls) == 1 and (watchlist := _watchlist.get()):
        watchlist.run(calls[0], on_stop)
    else:
        run_in_threads([partial(run_watched, [call], on_stop) for call in calls], len(calls))


def run_in_threads(calls: Sequence[Callable[[], T]], threads: int) -> list[T]:
    """Run calls in other threads, and return their results.

    This thread watches for a stop or Ctrl+C. No call outlives this function.
    """
    is_abandoned, watchlist = Event(), _Watchlist()

    def run(call: Callable[[], T]) -> T:
        _watchlist.set(watchlist)
        return call()

    with ThreadPoolExecutor(threads, "xolemas-work") as pool:
        try:
            with stop_when(is_abandoned.is_set):
                futures = [pool.submit(copy_context().run, run, call) for call in calls]
            pending = set(futures)
            while pending:
                finished, pending = wait(pending, POLL_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                if pending:
                    watchlist.poll()
                    check_stop()
        except BaseException:
            is_abandoned.set()
            watchlist.poll()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]
