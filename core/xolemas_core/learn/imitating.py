"""Turns what a player did in a game into a few coached SAPs."""

import numpy as np

from xolemas_core.game.weighing import Scales
from xolemas_core.kernels.arrays import ACTIONS, ENDLESS, Array
from xolemas_core.model import Order, Picture, Sap, Scenario, Tactic, Take, Team

_MOST_SAPS = 8
_MOST_MOVES = 400
_WORTH = 0.03
"""The share of the moves that one more SAP must put right."""


def imitate(scenario: Scenario, take: Take) -> tuple[tuple[Sap, ...], float]:
    """SAPs to stand first in the coaching, and the share of the player's moves that the agent then makes too.

    An agent that thinks in tactics gets those that come to the same steps.
    """
    name, agent = take.agent, scenario.agent(take.agent)
    turns = take.turns[:: -(-len(take.turns) // _MOST_MOVES)]
    situations = [take.game.situation(name, turn) for turn in turns]
    situations = [one._replace(picture=_completed(scenario, one.picture)) for one in situations]
    played = np.array([ACTIONS.index(take.game.actions[turn][name]) for turn in turns])

    def weigh(saps: list[Sap]) -> tuple[Array, Array]:
        """float[move, SAP]: the ranks; and whether the SAPs make each move."""
        scales = Scales(scenario, Team(tuple(saps)), name)
        boards = scales.boards(situations)
        boards.is_free[:] = [[other.name in take.game.trace[turn] for other in scenario.agents] for turn in turns]
        return scales.ranks(boards), (boards.actions == played) & bool(saps)

    orders = [order for order in scenario.orders(agent) if isinstance(order.action, Tactic) or not agent.is_tactical]
    agrees = np.array([weigh([Sap.of(name, situations[0], order)])[1] for order in orders])
    ranks = weigh([Sap.of(name, situation, Order(ACTIONS[0])) for situation in situations])[0]
    old_ranks, is_right = weigh(list(scenario.coached_team.of(name)))
    standing, saps = old_ranks.min(axis=1, initial=ENDLESS) + 0.5, list[Sap]()
    while len(saps) < _MOST_SAPS:
        takes_over = ranks < standing[:, None]
        # A card shows a move that was really made: its order must be right on its own board.
        gains = ((agrees.astype(int) - is_right) @ takes_over) * agrees
        order, move = np.unravel_index(gains.argmax(), gains.shape)
        if gains[order, move] < max(_WORTH * len(turns), 1):
            break
        saps.append(Sap.of(name, situations[move], orders[order]))
        is_right, standing = (
            np.where(takes_over[:, move], agrees[order], is_right),
            np.minimum(standing, ranks[:, move]),
        )
    return tuple(saps), float(is_right.mean())


def _completed(scenario: Scenario, picture: Picture) -> Picture:
    """A game that was trimmed may not say where a prey was caught. It counts for nothing, so anywhere will do."""
    anywhere = next(iter(picture.values()))
    return Picture((agent.name, picture.get(agent.name, anywhere)) for agent in scenario.agents)
