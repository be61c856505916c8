"""Any scenario as a PettingZoo environment."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from xolemas_core.files.file_value import FileValue
from xolemas_core.game.observations import ObservationEncoder
from xolemas_core.game.packing import numbers
from xolemas_core.game.random_streams import StreamPurpose, pick_seed, stream
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.game.team_packing import unpack_poses
from xolemas_core.kernels.codes import ACTIONS
from xolemas_core.model import Action, InputError, Role, Scenario, Team, limits
from xolemas_core.pictures.frame import FrameRenderer

_BOXED_IN = 2
"""After so many actions without a move, other bodies can make a dead end."""

Observations = dict[str, Any]
"""For each agent, a dict of its observation and action mask or, if flat, only the former."""
Infos = dict[str, dict[str, Any]]


class PursuitEnv(ParallelEnv):  # type: ignore[misc]
    """A scenario as a PettingZoo environment, in which one step is one turn.

    The agents that it does not control follow their brains.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "xolemas_v0",
        "render_modes": ["rgb_array"],
        "render_fps": 10,
        "is_parallelizable": True,
    }

    def __init__(
        self,
        scenario: Scenario,
        team: Team,
        names: Sequence[str],
        render_mode: str | None,
        is_flat: bool = False,
    ) -> None:
        self._scenario, self._team, self.render_mode = scenario, team, render_mode
        self._is_flat = is_flat
        self.possible_agents, self.agents = list(names), list[str]()
        self._numbers = {agent.name: number for number, agent in enumerate(scenario.agents)}
        self._game = SteppedGame(scenario, team, 0, looks_ahead=True)
        self._prey = numbers(scenario, scenario.level.agents_with_role(Role.PREY))
        self._observer = ObservationEncoder(scenario, self._game)
        self._camera = FrameRenderer(scenario) if render_mode else None
        self._actions = {name: scenario.agent(name).actions for name in names}
        self.action_spaces = {
            name: spaces.Discrete(len(actions)) for name, actions in self._actions.items()
        }
        self.observation_spaces = {name: self._observation_space(name) for name in names}
        self.state_space = spaces.Box(*self._observer.state_bounds())
        self._seed: int | None = None
        self.np_random = np.random.default_rng()
        """For wrappers that draw numbers. `reset` seeds it, and the game never uses it."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the environment, which is how vector wrappers copy it.

        As with PettingZoo's own, the copy needs a reset.
        """
        options = self.possible_agents, self.render_mode, self._is_flat
        return type(self), (self._scenario, self._team, *options)

    def observation_space(self, agent: str) -> spaces.Dict | spaces.Box:
        """Return the space of an agent's observation and, unless it is flat, action mask."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        """Return the space of an agent's actions, which `action_names` names."""
        return self.action_spaces[self._known(agent)]

    def action_names(self, agent: str) -> list[str]:
        """Return an agent's actions by their numbers. The first is always `stay`."""
        return [action.value for action in self._actions[self._known(agent)]]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Begin a game. Without a seed, it takes one that follows from the last."""
        if seed is not None:
            self._seed = FileValue(_whole(seed), "seed").whole(0, limits.SEED)
        else:
            self._seed = (
                pick_seed() if self._seed is None else stream(self._seed, StreamPurpose.PLAY, 1)
            )
        self._game.restart(self._seed)
        self.np_random = np.random.default_rng(self._seed)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play one turn. Every controlled agent that is not busy needs an action."""
        if not self.agents:
            raise InputError("no game is going on; call reset()")
        game, prey_before, items_before = self._game, self._prey_left(), self._items_counted()
        game.advance(self._read(actions))
        catches = prey_before - self._prey_left()
        gain = self._prey_gain(self._items_counted() - items_before)
        is_decided = game.outcome.is_decided
        terminations = {name: is_decided or not self._is_free(name) for name in self.agents}
        truncations = {name: game.is_over and not terminations[name] for name in self.agents}
        rewards = {name: self._reward(name, catches, gain) for name in self.agents}
        observations, infos = self._observations(), self._infos()
        self.agents = [
            name for name in self.agents if not (terminations[name] or truncations[name])
        ]
        return observations, rewards, terminations, truncations, infos

    def policy(self) -> dict[str, int]:
        """Return what the controlled agents' own brains would do now. Asking changes nothing."""
        game = self._game
        return {
            name: self._actions[name].index(game.choice(name)) if game.is_ready(name) else 0
            for name in self.agents
        }

    def state(self) -> NDArray[np.float32]:
        """Return the whole board as one vector, with a row for each agent, and then the items."""
        self._check_begun()
        return self._observer.state()

    def render(self) -> NDArray[np.uint8] | None:
        """Return the board as an RGB image, or None without a render mode."""
        if not self._camera:
            return None
        self._check_begun()
        poses = zip(self._numbers, unpack_poses(self._game.poses), strict=True)
        board = {name: pose for name, pose in poses if self._is_free(name)}
        return self._camera.frame(board, self._game.items_left)

    def _observation_space(self, name: str) -> spaces.Dict | spaces.Box:
        view = spaces.Box(*self._observer.view_bounds())
        mask = spaces.Box(0, 1, (len(self._actions[name]),), np.int8)
        return view if self._is_flat else spaces.Dict({"observation": view, "action_mask": mask})

    def _known(self, name: str) -> str:
        if name not in self._actions:
            raise InputError(
                f'"{name}" is not controlled here; those that are: {", ".join(self._actions)}'
            )
        return name

    def _check_begun(self) -> None:
        if self._seed is None:
            raise InputError("no game has begun; call reset()")

    def _read(self, actions: Mapping[str, SupportsIndex]) -> dict[str, Action]:
        """Wrappers go on sending actions for agents that are gone."""
        if not isinstance(actions, Mapping):
            raise InputError("actions: expected a dict of numbers by agent")
        for name in actions:
            self._known(name)
        chosen = {}
        for name in (name for name in self.agents if self._game.is_ready(name)):
            if name not in actions:
                raise InputError(f'"{name}" has been given no action')
            own = self._actions[name]
            value = FileValue(_whole(actions[name]), f'the action of "{name}"')
            chosen[name] = own[value.whole(0, len(own) - 1)]
        return chosen

    def _is_free(self, name: str) -> bool:
        return bool(self._game.status["is_free"][self._numbers[name]])

    def _prey_left(self) -> int:
        return int(self._game.status["is_free"][self._prey].sum())

    def _items_counted(self) -> int:
        """The items taken so far, up to the number that the prey need."""
        return min(int((~self._game.items_left).sum()), self._scenario.level.items_needed)

    def _prey_gain(self, items: int) -> float:
        """What a turn is worth to the prey: for their objective or, without one, for lasting."""
        level = self._scenario.level
        if not level.prey_wins:
            return 1 / level.turns
        return items / max(level.items_needed, 1) + self._game.outcome.prey_won

    def _reward(self, name: str, catches: int, gain: float) -> float:
        if self._scenario.agents[self._numbers[name]].role is Role.PREY:
            return gain - (not self._is_free(name))
        return catches - gain

    def _observations(self) -> Observations:
        view = self._observer.view
        if self._is_flat:
            return {name: view(self._numbers[name]) for name in self.agents}
        return {
            name: {"observation": view(self._numbers[name]), "action_mask": self._mask(name)}
            for name in self.agents
        }

    def _mask(self, name: str) -> NDArray[np.int8]:
        """Return the actions that edges, walls and scenery allow.

        Other bodies mask nothing, because they may have moved on by the time an action is carried
        out.
        """
        game = self._game
        is_ready = game.is_ready(name)
        allowed = [a for a in self._actions[name] if is_ready and game.is_open(name, a)]
        barred = self._barred_step(name, allowed)
        return np.array(
            [a is Action.STAY or (a in allowed and a is not barred) for a in self._actions[name]],
            np.int8,
        )

    def _barred_step(self, name: str, allowed: list[Action]) -> Action | None:
        """The step back that `reverses = false` is sure to bar.

        A dead end lifts the bar, as does a new mood. So may bodies that have kept it standing.
        """
        if self._scenario.agent(name).reverses:
            return None
        mind = self._game.settled_minds[self._numbers[name]]
        back = ACTIONS[mind["back"]]
        has_other_way = any(a.step != (0, 0) and a is not back for a in allowed)
        is_sure = mind["idle"] < _BOXED_IN and mind["next_mood"] == mind["mood"]
        return back if has_other_way and is_sure else None

    def _infos(self) -> Infos:
        assert self._seed is not None
        game = {"turn": self._game.turn, "fitness": self._game.fitness, "seed": self._seed}
        return {
            name: game | ({"action_mask": self._mask(name)} if self._is_flat else {})
            for name in self.agents
        }


def _whole(number: SupportsIndex) -> object:
    """numpy's and tensors' integers become Python's. Anything else is left to be refused."""
    try:
        return operator.index(number)
    except TypeError:
        return number
