"""Proving, without playing it, that a team's game is one that was played before.

A decision log holds the boards on which a team decided. Another team that decides alike on all of
them plays the same game. Checking that takes eight boards at a time, and none of the rules.
"""

import numpy as np

from xolemas_core.kernels.arrays import Array, DecisionLog, PackedRules, PackedTeams, SapPool, Trace
from xolemas_core.kernels.codes import ENDLESS, NONE
from xolemas_core.kernels.decide.matching import gap, observe
from xolemas_core.kernels.decide.ranking import (
    allowed_verbs,
    challenge,
    only_where,
    rank_by,
    signed_reach,
    wins_anywhere,
)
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
from xolemas_core.kernels.orders import verb_of

RANK_ROW, ACTION_ROW, _SAP_ROW, _VERBS_ROW, FEATURE_ROW = range(5)


@inline
def ranks_of(rules: PackedRules, agent: int, block: Array, pool: SapPool, sap: int) -> Lanes:
    """Return the ranks of one SAP on eight boards.

    The features of a caught prey are not numbers, and count for nothing.
    """
    zero = distance = spread(0.0)
    for row in range(rules.agents[agent].features):
        feature = rules.features[agent, row]
        size = gap(
            load(block, (FEATURE_ROW + row) * LANES) - spread(pool.features[sap, row]),
            feature.period,
        )
        size = where_less(zero, size, size, zero)
        distance = distance + size * size * spread(feature.weight)
    ranks = rank_by(distance, spread(signed_reach(pool.saps[sap])), pool.saps[sap].is_flaw)
    if not rules.agents[agent].rule_count:
        return ranks
    lanes, verb = 0, verb_of(pool.saps[sap].order)
    for lane in range(LANES):
        lanes |= (int(block[_VERBS_ROW * LANES + lane]) >> verb & 1) << lane
    return only_where(lanes, ranks)


@inline
def _decide(
    rules: PackedRules,
    agent: int,
    block: Array,
    given: PackedTeams,
    learned: PackedTeams,
    team: int,
) -> tuple[Lanes, ...]:
    """Return the rank, the order and the learned SAP (or NONE) that win on eight boards.

    The team may be NONE.
    """
    best, actions, saps = spread(ENDLESS), spread(NONE), spread(NONE)
    for place in range(given.counts[0, agent]):
        sap = given.lists[0, agent, place]
        rank = ranks_of(rules, agent, block, given.pool, sap)
        best, actions = challenge(best, actions, rank, spread(given.pool.saps[sap].order))
    owner = rules.agents[agent].playbook
    for place in range(learned.counts[team, owner] if team != NONE else 0):
        sap = learned.lists[team, owner, place]
        rank = ranks_of(rules, agent, block, learned.pool, sap)
        _, saps = challenge(best, saps, rank, spread(sap))
        best, actions = challenge(best, actions, rank, spread(learned.pool.saps[sap].order))
    return best, actions, saps


@inline
def is_choosing(trace: Trace, turn: int, agent: int) -> bool:
    """Return whether an agent chooses on the board after so many turns."""
    return bool(trace.status[turn, agent].is_free and trace.status[turn, agent].wait == 0)


@inline
def verbs_in_turn(rules: PackedRules, trace: Trace, turn: int, agent: int) -> int:
    """Return the verbs that an agent's rules left to its other SAPs, on the board after a turn."""
    rule = trace.minds[turn + 1, agent].rule if rules.agents[agent].rule_count else NONE
    return allowed_verbs(rules, agent, rule)


@routine
def note_boards(rules: PackedRules, trace: Trace, turns: int, log: DecisionLog, game: int) -> None:
    """Log the boards of a game on which the learners chose.

    A last block that is not full repeats its last board.
    """
    for learner in range(len(log.learners)):
        agent, boards, count = log.learners[learner], log.boards[game, learner], 0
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
            boards[count >> 3, _VERBS_ROW * LANES + (count & 7)] = verbs_in_turn(
                rules, trace, turn, agent
            )
            count += 1
        log.counts[game, learner] = count
        if count > 0:
            last = boards[(count - 1) >> 3]
            for row in range(_VERBS_ROW, FEATURE_ROW + rules.agents[agent].features):
                for lane in range(((count - 1) & 7) + 1, LANES):
                    last[row * LANES + lane] = last[row * LANES + lane - 1]


@inline
def blocks_of(log: DecisionLog, game: int, learner: int) -> int:
    """Return how many blocks of eight the logged boards of one learner fill."""
    return int((log.counts[game, learner] + LANES - 1) >> 3)


@routine
def note_decisions(
    rules: PackedRules,
    given: PackedTeams,
    learned: PackedTeams,
    team: int,
    log: DecisionLog,
    game: int,
) -> None:
    """Log what a team decides on the logged boards of a game."""
    for learner in range(len(log.learners)):
        for index in range(blocks_of(log, game, learner)):
            block = log.boards[game, learner, index]
            ranks, actions, saps = _decide(
                rules, log.learners[learner], block, given, learned, team
            )
            store(block, RANK_ROW * LANES, ranks)
            store(block, ACTION_ROW * LANES, actions)
            store(block, _SAP_ROW * LANES, saps)


@inline
def would_decide(
    rules: PackedRules, log: DecisionLog, game: int, learner: int, pool: SapPool, sap: int
) -> bool:
    """Return whether a SAP at the end of its agent's list would decide on a logged board."""
    for index in range(blocks_of(log, game, learner)):
        block = log.boards[game, learner, index]
        rank = ranks_of(rules, log.learners[learner], block, pool, sap)
        if wins_anywhere(load(block, RANK_ROW * LANES), rank):
            return True
    return False


@inline
def has_decided(log: DecisionLog, game: int, learner: int, sap: int) -> bool:
    """Return whether a learned SAP decided on any logged board of a game."""
    nearest = spread(1.0)
    for index in range(blocks_of(log, game, learner)):
        nearest = smaller(
            nearest,
            magnitude(load(log.boards[game, learner, index], _SAP_ROW * LANES) - spread(sap)),
        )
    return bool(least(nearest) == 0)
