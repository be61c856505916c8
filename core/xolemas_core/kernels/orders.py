"""An order as one number: a verb, a target, a distance, a signal and a mood, from the lowest bits.

The verbs are the actions, then the tactics of the catalogue. So an order that is a plain action
is the code of that action. Targets are numbered through places, agents, zones and kinds of item.
The distance, the signal and the mood are 0 if the order gives none, or else one more than their
number.
"""

import numpy as np

from xolemas_core.kernels.codes import ACTIONS, SIGNALS
from xolemas_core.kernels.jit.decorators import inline
from xolemas_core.kernels.records import ORDER_BITS
from xolemas_core.model import Action, Tactic, limits
from xolemas_core.model.orders import usual_distance

VERBS: tuple[Action | Tactic, ...] = (*ACTIONS, *Tactic)
USUAL_DISTANCES = np.array([usual_distance(verb) for verb in VERBS])
FIRST_AGENT = limits.PLACES
FIRST_ZONE = FIRST_AGENT + limits.AGENTS
FIRST_KIND = FIRST_ZONE + limits.ZONES

_VERB_BITS, _TARGET_BITS, _DISTANCE_BITS, SIGNAL_BITS, _MOOD_BITS = 5, 8, 12, 3, 4
TARGET_SHIFT = _VERB_BITS
DISTANCE_SHIFT = TARGET_SHIFT + _TARGET_BITS
SIGNAL_SHIFT = DISTANCE_SHIFT + _DISTANCE_BITS
MOOD_SHIFT = SIGNAL_SHIFT + SIGNAL_BITS

DISTANCE_MASK = (1 << _DISTANCE_BITS) - 1 << DISTANCE_SHIFT
SIGNAL_MASK = (1 << SIGNAL_BITS) - 1 << SIGNAL_SHIFT
MOOD_MASK = (1 << _MOOD_BITS) - 1 << MOOD_SHIFT

assert len(VERBS) <= 2**_VERB_BITS
assert FIRST_KIND + limits.ITEM_GROUPS <= 2**_TARGET_BITS
assert 2**_DISTANCE_BITS > limits.SIDE + 1
assert 2**SIGNAL_BITS > SIGNALS
assert 2**_MOOD_BITS > limits.MOODS
assert MOOD_SHIFT + _MOOD_BITS <= ORDER_BITS


def pack_order(
    verb: int, target: int = 0, distance: int = 0, signal: int = 0, mood: int = 0
) -> int:
    """Return the number that stands for an order."""
    details = distance << DISTANCE_SHIFT | signal << SIGNAL_SHIFT | mood << MOOD_SHIFT
    return verb | target << TARGET_SHIFT | details


def split_order(order: int) -> tuple[int, int, int, int, int]:
    """Return the verb, target, distance, signal and mood of an order. It undoes `pack_order`."""
    rest, verb = divmod(order, 1 << _VERB_BITS)
    rest, target = divmod(rest, 1 << _TARGET_BITS)
    rest, distance = divmod(rest, 1 << _DISTANCE_BITS)
    mood, signal = divmod(rest, 1 << SIGNAL_BITS)
    return verb, target, distance, signal, mood


@inline
def verb_of(order: int) -> int:
    """Return the code of an order's action or tactic, in `VERBS`."""
    return order & (1 << _VERB_BITS) - 1


@inline
def target_of(order: int) -> int:
    """Return the target that an order names, or 0 if its verb takes none."""
    return order >> TARGET_SHIFT & (1 << _TARGET_BITS) - 1


@inline
def distance_of(order: int) -> int:
    """Return the distance that an order gives, or else the usual one of its tactic."""
    given = (order & DISTANCE_MASK) >> DISTANCE_SHIFT
    return given - 1 if given else int(USUAL_DISTANCES[verb_of(order)])


@inline
def signal_of(order: int) -> int:
    """Return one more than the number of the signal that an order raises, or 0 for none."""
    return (order & SIGNAL_MASK) >> SIGNAL_SHIFT


@inline
def mood_of(order: int) -> int:
    """Return one more than the number of the mood that an order leads to, or 0 for none."""
    return order >> MOOD_SHIFT


@inline
def completed(order: int, other: int) -> int:
    """Return an order with another's distance, signal and mood wherever it gives none itself."""
    for mask in (DISTANCE_MASK, SIGNAL_MASK, MOOD_MASK):
        order |= 0 if order & mask else other & mask
    return order
