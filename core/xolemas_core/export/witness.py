"""Records the engine's decisions as the calls that a self-test makes, with the answers that it must get."""

import random
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from xolemas_core.export.describing import Data
from xolemas_core.export.targets import is_exported
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.scratch import new_trace
from xolemas_core.game.teams import pack_picture, unpack_picture
from xolemas_core.kernels.arrays import ACTIONS, NONE, Array, GameBatch, Trace
from xolemas_core.kernels.random_numbers import draw
from xolemas_core.model import Agent, Facing, ImportSource, Picture, Pose, Scenario, Team
from xolemas_core.model.players import obvious_brain

_LONGEST_GAME = 40
_TRIES = 40
_NEAR = 12
"""In cells. Scattered starts keep together, where decisions are hard and paths are quickly found."""


class Witness:
    """Only exported agents draw random numbers, so a runtime must take just those, in the same order."""

    def __init__(self, scenario: Scenario, team: Team, seed: int) -> None:
        scenario = scenario.played_by(team)
        self._asked = [
            n
            for n, agent in enumerate(scenario.agents)
            if is_exported(agent) and not agent.is_obstacle
        ]
        self._others = {
            n: agent for n, agent in enumerate(scenario.agents) if not is_exported(agent)
        }
        agents = tuple(_stand_in(scenario, agent) for agent in scenario.agents)
        self._packed = PackedScenario(
            scenario.with_level(agents=agents, turns=max(scenario.level.turns, _LONGEST_GAME + 1)),
            team,
        )
        self._scenario, self._random = scenario, random.Random(seed)
        self.calls: list[list[object]] = []
        self.draws: list[int] = []
        self.boards = 0

    @property
    def record(self) -> Data:
        return {"calls": self.calls, "draws": self.draws}

    def watch(self, boards: int) -> None:
        """Adds games until there are so many boards: the first from the usual start, the rest from others."""
        while self.boards < boards:
            self.play(
                self.scattered() if self.boards else self._usual(),
                min(_LONGEST_GAME, boards - self.boards),
            )

    def measure(self) -> None:
        """Adds what the level's grid and the agents' speeds come to."""
        source = self._scenario.attachments.source or ImportSource("")
        (width, height), (left, top) = source.tile, source.origin
        for x, y in ((0, 0), (-1, 2), (5, -3)):
            self.calls += [
                ["pixel", left + x * width + a * (width - 1), top + y * height, x, y]
                for a in (0, 1)
            ]
        for number, agent in enumerate(self._scenario.agents):
            hundredths = (40_000 * agent.duration(agent.actions[-1]) + agent.speed) // (
                4 * agent.speed
            )
            self.calls.append(["duration", number, agent.actions[-1].value, hundredths])

    def scattered(self) -> Picture:
        """A start on which all that are not fixed stand elsewhere, if they fit."""
        scenario, picture, pick = self._scenario, self._usual(), self._random.randint
        x, y, _ = picture[
            self._random.choice([agent.name for agent in scenario.agents if not agent.is_obstacle])
        ]
        for agent in (agent for agent in scenario.agents if not agent.is_fixed):
            for _ in range(_TRIES):
                facing = Facing(pick(0, 3)) if agent.can_turn else picture[agent.name].facing
                pose = Pose(
                    *scenario.world.wrap(x + pick(-_NEAR, _NEAR), y + pick(-_NEAR, _NEAR)), facing
                )
                if not scenario.level.obstruction(agent.name, pose, picture):
                    picture |= {agent.name: pose}
                    break
        return picture

    def play(self, start: Picture, turns: int, absent: Collection[str] = ()) -> None:
        packed, games = self._packed, self._packed.games(self._random.getrandbits(63), 1)
        games.starts[0] = pack_picture(packed.scenario, start)
        # The game is set up without a turn, and goes on as if from its second, so that agents can be taken off first.
        self._run(games, new_trace(packed.rules, 1, is_whole=True))
        packed.plays[0].status["is_free"] = [
            agent.name not in absent for agent in packed.scenario.agents
        ]
        trace = new_trace(packed.rules, turns + 2, is_whole=True)._replace(first=1)
        last = self._run(games, trace)
        self.calls.append(["reset"])
        for turn in range(1, last):
            self._note(trace, turn)
        self.draws += _draws_between(games.seeds[0], packed.plays[0].chance[0])

    def _usual(self) -> Picture:
        return unpack_picture(
            self._scenario, self._packed.games(self._random.getrandbits(63), 1).starts[0]
        )

    def _run(self, games: GameBatch, trace: Trace) -> int:
        play = self._packed.plays[0]._replace(script=self._whims(len(trace.poses)))
        return int(self._packed.fill(trace, play, games)["turns"])

    def _whims(self, turns: int) -> Array:
        """Now and then, the agents that are not exported do something else than the obvious."""
        script = np.full((turns, len(self._scenario.agents)), NONE, np.int8)
        for number, agent in self._others.items():
            choices = [*map(ACTIONS.index, agent.actions), *[NONE] * 2 * len(agent.actions)]
            script[:, number] = self._random.choices(choices, k=turns)
        return script

    def _note(self, trace: Trace, turn: int) -> None:
        status, chosen = trace.status[turn], trace.status["action"][turn + 1]
        poses = [
            (n, *pose) for n, pose in enumerate(trace.poses[turn].tolist()) if status["is_free"][n]
        ]
        self.calls += [["board", *(value for pose in poses for value in pose)], ["tick"]]
        ready = (
            number
            for number in self._asked
            if status["is_free"][number] and not status["wait"][number]
        )
        self.calls += [["move", number, ACTIONS[chosen[number]].value] for number in ready]
        self.boards += 1


def _stand_in(scenario: Scenario, agent: Agent) -> Agent:
    return (
        agent
        if is_exported(agent)
        else replace(agent, brain=obvious_brain(scenario, agent), hesitate=0.0)
    )


def _draws_between(first: np.uint64, last: np.uint64) -> list[int]:
    """In units of 2**-53."""
    state, draws = np.array([first]), []
    with np.errstate(over="ignore"):
        while state[0] != last:
            draws.append(int(draw.py_func(state)) >> 11)  # type: ignore[attr-defined]
    return draws
