"""The difficulty dial: gives a team flaws, until it catches the prey only as often as is wanted.

A flaw is a SAP with a reach and a wrong action, which all the learning hunters share. So it is a
weakness that a player can find and use. Such flaws move the rate in jumps, and what they leave over
is made up by letting the hunters dawdle. A flaw never outranks a rule, so characters that go by
rules alone only dawdle.
"""

import math
from dataclasses import replace

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import hunters_won
from xolemas_core.game.team_packing import empty_teams, pack_team
from xolemas_core.kernels.arrays import Array
from xolemas_core.learn.learner import make_learner, start_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import (
    COMPASS,
    Action,
    Agent,
    Conditions,
    FrozenMap,
    InputError,
    Order,
    Recording,
    Sap,
    Scenario,
    Situation,
    Tactic,
    Team,
    limits,
)
from xolemas_core.model.play_mode_results import WeakenedTeam
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.model.team_fit import with_rules_of
from xolemas_core.study.confidence_intervals import rate_interval
from xolemas_core.study.flaw_wording import describe, describe_dawdling

_ATTEMPTS, _CANDIDATES = 2, 16
_FEW_GAMES, _GAMES, _UNSEEN_GAMES, _DESCRIBED_GAMES = 32, 2400, 2000, 100
_SELECTION_STAGES = (12, 160), (4, 500), (1, _GAMES)
"""The candidates that go on, and the games that they play."""
_EXPENSIVE_GENERATIONS = 20
_TOLERANCE = 0.02
_LAST_TURNS = 3
"""Flaws are looked for about this long before a catch, where a player will notice them."""

_Saps = tuple[Sap, ...]


def strong_team(
    scenario: Scenario, seed: int, runner: BatchRunner, onward_from: Team | None = None
) -> Team:
    """Learn a team up to its first success, to be weakened afterwards.

    It keeps the rules that `onward_from` brings along.
    """
    onward_from = onward_from or Team()
    scenario = with_rules_of(scenario, onward_from)
    if onward_from.learned:
        learner = start_learner(RunPlan(scenario, seed, onward_from=onward_from), runner)
    else:
        learner = make_learner(scenario, seed, runner)
    run(
        learner,
        min(
            scenario.settings.generations,
            _EXPENSIVE_GENERATIONS if scenario.level.has_expensive_turns else math.inf,
        ),
    )
    return replace(shrink(scenario, learner.best_team(), seed), rules=onward_from.rules)


def weaken(
    scenario: Scenario, team: Team, wanted: float, seed: int, runner: BatchRunner
) -> WeakenedTeam:
    """Give a team the flaws that bring its rate of catches down to the one wanted.

    The team's old flaws make way. The rate is then measured on the games of `evaluate` with the
    same seed.
    """
    if not scenario.level.learning_hunters:
        raise InputError('flaws are given to a team, so they need a hunter with brain = "learn"')
    search = _Search(scenario, team := team.flawless, wanted, seed, runner)
    # In a game that is always the same, a SAP loses all games or none.
    can_be_flawed = scenario.level.has_chance and any(
        _can_be_flawed(scenario, team, one.name) for one in scenario.level.learning_hunters
    )
    for _ in range(_ATTEMPTS * can_be_flawed):
        if search.rate > wanted + _TOLERANCE:
            search.try_flaws()
    permille = search.dawdling() if search.rate > wanted + _TOLERANCE else 0
    packed = PackedScenario(
        scenario, team := _dawdling(scenario, search.team, permille), runner=runner
    )
    unseen = packed.games(stream(seed, StreamPurpose.PLAY), _UNSEEN_GAMES)
    score = total(packed.results(unseen))
    games = [
        packed.record(unseen.part(slice(game, game + 1)))
        for game in range(_DESCRIBED_GAMES * bool(search.flaws))
    ]
    flaws = [describe(scenario, team, saps, games) for saps in search.flaws]
    flaws += [describe_dawdling(scenario, permille / 1000)] if permille else []
    return WeakenedTeam(wanted, team, tuple(flaws), score, rate_interval(score.wins, score.games))


