"""Exact best play, for games small enough to search whole."""

import itertools
import math

import numpy as np

from xolemas_core.game.allocation import new_games, new_workspace
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.packing import numbers
from xolemas_core.kernels import records, state
from xolemas_core.kernels.arrays import Array, PackedRules
from xolemas_core.kernels.codes import ACTION_COUNT, ACTIONS, STAY_BIT
from xolemas_core.kernels.search.solving import (
    ENCODED_FIELDS,
    NEVER,
    WON,
    StateEncoding,
    StateGraph,
    expand,
    list_vacancies,
    number_starts,
    relax,
)
from xolemas_core.model import (
    Agent,
    Edges,
    Facing,
    InputError,
    Role,
    Scenario,
    SolverResult,
    limits,
)


def solve(scenario: Scenario) -> SolverResult:
    """Return how often and how soon perfect play catches the prey.

    The learning agents on the hunters' side play perfectly or, if there are none, all the hunters.
    """
    runner = BatchRunner()
    steered = scenario.level.learning_hunters or scenario.level.agents_with_role(Role.HUNTER)
    _check_solvable(scenario, steered)
    packed = PackedScenario(scenario, scenario.coaching.team)
    rules = packed.rules
    options = [[ACTIONS.index(action) for action in agent.actions] for agent in steered]
    encoding = _encoding(scenario, rules, steered, math.prod(map(len, options)))
    size = math.prod(encoding.bases.tolist()) + 1
    orders = np.array(list(itertools.product(*options)), np.uint8)
    states, successors = np.zeros((2, size), np.int32), np.zeros((size, len(orders)), np.int32)
    graph = StateGraph(
        numbers(scenario, steered),
        orders,
        states[0],
        states[1],
        successors,
        np.array([WON + 1], np.int64),
    )
    play = new_workspace(rules, packed.given.lists.shape[2])
    starts, chances = _all_starts(packed)
    firsts, games = np.zeros(len(starts), np.int32), new_games(starts)
    number_starts(rules, play, packed.given, packed.nothing, encoding, graph, games, firsts)

    def expand_some(_: int, part: slice) -> None:
        expand(rules, play, encoding, graph, done + part.start, done + part.stop)

    done = WON + 1
    while done < (found := int(graph.found[0])):
        runner.run(found - done, expand_some)
        done = found
    turns = np.full(found, NEVER, np.int32)
    turns[WON] = 0
    while relax(successors, turns):
        check_stop()

    is_winnable = turns[firsts] <= scenario.level.turns
    mean = (
        float(np.average(turns[firsts][is_winnable], weights=chances[is_winnable]))
        if is_winnable.any()
        else None
    )
    return SolverResult(
        float(chances[is_winnable].sum() / chances.sum()), mean, len(starts), found - 1
    )


_MEMORY_FIELDS = "x", "y", "quarry", "contact", "age", "memory", "search_point", "heading"
_TACTIC_FIELDS = (
    *("quarry_heading", "idle", "mood", "next_mood", "mood_turns", "patrol_point", "searches"),
    *("circlers", "ring_bearing", "is_herding", "wary_of", "wish", "seniority"),
    *("goal_x", "goal_y", "motion", "comes_out_for", "yields_to", "goes_round"),
)
"""Only SAPs and their tactics use these, and those who have SAPs are steered instead."""


def _state_lacked(agent: Agent, is_steered: bool) -> str:
    """Return, in words, what makes a field of an agent's state vary that the solver lacks.

    A field that is not known here is taken to vary always. If there is none, return "".
    """
    remembers = "limited sight" if agent.sight and not is_steered else ""
    causes = {
        ("status", "debt"): "a speed in percent" if agent.speed != 100 else "",
        ("mind", "back"): "" if agent.reverses else '"reverses = false"',
        ("status", "order"): "",  # only those who learn hear signals, and they are all steered
        **{("mind", name): remembers for name in _MEMORY_FIELDS},
        **{("mind", name): "" for name in _TACTIC_FIELDS},
    }
    keys = [(field.record, field.name) for field in state.STATE_FIELDS]
    if unknown := [key for key in keys if key not in causes and key not in ENCODED_FIELDS]:
        return f"a {unknown[0][1]}, which the solver does not follow"
    return next(filter(None, causes.values()), "")


