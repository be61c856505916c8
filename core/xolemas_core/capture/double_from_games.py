"""Turns what a player did into an acting graph."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from xolemas_core.capture.view_selection import fitted
from xolemas_core.game.allocation import new_trace
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import ACTIONS, CUE_COUNT, NONE
from xolemas_core.kernels.decide.cues import notice_game
from xolemas_core.model import Double, FrozenMap, PlayedGame, Recording, Scenario, Team
from xolemas_core.model.double import DemonstrationLevel, GraphEdge, GraphNode

_CODES = {action: code for code, action in enumerate(ACTIONS)}


class GraphBuilder:
    """Turns the games in which a player drove one agent into the nodes and edges of a double."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self._packed, self.name = PackedScenario(scenario.driven(name, Double("")), Team()), name
        self._names = [agent.name for agent in scenario.agents]
        self._stage = DemonstrationLevel(
            scenario.world, FrozenMap((agent.name, agent.role) for agent in scenario.agents), name
        )

    def chain(self, played: PlayedGame) -> Double:
        """Return a double with a node for each of the player's choices, still to be joined.

        The game must fit the scenario.
        """
        game, name, cues = played.game, self.name, self._cues(played.game).tolist()
        chosen = [turn for turn, made in enumerate(game.actions) if name in made]
        sequels, numbers = dict(pairwise(chosen)), {turn: n for n, turn in enumerate(played.turns)}
        return Double(
            played.name,
            tuple(
                GraphNode(tuple(cues[turn]), game.trace[turn], self._stage) for turn in played.turns
            ),
            tuple(
                GraphEdge(n, game.actions[t][name], numbers.get(sequels.get(t, NONE)))
                for t, n in numbers.items()
            ),
        )

    def _cues(self, game: Recording) -> Array:
        rules = self._packed.rules
        play = self._packed.workspaces[0]
        number = self._names.index(self.name)
        trace, cues = new_trace(rules, game.turns), np.zeros((game.turns, CUE_COUNT), np.int64)
        boards, own = game.trace[:-1], trace.status[:, number]
        for index, name in enumerate(self._names):
            trace.poses[:, index] = np.array(
                [tuple(board.get(name, (0, 0, 0))) for board in boards], records.POSE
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


def capture(scenario: Scenario, played_games: Iterable[PlayedGame], into: Double) -> Double:
    """Return a double that has also seen these games."""
    played_games = list(played_games)
    builders = {
        name: GraphBuilder(scenario, name) for name in {played.agent for played in played_games}
    }
    return fitted(into.joined(builders[played.agent].chain(played) for played in played_games))
