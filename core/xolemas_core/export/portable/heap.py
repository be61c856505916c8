"""A binary heap of numbers, which gives back the one with the least key first."""

from dataclasses import dataclass, field

from xolemas_core.export.portable.primitives import Long


@dataclass(eq=False, slots=True)
class Heap:
    """The first `size` of its keys and values are in use."""

    keys: list[Long] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    size: int = 0


def push(heap: Heap, key: Long, value: int) -> None:
    """Add a number to a heap."""
    keys = heap.keys
    values = heap.values
    at = heap.size
    heap.size = at + 1
    if at == len(keys):
        keys.append(key)
        values.append(value)
    while at > 0:
        parent = (at - 1) // 2
        if keys[parent] <= key:
            break
        keys[at] = keys[parent]
        values[at] = values[parent]
        at = parent
    keys[at] = key
    values[at] = value


def pop(heap: Heap) -> int:
    """Take the number with the least key from a heap, which must not be empty."""
    keys = heap.keys
    values = heap.values
    least = values[0]
    size = heap.size - 1
    heap.size = size
    key = keys[size]
    at = 0
    child = 1
    while child < size:
        if child + 1 < size and keys[child + 1] < keys[child]:
            child += 1
        if keys[child] >= key:
            break
        keys[at] = keys[child]
        values[at] = values[child]
        at = child
        child = 2 * at + 1
    keys[at] = key
    values[at] = values[size]
    return least
