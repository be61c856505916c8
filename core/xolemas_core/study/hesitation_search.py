"""Finds how slow to react a team must be, to make up what its flaws leave of a rate."""

from xolemas_core.model import Sap
from xolemas_core.study.dial_trials import TOLERANCE, DialTrials, Weakening

_ROUGH_GAMES = 200
_CORRECTIONS, _WIDENING = 3, 100


def with_hesitation(trials: DialTrials, start: Weakening) -> tuple[Weakening, bool]:
    """Return the same flaws with the hesitation that is nearest to the rate and rewards no trick.

    Also return whether more was needed, but would have let a prey get away with a trick. That
    is not asked of the paper's hunters, who know only their own prey and have few other flaws.
    """
    flaws, least = start
    minds_tricks = trials.has_tactics or trials.scenario.practises_tricks

    def is_safe(permille: int) -> bool:
        return not minds_tricks or trials.withstands_tricks(flaws, permille)

    if trials.rate(flaws, least) <= trials.wanted + TOLERANCE:
        return start, False
    low, high = _halved(trials, flaws, least)
    if is_safe(low):
        rates = {one: trials.rate(flaws, one) for one in (least, low, high)}
        if is_safe(low := _corrected(trials, flaws, rates)):
            return Weakening(flaws, low), False
    low, high = least, low
    while high - low > 10:
        middle = (low + high) // 2
        low, high = (middle, high) if is_safe(middle) else (low, middle)
    return Weakening(flaws, low), True


def _halved(trials: DialTrials, flaws: tuple[Sap, ...], low: int) -> tuple[int, int]:
    """Return a narrow range that should hold the rate. The first halvings need few games."""
    high = 1000
    while high - low > 1 + min(low, 1000 - high) // 25:
        middle = (low + high) // 2
        games = _ROUGH_GAMES if high - low > 200 else trials.effort.games // 3
        is_mild = trials.rate(flaws, middle, games) >= trials.wanted
        low, high = (middle, high) if is_mild else (low, middle)
    return low, high


def _corrected(trials: DialTrials, flaws: tuple[Sap, ...], rates: dict[int, float]) -> int:
    """Return the best hesitation, given the rates of some, of which the least is too mild.

    An early halving may have gone the wrong way by chance, so a clear miss is followed up.
    """
    wanted = trials.wanted
    for _ in range(_CORRECTIONS):
        if min(abs(rate - wanted) for rate in rates.values()) <= TOLERANCE / 2:
            break
        low = max(one for one, rate in rates.items() if rate >= wanted)
        high = min((one for one in rates if one > low), default=0)
        if high:
            share = (rates[low] - wanted) / (rates[low] - rates[high])
            guess = round(low + share * (high - low))
        else:
            guess = min(low + _WIDENING, 1000)
        if guess in rates:
            break
        rates[guess] = trials.rate(flaws, guess)
    return min(rates, key=lambda one: abs(rates[one] - wanted))
