"""Names for new things."""

import itertools
from collections.abc import Iterable


def fresh_name(stem: str, taken: Iterable[str], always_numbered: bool = False) -> str:
    """Return a name that is not taken, by adding a number to the stem."""
    names = set(taken)
    numbered = (f"{stem} {number}" for number in itertools.count(1 if always_numbered else 2))
    return next(
        name
        for name in itertools.chain([] if always_numbered else [stem], numbered)
        if name not in names
    )
