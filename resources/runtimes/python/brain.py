"""Plays a team that was exported from XOLEMAS. See HOW-TO.md. Only `__all__` is public."""

import json
import math
import random as _random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass  # noqa: F401
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args  # noqa: F401

# <portable> An export has the portable source itself in place of these imports.
from xolemas_core.export.portable.actions import ACTION_NAMES, DX, DY, FACING_NAMES, NONE
from xolemas_core.export.portable.boards import (
    change_wall,
    has_action,
    is_permitted,
    place_agent,
    place_at_start,
    take_off,
)
from xolemas_core.export.portable.data import FORMAT, Scenario
from xolemas_core.export.portable.events import new_events, watch_events, withdraw
from xolemas_core.export.portable.free_movement import hold_still, move_freely
from xolemas_core.export.portable.objectives import take_items_at
from xolemas_core.export.portable.own_time import (
    begin_turn,
    choose_alone,
    choose_on_any_board,
    is_permitted_on_board,
)
from xolemas_core.export.portable.perception import FULL_SPEED
from xolemas_core.export.portable.setup import build_world, restart
from xolemas_core.export.portable.sight import is_in_view
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.turns import (
    has_ended,
    is_idle,
    play_turn,
    turns_at_full_speed,
    winning_side,
)

# </portable>


# ---- What a game calls.

__all__ = ["STEPS", "Brain", "Event", "Game", "decide", "take_item"]

STEPS = {name: (DX[code], DY[code]) for code, name in enumerate(ACTION_NAMES)}
"""The cells by which each action moves a character. y grows downwards."""

_Board = Mapping[str, Sequence[Any]]
_FACINGS = {key: code for code, name in enumerate(FACING_NAMES) for key in (code, name)}


class Event(NamedTuple):
    """Something that happened. HOW-TO.md says what the fields hold for each kind."""

    kind: str
    name: str
    other: str
    text: str
    x: int
    y: int


def _from_data(kind: Any, value: Any) -> Any:
    """Return a part of the data file as a record, or a list of records, if it is one."""
    if isinstance(value, dict):
        return kind(*(_from_data(one.type, value[one.name]) for one in fields(kind)))
    if isinstance(value, list) and is_dataclass(item := get_args(kind)[0]):
        return [_from_data(item, one) for one in value]
    return value


def _action_code(action: str) -> int:
    if action not in ACTION_NAMES:
        raise ValueError(f"there is no action named {action!r}")
    return ACTION_NAMES.index(action)


class _Level:
    """What `Game` and `Brain` share: the map and the characters on it."""

    def __init__(self, data: dict[str, Any] | None, random: Callable[[], float]) -> None:
        data = data or json.loads(Path(__file__).with_name("brain_data.json").read_bytes())
        if data.get("format") != FORMAT:
            raise ValueError(
                f"this runtime reads format {FORMAT}; export the data and the runtime together"
            )
        self._world = build_world(_from_data(Scenario, data), random)
        self._named = {agent.traits.name: agent for agent in self._world.agents}

    def duration(self, name: str, action: str) -> float:
        """Return the turns that an action takes, from where a character stands."""
        agent = self._agent(name)
        turns = turns_at_full_speed(self._world.grid, agent, _action_code(action))
        return turns * FULL_SPEED / agent.traits.speed

    def items_left(self) -> list[tuple[int, int, str]]:
        """Return the x, the y and the kind of each item that has not been taken."""
        kinds = self._world.scenario.kinds
        return [(one.x, one.y, kinds[one.group.kind]) for one in self._world.items if one.is_left]

    def items_taken(self) -> int:
        """Return how many items have been taken."""
        return self._world.taken

    def mood_of(self, name: str) -> str | None:
        """Return a character's mood, if it has moods."""
        agent = self._agent(name)
        return agent.traits.moods[agent.mood] if agent.traits.moods else None

    def heading_of(self, name: str) -> str:
        """Return the compass step that a character looks along."""
        return ACTION_NAMES[self._agent(name).heading]

    def rule_of(self, name: str) -> int:
        """Return which of its rules, from 1, decided a character's latest move; or 0."""
        return self._agent(name).rule + 1

    def sees(self, name: str, x: int, y: int) -> bool:
        """Return whether a character has a cell in view."""
        agent = self._agent(name)
        return agent.is_present and is_in_view(
            self._world.grid, agent, math.floor(x), math.floor(y)
        )

    def set_wall(self, x: int, y: int, is_wall: bool) -> None:
        """Open or close a cell."""
        change_wall(self._world.grid, math.floor(x), math.floor(y), bool(is_wall))

    def to_cell(self, x: float, y: float) -> tuple[int, int]:
        """Return the cell that holds a pixel of the level."""
        (width, height), (left, top) = self._world.scenario.tile, self._world.scenario.origin
        return math.floor((x - left) / width), math.floor((y - top) / height)

    def to_pixel(self, x: float, y: float) -> tuple[float, float]:
        """Return the centre of a cell."""
        (width, height), (left, top) = self._world.scenario.tile, self._world.scenario.origin
        return left + (x + 0.5) * width, top + (y + 0.5) * height

    def _agent(self, name: str) -> Agent:
        if name not in self._named:
            raise ValueError(f"there is no agent named {name!r}")
        return self._named[name]

    def _read(self, board: _Board) -> None:
        for name, agent in self._named.items():
            pose = board.get(name)
            if pose is None:
                take_off(self._world, agent)
                continue
            facing = _FACINGS.get(pose[2]) if len(pose) > 2 else 0
            if facing is None:
                raise ValueError(f"{name!r} must face N, E, S or W")
            place_agent(self._world, agent, math.floor(pose[0]), math.floor(pose[1]), facing)


