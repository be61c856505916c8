"""A whole run, unattended."""

import math
import time
from collections.abc import Callable

from xolemas_core.learn.learner import Learner

_REPORT_SECONDS = 0.05


def run(
    learner: Learner,
    generations: float = math.inf,
    seconds: float = math.inf,
    keep_going: bool = False,
    report: Callable[[float], None] = lambda seconds: None,
) -> float:
    """Steps until the first success or a limit, and at least once. Returns the seconds that it took."""
    began, reported = time.perf_counter(), -math.inf
    while True:
        learner.step(generations - learner.generation, not keep_going)
        elapsed = time.perf_counter() - began
        if elapsed - reported >= _REPORT_SECONDS:
            reported = elapsed
            report(elapsed)
        if learner.generation >= generations or elapsed >= seconds or (not keep_going and learner.has_succeeded):
            return elapsed
