"""Slicing and copying without the checks, which take longer than the work on a short array."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from xolemas_core.kernels.arrays import Array


def _emit_part(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    array.data = builder.gep(array.data, [values[1]])
    array.shape, array.nitems = cgutils.pack_array(builder, [values[2]]), values[2]
    return array._getvalue()


def _type_part(_: Any, array: Any, first: Any, count: Any) -> Any:
    return array(array, types.intp, types.intp), _emit_part


part: Callable[[Array, int, int], Array] = intrinsic(_type_part)
"""So many elements of a contiguous array of one dimension, from an index on."""


def _emit_copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    target, source = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, values, strict=True)
    )
    cgutils.raw_memcpy(builder, target.data, source.data, target.nitems, 1)
    return context.get_dummy_value()


def _type_copy(_: Any, target: Any, source: Any) -> Any:
    return types.none(target, source), _emit_copy


copy_bytes: Callable[[Array, Array], None] = intrinsic(_type_copy)
"""Fill a contiguous array of bytes from the beginning of another."""
