"""Does the runs of a sweep on this computer."""

from concurrent.futures import Future, ThreadPoolExecutor

from xolemas_core.game.interruption import check_stop, stop_when
from xolemas_core.study.experiment import ExperimentTrial, TrialResult, run_trial
from xolemas_core.sweeps.remote_job import Figures, figures_of

_RUNS_A_THREAD = 64


class ThreadExecutor:
    """Does a sweep's runs on a pool of threads."""

    def __init__(self, count: int) -> None:
        self.capacity = _RUNS_A_THREAD * count
        self._pool = ThreadPoolExecutor(count, "xolemas-trials")
        self._is_closed = False

    def submit(self, trial: ExperimentTrial) -> Future[TrialResult]:
        """Queue a run for the next free thread."""
        return self._pool.submit(self._run, trial)

    def collect(self, future: Future[TrialResult]) -> Figures:
        """Return the result of a finished run, or raise its error."""
        return figures_of(future.result())

    def watch(self) -> None:
        """Raise if the sweep is no longer wanted."""
        check_stop()

    def close(self) -> None:
        """Stop the threads, giving up even the runs that have begun."""
        self._is_closed = True
        self._pool.shutdown(cancel_futures=True)

    def _run(self, trial: ExperimentTrial) -> TrialResult:
        with stop_when(lambda: self._is_closed):
            return run_trial(trial)
