"""Turns what a player did into an acting graph."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from xolemas_core.capture.view_selection import fitted
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.scratch import new_trace
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import ACTIONS, CUE_COUNT, NONE, Array
from xolemas_core.kernels.decide.cues import notice_game
from xolemas_core.model import Double, FrozenMap, PlayedGame, Recording, Scenario, Team
from xolemas_core.model.double import DemonstrationLevel, GraphEdge, GraphNode

_CODES = {action: code for code, action in enumerate(ACTIONS)}


class GraphBuilder:
    """Watches one agent of a scenario."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self._packed, self.name = PackedScenario(scenario.driven(name, Double("")), Team()), name
        self._names = [agent.name for agent in scenario.agents]
        self._stage = DemonstrationLevel(
            scenario.world, FrozenMap((agent.name, agent.role) for agent in scenario.agents), name
        )

    def chain(self, take: PlayedGame) -> Double:
        """A node for each of the player's choices, still to be joined. The game must fit the scenario."""
        game, name, cues = take.game, self.name, self._cues(take.game).tolist()
        chosen = [turn for turn, made in enumerate(game.actions) if name in made]
        sequels, numbers = dict(pairwise(chosen)), {turn: n for n, turn in enumerate(take.turns)}
        return Double(
            take.name,
            tuple(
                GraphNode(tuple(cues[turn]), game.trace[turn], self._stage) for turn in take.turns
            ),
            tuple(
                GraphEdge(n, game.actions[t][name], numbers.get(sequels.get(t, NONE)))
                for t, n in numbers.items()
            ),
        )

    def _cues(self, game: Recording) -> Array:
        rules, play, number = (
            self._packed.rules,
            self._packed.plays[0],
            self._names.index(self.name),
        )
        trace, cues = new_trace(rules, game.turns), np.zeros((game.turns, CUE_COUNT), np.int64)
        boards, own = game.trace[:-1], trace.status[:, number]
        for index, name in enumerate(self._names):
            trace.poses[:, index] = np.array(
                [tuple(board.get(name, (0, 0, 0))) for board in boards], arrays.POSE
            )
            trace.status["is_free"][:, index] = [name in board for board in boards]
        codes = np.array(
            [_CODES[made[self.name]] if self.name in made else NONE for made in game.actions], int
        )
        own["wait"] = codes == NONE
        own["action"][1:] = codes[np.maximum.accumulate(np.arange(len(codes)) * (codes != NONE))][
            :-1
        ].clip(0)
        play.minds[:], play.minds["quarry"] = 0, NONE
        notice_game(rules, play, number, trace, cues)
        return cues


def capture(scenario: Scenario, takes: Iterable[PlayedGame], into: Double) -> Double:
    """A double that has also seen these games."""
    takes = list(takes)
    watchers = {name: GraphBuilder(scenario, name) for name in {take.agent for take in takes}}
    return fitted(into.joined(watchers[take.agent].chain(take) for take in takes))
