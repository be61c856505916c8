"""Hunters that go on learning against a stand-in for whoever plays the prey."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import StoppedError, check_stop, stop_after
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.playing_teams import play
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import Brain, LearnerKind, Level, Recording, Scenario, Score, Team
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.model.play_mode_results import RematchTrainingResult
from xolemas_core.model.practice_wording import (
    Activities,
    change_words,
    largest_shifts,
    trend_words,
)
from xolemas_core.model.team_fit import with_rules_of
from xolemas_core.study.behaviour_tally import BehaviourTally

Watcher = Callable[[Scenario, Team, Recording], None]
"""Is shown some of the practice games."""

_GAMES, _WATCHED_GAMES = 100, 20
_POPULATION, _GAMES_A_GENERATION = 50, 32


def study_player(
    scenario: Scenario,
    team: Team,
    generations: float,
    seed: int,
    runner: BatchRunner,
    seconds: float = math.inf,
    watch: Watcher = lambda *_: None,
) -> RematchTrainingResult:
    """Let the hunters learn against the double that drives the prey, and say what they changed.

    Learning ends after so many generations or seconds. They keep the team, old or new, that did
    better on the same games.
    """
    others = Brain.SEEK if scenario.level.prey_wins else Brain.FLEE
    scenario = with_rules_of(scenario.with_brain(scenario.level.learning_prey, others), team)
    watch(with_stand_ins(scenario, team), team, play(with_stand_ins(scenario, team), team, seed))
    learned = _learned(scenario, team, generations, seconds, seed, runner, watch)
    before, after = (_score(scenario, one, seed, runner) for one in (team, learned))
    wins = _wins(scenario.level, before)
    if after.fitness >= before.fitness or _wins(scenario.level, after) > wins:
        stays = trend_words("your stand-in's wins", wins, wins)
        return RematchTrainingResult(
            team, before, before, f"The hunters found nothing better; {stays}."
        )
    shifts = largest_shifts(*(_activities(scenario, one, seed) for one in (team, learned)))
    effect = _effect_words(scenario.level, before, after)
    return RematchTrainingResult(learned, before, after, f"{change_words(shifts)}; {effect}.")


def _learned(
    scenario: Scenario,
    team: Team,
    generations: float,
    seconds: float,
    seed: int,
    runner: BatchRunner,
    watch: Watcher,
) -> Team:
    """Generations are kept short, since the one that the time cuts off is lost."""
    settings = replace(scenario.settings, learner=LearnerKind.GUIDED)
    if scenario.level.has_expensive_turns:
        settings = replace(
            settings,
            population=min(settings.population, _POPULATION),
            games=min(scenario.games_per_fitness, _GAMES_A_GENERATION),
        )
    time_limit = stop_after(seconds)
    learner = make_learner(replace(scenario, settings=settings), seed, runner)
    if team.learned:
        learner.adopt(team)
    with suppress(StoppedError), time_limit:
        while learner.generation < generations:
            learner.step()
            watch(scenario, learner.best_team(), learner.best_game())
    check_stop()
    return replace(learner.best_team(), rules=team.rules)


def _score(scenario: Scenario, team: Team, seed: int, runner: BatchRunner) -> Score:
    packed = PackedScenario(with_stand_ins(scenario, team), team, runner=runner)
    games = packed.games(stream(seed, StreamPurpose.PLAY), _GAMES)
    return total(packed.results(games), scenario.measure)


def _activities(scenario: Scenario, team: Team, seed: int) -> Activities:
    played = with_stand_ins(scenario, team)
    packed = PackedScenario(played, team)
    tally = BehaviourTally(packed, packed.games(stream(seed, StreamPurpose.PLAY), _WATCHED_GAMES))
    return {
        agent.name: tally.activities(played.agent(agent.name))
        for agent in scenario.level.learning_hunters
    }


def _wins(level: Level, score: Score) -> float:
    """The prey's share of the games. Without an objective, lasting to the limit is their win."""
    return score.prey_rate if level.prey_wins else 1 - score.rate


def _effect_words(level: Level, before: Score, after: Score) -> str:
    """Where its wins stay as they were, the turns that it lasts may tell more."""
    wins = _wins(level, before), _wins(level, after)
    turns = round(before.mean_turns), round(after.mean_turns)
    if not any(wins) and turns[1] < turns[0]:
        return f"your stand-in now lasts {turns[1]:,} turns, down from {turns[0]:,}"
    return trend_words("your stand-in's wins", *wins)