def _can_be_flawed(scenario: Scenario, team: Team, name: str) -> bool:
    """Whether an agent has SAPs, and its rules ever leave them a flaw's action to choose."""
    for rule in scenario.played_by(team).coaching.rules_of(name):
        if rule.leaves_choice and {Tactic.KEEP_AWAY, *Action} & {*rule.actions}:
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
    def __init__(
        self, scenario: Scenario, team: Team, wanted: float, seed: int, runner: BatchRunner
    ) -> None:
        self._scenario, self._whole, self._wanted, self._runner = scenario, team, wanted, runner
        self._chance = np.random.default_rng(stream(seed, StreamPurpose.FLAWS))
        self._games = PackedScenario(scenario, team).games(
            stream(seed, StreamPurpose.FLAWS), _GAMES
        )
        self.flaws: list[_Saps] = []
        self.rate = self._rate_of(team, _GAMES)

    @property
    def team(self) -> Team:
        coached = tuple(sap for sap in self._whole.saps if sap.coached)
        return self._whole.under(coached + tuple(sap for saps in self.flaws for sap in saps))

    def dawdling(self) -> int:
        """The turns in a thousand to let go by. The first halvings need few games."""
        low, high = 0, 1000
        while high - low > 1 + min(low, 1000 - high) // 25:
            middle, games = (low + high) // 2, _GAMES // 10 if high - low > 200 else _GAMES // 2
            is_mild = (
                self._rate_of(_dawdling(self._scenario, self.team, middle), games) >= self._wanted
            )
            low, high = (middle, high) if is_mild else (low, middle)
        rates = {
            one: self._rate_of(_dawdling(self._scenario, self.team, one), _GAMES)
            for one in (low, high)
        }
        return min(rates, key=lambda one: abs(rates[one] - self._wanted))

    def _rate_of(self, team: Team, games: int) -> float:
        return total(
            PackedScenario(self._scenario, team, runner=self._runner).results(
                self._games.part(slice(games))
            )
        ).rate

    def try_flaws(self) -> None:
        """Try some new flaws, and keep the best if it brings the rate nearer.

        The last left play the most games.
        """
        packed = PackedScenario(self._scenario, self.team, 1, self._runner)
        won = np.flatnonzero(hunters_won(packed.results(self._games)))
        games = (
            packed.record(self._games.part(slice(n, n + 1)))
            for n in self._chance.choice(won, _CANDIDATES)
        )
        if not (flaws := [flaw for game in games if (flaw := self._flaw_in(game))]):
            return
        tried, rates = self._scan(packed, flaws)
        for kept, count in _SELECTION_STAGES:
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
        is_too_low = rates < self._wanted - _TOLERANCE * math.sqrt(_GAMES / games)
        return np.asarray(np.abs(rates - self._wanted) + is_too_low + (rates >= self.rate) / 2)

    def _flaw_in(self, game: Recording) -> _Saps:
        """In the situation of the hunter that is nearest to a prey, shortly before the catch."""
        scenario, hunters = self._scenario, self._scenario.level.learning_hunters
        turn = max(game.turns - int(self._chance.geometric(1 / _LAST_TURNS)), 0)
        prey = game.captures[-1].prey
        board = game.trace[turn]
        name = min(
            hunters,
            key=lambda one: math.hypot(*scenario.world.offset(board[one.name], board[prey])),
        ).name
        turn, backs_off = game.latest_choice(name, turn), bool(self._chance.integers(2))
        (picture, awareness), order = game.situation(name, turn), Order(Action.STAY)
        order = _retreat(hunters, game.actions[turn][name]) if backs_off else order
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
            reach += 1 + reach // 6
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
            hunters_won(packed.contest(teams, self._games.part(slice(games)))).mean(axis=1)
        )


def _retreat(hunters: tuple[Agent, ...], action: Action) -> Order:
    """The opposite of an action, if all the hunters have it."""
    back = (step for step in COMPASS if step.step == (-action.step[0], -action.step[1]))
    wishes: list[Action | Tactic] = [Tactic.KEEP_AWAY, *back, Action.STAY]
    return Order(
        next(
            wish for wish in wishes if all(wish in (*one.tactics, *one.actions) for one in hunters)
        )
    )
