"""Makes a double stronger, by playing and shifting weight to the actions that turn out well.

An action is rewarded for the ground gained before the next one, and the last for the catch. Each
reward is passed back along the edges before it. An action that does better than is usual in its
situation gains *merit*, which it shares with the same action in all situations that match in a
coarser view. Merit multiplies an edge's weight.

With objectives, the items, the way to the goal or the pen, and the prey's win are rewarded as well,
and ground counts for a prey only while a hunter is near.

Now and then the double's fingerprint is taken. If it has strayed too far from what it was, or from
its player's, all merits shrink until it has not.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xolemas_core.capture.fingerprints import unit
from xolemas_core.capture.objective_rewards import prey_gains
from xolemas_core.game.double_tables import cases_of, set_weights
from xolemas_core.game.packed_scenario import PackedScenario, turns_traced
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import outcome_of
from xolemas_core.kernels.arrays import Array, DoubleTables, GameBatch, Record, Trace
from xolemas_core.kernels.codes import ACTION_COUNT, CUES, NONE
from xolemas_core.model import Double, InputError, Role, Scenario, Team, limits
from xolemas_core.model.cues import Cue
from xolemas_core.model.play_mode_results import PracticeGame

_DISCOUNT = 0.8
_CATCH = 4.0
"""In steps gained."""
_NEAR = 4
_RATE = 0.01
_MEMORY = 0.98
"""The share of the usual rewards that outlasts a game."""
_WIDEST = 4.0
"""The logarithm of the most by which a weight is multiplied or divided."""
_CHECKS = 20
_QUICK_LOOK, _CLOSE_LOOK = 15_000, 150_000
"""The turns that a fingerprint is taken from: along the way, and at the end."""
_TURNS_A_GAME = 100
"""Short games are capped in number too, as if each had so many."""
_RETREAT, _MOST_RETREATS = 0.9, 40


class _Moves(NamedTuple):
    edges: Array
    levels: Array
    returns: Array


def reinforce(
    scenario: Scenario,
    team: Team,
    name: str,
    games: int,
    likeness: float,
    seed: int,
    report: Callable[[PracticeGame], None] = lambda progress: None,
) -> Double:
    """Return the double that drives an agent, after so many games of practice.

    Its fingerprint keeps at least the given likeness to the old one.
    """
    double = scenario.drivers[name]
    if not double.edges:
        raise InputError(f"“{double.name}” has no moves to practise")
    pupil = _Reinforcer(scenario, team, name, likeness, stream(seed, StreamPurpose.REINFORCING))
    for game in range(1, games + 1):
        result = pupil.practise(stream(seed, StreamPurpose.REINFORCING, game))
        if game % max(min(games // _CHECKS, 100), 10) == 0:
            pupil.keep_style(_QUICK_LOOK)
        report(PracticeGame(game, outcome_of(result).hunters_won, int(result["turns"])))
    pupil.keep_style(_CLOSE_LOOK)
    weights = (np.ceil(np.round(1000 * pupil.weights, 3)) / 1000).tolist()
    edges = (
        edge._replace(weight=weight) for edge, weight in zip(double.edges, weights, strict=True)
    )
    return replace(double, edges=tuple(edges), is_reinforced=True)


def _shown_style(double: Double) -> Array:
    """The player's own fingerprint, of length 1."""
    cues, actions, shown = cases_of(double)
    last = cues[:, CUES.index(Cue.LAST)]
    counts = np.bincount(
        (last * ACTION_COUNT + actions)[last < ACTION_COUNT],
        shown[last < ACTION_COUNT],
        ACTION_COUNT**2,
    )
    return unit(counts)


