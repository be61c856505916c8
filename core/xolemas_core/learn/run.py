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
    is_interrupted: Callable[[], bool] = lambda: False,
) -> float:
    """Steps until the first success or a limit, and at least once. Returns the seconds that it took."""
    began, reported = time.perf_counter(), -math.inf
    while True:
        learner.step(generations - learner.generation, not keep_going)
        elapsed = time.perf_counter() - began
        if elapsed - reported >= _REPORT_SECONDS:
            reported = elapsed
            report(elapsed)
        if is_finished(learner, generations, keep_going) or elapsed >= seconds or is_interrupted():
            return elapsed


def is_finished(learner: Learner, generations: float, keep_going: bool) -> bool:
    return learner.generation >= generations or (not keep_going and learner.generation > 0 and learner.has_succeeded)
