"""Distances in an agent's own steps.

On a small map they come from a table of all pairs, in which the floor cells are numbered from 1 as
spots. Otherwise they come from the distance index, or else are searched one target at a time and
kept in a cache.
"""

from xolemas_core.kernels.arrays import Array, PackedRules, Workspace
from xolemas_core.kernels.codes import (
    ACTION_COUNT,
    CORNER_BITS,
    NONE,
    STAY_BIT,
    STEP_BITS,
    STEP_X,
    STEP_Y,
)
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.jit.integers import divide
from xolemas_core.kernels.world.bodies import Place, ground_at, manhattan, overlap, wrapped
from xolemas_core.kernels.world.distance_index import ONWARD_WIDTH, look_up


@inline
def cell_index(rules: PackedRules, x: int, y: int) -> int:
    """Return the number of a cell, among those of the board and its margin."""
    return int((y + rules.margin) * rules.ground.shape[2] + x + rules.margin)


@inline
def cell_at(rules: PackedRules, index: int) -> tuple[int, int]:
    """Return the x and y of a cell. It undoes `cell_index`."""
    row, column = divide(index, rules.ground.shape[2])
    return column - rules.margin, row - rules.margin


@inline
def _is_walkable(rules: PackedRules, work: Workspace, agent: int, place: Place) -> bool:
    if not ground_at(rules, agent, place) & STAY_BIT:
        return False
    if rules.has_loose_obstacles:
        for other in rules.movers:
            there = work.poses[other]
            if rules.agents[other].is_obstacle and overlap(rules, agent, place, other, there):
                return False
    return True


@inline
def _arrivals(rules: PackedRules, work: Workspace, agent: int, target: Place) -> int:
    """Queues the cells where a path ends, and counts them.

    A one-cell body arrives on the target's anchor; a larger one wherever it fits and covers that
    anchor.
    """
    if rules.agents[agent].is_small:
        work.queue[0] = cell_index(rules, target[0], target[1])
        return 1
    body, count = rules.bodies[agent, target[2]], 0
    for row in range(body.height):
        for column in range(body.width):
            x, y = wrapped(rules, target[0] - body.left - column, target[1] - body.top - row)
            x, y = wrapped(rules, x, y)
            is_covered = rules.masks[body.mask + row * body.width + column]
            if is_covered and _is_walkable(rules, work, agent, (x, y, target[2])):
                work.queue[count] = cell_index(rules, x, y)
                count += 1
    return count


@routine
def _search(rules: PackedRules, work: Workspace, agent: int, target: Place, field: Array) -> None:
    """Breadth first, backwards from the target."""
    for cell in range(len(field)):
        field[cell] = NONE
    head, tail = 0, _arrivals(rules, work, agent, target)
    for index in range(tail):
        field[work.queue[index]] = 0
    steps = rules.agents[agent].actions & STEP_BITS
    while head < tail:
        cell = work.queue[head]
        head += 1
        x, y = cell_at(rules, cell)
        for action in range(ACTION_COUNT):
            if steps >> action & 1:
                from_x, from_y = wrapped(rules, x - STEP_X[action], y - STEP_Y[action])
                origin = cell_index(rules, from_x, from_y)
                place = (from_x, from_y, target[2])
                beside = 0 if rules.cuts_corners else CORNER_BITS[action]
                if (
                    field[origin] == NONE
                    and _is_walkable(rules, work, agent, place)
                    and ground_at(rules, agent, place) & beside == beside
                ):
                    field[origin] = field[cell] + 1
                    work.queue[tail] = origin
                    tail += 1


@routine
def _searched(
    rules: PackedRules, work: Workspace, agent: int, walker: int, origin: int, target: Place
) -> int:
    """The oldest field makes way for a new one."""
    key = walker * work.fields.shape[1] + cell_index(rules, target[0], target[1])
    slot = work.field_slots[key]
    if work.field_keys[slot] != key:
        slot = work.field_slots[key] = work.fields_made[0] % len(work.field_keys)
        work.field_keys[slot] = key
        work.fields_made[0] += 1
        _search(rules, work, agent, target, work.fields[slot])
    return int(work.fields[slot, origin])


