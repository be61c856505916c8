"""A game whose next turn is always worked out ahead, so that what the brains choose can be seen and overruled."""

from collections.abc import Mapping

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.scratch import new_trace
from xolemas_core.kernels.arrays import ACTIONS, NONE, Array
from xolemas_core.model import Action, Scenario, Team

_INTENTIONS = ["order", "decider", "heading"]


class Stepper:
    """Every brain thinks in every turn, so overruling one agent changes nobody else's choice, memory or luck.

    It keeps no recording, so a turn costs the same however long the game is.
    """

    def __init__(self, scenario: Scenario, team: Team) -> None:
        self._packed, self.turn = PackedScenario(scenario, team), 0
        self.rules = self._packed.rules
        script = np.full((scenario.level.turns, len(scenario.agents)), NONE, np.int8)
        self._play = self._packed.plays[0]._replace(script=script)
        self._trace = new_trace(self.rules, scenario.level.turns + 1, is_whole=True)

    def begin(self, seed: int) -> None:
        """Left to itself, it is the game that `play` plays with the same seed."""
        self._games, self.turn = self._packed.games(stream(seed, StreamPurpose.PLAY), 1), 0
        self._play_turn()

    @property
    def poses(self) -> Array:
        """POSE[agent]. A prey that is caught stays where that happened."""
        return np.asarray(self._trace.poses[self.turn])

    @property
    def status(self) -> Array:
        return np.asarray(self._trace.status[self.turn])

    @property
    def minds(self) -> Array:
        """MIND[agent], after a look at the present board. Nobody looks at a game's last board."""
        return self._play.minds

    @property
    def fitness(self) -> int:
        return int(self._trace.fitness[self.turn])

    @property
    def is_won(self) -> bool:
        return not self.status["is_free"][self.rules.prey].any()

    @property
    def is_over(self) -> bool:
        return self.turn == self.rules.turns or self.is_won

    def is_ready(self, agent: int) -> bool:
        status = self.status[agent]
        return bool(status["is_free"] and not status["wait"]) and not self.is_over

    def choice(self, agent: int) -> Action:
        """What the brain of an agent that is ready would do."""
        return ACTIONS[int(self._play.status[agent]["action"])]

    def is_open(self, agent: int, action: Action) -> bool:
        """Whether edges, walls and scenery allow it."""
        rules, (x, y, facing) = self.rules, self.poses[agent].tolist()
        _, rows, columns = rules.ground.shape
        row, column = (
            min(max(y + rules.margin, 0), rows - 1),
            min(max(x + rules.margin, 0), columns - 1),
        )
        return bool(
            rules.ground[rules.bodies[agent, facing]["ground"], row, column]
            >> ACTIONS.index(action)
            & 1
        )

    def advance(self, actions: Mapping[int, Action]) -> None:
        """Agents that are busy ignore theirs. One that does as its brain would also raises that brain's signal."""
        overruled = {
            n: action
            for n, action in actions.items()
            if self.is_ready(n) and action is not self.choice(n)
        }
        if overruled:
            self._play_again(overruled)
        self.turn += 1
        if not self.is_over:
            self._play_turn()

    def _play_again(self, overruled: Mapping[int, Action]) -> None:
        """With every action given; then what the brains had in mind is put back."""
        play, script = self._play, self._play.script[self.turn]
        chosen, minds, chance = play.status.copy(), play.minds.copy(), play.chance.copy()
        is_obeyed = np.ones(len(chosen), bool)
        script[:] = chosen["action"]
        for agent, action in overruled.items():
            script[agent], is_obeyed[agent] = ACTIONS.index(action), False
        play.poses[:], play.status[:] = self.poses, self.status
        self._play_turn()
        script[:], play.minds[:], play.chance[:] = NONE, minds, chance
        for field in _INTENTIONS:
            play.status[field][is_obeyed] = chosen[field][is_obeyed]
        self._trace.status[self.turn + 1] = play.status

    def _play_turn(self) -> None:
        trace = self._trace._replace(poses=self._trace.poses[: self.turn + 2], first=self.turn)
        self._packed.fill(trace, self._play, self._games)
