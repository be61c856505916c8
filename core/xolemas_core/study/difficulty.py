"""The difficulty dial: gives a team flaws, to set how often it catches or the player wins.

A flaw is a SAP with a reach and a wrong action, which all the learning hunters share. So it is a
weakness that a player can find and use. Such flaws move the rate in jumps, and what they leave over
is made up by letting the hunters dawdle. A flaw never outranks a rule, so characters that go by
rules alone only dawdle.
"""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import empty_teams, pack_team
from xolemas_core.kernels.arrays import Array
from xolemas_core.learn.learner import make_learner, start_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import is_finished, run
from xolemas_core.model import (
    COMPASS,
    Action,
    Conditions,
    FrozenMap,
    InputError,
    LearnerKind,
    Level,
    Order,
    Recording,
    Sap,
    Scenario,
    Situation,
    Tactic,
    Team,
    limits,
)
from xolemas_core.model.difficulty import Aim, WeakenedTeam
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.model.stakes import Stakes, has_long_games, leading_prey
from xolemas_core.model.team_fit import with_rules_of
from xolemas_core.study.confidence_intervals import rate_interval
from xolemas_core.study.flaw_wording import describe, describe_dawdling
from xolemas_core.study.held_games import are_held

_CORRECTIONS, _WIDENING = 3, 100
_ATTEMPTS, _FEW_GAMES = 2, 32
_EXPENSIVE_GENERATIONS, _GENERATIONS_WITH_OBJECTIVES = 20, 8
_POPULATION_WITH_LONG_GAMES = 30
_TOLERANCE, _MARGIN = 0.02, 0.04
_LAST_TURNS = 3
"""Flaws are looked for about this long before a catch, where a player will notice them."""

_TRIAL_GAMES, _ROUGH_GAMES = 200, 240

_Saps = tuple[Sap, ...]


class _Effort(NamedTuple):
    """How many flaws are tried, and on how many games."""

    candidates: int
    slowness: int
    """A flaw's reach grows by itself over this."""
    stages: tuple[tuple[int, int], ...]
    """The candidates that go on, and the games that they play."""
    unseen_games: int
    described_games: int

    @property
    def games(self) -> int:
        return self.stages[-1][1]


def _effort_on(level: Level) -> _Effort:
    if has_long_games(level):
        return _Effort(6, 2, ((4, 120), (2, 300), (1, 1200)), 1000, 40)
    return _Effort(16, 6, ((12, 160), (4, 500), (1, 2400)), 2000, 100)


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
    if level.has_expensive_turns:
        usual = _GENERATIONS_WITH_OBJECTIVES if level.has_objectives else _EXPENSIVE_GENERATIONS
        most = min(most, usual)

    def is_strong_enough() -> bool:
        if not (level.has_objectives and wanted and learner.generation):
            return False
        rate = aim.games_in(level, learner.best_score) / learner.best_score.games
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
    score = evaluate(scenario, team.flawless, _TRIAL_GAMES, seed, runner)
    return aim.is_too_easy(aim.games_in(scenario.level, score) / score.games, wanted)


def weaken(
    scenario: Scenario,
    team: Team,
    wanted: float,
    seed: int,
    runner: BatchRunner,
    aim: Aim = Aim.CATCHES,
) -> WeakenedTeam:
    """Give a team the flaws that bring the rate of the aim to the one wanted.

    The team's old flaws make way. The rate is then measured on the games of `evaluate` with the
    same seed.
    """
    if not scenario.level.learning_hunters:
        raise InputError('flaws are given to a team, so they need a hunter with brain = "learn"')
    search = _Search(scenario, team := team.flawless, aim, wanted, seed, runner)
    # In a game that is always the same, a SAP loses all games or none.
    can_be_flawed = scenario.level.has_chance and any(
        _can_be_flawed(scenario, team, one.name) for one in scenario.level.learning_hunters
    )
    for _ in range(_ATTEMPTS * can_be_flawed):
        if search.is_too_strong:
            search.try_flaws()
    permille = search.dawdling() if search.is_too_strong else 0
    packed = PackedScenario(
        scenario, team := _dawdling(scenario, search.team, permille), runner=runner
    )
    unseen = packed.games(stream(seed, StreamPurpose.PLAY), search.effort.unseen_games)
    score = total(packed.results(unseen))
    games = [
        packed.record(unseen.part(slice(game, game + 1)))
        for game in range(search.effort.described_games * bool(search.flaws))
    ]
    flaws = [describe(scenario, team, saps, games) for saps in search.flaws]
    flaws += [describe_dawdling(scenario, permille / 1000)] if permille else []
    interval = rate_interval(aim.games_in(scenario.level, score), score.games)
    return WeakenedTeam(wanted, team, tuple(flaws), score, interval, aim, scenario.level)


