"""The four busiest loops once more, for agents whose paths are in the table of all pairs.

Each gives the result of the general loop that calls it, several times as fast. They go from spot to
spot, and try all of an agent's steps: a lost step stays on its spot and changes nothing, and a
needless look-up costs less than a loop whose length the processor cannot guess. Where a number is
minimised, the action's code rides in its last four bits and breaks ties.
"""

from xolemas_core.kernels.arrays import Array, PackedRules, Workspace
from xolemas_core.kernels.codes import STAY, STEP_BITS
from xolemas_core.kernels.jit.decorators import inline
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.world.board import nearest_in_table, teammates_of
from xolemas_core.kernels.world.bodies import offset
from xolemas_core.kernels.world.paths import spot_after, steps_between

_NOT_ALLOWED = 62
"""The bit that is set in the rank of an action that may not be taken."""


@inline
def _way_rank(rules: PackedRules, agent: int, spot: int, goal: int) -> int:
    here, there = rules.distance_index.floor[spot], rules.distance_index.floor[goal]
    dx, dy = offset(rules, there.x - here.x, there.y - here.y)
    return (steps_between(rules, agent, spot, goal) << 24 | dx * dx + dy * dy) << 4


@inline
def step_to_spot(
    rules: PackedRules, work: Workspace, agent: int, goal: int, actions: int
) -> tuple[int, bool]:
    """Return what `step_towards` does. The actions must include staying."""
    own, steps = work.spots[agent], rules.agents[agent].actions & STEP_BITS
    least = staying = _way_rank(rules, agent, own, goal) + STAY
    while steps:
        action, steps = take_lowest(steps)
        rank = _way_rank(rules, agent, spot_after(rules, agent, own, action), goal) + action
        least = min(least, rank + ((~actions >> action & 1) << _NOT_ALLOWED))
    return least & 15, least >> 28 < staying >> 28


@inline
def steer_by_spots(
    rules: PackedRules, work: Workspace, agent: int, targets: Array, actions: int, scale: int
) -> int:
    """Return the action for which the steps to the nearest target, times a scale, are least."""
    own, steps = work.spots[agent], rules.agents[agent].actions & STEP_BITS
    least = nearest_in_table(rules, work, agent, targets, own) * scale + STAY
    while steps:
        action, steps = take_lowest(steps)
        spot = spot_after(rules, agent, own, action)
        rank = nearest_in_table(rules, work, agent, targets, spot) * scale + action
        least = min(least, rank + ((~actions >> action & 1) << _NOT_ALLOWED))
    return least & 15


@inline
def approach_by_spots(
    rules: PackedRules, agent: int, quarry: int, spot: int, comer: int
) -> tuple[int, int]:
    """Return the steps from the quarry's spot to another, and which of its steps lead that way."""
    apart, sides = steps_between(rules, agent, spot, comer), 0
    steps = rules.agents[quarry].actions & STEP_BITS
    while steps:
        action, steps = take_lowest(steps)
        onward = spot_after(rules, quarry, spot, action)
        sides |= (steps_between(rules, agent, onward, comer) < apart) << action
    return apart, sides


@inline
def flight_by_spots(
    rules: PackedRules, work: Workspace, agent: int, quarry: int, spot: int, foresight: int
) -> tuple[int, int]:
    """Return the first cell of a quarry's flight from a spot that an agent can reach in time."""
    mates, own = teammates_of(rules, agent), work.spots[agent]
    most = nearest_in_table(rules, work, agent, mates, spot)
    for flown in range(foresight):
        if steps_between(rules, agent, spot, own) <= flown + 1:
            break
        # This rank is maximised, so the code is reversed. The spot rides below it.
        steps, best = rules.agents[quarry].actions & STEP_BITS, (most << 4 | 15) << 16 | spot
        while steps:
            action, steps = take_lowest(steps)
            onward = spot_after(rules, quarry, spot, action)
            apart = nearest_in_table(rules, work, agent, mates, onward)
            best = max(best, (apart << 4 | 15 - action) << 16 | onward)
        if best & 0xFFFF == spot:
            break
        most, spot = best >> 20, best & 0xFFFF
    return rules.distance_index.floor[spot].x, rules.distance_index.floor[spot].y
