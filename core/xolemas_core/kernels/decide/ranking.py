"""Which SAP decides: the one of the lowest rank, and of several the first in its list.

A rule that holds leaves only the SAPs whose verbs it lists. Games and the learners' proofs that a
game need not be played both go by this file alone.
"""

from xolemas_core.kernels.arrays import PackedRules, Record
from xolemas_core.kernels.codes import ALL_VERBS, ENDLESS, NONE
from xolemas_core.kernels.jit.decorators import inline
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.jit.simd import (
    Lanes,
    equal_lanes,
    least,
    magnitude,
    smaller,
    spread,
    where_bit,
    where_less,
)


@inline
def signed_reach(sap: Record) -> float:
    """Return what `rank_by` needs to know of a SAP: its reach squared, negative for a flaw."""
    return float(sap.reach**2 * (1 - 2 * sap.is_flaw))


@inline
def rank_by(distance: Lanes, reach: Lanes, has_flaws: bool) -> Lanes:
    """Return the ranks of SAPs, from their distances to a board and their `signed_reach`.

    A rank is the distance, but below all distances within the reach. Beyond it, a flaw never
    decides. If `has_flaws` is false, none of the SAPs may be one.
    """
    within = distance - spread(ENDLESS)
    if not has_flaws:
        return where_less(distance, reach, within, distance)
    beyond = where_less(reach, spread(0.0), spread(ENDLESS), distance)
    return where_less(distance, magnitude(reach), within, beyond)


@inline
def without_flaws(ranks: Lanes, reach: Lanes) -> Lanes:
    """Return ranks with which no flaw can decide.

    They are for an agent with tactics whose quarry stands still, lest that be the way to win.
    """
    return where_less(reach, spread(0.0), spread(ENDLESS), ranks)


@inline
def allowed_verbs(rules: PackedRules, agent: int, rule: int) -> int:
    """Return the verbs of the SAPs that may decide under one of an agent's rules, or NONE."""
    if rule == NONE:
        return ALL_VERBS
    return int(rules.firm[rules.agents[agent].first_rule + rule].choices)


@inline
def only_where(allowed: int, ranks: Lanes) -> Lanes:
    """Return ranks with which a SAP cannot decide, but in the lanes whose bit is set."""
    return where_bit(allowed, ranks, spread(ENDLESS))


@inline
def challenge(best: Lanes, held: Lanes, rank: Lanes, offered: Lanes) -> tuple[Lanes, Lanes]:
    """Set a later SAP against the best so far. Return the winner's rank and what it carries.

    The best so far carries `held`, and the later one `offered`: an order, say, or a place.
    """
    return smaller(rank, best), where_less(rank, best, offered, held)


@inline
def wins_anywhere(best: Lanes, rank: Lanes) -> bool:
    """Return whether a later SAP would win the `challenge` in any lane."""
    return bool(least(challenge(best, spread(1.0), rank, spread(0.0))[1]) == 0)


@inline
def first_best_lane(ranks: Lanes) -> int:
    """Return the place of the SAP that decides, if a whole list fits in eight lanes."""
    return take_lowest(equal_lanes(ranks, spread(least(ranks))))[0]


@inline
def first_of_best(ranks: Lanes, places: Lanes) -> int:
    """Return the place of the SAP that decides, among eight that are ranked on one board."""
    return int(least(where_less(spread(least(ranks)), ranks, spread(ENDLESS), places)))