def _can_be_flawed(scenario: Scenario, team: Team, name: str) -> bool:
    """Whether an agent has SAPs, and its rules ever leave them a flaw's action to choose."""
    for rule in scenario.played_by(team).coaching.rules_of(name):
        if rule.leaves_choice and {Tactic.KEEP_AWAY, Tactic.WAIT, *Action} & {*rule.actions}:
            break
        if rule.when == Conditions():
            return False
    return bool(team.of(name))


def _dawdling(scenario: Scenario, team: Team, permille: int) -> Team:
    """On top of how the hunters hesitate anyway."""
    shares = {
        one.name: round(1 - (1 - one.hesitate) * (1 - permille / 1000), 4)
        for one in scenario.level.learning_hunters
    }
    return replace(team, hesitate=FrozenMap(shares)) if permille else team


class _Search:
    """Its rates are of the games that go the hunters' way, so that flaws always lower them."""

    def __init__(
        self,
        scenario: Scenario,
        team: Team,
        aim: Aim,
        wanted: float,
        seed: int,
        runner: BatchRunner,
    ) -> None:
        self._scenario, self._whole, self._runner = scenario, team, runner
        self._wanted = wanted if aim is Aim.CATCHES else 1 - wanted
        self._stakes = Stakes(aim is Aim.PLAYER_WINS and bool(scenario.level.prey_wins))
        self.effort = _effort_on(scenario.level)
        self._chance = np.random.default_rng(stream(seed, StreamPurpose.FLAWS))
        self._games = PackedScenario(scenario, team).games(
            stream(seed, StreamPurpose.FLAWS), self.effort.games
        )
        self.flaws: list[_Saps] = []
        self.rate = self._rate_of(team, self.effort.games)

    @property
    def is_too_strong(self) -> bool:
        return self.rate > self._wanted + _TOLERANCE

    @property
    def team(self) -> Team:
        coached = tuple(sap for sap in self._whole.saps if sap.coached)
        return self._whole.under(coached + tuple(sap for saps in self.flaws for sap in saps))

    def dawdling(self) -> int:
        """The turns in a thousand to let go by. The first halvings need few games."""
        low, high, most = 0, 1000, self.effort.games
        while high - low > 1 + min(low, 1000 - high) // 25:
            middle = (low + high) // 2
            games = _ROUGH_GAMES if high - low > 200 else most // 2
            is_mild = (
                self._rate_of(_dawdling(self._scenario, self.team, middle), games) >= self._wanted
            )
            low, high = (middle, high) if is_mild else (low, middle)
        rates = {
            one: self._rate_of(_dawdling(self._scenario, self.team, one), most)
            for one in (low, high)
        }
        return self._corrected(rates | {0: self.rate})

    def _corrected(self, rates: dict[int, float]) -> int:
        """Return the best dawdling, given the rates of some.

        An early halving may have gone the wrong way by chance, so a clear miss is followed up.
        """
        wanted = self._wanted
        for _ in range(_CORRECTIONS):
            if min(abs(rate - wanted) for rate in rates.values()) <= _TOLERANCE / 2:
                break
            low = max(one for one, rate in rates.items() if rate >= wanted or not one)
            high = min((one for one in rates if one > low), default=0)
            if high and rates[low] > rates[high]:
                share = (rates[low] - wanted) / (rates[low] - rates[high])
                guess = round(low + share * (high - low))
            else:
                guess = min(low + _WIDENING, 1000)
            if guess in rates:
                break
            team = _dawdling(self._scenario, self.team, guess)
            rates[guess] = self._rate_of(team, self.effort.games)
        return min(rates, key=lambda one: abs(rates[one] - wanted))

    def _rate_of(self, team: Team, games: int) -> float:
        packed = PackedScenario(self._scenario, team, runner=self._runner)
        return float(are_held(self._stakes, packed.results(self._games.part(slice(games)))).mean())

    def try_flaws(self) -> None:
        """Try some new flaws, and keep the best if it brings the rate nearer.

        The last left play the most games.
        """
        packed = PackedScenario(self._scenario, self.team, 1, self._runner)
        won = np.flatnonzero(are_held(self._stakes, packed.results(self._games)))
        games = (
            packed.record(self._games.part(slice(n, n + 1)))
            for n in self._chance.choice(won, self.effort.candidates)
        )
        if not (flaws := [flaw for game in games if (flaw := self._flaw_in(game))]):
            return
        tried, rates = self._scan(packed, flaws)
        for kept, count in self.effort.stages:
            tried = [
                tried[index] for index in self._misses(rates, count).argsort(kind="stable")[:kept]
            ]
            rates = self._rates(packed, tried, count)
        if self._wanted - _TOLERANCE <= rates[0] < self.rate - _TOLERANCE:
            self.flaws.append(tried[0])
            self.rate = float(rates[0])

    def _misses(self, rates: Array, games: int) -> Array:
        """Return how badly each rate misses the one wanted.

        Another flaw can lower a rate, but nothing raises it again. One that changes nothing is no
        use.
        """
        is_too_low = rates < self._wanted - _TOLERANCE * math.sqrt(self.effort.games / games)
        return np.asarray(np.abs(rates - self._wanted) + is_too_low + (rates >= self.rate) / 2)

    def _flaw_in(self, game: Recording) -> _Saps:
        """In the situation of the hunter that is nearest to a prey, shortly before it is foiled."""
        scenario, hunters = self._scenario, self._scenario.level.learning_hunters
        prey, end = self._foiling(game)
        turn = max(end - int(self._chance.geometric(1 / _LAST_TURNS)), 0)
        board = game.trace[turn]
        name = min(
            hunters,
            key=lambda one: math.hypot(*scenario.world.offset(board[one.name], board[prey])),
        ).name
        turn, backs_off = game.latest_choice(name, turn), bool(self._chance.integers(2))
        picture, awareness = game.situation(name, turn)
        order = self._mistake(game.actions[turn][name] if backs_off else None)
        pictures = {
            one.name: picture | {one.name: picture[name], name: picture[one.name]}
            for one in hunters
        }
        saps = (
            Sap.of(who, Situation(own, awareness), order, is_flaw=True)
            for who, own in pictures.items()
        )
        return tuple(
            sap
            for sap in saps
            if scenario.level.allows(sap) and _can_be_flawed(scenario, self._whole, sap.agent)
        )

    def _foiling(self, game: Recording) -> tuple[str, int]:
        """The prey that matters most, and the turn of its catch, or any turn if it stays free."""
        level, turns = self._scenario.level, {one.prey: one.turn for one in game.captures}
        if game.captures and not self._stakes.can_prey_win:
            return game.captures[-1].prey, game.captures[-1].turn
        name = leading_prey(level)[0].name
        return name, turns.get(name) or int(self._chance.integers(game.turns)) + 1

    def _mistake(self, step: Action | None) -> Order:
        """To back off from a step or, without one, to freeze, as far as all hunters can."""
        level, rules = self._scenario.level, self._scenario.played_by(self._whole).coaching.rules
        hunters = level.learning_hunters
        wishes: list[Action | Tactic] = [Tactic.KEEP_AWAY] if step else []
        if step and all(one.reverses for one in hunters):
            wishes += [back for back in COMPASS if back.step == (-step.step[0], -step.step[1])]
        # Under a rule, only the actions that it lists can be chosen.
        if any(rule.leaves_choice and Tactic.WAIT in rule.actions for rule in rules):
            wishes.append(Tactic.WAIT)
        usable = (wish for wish in wishes if all(level.can_use(one, wish) for one in hunters))
        return Order(next(usable, Action.STAY))

    def _scan(self, packed: PackedScenario, flaws: list[_Saps]) -> tuple[list[_Saps], Array]:
        """Widen each flaw's reach until the rate is below what is wanted.

        Return all that were tried, with their rates.
        """
        features = pack_team(
            self._scenario, packed.rules, Team(sum(flaws, ()))
        ).pool.features.astype(float)
        weights = packed.rules.features["weight"].max(axis=0)
        widest = min(
            2 * math.sqrt((weights * (np.ptp(features, axis=0) + 4) ** 2).sum()) + 1, limits.REACH
        )
        reach, tried, rates = 1, list[_Saps](), list[float]()
        while flaws and (reach <= widest or not tried):
            tried += (wider := [tuple(replace(sap, reach=reach) for sap in flaw) for flaw in flaws])
            rates += (found := self._rates(packed, wider, _FEW_GAMES).tolist())
            flaws = [
                flaw
                for flaw, rate in zip(flaws, found, strict=True)
                if rate > self._wanted - _TOLERANCE
            ]
            reach += 1 + reach // self.effort.slowness
        return tried, np.array(rates)

    def _rates(self, packed: PackedScenario, flaws: list[_Saps], games: int) -> Array:
        """Of the team with each of the flaws."""
        all_flaws = pack_team(self._scenario, packed.rules, Team(sum(flaws, ())))
        teams = empty_teams(packed.rules, all_flaws.pool, len(flaws), 1)
        for number, agent in enumerate(self._scenario.agents):
            rows = [
                row for row, flaw in enumerate(flaws) for sap in flaw if sap.agent == agent.name
            ]
            teams.lists[rows, number, 0] = all_flaws.lists[0, number, : len(rows)]
            teams.counts[rows, number] = 1
        return np.asarray(
            are_held(self._stakes, packed.contest(teams, self._games.part(slice(games)))).mean(
                axis=1
            )
        )
