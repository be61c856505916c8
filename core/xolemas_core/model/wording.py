"""Numbers and lists as they stand in messages."""

from collections.abc import Sequence

_MOST_DECIMALS = 6
_MOST_LISTED = 8


def percent(share: float, decimals: int = 0) -> str:
    """Format a share.

    One that would round to 0% or 100% without being so gets as many more decimals as it needs.
    """
    while 0 < share < 1 and decimals < _MOST_DECIMALS and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{100 * share:.{decimals}f}%"


def percent_range(low: float, high: float) -> str:
    """Format an interval of shares for a table, such as `92–99.8`."""
    return f"{percent(low)}–{percent(high)}".replace("%", "")


def counted(count: int, noun: str) -> str:
    """Format a number with its noun, in the singular or plural."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(words: Sequence[str]) -> str:
    """Join words as in "a, b and c". A long list is cut short."""
    if len(words) > _MOST_LISTED:
        words = [*words[: _MOST_LISTED - 1], f"{len(words) - _MOST_LISTED + 1:,} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
