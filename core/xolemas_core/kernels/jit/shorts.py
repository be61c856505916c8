"""Sixteen uint16 numbers that kernels work on at once, for whole rows of the table of paths."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from xolemas_core.kernels.jit.simd import SimdVectorType, operation, repeated

SHORTS = 16

_VECTOR, _WIDE = (ir.VectorType(ir.IntType(bits), SHORTS) for bits in (16, 32))


class ShortVectorType(SimdVectorType):
    """What numba calls a value of sixteen shorts."""


_SHORTS = ShortVectorType("Shorts")
register_model(ShortVectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _call(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


@operation(_SHORTS, types.uint16)
def all_shorts(builder: Any, value: Any) -> Any:
    """Return one number in every place."""
    return repeated(builder, value, SHORTS)


@operation(_SHORTS, _SHORTS, _SHORTS)
def least_shorts(builder: Any, a: Any, b: Any) -> Any:
    """Return the minimum, place by place."""
    return _call(builder, f"llvm.umin.v{SHORTS}i16", _VECTOR, a, b)


@operation(_SHORTS, _SHORTS, _SHORTS)
def surplus(builder: Any, a: Any, b: Any) -> Any:
    """Return by how much a is above b, or 0, place by place."""
    return _call(builder, f"llvm.usub.sat.v{SHORTS}i16", _VECTOR, a, b)


@operation(types.int64, _SHORTS, _SHORTS)
def dot(builder: Any, a: Any, b: Any) -> Any:
    """Return the sum of the products, which must be below 2**32."""
    products = builder.mul(builder.zext(a, _WIDE), builder.zext(b, _WIDE))
    total = _call(builder, f"llvm.vector.reduce.add.v{SHORTS}i32", _WIDE.element, products)
    return builder.zext(total, ir.IntType(64))


def _load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), _VECTOR.as_pointer())
        return builder.load(address, align=2, typ=_VECTOR)

    return _SHORTS(array, types.intp), emit


load_shorts = intrinsic(_load)
"""Sixteen neighbours of a contiguous uint16 array, from an index on. Nothing checks the bounds."""
