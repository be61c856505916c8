"""Types and helpers that each language spells in its own way."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

_Item = TypeVar("_Item")

# A whole number of up to 53 bits, which every language holds exactly.
Long: TypeAlias = int
# A list of fixed length, made by `filled`. It is only ever indexed.
Array: TypeAlias = list[_Item]
# A source of numbers from 0 up to 1.
Chance: TypeAlias = Callable[[], float]


def filled(value: _Item, length: int) -> Array[_Item]:
    """Return an array that holds one value throughout."""
    return [value] * length


def frozen(items: list[_Item]) -> Sequence[_Item]:
    """Return a list in the form that is quickest to read. Neither may be changed afterwards."""
    return tuple(items)
