"""A binary heap of QUEUED records, with the least key on top."""

from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.jit.decorators import inline


@inline
def push(heap: Array, size: int, key: int, state: int) -> None:
    """Add a state to a heap that has `size` entries."""
    at = size
    while at > 0 and heap[(at - 1) >> 1].key > key:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at].key, heap[at].state = key, state


@inline
def pop(heap: Array, size: int) -> int:
    """Take the state with the least key from a heap that is left with `size` entries."""
    state, at = heap[0].state, 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heap[child + 1].key < heap[child].key
        if heap[child].key >= heap[size].key:
            break
        heap[at], at = heap[child], child
    heap[at] = heap[size]
    return int(state)
