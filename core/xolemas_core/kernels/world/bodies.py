"""Where bodies fit, and when they touch."""

import numpy as np

from xolemas_core.kernels.arrays import Array, PackedRules, Record, Workspace
from xolemas_core.kernels.codes import (
    ACTION_COUNT,
    ACTIONS,
    HUNTER,
    NONE,
    PREY,
    QUARTERS,
    STAY_BIT,
    STEP_BITS,
    STEP_X,
    STEP_Y,
)
from xolemas_core.kernels.jit.array_parts import part
from xolemas_core.kernels.jit.decorators import inline, routine, view
from xolemas_core.kernels.jit.integers import take_lowest

Place = tuple[int, int, int]
"""x, y and facing."""

_ENDING_AT = np.array(
    [
        [
            sum(1 << code for code in range(1, ACTION_COUNT) if ACTIONS[code].step == (dx, dy))
            for dx in range(-2, 3)
        ]
        for dy in range(-2, 3)
    ]
)
"""The actions that end at each offset of up to two cells."""


@inline
def place_of(pose: Record) -> Place:
    """Return a pose as a tuple."""
    return pose.x, pose.y, pose.facing


@inline
def put(pose: Record, place: Place) -> None:
    """Move a pose to a place."""
    pose.x, pose.y, pose.facing = place


@inline
def wrapped(rules: PackedRules, x: int, y: int) -> tuple[int, int]:
    """Return coordinates wrapped onto a torus. They may be one side's length off at most."""
    if rules.wraps:
        x += rules.width * ((x < 0) - (x >= rules.width))
        y += rules.height * ((y < 0) - (y >= rules.height))
    return x, y


@inline
def manhattan(rules: PackedRules, dx: int, dy: int) -> int:
    """Return the Manhattan length of an offset, the short way round."""
    dx, dy = abs(dx), abs(dy)
    if rules.wraps:
        return min(dx, rules.width - dx) + min(dy, rules.height - dy)
    return dx + dy


