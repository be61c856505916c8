"""Zones and items: who is in one, who takes one, and where the prey have to go next."""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import CORNER_BITS, NEVER_TAKEN, NONE, SIGNALS, STEP_X, STEP_Y
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import divide
from xolemas_core.kernels.world.bodies import (
    Place,
    ground_at,
    offset,
    overlap,
    place_of,
    wrapped,
)
from xolemas_core.kernels.world.paths import path_length

NO_GOAL = 2**40
"""The steps to a goal that there is not."""


@inline
def is_in_zone(rules: PackedRules, zone: int, x: int, y: int) -> bool:
    """Return whether a cell lies in a zone."""
    area = rules.objectives.zones[zone]
    return bool(area.x <= x < area.x + area.width and area.y <= y < area.y + area.height)


@inline
def _body_cell(rules: PackedRules, agent: int, place: Place, index: int) -> tuple[int, int]:
    """The cell under one square of a body's box; x is NONE if the board or the body has none."""
    body = rules.bodies[agent, place[2]]
    row, column = divide(index, body.width)
    x, y = wrapped(rules, place[0] + body.left + column, place[1] + body.top + row)
    x, y = wrapped(rules, x, y)
    is_on_board = 0 <= x < rules.width and 0 <= y < rules.height
    return (x if is_on_board and rules.masks[body.mask + index] else NONE), y


@inline
def _box_size(rules: PackedRules, agent: int, place: Place) -> int:
    return int(rules.bodies[agent, place[2]].width * rules.bodies[agent, place[2]].height)


@inline
def _note_taken(rules: PackedRules, work: Workspace, number: int) -> None:
    item, collected = rules.objectives.items[number], work.collected[0]
    collected.count += 1
    if item.signal != NONE:
        until = work.taken_at[number] + item.lasts
        collected.heard_until[item.signal] = max(collected.heard_until[item.signal], until)


@routine
def rewind_items(rules: PackedRules, work: Workspace, turns: int) -> None:
    """Put back the items that were taken after so many turns. With 0, that is all of them."""
    work.collected[0].count = 0
    for signal in range(SIGNALS):
        work.collected[0].heard_until[signal] = 0
    for number in range(len(work.taken_at)):
        if 0 < work.taken_at[number] <= turns:
            _note_taken(rules, work, number)
        else:
            work.taken_at[number] = NEVER_TAKEN


@routine
def take_items(rules: PackedRules, work: Workspace, prey: int, turns: int) -> None:
    """Let a prey take the items under its body, in the last of so many turns."""
    place = place_of(work.poses[prey])
    for index in range(_box_size(rules, prey, place) if len(work.taken_at) else 0):
        x, y = _body_cell(rules, prey, place, index)
        number = NONE if x == NONE else rules.objectives.item_at[y, x]
        while number != NONE and work.taken_at[number] == NEVER_TAKEN:
            work.taken_at[number] = turns
            _note_taken(rules, work, number)
            number = rules.objectives.items[number].next


@inline
def item_signals(work: Workspace) -> int:
    """Return, as bits, the items' signals that are up for this turn's choices."""
    signals = 0
    for signal in range(SIGNALS):
        signals |= (work.clock[1] < work.collected[0].heard_until[signal]) << signal
    return signals


@inline
def is_collecting(rules: PackedRules, work: Workspace) -> bool:
    """Return whether the prey need more items to win."""
    return bool(work.collected[0].count < rules.objectives.needed)


@inline
def _touches(rules: PackedRules, work: Workspace, prey: int, place: Place, other: int) -> bool:
    """Whether one of a prey's own steps, or none, would put it on another body."""
    ground = ground_at(rules, prey, place)
    for action in range(9):
        beside = 0 if rules.cuts_corners else CORNER_BITS[action]
        if rules.agents[prey].actions >> action & 1 and ground & beside == beside:
            x, y = wrapped(rules, place[0] + STEP_X[action], place[1] + STEP_Y[action])
            if overlap(rules, prey, (x, y, place[2]), other, work.poses[other]):
                return True
    return False


