"""Distances in an agent's own steps, worked out for one target at a time and kept in a bounded cache."""

from xolemas_core.kernels.arrays import ACTION_COUNT, NONE, STAY_BIT, STEP_BITS, STEP_X, STEP_Y, Array, Play, Rules
from xolemas_core.kernels.bodies import Place, ground_at, manhattan, overlap, wrapped
from xolemas_core.kernels.compiler import inline, kernel, routine


@inline
def _cell(rules: Rules, x: int, y: int) -> int:
    return int((y + rules.margin) * rules.ground.shape[2] + x + rules.margin)


@inline
def _is_walkable(rules: Rules, play: Play, agent: int, place: Place) -> bool:
    if not ground_at(rules, agent, place) & STAY_BIT:
        return False
    if rules.has_loose_obstacles:
        for other in rules.movers:
            if rules.agents[other].is_obstacle and overlap(rules, agent, place, other, play.poses[other]):
                return False
    return True


@inline
def _arrivals(rules: Rules, play: Play, agent: int, target: Place) -> int:
    """Queues the cells where a path ends, and counts them.

    A one-cell body arrives on the target's anchor; a larger one wherever it fits and covers that anchor.
    """
    if rules.agents[agent].is_small:
        play.queue[0] = _cell(rules, target[0], target[1])
        return 1
    body, count = rules.bodies[agent, target[2]], 0
    for row in range(body.height):
        for column in range(body.width):
            x, y = wrapped(rules, target[0] - body.left - column, target[1] - body.top - row)
            x, y = wrapped(rules, x, y)
            if rules.masks[body.mask + row * body.width + column] and _is_walkable(
                rules, play, agent, (x, y, target[2])
            ):
                play.queue[count] = _cell(rules, x, y)
                count += 1
    return count


@routine
def _search(rules: Rules, play: Play, agent: int, target: Place, field: Array) -> None:
    """Breadth first, backwards from the target."""
    for cell in range(len(field)):
        field[cell] = NONE
    head, tail = 0, _arrivals(rules, play, agent, target)
    for index in range(tail):
        field[play.queue[index]] = 0
    steps, stride = rules.agents[agent].actions & STEP_BITS, rules.ground.shape[2]
    while head < tail:
        cell = play.queue[head]
        head += 1
        x, y = cell % stride - rules.margin, cell // stride - rules.margin
        for action in range(ACTION_COUNT):
            if steps >> action & 1:
                from_x, from_y = wrapped(rules, x - STEP_X[action], y - STEP_Y[action])
                origin = _cell(rules, from_x, from_y)
                if field[origin] == NONE and _is_walkable(rules, play, agent, (from_x, from_y, target[2])):
                    field[origin] = field[cell] + 1
                    play.queue[tail] = origin
                    tail += 1


@inline
def field_towards(rules: Rules, play: Play, agent: int, x: int, y: int) -> int:
    """The row of `play.fields` that holds the agent's steps from every cell to (x, y), until the next call."""
    facing = 0 if rules.agents[agent].is_small else play.poses[agent].facing & 3
    key = rules.bodies[agent, facing].walker * play.fields.shape[1] + _cell(rules, x, y)
    slot: int = key % len(play.field_keys)
    if play.field_keys[slot] != key:
        play.field_keys[slot] = key
        _search(rules, play, agent, (x, y, facing), play.fields[slot])
    return slot


@inline
def path_length(rules: Rules, agent: int, field: Array, origin: Place, target: Place) -> int:
    """No path counts as width times height; larger bodies add the Manhattan distance, so that they do not freeze."""
    steps: int = field[_cell(rules, origin[0], origin[1])]
    if steps != NONE:
        return steps
    straight = 0 if rules.agents[agent].is_small else manhattan(rules, target[0] - origin[0], target[1] - origin[1])
    return rules.width * rules.height + straight


@inline
def forget_paths(play: Play) -> None:
    for slot in range(len(play.field_keys)):
        play.field_keys[slot] = NONE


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