class _Reinforcer:
    def __init__(
        self, scenario: Scenario, team: Team, name: str, likeness: float, state: int
    ) -> None:
        self._packed = PackedScenario(scenario, team)
        agent = scenario.agent(name)
        double = scenario.drivers[name]
        self._number = scenario.agents.index(agent)
        self._sign = -1 if agent.role is Role.PREY else 1
        self._graphs = graphs = DoubleTables(*(table.copy() for table in self._packed.rules.graphs))
        self._packed.rules = self._packed.rules._replace(graphs=graphs)
        self._row = list(scenario.drivers).index(name)
        self.weights = self._first = np.array([edge.weight for edge in double.edges])
        self._buckets = graphs.buckets[self._row, : len(self._first), : len(double.view_order) + 1]
        self._actions = graphs.edges["action"][self._row, : len(self._first)]
        self._merits = np.zeros((graphs.keys.shape[1], ACTION_COUNT))
        self._usual = np.zeros((2, graphs.keys.shape[1]))
        self._likeness, self._widest = likeness, _WIDEST * (likeness < 1)
        self._looks = {
            turns: self._look(state, turns, _shown_style(double))
            for turns in (_QUICK_LOOK, _CLOSE_LOOK)
            if 0 < likeness < 1
        }

    def _look(self, state: int, turns: int, shown: Array) -> tuple[GameBatch, Array, Array]:
        """Return some games to take fingerprints in, two styles, and the least likeness to each.

        The styles are the double's fingerprint in those games, and its player's.
        """
        games = self._packed.games(state, turns // _TURNS_A_GAME)
        games = games.part(
            slice(int(self._packed.results(games)["turns"].cumsum().searchsorted(turns)) + 1)
        )
        # Chance alone keeps two fingerprints of one double apart.
        style = self._fingerprint(games)
        again = self._fingerprint(games._replace(seeds=~games.seeds))
        # The player's comes from few games, so it gets twice the slack.
        least = self._likeness * np.array(
            [style @ again, self._likeness * min(shown @ style, shown @ again)]
        )
        return games, np.array([style, shown]), least

    def practise(self, state: int) -> Record:
        moves, result = self._play(self._packed.games(state, 1))
        returns, buckets = moves.returns, self._buckets[moves.edges]
        is_shared = np.arange(buckets.shape[1]) >= moves.levels[:, None]
        self._usual *= _MEMORY
        np.add.at(self._usual[0], buckets, returns[:, None] * is_shared)
        np.add.at(self._usual[1], buckets, is_shared)
        usual = self._usual[0, buckets] / np.maximum(self._usual[1, buckets], 1e-9)
        np.add.at(
            self._merits,
            (buckets, self._actions[moves.edges, None]),
            _RATE * (returns[:, None] - usual) * is_shared,
        )
        self._reweigh()
        return result

    def keep_style(self, look: int) -> None:
        for _ in range(_MOST_RETREATS if self._looks else 0):
            games, styles, least = self._looks[look]
            if (styles @ self._fingerprint(games) >= least).all():
                return
            self._merits *= _RETREAT
            self._reweigh()

    def _reweigh(self) -> None:
        merits = (
            self._merits[self._buckets, self._actions[:, None]]
            .sum(axis=1)
            .clip(-self._widest, self._widest)
        )
        self.weights = np.minimum(self._first * np.exp(merits), limits.EDGE_WEIGHT)
        set_weights(self._graphs, self._row, self.weights)

    def _fingerprint(self, starts: GameBatch) -> Array:
        """Return the double's fingerprint in some games, scaled to length 1.

        Nothing is learned from how these games end.
        """
        games = (starts.part(slice(game, game + 1)) for game in range(len(starts.seeds)))
        pairs = np.concatenate([self._choices(*self._packed.trace(game))[1] for game in games])
        counts = np.bincount(pairs, minlength=ACTION_COUNT**2)
        return unit(counts)

    def _choices(self, trace: Trace, result: Record) -> tuple[Array, Array]:
        """Return the turns that end with a choice of the double's, and the pairs of actions."""
        status = trace.status[: turns_traced(result) + 1, self._number]
        turns = (
            np.flatnonzero(
                status["is_free"][:-1]
                & (status["wait"][:-1] == 0)
                & (status["decider"][1:] != NONE)
            )
            + 1
        )
        actions = status["action"][turns].astype(int)
        return turns, actions[:-1] * ACTION_COUNT + actions[1:]

    def _play(self, games: GameBatch) -> tuple[_Moves, Record]:
        trace, result = self._packed.trace(games)
        (turns, _), status = self._choices(trace, result), trace.status[:, self._number]
        minds = trace.minds[:, self._number]
        apart, rewards = minds["apart"][turns], np.zeros(len(turns))
        rewards[:-1] = np.where(
            (apart[:-1] != NONE) & (apart[1:] != NONE), (apart[:-1] - apart[1:]).clip(-2, 2), 0
        )
        outcome, end = outcome_of(result), turns_traced(result)
        rewards[-1:] = _CATCH * (outcome.hunters_won or not status["is_free"][end])
        if self._packed.scenario.level.has_objectives and len(turns):
            if self._sign < 0:
                rewards[:-1] *= apart[:-1] <= _NEAR
            gains = prey_gains(self._packed, trace, end, self._number)
            last = int(status["is_free"][: end + 1].sum())
            rewards -= np.diff(gains[[*(turns - 1), min(last, end)]])
            rewards[-1] -= _CATCH * (outcome.prey_won and status["is_free"][end])
        for index in range(len(turns) - 2, -1, -1):
            rewards[index] += _DISCOUNT * rewards[index + 1]
        return _Moves(status["decider"][turns], minds["level"][turns], self._sign * rewards), result
