"""Hunters that go on learning against the double of whoever plays the prey."""

from xolemas_core.game.play import evaluate
from xolemas_core.game.slices import Slicer
from xolemas_core.learn.learner import start_learner
from xolemas_core.learn.run import run
from xolemas_core.model import Brain, Scenario, Team
from xolemas_core.model.plan import Plan
from xolemas_core.model.play_findings import Round
from xolemas_core.model.players import with_stand_ins

_GAMES = 200


def study_player(scenario: Scenario, team: Team, generations: int, seed: int, slicer: Slicer) -> Round:
    """The double already drives the prey. The hunters keep the team that did better on the same games."""
    scenario = scenario.with_brain(scenario.learning_prey, Brain.FLEE)
    learner = start_learner(Plan(scenario, seed, onward_from=team if team.learned else None), slicer)
    run(learner, learner.generation + generations, keep_going=True)
    learned = learner.best_team()
    before, after = (evaluate(with_stand_ins(scenario, one), one, _GAMES, seed, slicer) for one in (team, learned))
    return Round(learned, before, after) if after.turns <= before.turns else Round(team, before, before)
