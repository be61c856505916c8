"""Proving, without playing it, that a team's game is one that was played before.

A route holds the boards on which a team decided. Another team that decides alike on all of them plays the same game.
Checking that takes eight boards at a time, and none of the rules.
"""

import numpy as np

from xolemas_core.kernels.arrays import (
    ENDLESS,
    NONE,
    STAY,
    Array,
    DecisionLog,
    PackedRules,
    PackedTeams,
    SapPool,
    Trace,
)
from xolemas_core.kernels.decide.matching import gap, observe, with_reach
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.simd import (
    LANES,
    Lanes,
    least,
    load,
    magnitude,
    smaller,
    spread,
    store,
    where_less,
)

RANK_ROW, ACTION_ROW, _SAP_ROW, FEATURE_ROW = range(4)


@inline
def distances_to(rules: PackedRules, agent: int, block: Array, pool: SapPool, sap: int) -> Lanes:
    """From eight boards to one SAP. The features of a caught prey are not numbers, and count for nothing."""
    zero = distance = spread(0.0)
    for row in range(rules.agents[agent].features):
        feature = rules.features[agent, row]
        size = gap(
            load(block, (FEATURE_ROW + row) * LANES) - spread(pool.features[sap, row]),
            feature.period,
        )
        size = where_less(zero, size, size, zero)
        distance = distance + size * size * spread(feature.weight)
    return distance


@inline
def _decide(
    rules: PackedRules,
    agent: int,
    block: Array,
    given: PackedTeams,
    learned: PackedTeams,
    team: int,
) -> tuple[Lanes, ...]:
    """The rank, the action and the learned SAP (or NONE) that win on each of eight boards. The team may be NONE."""
    best, actions, saps = spread(ENDLESS), spread(STAY), spread(NONE)
    for place in range(given.counts[0, agent]):
        sap = given.lists[0, agent, place]
        rank = with_reach(
            distances_to(rules, agent, block, given.pool, sap),
            spread(given.pool.saps[sap].reach ** 2),
        )
        actions, best = (
            where_less(rank, best, spread(given.pool.saps[sap].order), actions),
            smaller(rank, best),
        )
    for place in range(learned.counts[team, agent] if team != NONE else 0):
        sap = learned.lists[team, agent, place]
        rank = distances_to(rules, agent, block, learned.pool, sap)
        actions = where_less(rank, best, spread(learned.pool.saps[sap].order), actions)
        saps, best = where_less(rank, best, spread(sap), saps), smaller(rank, best)
    return best, actions, saps


@inline
def is_choosing(trace: Trace, turn: int, agent: int) -> bool:
    """Whether an agent chooses on the board after so many turns."""
    return bool(trace.status[turn, agent].is_free and trace.status[turn, agent].wait == 0)


@routine
def note_boards(
    rules: PackedRules, trace: Trace, turns: int, routes: DecisionLog, game: int
) -> None:
    """A last block that is not full repeats its last board."""
    for learner in range(len(routes.learners)):
        agent, boards, count = routes.learners[learner], routes.boards[game, learner], 0
        for turn in range(turns):
            if not is_choosing(trace, turn, agent):
                continue
            if count == len(boards) * LANES:
                count = NONE
                break
            for row in range(rules.agents[agent].features):
                is_there = trace.status[turn, rules.features[agent, row].agent].is_free
                value = (
                    observe(rules, agent, trace.poses[turn], trace.minds[turn + 1], row)
                    if is_there
                    else np.nan
                )
                boards[count >> 3, (FEATURE_ROW + row) * LANES + (count & 7)] = value
            count += 1
        routes.counts[game, learner] = count
        if count > 0:
            last = boards[(count - 1) >> 3]
            for row in range(FEATURE_ROW, FEATURE_ROW + rules.agents[agent].features):
                for lane in range(((count - 1) & 7) + 1, LANES):
                    last[row * LANES + lane] = last[row * LANES + lane - 1]


@inline
def blocks_of(routes: DecisionLog, game: int, learner: int) -> int:
    return int((routes.counts[game, learner] + LANES - 1) >> 3)


@routine
def note_decisions(
    rules: PackedRules,
    given: PackedTeams,
    learned: PackedTeams,
    team: int,
    routes: DecisionLog,
    game: int,
) -> None:
    for learner in range(len(routes.learners)):
        for index in range(blocks_of(routes, game, learner)):
            block = routes.boards[game, learner, index]
            ranks, actions, saps = _decide(
                rules, routes.learners[learner], block, given, learned, team
            )
            store(block, RANK_ROW * LANES, ranks)
            store(block, ACTION_ROW * LANES, actions)
            store(block, _SAP_ROW * LANES, saps)


@inline
def would_decide(
    rules: PackedRules, routes: DecisionLog, game: int, learner: int, pool: SapPool, sap: int
) -> bool:
    """Whether a SAP, put at the end of its agent's list, would decide on a board of a route."""
    for index in range(blocks_of(routes, game, learner)):
        block = routes.boards[game, learner, index]
        if (
            least(
                distances_to(rules, routes.learners[learner], block, pool, sap)
                - load(block, RANK_ROW * LANES)
            )
            < 0
        ):
            return True
    return False


@inline
def has_decided(routes: DecisionLog, game: int, learner: int, sap: int) -> bool:
    nearest = spread(1.0)
    for index in range(blocks_of(routes, game, learner)):
        nearest = smaller(
            nearest,
            magnitude(load(routes.boards[game, learner, index], _SAP_ROW * LANES) - spread(sap)),
        )
    return bool(least(nearest) == 0)