@routine
def has_arrived(rules: PackedRules, work: Workspace, prey: int, place: Place) -> bool:
    """Return whether a prey in a place has reached its exit or its escort, if it has either."""
    goals = rules.objectives
    if goals.escort != NONE:
        return _touches(rules, work, prey, place, goals.escort)
    if goals.exit == NONE:
        return True
    for index in range(_box_size(rules, prey, place)):
        x, y = _body_cell(rules, prey, place, index)
        if x != NONE and is_in_zone(rules, goals.exit, x, y):
            return True
    return False


@inline
def fewest_steps(rules: PackedRules, agent: int, dx: int, dy: int) -> int:
    """Return a number of steps that no path over an offset can beat. It is cheap to work out."""
    x, y = offset(rules, dx, dy)
    return max(abs(x), abs(y)) - int(rules.agents[agent].span)


@routine
def nearest_zone_cell(
    rules: PackedRules, work: Workspace, agent: int, zone: int, x: int, y: int
) -> tuple[int, int, int]:
    """Return the floor cell of a zone that is the fewest steps from a cell, and those steps.

    Of several, it is the nearest as the crow flies. Only the zone's border is tried, as every way
    in crosses it.
    """
    if is_in_zone(rules, zone, x, y):
        return x, y, 0
    area = rules.objectives.zones[zone]
    best_x, best_y, least, straightest = int(area.x), int(area.y), NO_GOAL, NO_GOAL
    for row in range(area.y, area.y + area.height):
        is_inner = area.y < row < area.y + area.height - 1
        for column in range(area.x, area.x + area.width, max((area.width - 1) * is_inner, 1)):
            is_solid = rules.is_opaque[row + rules.margin, column + rules.margin]
            if is_solid or fewest_steps(rules, agent, column - x, row - y) > least:
                continue
            steps = path_length(rules, work, agent, x, y, column, row)
            dx, dy = offset(rules, column - x, row - y)
            if steps < least or (steps == least and dx * dx + dy * dy < straightest):
                best_x, best_y, least, straightest = column, row, steps, dx * dx + dy * dy
    return best_x, best_y, min(least, 2 * rules.width * rules.height)


@routine
def nearest_item(
    rules: PackedRules, work: Workspace, agent: int, kind: int, x: int, y: int
) -> tuple[int, int, int]:
    """Return the cell of the nearest item that is left, of a kind or of any (NONE), and its steps.

    With none, it is the given cell and NO_GOAL.
    """
    best_x, best_y, least = x, y, NO_GOAL
    for number in range(len(work.taken_at)):
        item = rules.objectives.items[number]
        if work.taken_at[number] != NEVER_TAKEN or (kind != NONE and kind != item.kind):
            continue
        if fewest_steps(rules, agent, item.x - x, item.y - y) < least:
            steps = path_length(rules, work, agent, x, y, item.x, item.y)
            if steps < least:
                best_x, best_y, least = item.x, item.y, steps
    return best_x, best_y, least


@routine
def last_goal(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int
) -> tuple[int, int, int]:
    """Return the nearest cell of what the prey must reach, and its steps; or NO_GOAL as those."""
    goals = rules.objectives
    if goals.exit != NONE:
        return nearest_zone_cell(rules, work, agent, goals.exit, x, y)
    if goals.escort == NONE:
        return x, y, NO_GOAL
    there = work.poses[goals.escort]
    return there.x, there.y, path_length(rules, work, agent, x, y, there.x, there.y)


@inline
def next_goal(
    rules: PackedRules, work: Workspace, agent: int, x: int, y: int
) -> tuple[int, int, int]:
    """Return where a prey on a cell has to go next, and its steps; or NO_GOAL as those."""
    if is_collecting(rules, work):
        return nearest_item(rules, work, agent, NONE, x, y)
    return last_goal(rules, work, agent, x, y)
