"""A binary heap of numbers, which gives back the one with the least key first."""

from dataclasses import dataclass, field

from xolemas_core.export.portable.primitives import Long


@dataclass(eq=False, slots=True)
class Entry:
    """A number in a heap."""

    key: Long
    value: int


@dataclass(eq=False, slots=True)
class Heap:
    """The first `size` of its entries are in use."""

    entries: list[Entry] = field(default_factory=list)
    size: int = 0


def push(heap: Heap, key: Long, value: int) -> None:
    """Add a number to a heap."""
    entries = heap.entries
    entry = Entry(key, value)
    if heap.size == len(entries):
        entries.append(entry)
    at = heap.size
    heap.size += 1
    while at > 0 and entries[(at - 1) // 2].key > key:
        entries[at] = entries[(at - 1) // 2]
        at = (at - 1) // 2
    entries[at] = entry


def pop(heap: Heap) -> int:
    """Take the number with the least key from a heap, which must not be empty."""
    entries = heap.entries
    least = entries[0]
    heap.size -= 1
    last = entries[heap.size]
    at = 0
    while 2 * at + 1 < heap.size:
        child = 2 * at + 1
        if child + 1 < heap.size and entries[child + 1].key < entries[child].key:
            child += 1
        if entries[child].key >= last.key:
            break
        entries[at] = entries[child]
        at = child
    entries[at] = last
    return least.value
