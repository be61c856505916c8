"""Random numbers (SplitMix64) from a state that the caller owns: an array of one uint64."""

import numpy as np

from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import ACTION_COUNT
from xolemas_core.kernels.jit.decorators import inline

_U = np.uint64
_STRIDE, _FIRST, _SECOND = _U(0x9E3779B97F4A7C15), _U(0xBF58476D1CE4E5B9), _U(0x94D049BB133111EB)


@inline
def draw(chance: Array) -> np.uint64:
    """Advance the state, and return 64 random bits."""
    chance[0] += _STRIDE
    z: np.uint64 = chance[0]
    z = (z ^ (z >> _U(30))) * _FIRST
    z = (z ^ (z >> _U(27))) * _SECOND
    return z ^ (z >> _U(31))


@inline
def below(chance: Array, bound: int) -> int:
    """Draw a whole number from 0 up to, but not including, `bound`."""
    return int(np.int64(draw(chance) >> _U(33)) * bound >> 31)


@inline
def happens(chance: Array, probability: float) -> bool:
    """Return true with the given probability."""
    return bool(np.int64(draw(chance) >> _U(11)) < probability * 2.0**53)


@inline
def any_bit(chance: Array, bits: int, count: int) -> int:
    """Draw one of a set of numbers below `count`. The set must not be empty."""
    while True:
        bit = below(chance, count)
        if bits >> bit & 1:
            return bit


@inline
def any_action(chance: Array, actions: int) -> int:
    """Draw one of a set of actions. The set must not be empty."""
    return any_bit(chance, actions, ACTION_COUNT)
