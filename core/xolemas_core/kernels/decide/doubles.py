"""How a double decides: it finds the cases that match the board best, and draws one by weight."""

import numpy as np

from xolemas_core.kernels.arrays import Array, PackedRules, Record, Workspace
from xolemas_core.kernels.codes import (
    ACTION_COUNT,
    CUE_COUNT,
    KEY_FACTOR,
    KEY_PRIME,
    NONE,
    STAY,
    STEP_BITS,
)
from xolemas_core.kernels.decide.cues import (
    BEARING,
    BEFORE,
    CLOSER,
    FARTHER,
    GOAL,
    LAST,
    OPEN,
    OTHER,
    notice,
)
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.random_numbers import draw

_SEQUEL = 2
"""Edges that go on from the last one count as if all cases had shown them so many times more."""


@inline
def _turned(actions: int, quarters: int) -> int:
    """A set of actions, with its steps turned clockwise."""
    steps = (actions & STEP_BITS) << 2 * quarters
    return actions & ~STEP_BITS | (steps | steps >> 8) & STEP_BITS


@inline
def _turned_action(action: int, quarters: int) -> int:
    return (action - 1 + 2 * quarters) % 8 + 1 if STEP_BITS >> action & 1 else action


@inline
def _turned_cue(cue: int, value: int, quarters: int) -> int:
    if cue in (OPEN, CLOSER, FARTHER, GOAL):
        return _turned(value, quarters)
    if cue in (LAST, BEFORE):
        return _turned_action(value, quarters)
    return (value - 1 + 4 * quarters) % 16 + 1 if value and cue in (BEARING, OTHER) else value


@inline
def _key(cues: Array, index: int, level: Record, quarters: int) -> int:
    key = index + 1
    for cue in range(CUE_COUNT):
        if level.cues >> cue & 1:
            value = _turned_cue(cue, cues[cue], quarters) if quarters else cues[cue]
            key = (key * KEY_FACTOR + value) % KEY_PRIME
    return key


@routine
def _first_above(values: Array, low: int, high: int, bound: int) -> int:
    """Among ascending values from `low` up to `high`; or else `high`."""
    while low < high:
        middle = (low + high) >> 1
        if values[middle] > bound:
            high = middle
        else:
            low = middle + 1
    return low


@routine
def _draw_edge(
    rules: PackedRules, work: Workspace, agent: int, index: int, bucket: int, allowed: int
) -> int:
    """Draw one of a bucket's edges by weight, with one random number.

    If the actions allowed have too little weight, draw nothing and return NONE.
    """
    graphs, double, last = rules.graphs, rules.agents[agent].double, work.status[agent].decider
    starts, sums, edges = graphs.starts[double, bucket], graphs.sums[double], graphs.edges[double]
    cases = weight = bonus = 0
    for action in range(ACTION_COUNT):
        if allowed >> action & 1:
            cases += starts[action + 1] - starts[action]
            weight += sums[starts[action + 1]] - sums[starts[action]]
    if weight < graphs.levels[double, index].least:
        return NONE
    first, count = (0, 0) if last == NONE else (int(edges[last].onward), int(edges[last].sequels))
    count *= count > 0 and graphs.buckets[double, first, index] == bucket
    for edge in range(first, first + count):
        bonus += (allowed >> edges[edge].action & 1) * edges[edge].weight * cases * _SEQUEL
    left = int(np.int64(draw(work.chance) >> np.uint64(11)) / 2.0**53 * (weight + bonus))
    for edge in range(first, first + count):
        left -= (allowed >> edges[edge].action & 1) * edges[edge].weight * cases * _SEQUEL
        if left < 0:
            return edge
    for action in range(ACTION_COUNT):
        if allowed >> action & 1:
            low, high = starts[action], starts[action + 1]
            if left < sums[high] - sums[low]:
                return int(
                    graphs.cases[double, _first_above(sums, low, high, sums[low] + left) - 1]
                )
            left -= sums[high] - sums[low]
    return NONE


@routine
def recall(rules: PackedRules, work: Workspace, agent: int) -> tuple[int, int]:
    """Return the action that a double chooses, and its edge. With no edge to take, it stays."""
    notice(rules, work, agent)
    graphs = rules.graphs
    traits = rules.agents[agent]
    mind = work.minds[agent]
    last = work.status[agent].decider
    keys, edges = graphs.keys[traits.double], graphs.edges[traits.double]
    for index in range(graphs.levels.shape[1]):
        level = graphs.levels[traits.double, index]
        for quarters in range(4 if level.turns else 1):
            key = _key(work.cues, index, level, quarters)
            bucket = _first_above(keys, 0, len(keys), key) - 1
            if bucket == NONE or keys[bucket] != key:
                continue
            allowed = _turned(traits.actions if level.bumps else work.cues[OPEN], quarters)
            edge = _draw_edge(rules, work, agent, index, bucket, allowed)
            if edge != NONE:
                mind.level, mind.quarters = index, quarters
                mind.is_sequel = (
                    last != NONE and 0 <= edge - edges[last].onward < edges[last].sequels
                )
                return _turned_action(edges[edge].action, -quarters), edge
    return STAY, NONE
