"""An order as one number: a verb, a target, a distance and a signal, from the lowest bits up.

The verbs are the actions, then the tactics of the catalogue. So an order that is a plain action
is the code of that action. The signal is 0 for none, or else one more than its number.
"""

import numpy as np

from xolemas_core.kernels.arrays import ACTION_COUNT, ACTIONS, ORDER_BITS, SIGNALS
from xolemas_core.kernels.jit.decorators import inline
from xolemas_core.model import Action, Tactic, limits
from xolemas_core.model.catalogue import TacticSubject

VERBS: tuple[Action | Tactic, ...] = (*ACTIONS, *Tactic)

_VERB_BITS, _TARGET_BITS, _DISTANCE_BITS, SIGNAL_BITS = 8, 8, 12, 3
_TARGET_SHIFT = _VERB_BITS
_DISTANCE_SHIFT = _TARGET_SHIFT + _TARGET_BITS
SIGNAL_SHIFT = _DISTANCE_SHIFT + _DISTANCE_BITS

assert len(VERBS) <= 2**_VERB_BITS
assert max(limits.PLACES, limits.AGENTS) <= 2**_TARGET_BITS
assert 2**_DISTANCE_BITS > limits.SIDE
assert 2**SIGNAL_BITS > SIGNALS
assert SIGNAL_SHIFT + SIGNAL_BITS <= ORDER_BITS


def pack_order(verb: int, target: int = 0, distance: int = 0, signal: int = 0) -> int:
    """Return the number that stands for an order."""
    return verb | target << _TARGET_SHIFT | distance << _DISTANCE_SHIFT | signal << SIGNAL_SHIFT


def split_order(order: int) -> tuple[int, int, int, int]:
    """Return the verb, target, distance and signal of an order. It undoes `pack_order`."""
    rest, verb = divmod(order, 1 << _VERB_BITS)
    rest, target = divmod(rest, 1 << _TARGET_BITS)
    signal, distance = divmod(rest, 1 << _DISTANCE_BITS)
    return verb, target, distance, signal


def takes_place(verb: Action | Tactic) -> bool:
    """Return whether the target of a verb is one of the level's places."""
    return isinstance(verb, Tactic) and verb.subject is TacticSubject.PLACE


SLOT_ORDERS = np.array(
    [
        pack_order(code, target)
        for code, verb in enumerate(VERBS)
        for target in range(limits.PLACES if takes_place(verb) else 1)
    ]
)
"""All that learning can choose from: a slot for each verb, or for each verb and place.

Seeds pick slots by number, so a new tactic keeps old seeds' teams only if its row is the last.
"""
_FIRST_SLOTS = np.array([SLOT_ORDERS.tolist().index(verb) for verb in range(len(VERBS))])

assert SLOT_ORDERS[:ACTION_COUNT].tolist() == list(range(ACTION_COUNT))


@inline
def verb_of(order: int) -> int:
    """Return the code of an order's action or tactic, in `VERBS`."""
    return order & (1 << _VERB_BITS) - 1


@inline
def target_of(order: int) -> int:
    """Return the number of the place that an order names, or 0 if its verb takes none."""
    return order >> _TARGET_SHIFT & (1 << _TARGET_BITS) - 1


@inline
def signal_of(order: int) -> int:
    """Return one more than the number of the signal that an order raises, or 0 for none."""
    return order >> SIGNAL_SHIFT


@inline
def slot_of(order: int) -> int:
    """Return the place of an order's verb and target in `SLOT_ORDERS`."""
    return int(_FIRST_SLOTS[verb_of(order)] + target_of(order))
