"""Does the runs of a sweep on this computer."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

from xolemas_core.study.experiment import Outcome, Trial, run_trial
from xolemas_core.sweeps.job import Figures, figures_of

_RUNS_A_THREAD = 64


class Threads:
    def __init__(self, count: int, between: Callable[[int], None]) -> None:
        self.capacity = _RUNS_A_THREAD * count
        self._pool, self._between = ThreadPoolExecutor(count, "xolemas-trials"), between
        self._is_closed = False

    def submit(self, trial: Trial) -> Future[Outcome]:
        return self._pool.submit(run_trial, trial, self._go_on)

    def collect(self, future: Future[Outcome]) -> Figures:
        return figures_of(future.result())

    def watch(self) -> None:
        self._between(0)

    def close(self) -> None:
        """Runs that have begun are given up too."""
        self._is_closed = True
        self._pool.shutdown(cancel_futures=True)

    def _go_on(self, _: int) -> None:
        if self._is_closed:
            raise CancelledError
