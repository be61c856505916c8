"""Hunters that go on learning against a stand-in for whoever plays the prey.

The stand-in is the player's double. A double has its player's habits but none of their foresight,
and hunters learn little from games that it could never win. So where it seldom wins, the stand-in
plays part of its games by the brain `seek`.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import StoppedError, check_stop, stop_when
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.playing_teams import play
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import (
    Brain,
    Edges,
    LearnerKind,
    Level,
    Opponents,
    Recording,
    Role,
    Scenario,
    Score,
    Team,
)
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.model.play_mode_results import RematchTrainingResult
from xolemas_core.model.practice_wording import (
    Activities,
    change_words,
    largest_shifts,
    player_words,
)
from xolemas_core.model.score import summed
from xolemas_core.model.team_fit import with_rules_of
from xolemas_core.model.wording import percent
from xolemas_core.study.behaviour_tally import BehaviourTally
from xolemas_core.study.confidence_intervals import mean_interval

Watcher = Callable[[Scenario, Team, Recording], None]
"""Is shown some of the practice games."""

_GAMES, _WATCHED_GAMES = 60, 16
"""For each way in which the stand-in plays."""
_OPENING_GAMES = 3
"""So many are shown before the first generation, which may take most of the time."""
_POPULATION, _GAMES_A_GENERATION = 50, 32
_WORTHY = 0.2
"""A double that wins at least this share of its games is the only stand-in."""
_DOUBLES_SHARE = 0.3
"""Of the time, where it is not."""
_RULES_HOLD = " Practice never changes your rules or patrols, but you can."


class _Budget(NamedTuple):
    """How many generations to learn for, and when to stop once the fewest are done."""

    fewest: int
    most: float
    deadline: float


def study_player(
    scenario: Scenario,
    team: Team,
    generations: float,
    seed: int,
    runner: BatchRunner,
    seconds: float = math.inf,
    watch: Watcher = lambda *_: None,
    person: str = "",
) -> RematchTrainingResult:
    """Let the hunters learn against the double that drives the prey, and say what they changed.

    Learning ends after so many seconds, or so many generations against each of the stand-in's
    brains, but not before one generation. They keep the team, old or new, that did better on the
    same games. `person` names whom the double copies, unless that is the reader.
    """
    level = scenario.level
    others = Brain.SEEK if level.prey_wins else Brain.FLEE
    scenario = with_rules_of(scenario.with_brain(level.learning_prey, others), team)
    _show_games(scenario, team, range(seed, seed + 1), watch)
    stand_ins, old = [scenario], _scores([scenario], team, seed, runner)
    is_weak = level.prey_wins and summed(old).prey_rate < _WORTHY
    if is_weak and level.world.edges is not Edges.OPEN:
        driven = [agent for agent in level.agents_with_role(Role.PREY) if agent.double]
        stand_ins.append(scenario.with_brain(driven, Brain.SEEK))
        old += _scores(stand_ins[1:], team, seed, runner)
    _show_games(stand_ins[-1], team, range(seed + 1, seed + 1 + _OPENING_GAMES), watch)

    began, learned = time.perf_counter(), team
    for stand_in in stand_ins:
        share = 1 if stand_in is stand_ins[-1] else _DOUBLES_SHARE
        budget = _Budget(int(stand_in is scenario), generations, began + share * seconds)
        learned = _learned(stand_in, learned, budget, seed, runner, watch)

    new = _scores(stand_ins, learned, seed, runner)
    before, after, player = summed(old), summed(new), player_words(len(stand_ins) == 1, person)
    has_rules = any(scenario.rules_for(hunter.name) for hunter in level.learning_hunters)
    if after.fitness >= before.fitness or _wins(level, after) > _wins(level, before):
        sentence = f"The hunters found nothing better against {player}, so they stay as they were."
        return RematchTrainingResult(team, before, before, sentence + _RULES_HOLD * has_rules)
    shifts = largest_shifts(*(_activities(stand_ins[-1], one, seed) for one in (team, learned)))
    sentence = f"{change_words(shifts)}. {effect_sentence(level, player, old, new)}"
    return RematchTrainingResult(learned, before, after, sentence)


def effect_sentence(level: Level, player: str, old: list[Score], new: list[Score]) -> str:
    """Say how a player fared in the same games before and after. Chance is not called a change."""

    def has_fallen(measure: Callable[[Score], float], most: float) -> bool:
        changes = [measure(now) - measure(then) for then, now in zip(old, new, strict=True)]
        interval = mean_interval(changes, -most, most)
        return interval is not None and interval[1] < 0

    before, after = summed(old), summed(new)
    if has_fallen(partial(_wins, level), 1):
        wins = percent(_wins(level, before)), percent(_wins(level, after))
        return f"The wins of {player} fell from {wins[0]} to {wins[1]}."
    if not _wins(level, before) and has_fallen(attrgetter("mean_turns"), level.turns):
        sooner = max(1 - after.mean_turns / before.mean_turns, 0.01)
        return f"They now beat {player} {percent(sooner)} sooner."
    return f"It makes no clear difference yet to {player}."


def _show_games(scenario: Scenario, team: Team, seeds: range, watch: Watcher) -> None:
    played = with_stand_ins(scenario, team)
    for seed in seeds:
        watch(played, team, play(played, team, seed))


def _learned(
    scenario: Scenario,
    team: Team,
    budget: _Budget,
    seed: int,
    runner: BatchRunner,
    watch: Watcher,
) -> Team:
    """Generations are kept short, since the one that the time cuts off is lost.

    No other prey take the stand-in's place, whomever the scenario's hunters usually learn against.
    """
    settings = replace(scenario.settings, learner=LearnerKind.GUIDED, opponents=Opponents.SCENARIO)
    if scenario.level.has_expensive_turns:
        settings = replace(
            settings,
            population=min(settings.population, _POPULATION),
            games=min(scenario.games_per_fitness, _GAMES_A_GENERATION),
        )
    learner = make_learner(replace(scenario, settings=settings), seed, runner)
    if team.learned:
        learner.adopt(team)

    def is_late() -> bool:
        return learner.generation >= budget.fewest and time.perf_counter() >= budget.deadline

    with suppress(StoppedError), stop_when(is_late):
        while learner.generation < budget.most:
            learner.step()
            watch(scenario, learner.best_team(), learner.best_game())
    check_stop()
    return replace(learner.best_team(), rules=team.rules)


def _scores(stand_ins: list[Scenario], team: Team, seed: int, runner: BatchRunner) -> list[Score]:
    """One for each game, so that two teams can be compared game by game."""
    scores = []
    for scenario in stand_ins:
        packed = PackedScenario(with_stand_ins(scenario, team), team, runner=runner)
        results = packed.results(packed.games(stream(seed, StreamPurpose.PLAY), _GAMES))
        scores += [total(results[game : game + 1], scenario.measure) for game in range(_GAMES)]
    return scores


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
