"""A game that is played turn by turn, with actions from outside."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.recorder import to_recording
from xolemas_core.game.scratch import new_trace
from xolemas_core.game.teams import pack_picture, unpack_picture
from xolemas_core.kernels.arrays import ACTIONS, NONE, Trace
from xolemas_core.model import Action, InputError, Picture, Recording, Role, Scenario, Team

_DEALS, _HEAD_START = 20, 6


class Match:
    """Left to itself, it is the game that `play` plays with the same seed."""

    def __init__(
        self, scenario: Scenario, team: Team, seed: int, start: Picture | None = None
    ) -> None:
        self.scenario, self.team, self._packed = scenario, team, PackedScenario(scenario, team)
        self._numbers = {agent.name: number for number, agent in enumerate(scenario.agents)}
        self._games = self._packed.games(stream(seed, StreamPurpose.PLAY), 1)
        if start:
            self._games.starts[0] = pack_picture(scenario, start)
        self._play = self._packed.plays[0]._replace(
            script=np.full((scenario.level.turns, len(self._numbers)), NONE, np.int8)
        )
        self._trace = new_trace(self._packed.rules, scenario.level.turns + 1, is_whole=True)
        self.game = self._play_turns(0, 0)

    @classmethod
    def fair(cls, scenario: Scenario, team: Team, seed: int) -> "Match":
        """For a person: if it can be helped, a random start does not put a hunter next to a prey."""
        packed, pairs = (
            PackedScenario(scenario, team),
            list(product(*map(scenario.level.agents_with_role, (Role.HUNTER, Role.PREY)))),
        )
        starts = [
            unpack_picture(scenario, poses)
            for poses in packed.games(stream(seed, StreamPurpose.PLAY), _DEALS).starts
        ]

        def room(board: Picture) -> int:
            gaps = (
                sum(map(abs, scenario.world.offset(board[one.name], board[other.name])))
                for one, other in pairs
            )
            return min(*gaps, _HEAD_START)

        return cls(scenario, team, seed, max(starts, key=room))

    @classmethod
    def resumed(
        cls, scenario: Scenario, team: Team, seed: int, game: Recording, turn: int
    ) -> "Match":
        """Another game, after so many turns. If its moves no longer lead there, a new one begins on that board."""
        if game.trace[0].keys() != {
            agent.name for agent in scenario.agents
        } or scenario.level.misfit(game.trace[turn]):
            raise InputError("that game was played with other agents or other walls")
        for name, brain in game.brains.items():
            scenario = scenario.with_brain([scenario.agent(name)], brain)
        if turn <= scenario.level.turns and not scenario.level.misfit(game.trace[0]):
            match = cls(scenario, team, seed, game.trace[0])
            for index, made in enumerate(game.actions[:turn]):
                match._prompt(index, made)
            match.game = match._play_turns(0, turn)
            if match.game.trace == game.trace[: turn + 1]:
                return match
        if len(game.trace[turn]) < len(game.trace[0]):
            raise InputError("that game cannot go on, because the level has changed since")
        return cls(scenario, team, seed, game.trace[turn])

    @property
    def is_over(self) -> bool:
        return self.game.outcome.is_decided or self.game.turns == self.scenario.level.turns

    def is_ready(self, name: str) -> bool:
        """Whether an agent chooses in the next turn."""
        status = self._trace.status[self.game.turns, self._numbers[name]]
        return bool(status["is_free"] and not status["wait"]) and not self.is_over

    def advance(self, actions: Mapping[str, Action]) -> None:
        """One turn. Agents that are given no action follow their brains, and those that are busy ignore theirs."""
        turn = self.game.turns
        self._prompt(turn, actions)
        self.game = self.game.followed_by(self._play_turns(turn, turn + 1))

    def finish(self) -> None:
        """Everybody follows their brains to the end."""
        if not self.is_over:
            self.game = self.game.followed_by(
                self._play_turns(self.game.turns, self.scenario.level.turns)
            )

    def _prompt(self, turn: int, actions: Mapping[str, Action]) -> None:
        for name, action in actions.items():
            if action in self.scenario.agent(name).actions:
                self._play.script[turn, self._numbers[name]] = ACTIONS.index(action)

    def _play_turns(self, first: int, last: int) -> Recording:
        poses, status, minds, fitness = (table[: last + 1] for table in self._trace[:4])
        trace = Trace(poses, status, minds, fitness, True, first)
        return to_recording(self.scenario, trace, self._packed.fill(trace, self._play, self._games))