@inline
def _length_without_table(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, to_x: int, to_y: int
) -> int:
    if rules.is_open:
        return manhattan(rules, to_x - x, to_y - y)
    is_small = rules.agents[agent].is_small
    facing = 0 if is_small else work.poses[agent].facing & 3
    walker = rules.bodies[agent, facing].walker
    origin = cell_index(rules, x, y)
    target = cell_index(rules, to_x, to_y)
    labels = rules.distance_index.cells
    if walker < len(labels) and labels[walker, target].size:
        steps = look_up(rules.distance_index, labels[walker, origin], labels[walker, target])
    else:
        steps = _searched(rules, work, agent, walker, origin, (to_x, to_y, facing))
    if steps != NONE:
        return steps
    return rules.width * rules.height + (0 if is_small else manhattan(rules, to_x - x, to_y - y))


@inline
def spot_at(rules: PackedRules, x: int, y: int) -> int:
    """Return a cell's number in the table of all pairs, or 0 if it is no floor."""
    return int(rules.distance_index.spots[cell_index(rules, x, y)])


@inline
def is_in_table(rules: PackedRules, agent: int, x: int, y: int) -> bool:
    """Return whether the table has an agent's steps to a cell."""
    return bool(rules.agents[agent].table != NONE and spot_at(rules, x, y))


@inline
def spot_after(rules: PackedRules, agent: int, spot: int, action: int) -> int:
    """Return where an action takes an agent that is in the table. A lost one leaves it there."""
    first = rules.agents[agent].onward
    return int(rules.distance_index.onward[first + spot * ONWARD_WIDTH + action])


@inline
def steps_between(rules: PackedRules, agent: int, spot: int, target: int) -> int:
    """Return the steps between two spots, for an agent that is in the table."""
    row = rules.agents[agent].table + target * rules.distance_index.spot_count
    return int(rules.distance_index.table[row + spot])


@routine
def path_length(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int, to_x: int, to_y: int
) -> int:
    """Return the steps that an agent needs from one cell to another.

    No path counts as width times height. Larger bodies add the Manhattan distance to that, so that
    they do not freeze. A world with open edges has no paths, and gives the Manhattan distance.
    """
    if is_in_table(rules, agent, to_x, to_y):
        return steps_between(rules, agent, spot_at(rules, x, y), spot_at(rules, to_x, to_y))
    return _length_without_table(rules, work, agent, x, y, to_x, to_y)


@kernel
def measure_paths(
    rules: PackedRules, work: Workspace, agent: int, pairs: Array, lengths: Array
) -> None:
    """Fill in the path lengths for int[pair, 4]: from x and y, to x and y.

    Everybody stands where `work` has them.
    """
    for index in range(len(pairs)):
        lengths[index] = path_length(
            rules, work, agent, pairs[index, 0], pairs[index, 1], pairs[index, 2], pairs[index, 3]
        )


@inline
def forget_paths(work: Workspace) -> None:
    """Empty the cache of searched paths, as obstacles may have moved."""
    for slot in range(len(work.field_keys)):
        work.field_keys[slot] = NONE


@kernel
def label_regions(labels: Array, diagonals: bool, queue: Array) -> None:
    """Numbers, from 1, the connected regions of the cells that hold 0. The array's edges wrap."""
    height, width = labels.shape
    regions = 0
    for first in range(width * height):
        if labels[first // width, first % width] != 0:
            continue
        regions += 1
        labels[first // width, first % width] = regions
        queue[0], head, tail = first, 0, 1
        while head < tail:
            x, y = queue[head] % width, queue[head] // width
            head += 1
            for action in range(1, 9, 1 if diagonals else 2):
                column, row = (x + STEP_X[action]) % width, (y + STEP_Y[action]) % height
                if labels[row, column] == 0:
                    labels[row, column] = regions
                    queue[tail] = row * width + column
                    tail += 1
