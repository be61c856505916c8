"""Plays a team that was exported from XOLEMAS. See HOW-TO.md. Names that begin with an underscore may change."""

import json
import math
import random as _random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

__all__ = ["STEPS", "Brain", "decide"]

_Board = Mapping[str, Sequence[Any]]
_Cell = tuple[int, int]

_FORMAT = 1
_ACTIONS = ("stay", "N", "NE", "E", "SE", "S", "SW", "W", "NW", "left", "right")
_DX = (0, 0, 1, 1, 1, 0, -1, -1, -1, 0, 0)
_DY = (0, -1, -1, 0, 1, 1, 1, 0, -1, 0, 0)
_QUARTERS = (0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1)
_FACINGS = {"N": 0, "E": 1, "S": 2, "W": 3, 0: 0, 1: 1, 2: 2, 3: 3}
_STAY, _NO_ACTION, _NONE, _FAR = 0, 11, -1, 2**40
_UNKNOWN, _REMEMBERED, _SEEN = range(3)
_CUES, _SPAN, _DIGEST_PRIME, _KEY_FACTOR, _KEY_PRIME = 16, 4096, 2**26 - 5, 4099, 2**40 - 87

STEPS = {name: (_DX[code], _DY[code]) for code, name in enumerate(_ACTIONS)}
"""The cells by which each action moves a character. y grows downwards."""


class _Agent:
    """A character: what it is, where it stands, and what it remembers."""

    def __init__(self, number: int, data: dict[str, Any]) -> None:
        self.number, self.data, self.role, self.sight = (
            number,
            data,
            data["role"],
            int(data["sight"]),
        )
        self.bodies: list[list[list[int]]] = data["bodies"]
        self.steps: list[int] = [action for action in data["actions"] if 1 <= action <= 8]
        self.double = _Double(data["double"]) if "double" in data else None
        self.is_present, self.x, self.y, self.facing = False, 0, 0, 0
        self.forget(0)

    def forget(self, goal: int) -> None:
        self.quarry, self.quarry_x, self.quarry_y, self.contact, self.age = self, 0, 0, _UNKNOWN, 0
        self.goal, self.signal, self.heard, self.has_ticked = goal, _NONE, set[int](), False
        self.action, self.last, self.before, self.run, self.edge = (
            _STAY,
            _NO_ACTION,
            _NO_ACTION,
            0,
            _NONE,
        )


class _Field:
    """A breadth-first search back from one target. It goes only as far as it is asked to."""

    def __init__(self, size: int, ends: list[int]) -> None:
        self.steps, self.front, self.depth = [_NONE] * size, ends, 0
        for cell in ends:
            self.steps[cell] = 0


