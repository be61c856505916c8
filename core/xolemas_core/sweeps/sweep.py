"""Hands out the runs that a journal lacks, and sums them up.

Who does a run, and when, changes only its seconds.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from enum import StrEnum
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from xolemas_core.files.experiment import Row, summary_data
from xolemas_core.files.file_value import FileValue
from xolemas_core.model import InputError, Score
from xolemas_core.study.experiment import (
    ExperimentArm,
    ExperimentTrial,
    TrialResult,
    nth_trial,
    summarise,
)
from xolemas_core.sweeps.cluster import ClusterExecutor
from xolemas_core.sweeps.journal import Key, SweepJournal
from xolemas_core.sweeps.plan import SweepPlan
from xolemas_core.sweeps.remote_job import ClusterError, Figures
from xolemas_core.sweeps.threads import ThreadExecutor

_WATCH_SECONDS = 0.05
_PREY_FIELDS = "prey_win_rate", "prey_win_low", "prey_win_high"


class SweepExecutor(Protocol):
    """Where the runs of a sweep are done: on threads, or on a cluster."""

    capacity: int
    """How many runs it should hold at a time, to stay busy."""

    def submit(self, trial: ExperimentTrial) -> Any:
        """Start a run, and return a future of any kind that has `add_done_callback`."""

    def collect(self, future: Any) -> Figures:
        """Return the result of a finished run, or raise its error."""

    def watch(self) -> None:
        """Raises if the sweep cannot go on, or is no longer wanted."""

    def close(self) -> None:
        """Give up the unfinished runs, and release the threads or the connection."""


def open_executor(scheduler: str | None, threads: int) -> closing[SweepExecutor]:
    """Open an executor: on the cluster at `scheduler`, or else on local threads."""
    return closing(ThreadExecutor(threads) if scheduler is None else ClusterExecutor(scheduler))


def sweep(
    plan: SweepPlan,
    journal: SweepJournal,
    executor: SweepExecutor,
    report: Callable[[int], None] = lambda done: None,
) -> list[Row]:
    """Do the runs that the journal lacks, and return a row for each arm at each point.

    `report` hears how many runs are finished.
    """
    done = itertools.count(journal.count(plan))
    report(next(done))
    for key, future in _finishing(plan, journal, executor):
        try:
            journal.note(key, executor.collect(future))
        except ClusterError:
            raise
        except InputError as error:
            FileValue(None, plan.points[key[0]].source).fail(str(error))
        report(next(done))
    return [
        _row(plan, journal, number, arm)
        for number in range(len(plan.points))
        for arm in ExperimentArm
    ]


def _finishing(
    plan: SweepPlan, journal: SweepJournal, executor: SweepExecutor
) -> Iterator[tuple[Key, Any]]:
    keys = itertools.product(range(len(plan.points)), ExperimentArm, range(plan.runs))
    waiting = (key for key in keys if key not in journal.finished)
    finished, running = SimpleQueue[Any](), dict[Any, Key]()
    while True:
        for number, arm, run in itertools.islice(waiting, max(executor.capacity - len(running), 0)):
            future = executor.submit(
                nth_trial(plan.points[number].scenario, arm, journal.seed, run)
            )
            running[future] = number, arm, run
            future.add_done_callback(finished.put)
        if not running:
            return
        executor.watch()
        with suppress(Empty):
            future = finished.get(timeout=_WATCH_SECONDS)
            yield running.pop(future), future


def _row(plan: SweepPlan, journal: SweepJournal, number: int, arm: ExperimentArm) -> Row:
    scenario, varied, _ = plan.points[number]
    runs = (journal.finished[number, arm, run] for run in range(plan.runs))
    summary = summarise(
        arm,
        [TrialResult(Score(*figures[:4], figures[6]), *figures[4:6]) for figures in runs],
        scenario.level.turns,
    )
    plain = {
        name: value.value if isinstance(value, StrEnum) else value for name, value in varied.items()
    }
    rates = summary.prey_win_rate, *summary.prey_win_interval
    prey = {
        name: rate if scenario.level.prey_wins else None
        for name, rate in zip(_PREY_FIELDS, rates, strict=True)
    }
    has_columns = any(point.scenario.level.prey_wins for point in plan.points)
    return (
        summary_data(scenario.name, summary, journal.seed) | (prey if has_columns else {}) | plain
    )
