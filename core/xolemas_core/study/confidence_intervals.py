"""95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence

Interval = tuple[float, float]

_Z = statistics.NormalDist().inv_cdf(0.975)
_STUDENT = (12.706, 4.303, 3.182, 2.776)
_CAUTION = 1.35
"""Widens a 95% interval to about 99%, for where several figures are looked at in turn."""


def rate_interval(successes: int, trials: int) -> Interval:
    """Return Wilson's score interval for a rate, which holds near 0% and 100% too."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return centre - half if successes else 0.0, centre + half if successes < trials else 1.0


def mean_interval(values: Sequence[float], lowest: float, highest: float) -> Interval | None:
    """Student's interval, cut to what the values can be. A single value has none."""
    if len(values) < 2:
        return None
    mean = statistics.fmean(values)
    half = _half_width(values)
    return max(mean - half, lowest), min(mean + half, highest)


def differ_clearly(some: Sequence[float], others: Sequence[float], least: float) -> bool:
    """Return whether two samples' means differ by at least so much, and by more than chance."""
    if min(len(some), len(others)) < 2:
        return False
    gap = abs(statistics.fmean(some) - statistics.fmean(others))
    return gap >= least and gap > _CAUTION * math.hypot(_half_width(some), _half_width(others))


def rises_clearly(differences: Sequence[float], least: float) -> bool:
    """Return whether paired differences average at least so much, and more than chance would give.

    A single one is taken as exact.
    """
    rise = statistics.fmean(differences)
    return rise >= least and rise > (_CAUTION * _half_width(differences) if differences[1:] else 0)


def _half_width(values: Sequence[float]) -> float:
    return _student(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))


def _student(freedom: int) -> float:
    """Beyond the table, the Cornish-Fisher series is right to 0.01."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _Z + first / freedom + second / freedom**2 + third / freedom**3