@inline
def offset(rules: PackedRules, dx: int, dy: int) -> tuple[int, int]:
    """Return an offset the short way round."""
    x, y = wrapped(rules, dx + rules.width // 2, dy + rules.height // 2)
    return x - rules.width // 2, y - rules.height // 2


@inline
def destination(rules: PackedRules, pose: Record, action: int) -> Place:
    """Return the place that an action leads to, whether or not the body fits there."""
    x, y = wrapped(rules, pose.x + STEP_X[action], pose.y + STEP_Y[action])
    return x, y, (pose.facing + QUARTERS[action]) & 3


@inline
def ground_at(rules: PackedRules, agent: int, place: Place) -> int:
    """Return the actions that edges, walls and scenery allow in a place.

    Beyond the margin, an open world is as it is at the margin.
    """
    x, y, facing = place
    # Unsigned, what lies before the margin counts as beyond it.
    column = min(np.uint32(x + rules.margin), np.uint32(rules.ground.shape[2] - 1))
    row = min(np.uint32(y + rules.margin), np.uint32(rules.ground.shape[1] - 1))
    return int(rules.ground[rules.bodies[agent, facing].ground, row, column])


@inline
def slowness_at(rules: PackedRules, x: int, y: int) -> int:
    """Return how many times as long as usual a step onto a cell takes."""
    is_slow = rules.has_slow_ground and 0 <= x < rules.width and 0 <= y < rules.height
    return int(rules.slowness[y, x]) if is_slow else 1


@inline
def steps_at(rules: PackedRules, agent: int, x: int, y: int, facing: int) -> int:
    """Return those of an agent's steps that edges, walls and scenery allow in a place."""
    return int(ground_at(rules, agent, (x, y, facing)) & rules.agents[agent].actions & STEP_BITS)


@routine
def _masks_meet(masks: Array, a: Record, b: Record, dx: int, dy: int) -> bool:
    """Whether two bodies share a cell, when the box of b begins at (dx, dy) in the box of a."""
    for y in range(max(dy, 0), min(dy + b.height, a.height)):
        for x in range(max(dx, 0), min(dx + b.width, a.width)):
            if masks[a.mask + y * a.width + x] and masks[b.mask + (y - dy) * b.width + x - dx]:
                return True
    return False


@inline
def _meet(rules: PackedRules, a: Record, b: Record, dx: int, dy: int) -> bool:
    if not ((dx < a.width) & (-dx < b.width) & (dy < a.height) & (-dy < b.height)):
        return False
    return bool(a.is_solid & b.is_solid) or _masks_meet(rules.masks, a, b, dx, dy)


@inline
def _is_beyond(
    rules: PackedRules, agent: int, place: Place, other: int, there: Record, steps: int
) -> bool:
    """A quick proof that two bodies cannot touch, even after so many steps along an axis."""
    apart = manhattan(rules, there.x - place[0], there.y - place[1])
    return bool(apart > rules.agents[agent].span + rules.agents[other].span + steps)


@inline
def overlap(rules: PackedRules, agent: int, place: Place, other: int, there: Record) -> bool:
    """Return whether an agent in a place would share a cell with another."""
    if _is_beyond(rules, agent, place, other, there, 0):
        return False
    a, b = rules.bodies[agent, place[2]], rules.bodies[other, there.facing]
    dx, dy = there.x + b.left - place[0] - a.left, there.y + b.top - place[1] - a.top
    if not rules.wraps:
        return _meet(rules, a, b, dx, dy)
    # On a torus the other box may reach this one from either side.
    dx, dy = wrapped(rules, dx, dy)
    dx, dy = wrapped(rules, dx, dy)
    if (a.width <= dx <= rules.width - b.width) or (a.height <= dy <= rules.height - b.height):
        return False
    for corner in range(4):
        if _meet(rules, a, b, dx - (corner & 1) * rules.width, dy - (corner >> 1) * rules.height):
            return True
    return False


@inline
def is_lethal(rules: PackedRules, agent: int, other: int) -> bool:
    """Return whether two agents may overlap, which catches the prey."""
    roles = (1 << rules.agents[agent].role) | (1 << rules.agents[other].role)
    return bool(rules.kills & (roles == (1 << HUNTER) | (1 << PREY)))


@inline
def covers(rules: PackedRules, agent: int, place: Place, x: int, y: int) -> bool:
    """Return whether an agent's body in a place covers a cell."""
    body = rules.bodies[agent, place[2]]
    column, row = wrapped(rules, x - place[0] - body.left, y - place[1] - body.top)
    column, row = wrapped(rules, column, row)
    is_inside = 0 <= column < body.width and 0 <= row < body.height
    return bool(is_inside and rules.masks[body.mask + row * body.width + column])


@inline
def can_block(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Return whether another agent's body would stop an agent from moving onto it."""
    return bool(
        other != agent and work.status[other].is_free and not is_lethal(rules, agent, other)
    )


@view
def neighbours_of(work: Workspace, agent: int) -> Array:
    """Return, in the order of the file, the movers that can get in an agent's way in this turn."""
    return part(work.neighbours[agent], 0, work.neighbour_counts[agent])


@routine
def body_in_place(
    rules: PackedRules, work: Workspace, agent: int, place: Place, others: Array
) -> int:
    """Return the first of some others that keeps an agent out of a place, or NONE."""
    for other in others:
        there = work.poses[other]
        if can_block(rules, work, agent, other) and overlap(rules, agent, place, other, there):
            return int(other)
    return NONE


@routine
def _unblocked(rules: PackedRules, work: Workspace, agent: int, other: int, actions: int) -> int:
    """Return those of an agent's actions that would not end on another's body."""
    pose, there = work.poses[agent], work.poses[other]
    if rules.agents[agent].span + rules.agents[other].span == 0 and not rules.is_narrow:
        dx, dy = offset(rules, there.x - pose.x, there.y - pose.y)
        return actions & ~int(_ENDING_AT[min(max(dy, -2), 2) + 2, min(max(dx, -2), 2) + 2])
    moves = actions & ~STAY_BIT
    while moves:
        action, moves = take_lowest(moves)
        if overlap(rules, agent, destination(rules, pose, action), other, there):
            actions &= ~(1 << action)
    return actions


@inline
def own_ground(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the `ground_at` an agent that has not moved in this turn."""
    if rules.notes_boards:
        return int(work.ways[agent])
    return ground_at(rules, agent, place_of(work.poses[agent]))


@inline
def possible_actions(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return those of an agent's actions that would not be lost, before anybody has moved."""
    return unblocked_actions(rules, work, agent, own_ground(rules, work, agent))


@inline
def unblocked_actions(rules: PackedRules, work: Workspace, agent: int, ground: int) -> int:
    """Return those of an agent's actions that its ground allows, and no other body blocks."""
    place, actions = place_of(work.poses[agent]), int(ground & rules.agents[agent].actions)
    for other in neighbours_of(work, agent):
        if can_block(rules, work, agent, other) and not _is_beyond(
            rules, agent, place, other, work.poses[other], 2
        ):
            actions = _unblocked(rules, work, agent, other, actions)
    return actions