class Game(_Level):
    """A whole game by the rules of XOLEMAS, from a board or else from the scenario's start."""

    def __init__(
        self,
        board: _Board | None = None,
        data: dict[str, Any] | None = None,
        random: Callable[[], float] = _random.random,
    ) -> None:
        super().__init__(data, random)
        if board is None:
            for agent in self._world.agents:
                place_at_start(self._world, agent)
        else:
            self._read(board)
        self._watch = watch_events(self._world)
        self._free: set[Agent] = set()
        self.events: list[Event] = []
        """What the latest `step`, `put` or `remove` led to."""

    @property
    def board(self) -> dict[str, list[Any]]:
        """By name, the `[x, y, facing]` of all who have not been caught."""
        return {
            name: [agent.x, agent.y, FACING_NAMES[agent.facing]]
            for name, agent in self._named.items()
            if agent.is_present
        }

    @property
    def turn(self) -> int:
        """The turns played so far."""
        return self._world.turn

    @property
    def is_over(self) -> bool:
        """Whether a side has won or time has run out."""
        return has_ended(self._world)

    @property
    def winner(self) -> str | None:
        """The side that has won, if any: "hunters" or "prey"."""
        return winning_side(self._world) or None

    def step(self, actions: Mapping[str, str] | None = None) -> None:
        """Play one turn. Those named do as told when they next choose, and the rest decide."""
        told = {self._agent(name): _action_code(action) for name, action in (actions or {}).items()}
        for agent, code in told.items():
            if not has_action(agent, code):
                raise ValueError(f"{agent.traits.name!r} has no action {ACTION_NAMES[code]!r}")
        for agent in self._free.difference(told):
            hold_still(agent)
        for agent, code in told.items():
            agent.told = code
        play_turn(self._world)
        self._note_events()

    def put(self, name: str, x: float, y: float) -> None:
        """Move a character to any cell, judging catches and items. Its brain then rests."""
        agent = self._agent(name)
        move_freely(self._world, agent, math.floor(x), math.floor(y))
        self._free.add(agent)
        self._note_events()

    def remove(self, name: str) -> None:
        """Take a character off the board. That is no catch."""
        withdraw(self._world, self._watch, self._agent(name))
        self._note_events()

    def is_ready(self, name: str) -> bool:
        """Return whether a character chooses in the next turn."""
        return is_idle(self._agent(name)) and not self.is_over

    def can_move(self, name: str, action: str) -> bool:
        """Return whether a character may take an action, and nothing is in its way now."""
        return is_permitted(self._world, self._agent(name), _action_code(action))

    def _note_events(self) -> None:
        names = {NONE: "", **dict(enumerate(self._named))}
        self.events = [
            Event(one.kind, names[one.agent], names[one.other], one.text, one.x, one.y)
            for one in new_events(self._world, self._watch)
        ]


class Brain(_Level):
    """The team's decisions alone, for a game with rules of its own."""

    def __init__(
        self, data: dict[str, Any] | None = None, random: Callable[[], float] = _random.random
    ) -> None:
        super().__init__(data, random)

    def reset(self) -> None:
        """Forget memories, moods and signals, and put the items back. Walls stay as set."""
        restart(self._world)

    def take_item(self, x: int, y: int) -> None:
        """Note that the items on a cell were taken, where no board shows a prey move onto it."""
        take_items_at(self._world, math.floor(x), math.floor(y))

    def tick(self, board: _Board) -> None:
        """Begin a turn: all look and listen. Without it, time passes as `move` is asked."""
        self._read(board)
        begin_turn(self._world)

    def move(self, name: str, board: _Board) -> str:
        """Return the next action of a character, which has reached a cell."""
        return self._answer(choose_alone, name, board)

    def can_move(self, name: str, action: str, board: _Board) -> bool:
        """Return whether a character may take an action, and nothing is in its way on a board."""
        self._read(board)
        return is_permitted_on_board(self._world, self._agent(name), _action_code(action))

    def _answer(self, choose: Callable[[World, Agent], int], name: str, board: _Board) -> str:
        agent = self._agent(name)
        self._read(board)
        return ACTION_NAMES[choose(self._world, agent)]


@cache
def _shared() -> Brain:
    return Brain()


def decide(agent_name: str, board: _Board) -> str:
    """Return an agent's action. A board that cannot follow from the last begins a new game."""
    return _shared()._answer(choose_on_any_board, agent_name, board)


def take_item(x: int, y: int) -> None:
    """Tell `decide` that the items on a cell were taken in its present game."""
    _shared().take_item(x, y)
