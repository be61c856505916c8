"""Eight float64 numbers that kernels add, subtract and multiply at once.

Lists of SAPs are too short for the compiler's own vectoriser, so the vectors are spelt out here.
LLVM maps them to whatever the processor has. Lanes only ever hold whole numbers, so the arithmetic
is exact.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
Lanes = Any

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INDICES = ir.VectorType(ir.IntType(32), LANES)


class SimdVectorType(types.Type):  # type: ignore[misc]
    """What numba calls a value of eight lanes."""


_LANES = SimdVectorType("Lanes")
register_model(SimdVectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def operation(result: Any, *operands: Any) -> Callable[[Callable[..., Any]], Any]:
    """Makes a function that emits LLVM code callable from kernels, without its first argument."""

    def define(emit: Callable[..., Any]) -> Any:
        def stub(*_: Any) -> None:
            raise TypeError(f"{emit.__name__} exists only in kernels")

        _define(stub, emit, result(*operands))
        return stub

    return define


def _define(function: Any, emit: Callable[..., Any], signature: Any) -> None:
    def typer(context: Any) -> Callable[..., Any]:
        def match(*given: Any) -> Any:
            fits = len(given) == len(signature.args) and all(
                map(context.can_convert, given, signature.args)
            )
            return signature if fits else None

        # numba wants a plain parameter list.
        return lambda a, b=None, c=None, d=None: match(
            *(kind for kind in (a, b, c, d) if kind is not None)
        )

    type_callable(function)(typer)
    lower_builtin(function, *signature.args)(
        lambda context, builder, _, values: emit(builder, *values)
    )


_define(operator.add, ir.IRBuilder.fadd, _LANES(_LANES, _LANES))
_define(operator.sub, ir.IRBuilder.fsub, _LANES(_LANES, _LANES))
_define(operator.mul, ir.IRBuilder.fmul, _LANES(_LANES, _LANES))


def repeated(builder: Any, value: Any, count: int = LANES) -> Any:
    """Emit a vector with one value in every place."""
    vector = builder.insert_element(
        ir.VectorType(value.type, count)(None), value, ir.IntType(32)(0)
    )
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), count)(None))


def _smaller(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


spread = operation(_LANES, types.float64)(repeated)
"""One number in every lane."""

smaller = operation(_LANES, _LANES, _LANES)(_smaller)
"""The minimum, lane by lane."""


@operation(_LANES, _LANES)
def magnitude(builder: Any, a: Any) -> Any:
    """Return the absolute value, lane by lane."""
    kind = ir.FunctionType(_VECTOR, [_VECTOR])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{LANES}f64"), [a]
    )


@operation(_LANES, _LANES, _LANES, _LANES, _LANES)
def where_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """Return `then` in the lanes where a is less than b, and `otherwise` in the rest."""
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


@operation(_LANES, types.int64, _LANES, _LANES)
def where_bit(builder: Any, bits: Any, then: Any, otherwise: Any) -> Any:
    """Return `then` in the lanes whose bit is set, and `otherwise` in the rest."""
    masks = ir.VectorType(bits.type, LANES)([1 << lane for lane in range(LANES)])
    return builder.select(
        builder.icmp_signed("==", builder.and_(repeated(builder, bits), masks), masks),
        then,
        otherwise,
    )


@operation(types.float64, _LANES)
def least(builder: Any, a: Any) -> Any:
    """Return the smallest of the lanes."""
    for distance in (4, 2, 1):
        a = _smaller(
            builder,
            a,
            builder.shuffle_vector(a, a, _INDICES([lane ^ distance for lane in range(LANES)])),
        )
    return builder.extract_element(a, ir.IntType(32)(0))


@operation(types.int64, _LANES, _LANES)
def equal_lanes(builder: Any, a: Any, b: Any) -> Any:
    """Return a bit for each lane in which a equals b."""
    bits = builder.bitcast(builder.fcmp_ordered("==", a, b), ir.IntType(LANES))
    return builder.zext(bits, ir.IntType(64))


def _address(context: Any, builder: Any, array: Any, values: Any) -> Any:
    data = context.make_array(array)(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), _VECTOR.as_pointer())


def _load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values), align=8, typ=_VECTOR)

    return _LANES(array, types.intp), emit


def _store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, array, values), align=8)
        return context.get_dummy_value()

    return types.none(array, types.intp, _LANES), emit


load, store = intrinsic(_load), intrinsic(_store)
"""Eight neighbours of a contiguous float64 array, from an index on. Nothing checks the bounds."""


def _emit_reading_distances(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, sensed, weights = (
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args, values, strict=True)
    )
    shorts, wide = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))

    def read(data: Any, index: int, kind: Any) -> Any:
        address = builder.bitcast(builder.gep(data, [ir.IntType(64)(index)]), kind.as_pointer())
        return builder.load(address, align=2, typ=kind)

    def pair_in_every_lane(data: Any, slot: int) -> Any:
        return builder.bitcast(repeated(builder, read(data, slot, ir.IntType(32))), shorts)

    total = _INDICES(None)
    for slot in range(0, signature.args[1].nitems, 2):
        gaps = builder.sub(read(table, slot * LANES, shorts), pair_in_every_lane(sensed, slot))
        weighted = builder.mul(gaps, pair_in_every_lane(weights, slot))
        squares = builder.mul(builder.sext(gaps, wide), builder.sext(weighted, wide))
        first, second = (
            builder.shuffle_vector(squares, squares, _INDICES(list(range(odd, 2 * LANES, 2))))
            for odd in (0, 1)
        )
        total = builder.add(total, builder.add(first, second))
    return builder.sitofp(total, _VECTOR)


def _reading_distances(_: Any, table: Any, sensed: Any, weights: Any) -> Any:
    return _LANES(table, sensed, weights), _emit_reading_distances


reading_distances = intrinsic(_reading_distances)
"""The weighted squares of the gaps between a record's int16 numbers and each lane's, summed.

The table has a pair of numbers for each lane, then the next pair for each lane, and so on, which
lets processors do two at once. A gap times its weight must fit an int16.
"""
