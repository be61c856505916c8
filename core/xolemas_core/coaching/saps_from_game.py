"""Turns what a player did in a game into a few coached SAPs."""

from contextlib import suppress

import numpy as np

from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import ACTIONS, ENDLESS, NONE
from xolemas_core.model import (
    InputError,
    Order,
    Picture,
    PlayedGame,
    Recording,
    Sap,
    Scenario,
    Tactic,
    Team,
)

_MOST_SAPS = 8
_MOST_MOVES = 400
_WORTH = 0.03
"""The share of the moves that one more SAP must put right."""
_Pair = tuple[int, int]


def imitate(scenario: Scenario, played: PlayedGame) -> tuple[tuple[Sap, ...], float]:
    """Return SAPs that copy a player, and the share of the moves that they get right.

    They must stand first in the coaching. An agent that thinks in tactics gets those that come to
    the same steps. Its rules still come first, and their moves count in the share.
    """
    name, agent = played.agent, scenario.agent(played.agent)
    turns = played.turns[:: -(-len(played.turns) // _MOST_MOVES)]
    known = _with_beliefs(scenario, played.game) if agent.sight or agent.moods else played.game
    situations = [known.situation(name, turn) for turn in turns]
    situations = [one._replace(picture=_completed(scenario, one.picture)) for one in situations]
    moves = np.array([ACTIONS.index(played.game.actions[turn][name]) for turn in turns])

    def weigh(saps: list[Sap]) -> tuple[Array, Array]:
        """float[move, SAP]: the ranks; and whether the SAPs make each move."""
        probe = DecisionProbe(scenario, Team(tuple(saps)), name)
        boards = probe.boards(situations)
        boards.is_free[:] = [
            [other.name in played.game.trace[turn] for other in scenario.agents] for turn in turns
        ]
        ranks = probe.ranks(boards)
        is_ruled = probe.has_mind & (boards.minds["rule"] != NONE)
        return ranks, (boards.actions == moves) & (bool(saps) | is_ruled)

    orders = [
        order
        for order in scenario.level.orders(agent)
        if isinstance(order.action, Tactic) or not agent.is_tactical
    ]
    agrees = np.array([weigh([Sap.of(name, situations[0], order)])[1] for order in orders])
    ranks = weigh([Sap.of(name, situation, Order(ACTIONS[0])) for situation in situations])[0]
    old = scenario.coaching.team.of(name)
    old_ranks, is_right = weigh(list(old))
    chosen = _SapChooser(
        ranks, agrees, old_ranks.min(axis=1, initial=ENDLESS) + 0.5, is_right
    ).best()
    saps = tuple(Sap.of(name, situations[move], orders[order]) for order, move in chosen)
    return saps, float(weigh([*saps, *old])[1].mean())


class _SapChooser:
    """Picks pairs of an order and a move's board.

    Each new one is followed by a second look at all the others.
    """

    def __init__(self, ranks: Array, agrees: Array, standing: Array, is_right: Array) -> None:
        """`ranks` is float[move, board], and `agrees` bool[order, move].

        The last two are the old coaching's rank on each move, and whether it is right.
        """
        self._ranks = ranks
        self._agrees = agrees
        self._standing = standing
        self._is_right = is_right

    def best(self) -> list[_Pair]:
        """Return the pairs that get the most moves right for their number."""
        tries, chosen = [list[_Pair]()], list[_Pair]()
        while len(chosen) < _MOST_SAPS:
            chosen = self._grown(chosen)
            for _ in range(2 * len(chosen) * (len(chosen) > 1)):
                chosen = max(self._grown(chosen[1:]), chosen, key=self._right)
            tries.append(chosen)
        price = max(_WORTH * len(self._ranks), 0.9)
        return max(tries, key=lambda pairs: self._right(pairs) - price * len(pairs))

    def _outcome(self, chosen: list[_Pair]) -> tuple[Array, Array]:
        standing, is_right = self._standing, self._is_right
        for order, board in chosen:
            is_right = np.where(self._ranks[:, board] < standing, self._agrees[order], is_right)
            standing = np.minimum(standing, self._ranks[:, board])
        return standing, is_right

    def _right(self, chosen: list[_Pair]) -> int:
        return int(self._outcome(chosen)[1].sum())

    def _grown(self, chosen: list[_Pair]) -> list[_Pair]:
        """A card shows a move that was really made, and one that is still wrong comes first."""
        standing, is_right = self._outcome(chosen)
        gains = (self._agrees.astype(float) - is_right) @ (self._ranks < standing[:, None])
        gains = np.where(
            self._agrees & ~is_right,
            gains + 0.5,
            np.where(self._agrees & (gains > 0), gains, -ENDLESS),
        )
        order, board = np.unravel_index(gains.argmax(), gains.shape)
        return [*chosen, (int(order), int(board))]


def _with_beliefs(scenario: Scenario, game: Recording) -> Recording:
    """Return a game with what its agents remembered, which a file does not say.

    Playing the game again tells, if it comes out the same.
    """
    with suppress(InputError):
        if (
            again := SteppedGame.resumed(scenario, Team(), 0, game, game.turns).game
        ).trace == game.trace:
            return again
    return game


def _completed(scenario: Scenario, picture: Picture) -> Picture:
    """Return a picture with every agent in it.

    A game that was trimmed may not say where a prey was caught. It counts for nothing, so anywhere
    will do.
    """
    anywhere = next(iter(picture.values()))
    return Picture((agent.name, picture.get(agent.name, anywhere)) for agent in scenario.agents)
