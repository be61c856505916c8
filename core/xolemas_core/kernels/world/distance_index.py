"""Exact path distances in a fraction of the memory that a table of all pairs would take.

The map is cut in two by a line of cells, then each half, and so on. A cell's label holds its
distance to every cell of the cuts that it lies within, outermost first, by ways that avoid the
cells before. Any shortest path has one cell that comes first in that order, so its length is the
least sum over the beginning that two labels share.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from xolemas_core.kernels.arrays import Array, DistanceIndex, Record
from xolemas_core.kernels.codes import NONE, STEP_X, STEP_Y
from xolemas_core.kernels.jit.decorators import inline, kernel
from xolemas_core.kernels.jit.integers import divide

UNREACHED = 2**16 - 1
DEPTHS = 32
ONWARD_WIDTH = 16
"""Room for all actions, in `DistanceIndex.onward`."""
BLOCK = 32
"""So many distances are read at once, so as many spare ones follow the last label."""

_SHORT = ir.IntType(16)
_VECTOR = ir.VectorType(_SHORT, BLOCK)


def _emit_least_sum(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    def call(name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [_VECTOR] * len(arguments))
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"{name}.v{BLOCK}i16"), arguments
        )

    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    addresses = (
        builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer()) for index in values[1:3]
    )
    sums = call(
        "llvm.uadd.sat",
        _VECTOR,
        *(builder.load(address, align=2, typ=_VECTOR) for address in addresses),
    )
    count = builder.insert_element(
        _VECTOR(None), builder.trunc(values[3], _SHORT), ir.IntType(32)(0)
    )
    counts = builder.shuffle_vector(count, count, ir.VectorType(ir.IntType(32), BLOCK)(None))
    is_wanted = builder.icmp_unsigned("<", _VECTOR(list(range(BLOCK))), counts)
    least = call(
        "llvm.vector.reduce.umin", _SHORT, builder.select(is_wanted, sums, _VECTOR([-1] * BLOCK))
    )
    return builder.zext(least, ir.IntType(64))


def _type_least_sum(_: Any, labels: Any, first: Any, second: Any, count: Any) -> Any:
    return types.int64(labels, types.intp, types.intp, types.intp), _emit_least_sum


_least_sum = intrinsic(_type_least_sum)
"""Of one block of each of two labels, or of its first so many distances."""


@inline
def look_up(distance_index: DistanceIndex, a: Record, b: Record) -> int:
    """Return the steps between the cells of two labels, or NONE."""
    shared = min(
        distance_index.ends[a.part, trailing_zeros((a.path ^ b.path) | 1 << DEPTHS - 1)],
        a.size,
        b.size,
    )
    steps = UNREACHED
    for done in range(0, shared, BLOCK):
        steps = min(
            steps,
            _least_sum(
                distance_index.labels, a.start + done, b.start + done, min(shared - done, BLOCK)
            ),
        )
    return NONE if steps == UNREACHED else steps


@kernel
def fill_table(distance_index: DistanceIndex, labels: Array, no_way: int, table: Array) -> None:
    """Fill uint16[spot, spot] from the LABEL[spot] of one walker.

    Row 0 is for agents that have left the board, and column 0 for cells that are no floor.
    """
    for row in range(len(labels)):
        for column in range(row + 1):
            steps = look_up(distance_index, labels[row], labels[column]) if column else NONE
            table[row, column] = table[column, row] = no_way if steps == NONE else steps
        table[0, row] = UNREACHED


@kernel
def fill_labels(
    moves: Array, cells: Array, labels: Array, queue: Array, first: int, last: int
) -> int:
    """Fills in the distances to the cells from `first` to before `last`, and returns the longest.

    `moves[y, x]` holds the possible steps, and its edges wrap.
    """
    (height, width), longest = moves.shape, 0
    for source in range(first, last):
        size = cells[source].size
        queue[0], head, tail = source, 0, int(size > 0)
        if size:
            labels[cells[source].start + size - 1] = 0
        while head < tail:
            y, x = divide(queue[head], width)
            steps = labels[cells[queue[head]].start + size - 1] + 1
            head, longest = head + 1, max(longest, steps)
            for action in range(1, 9):
                if moves[y, x] >> action & 1:
                    column, row = x + STEP_X[action], y + STEP_Y[action]
                    cell = (row + height * ((row < 0) - (row == height))) * width
                    cell += column + width * ((column < 0) - (column == width))
                    if (
                        cells[cell].size > size
                        and labels[cells[cell].start + size - 1] == UNREACHED
                    ):
                        labels[cells[cell].start + size - 1] = min(steps, UNREACHED - 1)
                        queue[tail], tail = cell, tail + 1
    return longest
