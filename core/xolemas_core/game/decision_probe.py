"""What one agent makes of boards, without playing."""

from collections.abc import Sequence

import numpy as np

from xolemas_core.game.allocation import new_boards
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.order_packing import pack_awareness
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.team_packing import pack_picture
from xolemas_core.kernels import codes, records
from xolemas_core.kernels.arrays import Array, BoardBatch
from xolemas_core.kernels.codes import ENDLESS, STAY_BIT
from xolemas_core.kernels.decide.matching import weigh_boards
from xolemas_core.kernels.decide.sight import list_visible
from xolemas_core.kernels.jit.simd import LANES
from xolemas_core.kernels.world.paths import measure_paths
from xolemas_core.model import Action, Cell, Facing, Picture, Recording, Scenario, Situation, Team


class DecisionProbe:
    """Asks what one agent senses and decides on given boards, without playing a game."""

    def __init__(self, scenario: Scenario, team: Team, name: str) -> None:
        self.packed, self.saps = PackedScenario(scenario, team), scenario.level.saps_for(team, name)
        self.agent, self._name = scenario.agents.index(scenario.agent(name)), name
        self.has_mind = bool(self.packed.rules.agents["has_mind"][self.agent])

    def boards(self, situations: Sequence[Situation]) -> BoardBatch:
        """Pack some situations of the agent, for `decide` or `ranks`."""
        scenario = self.packed.scenario
        poses = np.array(
            [pack_picture(scenario, picture, self.has_mind) for picture, _ in situations],
            records.POSE,
        )
        minds = np.array(
            [
                pack_awareness(scenario, scenario.agent(self._name), awareness)
                for _, awareness in situations
            ],
            records.MIND,
        )
        return new_boards(poses, minds)

    def boards_in(self, game: Recording, turns: Sequence[int]) -> BoardBatch:
        """Pack the boards after so many turns of a game, as the agent knew them."""
        boards = self.boards([game.situation(self._name, turn) for turn in turns])
        boards.is_free[:] = [
            [agent.name in game.trace[turn] for agent in self.packed.scenario.agents]
            for turn in turns
        ]
        return boards

    def decide(self, boards: BoardBatch) -> BoardBatch:
        """Fill in what the agent senses, its rule in force, the SAP that decides and its step."""
        self._weigh(boards, 0)
        return boards

    def ranks(self, boards: BoardBatch) -> Array:
        """Return float64[board, SAP], and do all that `decide` does.

        The lowest rank decides, and one below zero is within its SAP's reach.
        """
        return self._weigh(boards, -(-len(self.saps) // LANES))[:, : len(self.saps)]

    def fits(self, facing: Facing = Facing.N, agent: int | None = None) -> Array:
        """Return bool[y, x]: where walls and scenery let the agent stand, or another agent."""
        rules = self.packed.rules
        ground = rules.ground[
            rules.bodies["ground"][self.agent if agent is None else agent, facing]
        ]
        return np.asarray(
            ground[rules.margin :, rules.margin :][: rules.height, : rules.width] & STAY_BIT != 0
        )

    def visible(self, cell: Cell, heading: Action = Action.STAY) -> Array:
        """Return bool[y, x]: what the agent sees from a cell, along a heading or else all round."""
        rules = self.packed.rules
        is_visible = np.zeros((rules.height, rules.width), bool)
        poses = np.array([(*cell, 0)], records.POSE)
        list_visible(rules, self.agent, codes.ACTIONS.index(heading), poses, is_visible)
        return is_visible

    def steps(self, picture: Picture, pairs: Sequence[tuple[Cell, Cell]]) -> list[int]:
        """Return the agent's own steps between pairs of cells of the board."""
        packed, lengths = self.packed, np.zeros(len(pairs), np.int64)
        packed.workspaces[0].poses[:] = pack_picture(packed.scenario, picture, is_sensed=True)
        measure_paths(
            packed.rules,
            packed.workspaces[0],
            self.agent,
            np.array(pairs, np.int64).reshape(-1, 4),
            lengths,
        )
        return list(lengths.tolist())

    def cells(self, rank: float) -> float:
        """Return a rank in cells.

        That is how far the observer alone would have to be moved to be as unlike the picture.
        """
        rules = self.packed.rules
        weights = (
            rules.features["weight"][self.agent, : rules.agents["offsets"][self.agent]].sum() / 2
        )
        return float(((rank + ENDLESS if rank < 0 else rank) / max(weights, 1)) ** 0.5)

    def _weigh(self, boards: BoardBatch, blocks: int) -> Array:
        check_stop()
        packed, ranks = self.packed, np.zeros((len(boards.poses), blocks * LANES))
        weigh_boards(
            packed.rules,
            packed.workspaces[0],
            packed.given,
            packed.nothing,
            self.agent,
            boards,
            ranks,
        )
        return ranks
