"""A mapping that can sit in a frozen dataclass."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(Mapping[K, V]):
    """An immutable, hashable dict."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._items: dict[K, V] = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[K, V]:
        """Return the pairs. This is faster than `Mapping`'s, which looks up every key."""
        return self._items.items()

    def __eq__(self, other: object) -> bool:
        """Compare without the copies that `Mapping` makes, as every edit compares every picture."""
        return self._items == (other._items if isinstance(other, FrozenMap) else other)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __or__(self, changes: Mapping[K, V]) -> "FrozenMap[K, V]":
        return FrozenMap({**self._items, **changes})

    def __repr__(self) -> str:
        return f"FrozenMap({self._items!r})"
