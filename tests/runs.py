"""Learning runs for tests, with the learner that the scenario asks for."""

from xolemas_core.game.slices import Slicer
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.run import run


def learned(scenario, generations, seed=1, keep_going=True, **slicing):
    learner = make_learner(scenario, seed, Slicer(**slicing))
    run(learner, generations, keep_going=keep_going)
    return learner


def standing(learner):
    return learner.best_team(), learner.best_score, learner.mean_fitness
