"""Integer operations that are quicker in kernels than the obvious ones."""

from numba.cpython.unsafe.numbers import trailing_zeros

from xolemas_core.kernels.jit.decorators import inline


@inline
def take_lowest(bits: int) -> tuple[int, int]:
    """Return the lowest bit that is set, and the others. There must be one.

    A loop that takes one bit after another has no branch for those that are not set.
    """
    return trailing_zeros(bits), bits & bits - 1


@inline
def divide(number: int, divisor: int) -> tuple[int, int]:
    """Return what `divmod` does. That can raise, so every call above it would have to check."""
    return number // divisor, number % divisor
