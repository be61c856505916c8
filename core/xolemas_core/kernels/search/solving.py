"""Exhaustive search: every state that the hunters can bring about, and its turns to a catch."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import Array, GameBatch, PackedRules, PackedTeams, Workspace
from xolemas_core.kernels.codes import ACTION_COUNT, NONE
from xolemas_core.kernels.decide.matching import load_team
from xolemas_core.kernels.jit.decorators import inline, kernel
from xolemas_core.kernels.jit.integers import divide
from xolemas_core.kernels.rules.game import begin
from xolemas_core.kernels.rules.turn import carry_out, choose, commit
from xolemas_core.kernels.world.board import note_board
from xolemas_core.kernels.world.paths import forget_paths
from xolemas_core.kernels.world.random_placement import is_vacant

WON = 0
"""The number of the state in which no prey is left."""
NEVER = 2**30
ENCODED_FIELDS = {
    *(("pose", name) for name in ("x", "y", "facing")),
    *(("status", name) for name in ("is_free", "action", "wait")),
}
"""Those of `kernels.state` that `StateEncoding` holds."""


class StateEncoding(NamedTuple):
    """How a state is written as one number, with a digit for each mover.

    A digit is a pose and what the agent is busy with, or says that it is caught.
    """

    poses: Array  # POSE[mover, index]
    pose_indices: Array  # int32[mover, facing, y, x]
    pose_counts: Array  # int64[mover]
    tasks: Array  # TASK[mover, index]; the first is to have none
    first_tasks: Array  # int64[mover, action]: the index of that action with a wait of 1, less one
    # int64[mover]; the last digit of a prey's stands for caught, when there are several
    bases: Array


class StateGraph(NamedTuple):
    """The states found so far, and where each choice of the steered agents leads."""

    steered: Array  # the agents whose actions are searched
    orders: Array  # uint8[choice, steered agent]: every combination of their actions
    numbers: Array  # int32[code]: 0 for a state that is not yet found
    codes: Array  # int32[number]
    successors: Array  # int32[number, choice]
    found: Array  # int64[1]


@inline
def _number(rules: PackedRules, work: Workspace, encoding: StateEncoding, graph: StateGraph) -> int:
    """The number of the present state, which is given one if it is new."""
    code = 0
    for mover in range(len(rules.movers)):
        pose, status = work.poses[rules.movers[mover]], work.status[rules.movers[mover]]
        task = encoding.first_tasks[mover, status.action] + status.wait if status.wait else 0
        index = encoding.pose_indices[
            mover, pose.facing, pose.y + rules.margin, pose.x + rules.margin
        ]
        digit = (
            task * encoding.pose_counts[mover] + index
            if status.is_free
            else encoding.bases[mover] - 1
        )
        code = code * encoding.bases[mover] + digit
    if graph.numbers[code] == 0:
        graph.numbers[code], graph.codes[graph.found[0]] = graph.found[0], code
        graph.found[0] += 1
    return int(graph.numbers[code])


@inline
def _restore(rules: PackedRules, work: Workspace, encoding: StateEncoding, code: int) -> int:
    """Sets up a state, and counts the prey that are free in it."""
    prey_left = len(rules.prey)
    for mover in range(len(rules.movers) - 1, -1, -1):
        agent = rules.movers[mover]
        code, digit = divide(code, encoding.bases[mover])
        task, index = divide(digit, encoding.pose_counts[mover])
        status = work.status[agent]
        work.poses[agent] = encoding.poses[mover, index]
        status.action = encoding.tasks[mover, task].action
        status.wait = encoding.tasks[mover, task].wait
        status.is_free = status.action < ACTION_COUNT
        prey_left -= not status.is_free
    return prey_left


@kernel
def number_starts(
    rules: PackedRules,
    work: Workspace,
    given: PackedTeams,
    nothing: PackedTeams,
    encoding: StateEncoding,
    graph: StateGraph,
    games: GameBatch,
    numbers: Array,
) -> None:
    """Enter the starts of some games in the graph, and fill in the numbers of their states."""
    load_team(rules, work, given, nothing, 0)
    for game in range(len(numbers)):
        begin(rules, work, games, game)
        numbers[game] = _number(rules, work, encoding, graph)


@kernel
def expand(
    rules: PackedRules,
    work: Workspace,
    encoding: StateEncoding,
    graph: StateGraph,
    first: int,
    last: int,
) -> None:
    """Finds the successors of some states. `number_starts` must have set `work` up."""
    for number in range(first, last):
        if rules.has_loose_obstacles:
            forget_paths(work)
        for choice in range(len(graph.orders)):
            prey_left = _restore(rules, work, encoding, graph.codes[number])
            for index in range(len(graph.steered)):
                status, action = work.status[graph.steered[index]], graph.orders[choice, index]
                if status.wait == 0:
                    commit(rules, work, graph.steered[index], action, action, NONE)
            if rules.notes_boards:
                note_board(rules, work)
            choose(rules, work, 0)
            prey_left, have_prey_won = carry_out(rules, work, prey_left, 0)
            successor = number if have_prey_won else WON  # staying put never leads to a win
            if prey_left and not have_prey_won:
                successor = _number(rules, work, encoding, graph)
            graph.successors[number, choice] = successor


@kernel
def relax(successors: Array, turns: Array) -> bool:
    """Sweep once towards the fewest turns from each state. Return whether anything changed."""
    has_changed = False
    for number in range(len(turns) - 1, WON, -1):
        for successor in successors[number]:
            if turns[successor] + 1 < turns[number]:
                turns[number], has_changed = turns[successor] + 1, True
    return has_changed


@kernel
def list_vacancies(rules: PackedRules, starts: Array, agent: int, is_open: Array) -> None:
    """Fill bool[start, y, x] with where an agent's random start may fall.

    The agents before it already stand on each start.
    """
    for index in range(len(starts)):
        for y in range(rules.height):
            for x in range(rules.width):
                is_open[index, y, x] = is_vacant(rules, starts[index], agent, (x, y, 0), True)
