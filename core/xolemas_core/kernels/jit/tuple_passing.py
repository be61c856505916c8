"""Passes named tuples of arrays to kernels by reference.

numba would pass each of their hundred or so numbers and pointers as an argument of its own, to
every helper. That takes most of the time of compiling, and makes a call that is not inlined
expensive.
"""

from typing import Any

from numba import typeof, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)


class TuplePointerType(types.Type):  # type: ignore[misc]
    """A pointer to a named tuple, which lives as long as the call from Python."""

    def __init__(self, contents: Any) -> None:
        self.contents = contents
        super().__init__(f"Bundle({contents})")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        """The short name that stands for this type in the names of compiled functions."""
        return self.contents.instance_class.__name__, ()


def pass_by_reference(*classes: type) -> None:
    """Make kernels take these classes of named tuples as one pointer each."""
    for kind in classes:
        typeof_impl.register(kind)(
            lambda value, _: TuplePointerType(
                types.NamedTuple(list(map(typeof, value)), type(value))
            )
        )


def _model(manager: Any, kind: TuplePointerType) -> Any:
    return models.PrimitiveModel(
        manager, kind, manager[kind.contents].get_value_type().as_pointer()
    )


def _unbox(kind: TuplePointerType, value: Any, call: Any) -> Any:
    native = call.unbox(kind.contents, value)
    return NativeValue(
        cgutils.alloca_once_value(call.builder, native.value), native.is_error, native.cleanup
    )


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = TuplePointerType

    def generic_resolve(self, kind: TuplePointerType, name: str) -> Any:
        return kind.contents[kind.contents.fields.index(name)]


def _load_unchanging(builder: Any, pointer: Any, *indices: int) -> Any:
    """Load one number or address, and tell LLVM that no store can change it."""
    value = builder.load(cgutils.gep_inbounds(builder, pointer, 0, *indices))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _array_field(context: Any, builder: Any, kind: types.Array, pointer: Any, index: int) -> Any:
    """Return an array from only those of its numbers that kernels use and cannot know."""
    model, array = context.data_model_manager[kind], context.get_constant_null(kind)
    data, count, size, shape, strides = map(
        model.get_field_position, ("data", "nitems", "itemsize", "shape", "strides")
    )
    itemsize = context.get_constant(
        types.intp, context.get_abi_sizeof(context.get_data_type(kind.dtype))
    )
    read = [
        (data,),
        (count,),
        *((part, axis) for part in (shape, strides) for axis in range(kind.ndim)),
    ]
    known = [(size,), read.pop()] if kind.layout == "C" else [(size,)]
    for place in read:
        array = builder.insert_value(
            array, _load_unchanging(builder, pointer, index, *place), place
        )
    for place in known:
        array = builder.insert_value(array, itemsize, place)
    return array


def _field(context: Any, builder: Any, kind: TuplePointerType, pointer: Any, name: str) -> Any:
    index = kind.contents.fields.index(name)
    if isinstance(kind.contents[index], types.Array):
        return _array_field(context, builder, kind.contents[index], pointer, index)
    return _load_unchanging(builder, pointer, index)


register_model(TuplePointerType)(_model)
unbox(TuplePointerType)(_unbox)
infer_getattr(_Fields)
lower_getattr_generic(TuplePointerType)(_field)
