"""Learns a team that is strong enough for the difficulty dial to weaken."""

from collections.abc import Collection
from dataclasses import replace

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.learn.learner import make_learner, start_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import is_finished, run
from xolemas_core.model import LearnerKind, Scenario, Team
from xolemas_core.model.difficulty import Aim
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.model.stakes import has_long_games
from xolemas_core.model.team_fit import with_rules_of
from xolemas_core.study.dial_games import rated_games

_EXPENSIVE_GENERATIONS, _GENERATIONS_WITH_OBJECTIVES = 20, 8
_POPULATION_WITH_LONG_GAMES = 30
_TRIAL_GAMES, _MARGIN = 200, 0.04


def strong_team(
    scenario: Scenario,
    seed: int,
    runner: BatchRunner,
    onward_from: Team | None = None,
    wanted: Collection[float] = (),
    aim: Aim = Aim.CATCHES,
) -> Team:
    """Learn a team up to its first success, to be weakened afterwards.

    With objectives there may never be one, so it is enough to be clearly too strong for all the
    rates wanted. It keeps the rules that `onward_from` brings along.
    """
    onward_from = onward_from or Team()
    scenario = with_rules_of(scenario, onward_from)
    settings = scenario.settings
    if has_long_games(scenario.level) and settings.learner is LearnerKind.GUIDED:
        population = min(settings.population, _POPULATION_WITH_LONG_GAMES)
        scenario = replace(scenario, settings=replace(settings, population=population))
    if onward_from.learned:
        learner = start_learner(RunPlan(scenario, seed, onward_from=onward_from), runner)
    else:
        learner = make_learner(scenario, seed, runner)
    level, most = scenario.level, settings.generations
    if scenario.has_expensive_turns:
        usual = _GENERATIONS_WITH_OBJECTIVES if level.has_objectives else _EXPENSIVE_GENERATIONS
        most = min(most, usual)

    def is_strong_enough() -> bool:
        if not (level.has_objectives and wanted and learner.generation):
            return False
        rate = _trial_rate(scenario, learner.best_team(), seed, runner, aim)
        rate += -_MARGIN if aim is Aim.CATCHES else _MARGIN
        return not any(aim.is_too_easy(rate, one) for one in wanted)

    if level.has_objectives:
        while not (is_finished(learner, most, False) or is_strong_enough()):
            learner.step()
    else:
        run(learner, most)
    team = learner.best_team()
    # With long games, shrinking would take longer than learning did.
    team = team if has_long_games(level) else shrink(scenario, team, seed)
    return replace(team, rules=onward_from.rules)


def is_too_weak(
    scenario: Scenario, team: Team, wanted: float, seed: int, runner: BatchRunner, aim: Aim
) -> bool:
    """Return whether a team must learn more before it can be weakened to a rate."""
    if not team.learned:
        return True
    return aim.is_too_easy(_trial_rate(scenario, team.flawless, seed, runner, aim), wanted)


def _trial_rate(scenario: Scenario, team: Team, seed: int, runner: BatchRunner, aim: Aim) -> float:
    """In the games that the dial is about, which need not be those of learning."""
    packed = PackedScenario(scenario, team, runner=runner)
    games = rated_games(packed, stream(seed, StreamPurpose.PLAY), _TRIAL_GAMES)
    return aim.games_in(scenario.level, total(packed.results(games))) / _TRIAL_GAMES
