"""Counts what the learning agents do in some games, from the kernels' traces."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from xolemas_core.game.allocation import new_trace
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.order_packing import unpack_order
from xolemas_core.game.packed_scenario import PackedScenario, turns_traced
from xolemas_core.game.packing import numbers
from xolemas_core.game.team_packing import unpack_poses
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.kernels.codes import ACTIONS, NONE, STEP_X, STEP_Y, UNKNOWN
from xolemas_core.kernels.world.paths import measure_paths
from xolemas_core.model import Action, Agent, Edges, Order, Pose, Role, Rule
from xolemas_core.model.portrait import Activity, Closeness

T = TypeVar("T")

_MOST_MOVES = 200_000
"""No further game is begun after so many turns of all agents together."""
_MOST_MEASURED = 400
"""Of a longer game, the distances are measured on about so many boards."""
_FAR = 2**40


class BehaviourTally:
    """Plays games with a team, and keeps for each learning agent what it did in every turn.

    A game that repeats itself counts up to there.
    """

    def __init__(self, packed: PackedScenario, games: GameBatch) -> None:
        self._packed, self._scenario = packed, packed.scenario
        level, runner = self._scenario.level, BatchRunner()
        self._numbers = {agent.name: number for number, agent in enumerate(level.agents)}
        self._trace = new_trace(packed.rules, level.turns + 1)
        self._hunters = level.agents_with_role(Role.HUNTER)
        self._prey = numbers(self._scenario, level.agents_with_role(Role.PREY))
        self._parts: dict[str, list[Array]] = {}
        self.catches = dict.fromkeys((hunter.name for hunter in self._hunters), 0.0)
        self.games = self.moves = 0
        while self.games < len(games.seeds) and self.moves < _MOST_MOVES:
            self._play(games.part(slice(self.games, self.games + 1)), runner)
        self._columns = {name: np.concatenate(parts) for name, parts in self._parts.items()}

    def activities(self, *agents: Agent) -> dict[Activity, float]:
        """Return the share of some agents' turns that went to each activity, the largest first."""
        orders, is_lost, is_closing = (
            self._own(agents, column).astype(np.int64) for column in ("order", "lost", "closing")
        )
        keys, counts = np.unique(orders << 2 | is_lost << 1 | is_closing, return_counts=True)
        found = Counter[Activity]()
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
            order = unpack_order(self._scenario, agents[0], key >> 2)
            found[Activity.of(self._scenario.level, order, bool(key & 2), bool(key & 1))] += count
        return _shares(found)

    def moods(self, *agents: Agent) -> dict[str, float]:
        """Return the share of the turns of agents with the same moods that went to each."""
        counts = np.bincount(self._own(agents, "mood")).tolist()
        return _shares(Counter(dict(zip(agents[0].moods, counts, strict=False))))

    def closeness(self, *agents: Agent) -> Closeness | None:
        """Return how near agents were to the other side, or None if they never had a way there."""
        gaps = self._own(agents, "gap")
        least = self._columns["least"][:, [self._numbers[agent.name] for agent in agents]]
        if not (gaps < _FAR).any():
            return None
        usual, closest = (_median(some[some < _FAR]) for some in (gaps, least))
        return Closeness(usual, min(closest, usual), "step" if agents[0].finds_paths else "cell")

    def walk(self, agent: Agent) -> tuple[Array, Array, Array]:
        """Return an agent's x and y before each of its turns, and whether it chose to stay."""
        x, y, stays = (self._own([agent], column) for column in ("x", "y", "stays"))
        return x.astype(np.int64), y.astype(np.int64), stays

    def choices(self, *agents: Agent) -> int:
        """Return how often some agents chose. Hesitating counts as a choice."""
        return int(self._own(agents, "chooses").sum())

    def obedience(self, agent: Agent, rules: tuple[Rule, ...]) -> list[tuple[int, int]]:
        """Return how often each rule that an agent tries applied, and how often it was obeyed."""
        chooses = self._own([agent], "chooses")
        places, orders = (
            self._own([agent], column)[chooses].astype(np.int64) for column in ("rule", "order")
        )
        keys, counts = np.unique((places << 32 | orders)[places != NONE], return_counts=True)
        applied, obeyed = Counter[int](), Counter[int]()
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
            place, code = divmod(key, 1 << 32)
            applied[place] += count
            obeyed[place] += count * obeys(rules[place], unpack_order(self._scenario, agent, code))
        return [(applied[place], obeyed[place]) for place in range(len(rules))]

    def _own(self, agents: Sequence[Agent], column: str) -> Array:
        some = [self._numbers[agent.name] for agent in agents]
        return np.asarray(self._columns[column][:, some][self._columns["free"][:, some]])

    def _play(self, game: GameBatch, runner: BatchRunner) -> None:
        packed, work, results = self._packed, self._packed.workspaces[0], []
        runner.run(1, lambda *_: results.append(packed.fill(self._trace, work, game)), [work])
        turns = max(turns_traced(results[0]), 1)
        self._note_turns(turns)
        self._note_catches(turns)
        self.games += 1
        self.moves += turns * len(packed.rules.movers)

    def _note_turns(self, turns: int) -> None:
        """A row is a turn: the board before it, with the orders and minds that came of that."""
        trace = self._trace
        before, after = trace.status[:turns], trace.status[1 : turns + 1]
        gaps, closing = self._gaps(turns)
        columns = {
            "free": before["is_free"],
            "chooses": before["wait"] == 0,
            "order": after["order"],
            "gap": gaps,
            "least": np.where(before["is_free"], gaps, _FAR).min(axis=0, keepdims=True),
            "closing": closing,
            "x": trace.poses["x"][:turns],
            "y": trace.poses["y"][:turns],
            "stays": (before["wait"] == 0) & (after["action"] == ACTIONS.index(Action.STAY)),
        }
        if self._packed.rules.has_minds:
            minds = trace.minds[1 : turns + 1]
            columns |= {"rule": minds["rule"], "mood": minds["mood"]}
            columns["lost"] = minds["contact"] == UNKNOWN
        else:
            nothing = np.zeros(before.shape, np.int8)
            columns |= {"rule": nothing + NONE, "mood": nothing, "lost": nothing}
        for name, column in columns.items():
            self._parts.setdefault(name, []).append(column.copy())

    def _gaps(self, turns: int) -> tuple[Array, Array]:
        """Return [turn, agent]: how far the nearest opponent is, and whether a step nears it."""
        scenario, trace, rows = self._scenario, self._trace, np.arange(turns)
        poses, is_free = trace.poses[:turns], trace.status["is_free"][:turns]
        gaps, closing = np.full(poses.shape, _FAR), np.zeros(poses.shape, bool)
        for agent in scenario.level.coachable:
            check_stop()
            own = self._numbers[agent.name]
            others = numbers(scenario, scenario.level.opponents(agent))
            dx, dy = self._offsets(poses[:, own, None], poses[:, others])
            apart = np.where(is_free[:, others], abs(dx) + abs(dy), _FAR)
            nearest, step = apart.argmin(axis=1), trace.status["action"][1 : turns + 1, own]
            ahead = STEP_X[step] * dx[rows, nearest] + STEP_Y[step] * dy[rows, nearest]
            closing[:, own] = ahead > 0
            if agent.finds_paths:
                some = slice(None, None, turns // _MOST_MEASURED + 1)
                steps = self._steps(own, poses[some, own, None], poses[some, others])
                gaps[some, own] = np.where(is_free[some, others], steps, _FAR).min(axis=1)
            else:
                gaps[:, own] = apart.min(axis=1)
        return gaps, closing

    def _offsets(self, own: Array, others: Array) -> tuple[Array, Array]:
        world = self._scenario.world
        dx, dy = (others[axis].astype(np.int64) - own[axis] for axis in "xy")
        if world.edges is Edges.WRAP:
            dx = (dx + world.width // 2) % world.width - world.width // 2
            dy = (dy + world.height // 2) % world.height - world.height // 2
        return dx, dy

    def _steps(self, agent: int, own: Array, others: Array) -> Array:
        """The workspace still has the obstacles of the game where they stood."""
        rules, pairs = self._packed.rules, np.empty((*others.shape, 4), np.int64)
        for place, column in enumerate((own["x"], own["y"], others["x"], others["y"])):
            pairs[..., place] = column
        steps = np.zeros(others.size, np.int64)
        measure_paths(rules, self._packed.workspaces[0], agent, pairs.reshape(-1, 4), steps)
        return np.where(steps < rules.width * rules.height, steps, _FAR).reshape(others.shape)

    def _note_catches(self, turns: int) -> None:
        """A catch goes to the hunter whose body is nearest. Those that tie share it."""
        is_free = self._trace.status["is_free"][: turns + 1, self._prey]
        for turn, prey in zip(*np.nonzero(is_free[:-1] > is_free[1:]), strict=True):
            poses = unpack_poses(self._trace.poses[turn + 1])
            caught = self._scenario.agents[self._prey[prey]].name
            gaps = {
                hunter.name: self._body_gap(hunter.name, caught, poses) for hunter in self._hunters
            }
            least = min(gaps.values())
            catchers = [name for name, gap in gaps.items() if gap == least]
            for name in catchers:
                self.catches[name] += 1 / len(catchers)

    def _body_gap(self, hunter: str, prey: str, poses: list[Pose]) -> int:
        level, there = self._scenario.level, poses[self._numbers[prey]]
        cells = level.covered(hunter, poses[self._numbers[hunter]])
        if cells & level.covered(prey, there):
            return 0
        return min(sum(map(abs, level.world.offset(Pose(*cell), there))) for cell in cells)


def obeys(rule: Rule, order: Order) -> bool:
    """Return whether an order is one of a rule's. Under a choice, it may fill in open keys."""
    if not rule.leaves_choice:
        return order in rule.orders
    return any(
        all(wanted in ("", None, played) for wanted, played in zip(own, order, strict=True))
        for own in rule.orders
    )


def _shares(counts: Counter[T]) -> dict[T, float]:
    return {name: count / counts.total() for name, count in counts.most_common() if count}


def _median(values: Array) -> int:
    return int(np.partition(values, len(values) // 2)[len(values) // 2])
