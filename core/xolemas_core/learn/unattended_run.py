"""A whole run, unattended."""

import math
import time
from collections.abc import Callable

from xolemas_core.learn.learner import Learner

_REPORT_SECONDS = 0.05


def run(
    learner: Learner,
    generations: float = math.inf,
    keep_going: bool = False,
    report: Callable[[], None] = lambda: None,
) -> float:
    """Step a learner until its first success or so many generations, and at least once.

    Return the seconds that it took.
    """
    began, reported = time.perf_counter(), -math.inf
    while True:
        learner.step(generations - learner.generation, not keep_going)
        if (now := time.perf_counter()) - reported >= _REPORT_SECONDS:
            reported = now
            report()
        if is_finished(learner, generations, keep_going):
            return now - began


def is_finished(learner: Learner, generations: float, keep_going: bool) -> bool:
    """Return whether a run has had its generations, or has succeeded and may stop."""
    return learner.generation >= generations or (
        not keep_going and learner.generation > 0 and learner.has_succeeded
    )
