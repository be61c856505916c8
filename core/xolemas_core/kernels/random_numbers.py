"""Random numbers (SplitMix64) from a state that the caller owns: an array of one uint64."""

import numpy as np

from xolemas_core.kernels.arrays import ACTION_COUNT, DEEDS, SIGNAL_SHIFT, SIGNALS, Array, Record
from xolemas_core.kernels.jit.decorators import inline

_U = np.uint64
_STRIDE, _FIRST, _SECOND = _U(0x9E3779B97F4A7C15), _U(0xBF58476D1CE4E5B9), _U(0x94D049BB133111EB)


@inline
def draw(chance: Array) -> np.uint64:
    chance[0] += _STRIDE
    z: np.uint64 = chance[0]
    z = (z ^ (z >> _U(30))) * _FIRST
    z = (z ^ (z >> _U(27))) * _SECOND
    return z ^ (z >> _U(31))


@inline
def below(chance: Array, bound: int) -> int:
    """A whole number from 0 up to, but not including, `bound`."""
    return int(np.int64(draw(chance) >> _U(33)) * bound >> 31)


@inline
def happens(chance: Array, probability: float) -> bool:
    return bool(np.int64(draw(chance) >> _U(11)) < probability * 2.0**53)


@inline
def any_bit(chance: Array, bits: int, count: int) -> int:
    """One of a set of numbers below `count`, which must not be empty."""
    while True:
        bit = below(chance, count)
        if bits >> bit & 1:
            return bit


@inline
def any_action(chance: Array, actions: int) -> int:
    return any_bit(chance, actions, ACTION_COUNT)


@inline
def any_order(chance: Array, traits: Record, deeds: int) -> int:
    """One of some deeds, with any of the agent's signals or none."""
    deed = any_bit(chance, deeds, DEEDS if deeds >> ACTION_COUNT else ACTION_COUNT)
    return (
        deed | any_bit(chance, traits.signals << 1 | 1, SIGNALS + 1) << SIGNAL_SHIFT
        if traits.signals
        else deed
    )