class _Map:
    """The walls, where bodies fit, and the ways between cells."""

    def __init__(self, data: dict[str, Any], agents: list[_Agent]) -> None:
        self.width, self.height, self._margin = (
            int(data["width"]),
            int(data["height"]),
            int(data["margin"]),
        )
        self._edges, self._cuts_corners = data["edges"], data["cuts_corners"]
        self._stride = self.width + 2 * self._margin
        self._size = self._stride * (self.height + 2 * self._margin)
        rows = enumerate(data["map"])
        self._walls = {
            self._index(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"
        }
        self._scenery: dict[int, int] = {}
        self._loose = [
            agent for agent in agents if agent.data["is_obstacle"] and not agent.data["is_scenery"]
        ]
        self._ways: dict[int, list[list[int] | None]] = {}
        self._fields: dict[int, _Field] = {}
        self._most_fields = max(min(2**20 // self._size, 256), 2 * len(agents) + 4)

    def wrap(self, x: int, y: int) -> _Cell:
        return (x % self.width, y % self.height) if self._edges == "wrap" else (x, y)

    def offset(self, dx: int, dy: int) -> _Cell:
        """The short way round."""
        x, y = self.wrap(dx + self.width // 2, dy + self.height // 2)
        return x - self.width // 2, y - self.height // 2

    def manhattan(self, dx: int, dy: int) -> int:
        x, y = self.offset(dx, dy)
        return abs(x) + abs(y)

    def _index(self, x: int, y: int) -> int:
        x, y = self.wrap(x, y)
        column, row = x + self._margin, y + self._margin
        is_known = 0 <= column < self._stride and 0 <= row < self.height + 2 * self._margin
        return row * self._stride + column if is_known else _NONE

    def _is_solid(self, x: int, y: int) -> bool:
        x, y = self.wrap(x, y)
        if not (0 <= x < self.width and 0 <= y < self.height):
            return bool(self._edges == "walls")
        cell = (y + self._margin) * self._stride + x + self._margin
        return cell in self._walls or self._scenery.get(cell, 0) > 0

    def set_wall(self, x: int, y: int, is_wall: bool) -> None:
        cell = self._index(x, y)
        if (cell in self._walls) != is_wall:
            self._walls ^= {cell}
            self._forget_ways(x, y)

    def stamp(self, obstacle: _Agent, change: int) -> None:
        """Sets an obstacle down with 1, and lifts it with -1."""
        for dx, dy in obstacle.bodies[obstacle.facing] if obstacle.is_present else ():
            x, y = obstacle.x + dx, obstacle.y + dy
            if obstacle.data["is_scenery"]:
                self._scenery[self._index(x, y)] = self._scenery.get(self._index(x, y), 0) + change
            self._forget_ways(x, y)

    def _forget_ways(self, x: int, y: int) -> None:
        self._fields.clear()
        near = range(-self._margin, self._margin + 1)
        for ways in self._ways.values():
            for cell in {self._index(x + dx, y + dy) for dx in near for dy in near} - {_NONE}:
                ways[cell] = None

    def _fits(self, agent: _Agent, x: int, y: int, facing: int) -> bool:
        return not any(self._is_solid(x + dx, y + dy) for dx, dy in agent.bodies[facing])

    def _clears_corners(self, agent: _Agent, x: int, y: int, facing: int, action: int) -> bool:
        if self._cuts_corners or not (_DX[action] and _DY[action]):
            return True
        return self._fits(agent, x + _DX[action], y, facing) and self._fits(
            agent, x, y + _DY[action], facing
        )

    def allows(self, agent: _Agent, x: int, y: int, action: int) -> bool:
        """Whether edges, walls and scenery let the agent take an action from a cell."""
        fits = self._fits(
            agent, x + _DX[action], y + _DY[action], (agent.facing + _QUARTERS[action]) % 4
        )
        return fits and self._clears_corners(agent, x, y, agent.facing, action)

    def overlaps(self, agent: _Agent, x: int, y: int, facing: int, other: _Agent) -> bool:
        if (
            not other.is_present
            or self.manhattan(other.x - x, other.y - y) > agent.data["span"] + other.data["span"]
        ):
            return False
        own = {self.wrap(x + dx, y + dy) for dx, dy in agent.bodies[facing]}
        return any(
            self.wrap(other.x + dx, other.y + dy) in own for dx, dy in other.bodies[other.facing]
        )

    def can_see(self, sight: int, x: int, y: int, to_x: int, to_y: int) -> bool:
        """Where the line passes exactly between two cells, both must be walls to block it."""
        dx, dy = self.offset(to_x - x, to_y - y)
        if sight and dx * dx + dy * dy > sight * sight:
            return False
        length = max(abs(dx), abs(dy))
        return not any(
            all(
                self._is_solid(
                    x + (2 * dx * step + half) // (2 * length),
                    y + (2 * dy * step + half) // (2 * length),
                )
                for half in (length - 1, length)
            )
            for step in range(1, length)
        )

    def path(self, agent: _Agent, x: int, y: int, to_x: int, to_y: int) -> int:
        """In the agent's own steps. No path counts as width times height, or more for a larger body."""
        if self._edges == "open":
            return self.manhattan(to_x - x, to_y - y)
        is_small, origin = len(agent.bodies[0]) == 1, self._index(x, y)
        facing = 0 if is_small else agent.facing
        if origin != _NONE and self._index(to_x, to_y) != _NONE:
            field = self._field(agent, facing, to_x, to_y)
            while field.steps[origin] == _NONE and field.front:
                self._widen(field, agent, facing)
            if field.steps[origin] != _NONE:
                return field.steps[origin]
        return self.width * self.height + (0 if is_small else self.manhattan(to_x - x, to_y - y))

    def _field(self, agent: _Agent, facing: int, x: int, y: int) -> _Field:
        """The oldest makes way for a new one. A larger body arrives wherever it covers the target."""
        key, body = (
            agent.data["walkers"][facing] * self._size + self._index(x, y),
            agent.bodies[facing],
        )
        if key not in self._fields:
            if len(self._fields) == self._most_fields:
                del self._fields[next(iter(self._fields))]
            ends = [
                self._index(x - dx, y - dy)
                for dx, dy in body
                if self._is_walkable(agent, x - dx, y - dy, facing)
            ]
            self._fields[key] = _Field(self._size, [self._index(x, y)] if len(body) == 1 else ends)
        return self._fields[key]

    def _widen(self, field: _Field, agent: _Agent, facing: int) -> None:
        walker, steps, depth, front = (
            agent.data["walkers"][facing],
            field.steps,
            field.depth + 1,
            [],
        )
        ways = self._ways.get(walker) or self._ways.setdefault(walker, [None] * self._size)
        for cell in field.front:
            if (origins := ways[cell]) is None:
                origins = ways[cell] = self._ways_into(cell, agent, facing)
            for origin in origins:
                if steps[origin] < 0:
                    steps[origin] = depth
                    front.append(origin)
        field.front, field.depth = front, depth

    def _ways_into(self, cell: int, agent: _Agent, facing: int) -> list[int]:
        origins = []
        for action in agent.steps:
            x, y = (
                cell % self._stride - self._margin - _DX[action],
                cell // self._stride - self._margin - _DY[action],
            )
            if self._is_walkable(agent, x, y, facing) and self._clears_corners(
                agent, x, y, facing, action
            ):
                origins.append(self._index(x, y))
        return origins

    def _is_walkable(self, agent: _Agent, x: int, y: int, facing: int) -> bool:
        is_taken = self._loose and any(
            self.overlaps(agent, x, y, facing, other) for other in self._loose
        )
        return not is_taken and self._fits(agent, x, y, facing)


def _turned(action: int, quarters: int) -> int:
    return (action - 1 + 2 * quarters) % 8 + 1 if 1 <= action <= 8 else action


def _turned_cues(cues: list[int], quarters: int) -> list[int]:
    """As they would be with the board turned clockwise: first bearings, then sets of actions, then actions."""
    turned = list(cues)
    for cue in (6, 11):
        turned[cue] = cues[cue] and (cues[cue] - 1 + 4 * quarters) % 16 + 1
    for cue in (8, 9, 10):
        turned[cue] = sum(
            (cues[cue] >> action & 1) << _turned(action, quarters) for action in range(_NO_ACTION)
        )
    for cue in (13, 15):
        turned[cue] = _turned(cues[cue], quarters)
    return turned


class _Double:
    """A captured brain: the moves that a player was seen to make, filed under each view of their situations."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._views, self._cues = data["views"], data["cues"]
        self.actions: list[int] = data["actions"]
        self._weights: list[int] = data["weights"]
        self._onward, self._sequels = data["onward"], data["sequels"]
        self._cases: dict[int, list[list[int]]] = {}
        self._totals: dict[int, list[int]] = {}
        for edge, action in enumerate(self.actions):
            for view in range(len(self._views)):
                if (key := self._key(view, self._cues, edge * _CUES)) not in self._cases:
                    self._cases[key], self._totals[key] = (
                        [[] for _ in _ACTIONS],
                        [0] * len(_ACTIONS),
                    )
                self._cases[key][action].append(edge)
                self._totals[key][action] += self._weights[edge]

    def _key(self, view: int, cues: list[int], first: int) -> int:
        key = view + 1
        for cue in self._views[view]["cues"]:
            key = (key * _KEY_FACTOR + cues[first + cue]) % _KEY_PRIME
        return key

    def recall(
        self, agent: _Agent, cues: list[int], possible: list[int], random: Callable[[], float]
    ) -> _Cell:
        """An action and its edge, from the finest view that has cases enough."""
        for number, view in enumerate(self._views):
            for quarters in range(4 if view["turns"] else 1):
                key = self._key(number, _turned_cues(cues, quarters) if quarters else cues, 0)
                allowed = sorted(
                    _turned(a, quarters)
                    for a in (agent.data["actions"] if view["bumps"] else possible)
                )
                if (
                    key in self._totals
                    and sum(self._totals[key][action] for action in allowed) >= view["least"]
                ):
                    edge = self._draw(
                        key, allowed, self._following(agent.edge, number, key), random()
                    )
                    return _turned(self.actions[edge], -quarters), edge
        return _STAY, _NONE

    def _following(self, last: int, view: int, key: int) -> range:
        """The edges that go on from the last one, if they match too."""
        if (
            last == _NONE
            or not self._sequels[last]
            or self._key(view, self._cues, self._onward[last] * _CUES) != key
        ):
            return range(0)
        return range(self._onward[last], self._onward[last] + self._sequels[last])

    def _draw(self, key: int, allowed: list[int], following: range, chance: float) -> int:
        cases = [edge for action in allowed for edge in self._cases[key][action]]
        shares = [
            (edge, self._weights[edge] * len(cases) * 2)
            for edge in following
            if self.actions[edge] in allowed
        ]
        shares += [(edge, self._weights[edge]) for edge in cases]
        total = sum(share for _, share in shares)
        left = min(int(chance * total), total - 1)
        return next(edge for edge, share in shares if (left := left - share) < 0)


def _grade(steps: int) -> int:
    """Grades begin one step apart, and each is a third longer than the last."""
    grade, bound = 0, 0
    while steps > bound and grade < 16:
        grade, bound = grade + 1, bound + 1 + bound // 3
    return grade


class Brain:
    """The team in one game. `data` is a parsed data file, and `random` gives numbers from 0 up to 1."""

    def __init__(
        self, data: dict[str, Any] | None = None, random: Callable[[], float] = _random.random
    ) -> None:
        self._data = data = data or json.loads(
            Path(__file__).with_name("brain_data.json").read_bytes()
        )
        if data.get("format") != _FORMAT:
            raise ValueError(
                f"this runtime reads format {_FORMAT}; export the data and the runtime together"
            )
        self._agents = [_Agent(number, agent) for number, agent in enumerate(data["agents"])]
        self._named = {agent.data["name"]: agent for agent in self._agents}
        self._movers = [agent for agent in self._agents if not agent.data["is_scenery"]]
        self._map, self._random = _Map(data, self._agents), random
        self.reset()

    def reset(self) -> None:
        """Forgets memories and signals, for a new game. Walls stay as they were set."""
        for agent in self._agents:
            agent.forget(agent.number % max(len(self._data["rounds"]), 1))

    def tick(self, board: _Board) -> None:
        """Begins a turn: everybody looks and listens. Without it, each `move` is a turn for that character."""
        self._read(board)
        for agent in self._movers:
            if agent.is_present and agent.data["has_mind"]:
                self._look(agent, 1)
                self._listen(agent)
                agent.has_ticked = True

    def move(self, name: str, board: _Board) -> str:
        """The next action of a character, which has reached a cell."""
        agent = self._agent(name)
        if not agent.data["is_exported"]:
            raise ValueError(
                f"the {agent.data['brain']} brain of {name!r} is not exported; your game moves it"
            )
        self._read(board)
        if not agent.is_present:
            return _ACTIONS[_STAY]
        if agent.data["has_mind"]:
            self._look(agent, 0 if agent.has_ticked else 1)
            if not agent.has_ticked:
                self._listen(agent)
        agent.has_ticked, agent.signal = False, _NONE
        agent.action = self._choose(agent)
        return _ACTIONS[agent.action]

    def duration(self, name: str, action: str) -> float:
        """The turns that an action takes."""
        data = self._agent(name).data
        return float(data["takes"][_ACTIONS.index(action)] * 100 / data["speed"])

    def set_wall(self, x: int, y: int, is_wall: bool) -> None:
        self._map.set_wall(math.floor(x), math.floor(y), bool(is_wall))

    def to_cell(self, x: float, y: float) -> _Cell:
        """The cell that holds a pixel of the level."""
        (width, height), (left, top) = self._data["tile"], self._data["origin"]
        return math.floor((x - left) / width), math.floor((y - top) / height)

    def to_pixel(self, x: float, y: float) -> tuple[float, float]:
        """The centre of a cell."""
        (width, height), (left, top) = self._data["tile"], self._data["origin"]
        return left + (x + 0.5) * width, top + (y + 0.5) * height

    def _agent(self, name: str) -> _Agent:
        if name not in self._named:
            raise ValueError(f"there is no agent named {name!r}")
        return self._named[name]

    def _read(self, board: _Board) -> None:
        for agent in self._agents:
            pose = board.get(
                agent.data["name"], agent.data["start"] if agent.data["is_fixed"] else None
            )
            state = False, 0, 0, 0
            if pose is not None:
                x, y = self._map.wrap(math.floor(pose[0]), math.floor(pose[1]))
                if (facing := _FACINGS.get(pose[2] if len(pose) > 2 else 0)) is None:
                    raise ValueError(f"{agent.data['name']!r} must face N, E, S or W")
                state = True, x, y, facing
            is_shifted = agent.data["is_obstacle"] and state != (
                agent.is_present,
                agent.x,
                agent.y,
                agent.facing,
            )
            if is_shifted:
                self._map.stamp(agent, -1)
            agent.is_present, agent.x, agent.y, agent.facing = state
            if is_shifted:
                self._map.stamp(agent, 1)

    def _choose(self, agent: _Agent) -> int:
        brain, hesitation = agent.data["brain"], agent.data["hesitation"]
        if brain == "still" or (hesitation and self._random() * 2**53 < hesitation):
            agent.edge = _NONE
            return _STAY
        if agent.double:
            possible = self._possible(agent)
            action, agent.edge = agent.double.recall(
                agent, self._notice(agent, possible), possible, self._random
            )
            return action
        if brain != "learn":
            return self._steer(agent, brain)
        if not agent.data["saps"]:
            return _STAY
        sap = self._nearest_sap(agent)
        agent.signal = sap["signal"]
        return self._resolve(agent, sap)

    # Who is where.

    def _others(self, agent: _Agent, key: str, value: str) -> list[_Agent]:
        return [
            other
            for other in self._movers
            if other.is_present and other is not agent and other.data[key] == value
        ]

    def _mates(self, agent: _Agent) -> list[_Agent]:
        return self._others(agent, "side", agent.data["side"])

    def _opponents(self, agent: _Agent) -> list[_Agent]:
        return self._others(agent, "role", "hunter" if agent.role == "prey" else "prey")

    def _steps_to(self, agent: _Agent, x: int, y: int, others: list[_Agent]) -> int:
        return min(
            (self._map.path(agent, x, y, other.x, other.y) for other in others), default=_FAR
        )

    def _nearest(self, agent: _Agent, x: int, y: int, others: list[_Agent]) -> _Agent | None:
        if len(others) == 1:
            return others[0]
        return min(
            others, key=lambda other: self._map.path(agent, x, y, other.x, other.y), default=None
        )

    def _steps_to_known(self, agent: _Agent, x: int, y: int, others: list[_Agent]) -> int:
        """An agent with limited sight knows only of its quarry."""
        if not agent.sight:
            return self._steps_to(agent, x, y, others)
        return (
            _FAR
            if agent.contact == _UNKNOWN
            else self._map.path(agent, x, y, agent.quarry_x, agent.quarry_y)
        )

    def _possible(self, agent: _Agent) -> list[int]:
        """The actions that would not be lost."""
        actions = [
            action
            for action in agent.data["actions"]
            if self._map.allows(agent, agent.x, agent.y, action)
        ]
        for other in self._movers:
            if other is not agent and not (
                self._data["kills"] and {agent.role, other.role} == {"hunter", "prey"}
            ):
                actions = [
                    action
                    for action in actions
                    if action == _STAY or not self._bumps(agent, action, other)
                ]
        return actions

    def _bumps(self, agent: _Agent, action: int, other: _Agent) -> bool:
        facing = (agent.facing + _QUARTERS[action]) % 4
        return self._map.overlaps(
            agent, agent.x + _DX[action], agent.y + _DY[action], facing, other
        )

    # Sight, signals and senses.

    def _look(self, agent: _Agent, turns: int) -> None:
        """A quarry out of sight is remembered until the agent gets there, or for a while."""
        seen = self._opponents(agent)
        if agent.sight:
            seen = [
                other
                for other in seen
                if self._map.can_see(agent.sight, agent.x, agent.y, other.x, other.y)
            ]
        if quarry := self._nearest(agent, agent.x, agent.y, seen):
            agent.quarry, agent.quarry_x, agent.quarry_y = quarry, quarry.x, quarry.y
            agent.contact, agent.age = _SEEN, 0
        elif agent.contact != _UNKNOWN:
            agent.age += turns
            is_there = (agent.x, agent.y) == (agent.quarry_x, agent.quarry_y)
            is_lost = is_there or agent.age > 4 * agent.sight or not agent.quarry.is_present
            agent.contact = _UNKNOWN if is_lost else _REMEMBERED

    def _listen(self, agent: _Agent) -> None:
        agent.heard = {mate.signal for mate in self._mates(agent)}

    def _observe(self, agent: _Agent, kind: str, of: int) -> int | None:
        """One number of the agent's situation, or None if it is about somebody who is absent."""
        if kind in ("across", "down", "facing"):
            other = self._agents[of]
            x, y = self._map.wrap(other.x - agent.x, other.y - agent.y)
            return (
                {"across": x, "down": y, "facing": other.facing}[kind] if other.is_present else None
            )
        if kind == "wall":
            return int(not self._map.allows(agent, agent.x, agent.y, 2 * of + 1))
        if kind == "signal":
            return int(of in agent.heard)
        if kind == "apart":
            return _grade(self._steps_to(agent, agent.x, agent.y, self._mates(agent)))
        if agent.contact == _UNKNOWN:
            return _grade(_FAR) if kind in ("own_path", "mate_path") else 0
        return self._observe_quarry(agent, kind, agent.quarry_x, agent.quarry_y)

    def _observe_quarry(self, agent: _Agent, kind: str, x: int, y: int) -> int:
        path, mates = self._map.path, self._mates(agent)
        if kind == "own_path":
            return _grade(path(agent, agent.x, agent.y, x, y))
        if kind == "mate_path":
            return _grade(self._steps_to(agent, x, y, mates))
        if kind == "rank":
            own = path(agent, agent.x, agent.y, x, y)
            return min(
                sum(path(agent, m.x, m.y, x, y) < own + (m.number < agent.number) for m in mates), 3
            )
        if kind == "same_side":
            return int(any(self._sides(agent, agent) & self._sides(agent, mate) for mate in mates))
        if kind == "exits":
            return sum(self._map.allows(agent.quarry, x, y, action) for action in (1, 3, 5, 7))
        if kind == "contact":
            return (
                agent.contact if agent.sight else int(self._map.can_see(0, agent.x, agent.y, x, y))
            )
        return self._map.offset(x - agent.x, y - agent.y)[kind == "quarry_down"]

    def _flights(self, agent: _Agent, x: int, y: int) -> list[_Cell]:
        """The cells to which the quarry could step from a cell."""
        steps = (
            action for action in agent.quarry.steps if self._map.allows(agent.quarry, x, y, action)
        )
        return [self._map.wrap(x + _DX[action], y + _DY[action]) for action in steps]

    def _sides(self, agent: _Agent, comer: _Agent) -> set[_Cell]:
        """The quarry's steps that lead towards somebody."""
        x, y = agent.quarry_x, agent.quarry_y
        apart = self._steps_to(agent, x, y, [comer])
        return {
            cell
            for cell in self._flights(agent, x, y)
            if self._steps_to(agent, *cell, [comer]) < apart
        }

    # Situation-action pairs and tactics.

    def _nearest_sap(self, agent: _Agent) -> Any:
        """One within its reach beats all others, and a flaw counts only there. Ties go to the first."""
        seen = [
            (index, value, feature["weight"], feature["period"])
            for index, feature in enumerate(agent.data["features"])
            if (value := self._observe(agent, feature["kind"], feature["of"])) is not None
        ]

        def rank(sap: dict[str, Any]) -> tuple[int, int]:
            distance = 0
            for index, value, weight, period in seen:
                gap = abs(sap["at"][index] - value)
                distance += weight * (period - gap if 0 < period < 2 * gap else gap) ** 2
            return (
                (0, distance)
                if distance < sap["reach"] ** 2
                else (2, 0)
                if sap["is_flaw"]
                else (1, distance)
            )

        return min(agent.data["saps"], key=rank)

    def _resolve(self, agent: _Agent, sap: dict[str, Any]) -> int:
        order = sap["order"]
        if order in _ACTIONS or order == "wait":
            return _STAY if order == "wait" else _ACTIONS.index(order)
        if order == "spread-out":
            return self._best_step(
                agent, lambda x, y: -self._steps_to(agent, x, y, self._mates(agent))
            )
        if order == "keep-away":
            return self._best_step(
                agent, lambda x, y: -self._steps_to_known(agent, x, y, self._opponents(agent))
            )
        if order == "go-to":
            return self._step_towards(agent, *sap["place"])
        if agent.contact == _UNKNOWN:
            return self._search(agent)
        target = self._ambush(agent) if order == "cut-off" else (agent.quarry_x, agent.quarry_y)
        return self._step_towards(agent, *target)

    def _best_step(self, agent: _Agent, cost: Callable[[int, int], int]) -> int:
        steps = [action for action in self._possible(agent) if action <= 8]
        return min(
            steps,
            key=lambda action: cost(agent.x + _DX[action], agent.y + _DY[action]),
            default=_STAY,
        )

    def _step_towards(self, agent: _Agent, to_x: int, to_y: int) -> int:
        """By the shortest path. Of several, by the step that ends nearest as the crow flies."""

        def cost(x: int, y: int) -> int:
            dx, dy = self._map.offset(to_x - x, to_y - y)
            return self._map.path(agent, x, y, to_x, to_y) * 2**24 + dx * dx + dy * dy

        return self._best_step(agent, cost)

    def _ambush(self, agent: _Agent) -> _Cell:
        """Follows the quarry's flight from the teammates, to the first cell that the agent can reach in time."""
        cell = quarry = agent.quarry_x, agent.quarry_y
        mates = self._mates(agent)

        def apart(to: _Cell) -> int:
            return self._steps_to(agent, *to, mates)

        for flown in range(12):
            if self._steps_to(agent, *cell, [agent]) <= flown + 1:
                break
            farthest = max([cell, *self._flights(agent, *cell)], key=apart)
            if farthest == cell:
                break
            cell = farthest
        return quarry if cell == (agent.x, agent.y) else cell

    def _search(self, agent: _Agent) -> int:
        """Walks the rounds, passing over a place that it is next to or cannot reach."""
        x, y = self._data["rounds"][agent.goal]
        action = self._step_towards(agent, x, y)
        is_cut_off = (
            self._map.path(agent, agent.x, agent.y, x, y) >= self._map.width * self._map.height
        )
        if action == _STAY or is_cut_off or self._map.manhattan(x - agent.x, y - agent.y) <= 1:
            agent.goal = (agent.goal + 1) % len(self._data["rounds"])
        return action

    def _steer(self, agent: _Agent, brain: str) -> int:
        """The brains that flee or chase."""
        flees = brain.startswith("flee")
        targets, sign = (
            self._others(agent, "role", "hunter" if flees else "prey"),
            -1 if flees else 1,
        )
        if agent.sight and not flees and agent.contact == _UNKNOWN:
            return self._search(agent)
        if agent.sight or brain.endswith("path"):
            return self._best_step(
                agent, lambda x, y: sign * self._steps_to_known(agent, x, y, targets)
            )
        apart = self._map.manhattan
        return self._best_step(
            agent, lambda x, y: sign * min((apart(t.x - x, t.y - y) for t in targets), default=0)
        )

    # What a captured brain notices.

    def _notice(self, agent: _Agent, possible: list[int]) -> list[int]:
        """The cues of the board. It adds the agent's last action to its memory."""
        if agent.run and agent.action != agent.last:
            agent.before, agent.last, agent.run = agent.last, agent.action, 0
        agent.run = min(agent.run + 1, 7)
        across, down, bearing, remoteness, closer, farther, other, leads = self._notice_quarry(
            agent, possible
        )
        own = [self._digest(agent), agent.x % _SPAN, agent.y % _SPAN, agent.facing]
        ways = [sum(1 << action for action in possible), closer, farther]
        return [
            *own,
            across,
            down,
            bearing,
            remoteness,
            *ways,
            other,
            leads,
            agent.last,
            agent.run,
            agent.before,
        ]

    def _notice_quarry(self, agent: _Agent, possible: list[int]) -> list[int]:
        opponents, mates = self._opponents(agent), self._mates(agent)
        if agent.sight and agent.contact != _UNKNOWN:
            x, y, opponents = agent.quarry_x, agent.quarry_y, []
        elif not agent.sight and (quarry := self._nearest(agent, agent.x, agent.y, opponents)):
            x, y = quarry.x, quarry.y
        else:
            return [0] * 8
        apart, closer, farther = self._steps_to_known(agent, agent.x, agent.y, opponents), 0, 0
        for action in set(possible).intersection(agent.steps):
            steps = self._steps_to_known(
                agent, agent.x + _DX[action], agent.y + _DY[action], opponents
            )
            closer, farther = (
                closer | (steps < apart) << action,
                farther | (steps > apart) << action,
            )
        rest = [opponent for opponent in opponents if opponent is not quarry]
        other = self._nearest(agent, x, y, mates) or self._nearest(agent, agent.x, agent.y, rest)
        aside = self._bearing(other.x - agent.x, other.y - agent.y) if other else 0
        across, down = self._map.offset(x - agent.x, y - agent.y)
        remoteness = 1 + (apart > 1) + (apart > 2) + (apart > 4) + (apart > 8)
        leads = int(apart <= self._steps_to(agent, x, y, mates))
        return [
            across % _SPAN,
            down % _SPAN,
            self._bearing(across, down),
            remoteness,
            closer,
            farther,
            aside,
            leads,
        ]

    def _bearing(self, dx: int, dy: int) -> int:
        """From 1, north, clockwise to 16. 0 is on the spot."""
        x, y = self._map.offset(dx, dy)
        for quarters in range(4):
            if x >= 0 and y < 0:
                return 1 + 4 * quarters + (x > 0) + (x >= -y) + (x > -y)
            x, y = y, -x
        return 0

    def _digest(self, agent: _Agent) -> int:
        """Of where all the others that it knows of stand."""
        digest, opponents = 0, self._opponents(agent)
        for other in self._movers:
            if other.is_present and other is not agent and not (agent.sight and other in opponents):
                code = ((other.x % _SPAN * _SPAN + other.y % _SPAN) * 4 + other.facing) * 2 + (
                    other in opponents
                )
                digest = (digest + (code % _DIGEST_PRIME) ** 2) % _DIGEST_PRIME
        return digest


@cache
def _shared() -> Brain:
    return Brain()


def decide(agent_name: str, board: _Board) -> str:
    """The action of an agent that remembers and hears nothing. `board` maps names to [x, y] or [x, y, facing]."""
    _shared().reset()
    return _shared().move(agent_name, board)
