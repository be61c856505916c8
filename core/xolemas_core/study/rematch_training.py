"""Hunters that go on learning against the double of whoever plays the prey."""

from dataclasses import replace

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.learn.learner import start_learner
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Brain, Scenario, Team
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.model.play_mode_results import RematchTrainingResult
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.model.team_fit import with_rules_of

_GAMES = 200


def study_player(
    scenario: Scenario, team: Team, generations: int, seed: int, runner: BatchRunner
) -> RematchTrainingResult:
    """Let the hunters learn against the double that drives the prey.

    They keep the team, old or new, that did better on the same games.
    """
    scenario = with_rules_of(scenario.with_brain(scenario.level.learning_prey, Brain.FLEE), team)
    learner = start_learner(
        RunPlan(scenario, seed, onward_from=team if team.learned else None), runner
    )
    run(learner, learner.generation + generations, keep_going=True)
    learned = replace(learner.best_team(), rules=team.rules)
    before, after = (
        evaluate(with_stand_ins(scenario, one), one, _GAMES, seed, runner)
        for one in (team, learned)
    )
    return (
        RematchTrainingResult(learned, before, after)
        if after.turns <= before.turns
        else RematchTrainingResult(team, before, before)
    )
