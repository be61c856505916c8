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
from threading import Event
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.02

_conditions: ContextVar[tuple[Callable[[], bool], ...]] = ContextVar("stop_conditions", default=())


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


def run_in_threads(
    calls: Sequence[Callable[[], T]], threads: int, on_stop: Callable[[], None] = lambda: None
) -> list[T]:
    """Run calls in other threads, and return their results.

    This thread watches for a stop or Ctrl+C. `on_stop` must make calls that cannot use `check_stop`
    return soon. No call outlives this function.
    """
    is_abandoned = Event()
    with ThreadPoolExecutor(threads, "xolemas-work") as pool:
        try:
            with stop_when(is_abandoned.is_set):
                futures = [pool.submit(copy_context().run, call) for call in calls]
            pending = set(futures)
            while pending:
                finished, pending = wait(pending, POLL_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                if pending:
                    check_stop()
        except BaseException:
            is_abandoned.set()
            on_stop()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]
