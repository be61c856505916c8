"""Holds boards against an agent's SAPs, without playing."""

from collections.abc import Sequence

import numpy as np

from xolemas_core.game.arena import Arena
from xolemas_core.game.teams import pack_picture
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import ENDLESS, Array
from xolemas_core.kernels.lanes import LANES
from xolemas_core.kernels.matching import weigh_boards
from xolemas_core.model import Recording, Scenario, Team


class Scales:
    """There is nothing to weigh for an agent that has no SAP in the team."""

    def __init__(self, scenario: Scenario, team: Team, name: str) -> None:
        self.arena, self.saps = Arena(scenario, team), team.of(name)
        self.agent = scenario.agents.index(scenario.agent(name))

    def deciders(self, boards: Array) -> Array:
        """The place of the deciding SAP on each of POSE[board, agent]."""
        return self._weigh(boards, np.ones(boards.shape, bool), 0)[0]

    def ranks(self, boards: Array, is_free: Array | None = None) -> Array:
        """float64[board, SAP]. The lowest decides, and one below zero is within its reach."""
        is_free = np.ones(boards.shape, bool) if is_free is None else is_free
        return self._weigh(boards, is_free, -(-len(self.saps) // LANES))[1][:, : len(self.saps)]

    def ranks_in(self, game: Recording, turns: Sequence[int]) -> Array:
        """On the boards after so many turns of a game."""
        scenario = self.arena.scenario
        boards = np.array([pack_picture(scenario, game.picture(turn)) for turn in turns], arrays.POSE)
        is_free = [[agent.name in game.trace[turn] for agent in scenario.agents] for turn in turns]
        return self.ranks(boards, np.array(is_free))

    def cells(self, rank: float) -> float:
        """A rank in cells: how far the observer alone would have to be moved to be as unlike the picture."""
        rules = self.arena.rules
        weights = rules.features["weight"][self.agent, : rules.agents["offsets"][self.agent]].sum() / 2
        return float(((rank + ENDLESS if rank < 0 else rank) / max(weights, 1)) ** 0.5)

    def _weigh(self, boards: Array, is_free: Array, blocks: int) -> tuple[Array, Array]:
        arena = self.arena
        deciders, ranks = np.zeros(len(boards), np.int32), np.zeros((len(boards), blocks * LANES))
        stage = arena.rules, arena.plays[0], arena.given, arena.nothing
        weigh_boards(*stage, self.agent, boards, is_free, deciders, ranks)
        return deciders, ranks
