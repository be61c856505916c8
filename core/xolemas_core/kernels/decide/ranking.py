"""Which SAP decides: the one of the lowest rank, and of several the first in its list.

Games and the learners' proofs that a game need not be played both go by this file alone.
"""

from xolemas_core.kernels.arrays import ENDLESS, Record
from xolemas_core.kernels.jit.decorators import inline
from xolemas_core.kernels.jit.simd import Lanes, least, magnitude, smaller, spread, where_less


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
def first_of_best(ranks: Lanes, places: Lanes) -> int:
    """Return the place of the SAP that decides, among eight that are ranked on one board."""
    return int(least(where_less(spread(least(ranks)), ranks, spread(ENDLESS), places)))
