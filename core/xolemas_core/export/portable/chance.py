"""Whole numbers drawn from a game's random numbers, as the kernels draw them."""

from collections.abc import Sequence

from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import World

# How finely a random number is cut.
GRAIN: Long = 2**31
# Real random numbers never need so many tries, but a game may supply the same one for ever.
MOST_TRIES = 1000


def draw_below(world: World, bound: int) -> int:
    """Return a number from 0 up to, but not including, a bound. That takes one random number."""
    chance = world.random()
    return int(Long(chance * GRAIN) * bound // GRAIN)


def draw_among(world: World, choices: Sequence[int], bound: int) -> int:
    """Return one of some numbers below a bound, by drawing until one of them comes up."""
    tries = 0
    while tries < MOST_TRIES:
        tries += 1
        drawn = draw_below(world, bound)
        for choice in choices:
            if choice == drawn:
                return choice
    return choices[0]
