"""Learning runs for tests, with the learner that the scenario asks for."""

import time
from contextlib import suppress

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import StoppedError, stop_after
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.unattended_run import run


def learned(scenario, generations, seed=1, keep_going=True, **slicing):
    learner = make_learner(scenario, seed, BatchRunner(**slicing))
    run(learner, generations, keep_going=keep_going)
    return learner


def run_for(learner, seconds, keep_going=False):
    """Returns the seconds that it took."""
    began = time.perf_counter()
    with suppress(StoppedError), stop_after(seconds):
        run(learner, keep_going=keep_going)
    return time.perf_counter() - began


def standing(learner):
    return learner.best_team(), learner.best_score, learner.mean_fitness