def _check_solvable(scenario: Scenario, steered: tuple[Agent, ...]) -> None:
    if scenario.world.edges is Edges.OPEN:
        raise InputError("it cannot be solved exactly: a world with open edges has no end")
    if scenario.level.items_needed:
        raise InputError("it cannot be solved exactly: the prey win by collecting items")
    if prey := scenario.level.learning_prey:
        raise InputError(
            f'it cannot be solved exactly: "{prey[0].name}" learns, so it has no fixed way to play'
        )
    for agent in scenario.agents:
        if agent.hesitate if agent in steered else agent.acts_by_chance:
            raise InputError(f'it cannot be solved exactly: "{agent.name}" acts by chance')
        if cause := _state_lacked(agent, agent in steered):
            raise InputError(f'it cannot be solved exactly: "{agent.name}" has {cause}')
        # From known starts the whole game can be planned blind. From others, the search would use
        # what is not seen.
        unknown = [other.name for other in scenario.level.opponents(agent) if other.start is None]
        if agent.sight and unknown:
            raise InputError(
                f'it cannot be solved exactly: "{agent.name}" has limited sight, '
                f'so it does not know where "{unknown[0]}" starts'
            )


def _encoding(
    scenario: Scenario, rules: PackedRules, steered: tuple[Agent, ...], choices: int
) -> StateEncoding:
    movers = [scenario.agents[number] for number in rules.movers]
    fits = [
        _fitting(rules, number, agent, agent in steered or agent.can_move)
        for number, agent in zip(rules.movers, movers, strict=True)
    ]
    tasks = [_tasks(agent, len(rules.prey) > 1, scenario.world.slowest) for agent in movers]
    counts = [int(fit.sum()) for fit in fits]
    # Being caught is one state, wherever it happened.
    bases = [
        sum(count if action < ACTION_COUNT else 1 for action, _ in listed)
        for count, listed in zip(counts, tasks, strict=True)
    ]
    if math.prod(bases) * choices > limits.SOLVED_MOVES:
        raise InputError(
            f"it is too large to solve exactly (over {limits.SOLVED_MOVES // 10**6} million moves "
            "to try, about one hunter and one prey on 55 by 55 cells). "
            "If learning catches the prey, it can be won"
        )
    encoding = StateEncoding(
        poses=np.zeros((len(movers), max(counts)), records.POSE),
        pose_indices=np.stack([fit.cumsum(dtype=np.int32).reshape(fit.shape) - 1 for fit in fits]),
        pose_counts=np.array(counts, np.int64),
        tasks=np.zeros((len(movers), max(map(len, tasks))), records.TASK),
        first_tasks=np.zeros((len(movers), ACTION_COUNT + 1), np.int64),
        bases=np.array(bases, np.int64),
    )
    for mover, (fit, listed) in enumerate(zip(fits, tasks, strict=True)):
        poses, (facings, rows, columns) = encoding.poses[mover, : counts[mover]], np.nonzero(fit)
        poses["x"] = columns - rules.margin
        poses["y"] = rows - rules.margin
        poses["facing"] = facings
        encoding.tasks[mover, : len(listed)] = listed
        for index, (action, wait) in enumerate(listed):
            encoding.first_tasks[mover, action] = index - wait
    return encoding


def _fitting(rules: PackedRules, number: int, agent: Agent, moves: bool) -> Array:
    """bool[facing, y, x]: the poses that an agent can be in."""
    fits, start = np.zeros((len(Facing), *rules.ground.shape[1:]), bool), rules.start[number]
    if moves or agent.start is None:
        for facing in Facing if agent.can_turn else [start["facing"]]:
            fits[facing] = rules.ground[rules.bodies[number, facing]["ground"]] & STAY_BIT
    else:
        fits[start["facing"], start["y"] + rules.margin, start["x"] + rules.margin] = True
    return fits


def _tasks(agent: Agent, are_prey_several: bool, slowest: int) -> list[tuple[int, int]]:
    busy = [
        (ACTIONS.index(action), wait)
        for action in agent.actions
        for wait in range(1, agent.duration(action) * (slowest if any(action.step) else 1))
    ]
    return [(0, 0), *busy, *[(ACTION_COUNT, 0)] * (are_prey_several and agent.role is Role.PREY)]


def _all_starts(packed: PackedScenario) -> tuple[Array, Array]:
    """POSE[start, agent], and how likely each start is."""
    rules, starts, chances = packed.rules, packed.games(0, 1).starts, np.ones(1)
    for agent in np.flatnonzero(rules.agents["starts_anywhere"]).tolist():
        is_open = np.zeros((len(starts), rules.height, rules.width), bool)
        list_vacancies(rules, starts, agent, is_open)
        earlier, rows, columns = np.nonzero(is_open)
        starts, chances = starts[earlier], chances[earlier] / is_open.sum(axis=(1, 2))[earlier]
        starts["x"][:, agent], starts["y"][:, agent] = columns, rows
    return starts, chances
