"""Draws the orders that learning gives to new SAPs."""

from xolemas_core.kernels.arrays import ACTION_COUNT, NONE, SIGNALS, Array, PackedRules
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.orders import SIGNAL_SHIFT, SLOT_ORDERS, slot_of
from xolemas_core.kernels.random_numbers import any_bit, below

ALL_ACTIONS = (1 << ACTION_COUNT) - 1
_SLOTS_A_BLOCK = 32


@inline
def _slots_drawn_from(last: int) -> int:
    """Whole blocks up to the last slot wanted, so that unused tactics change no seed's team."""
    return ACTION_COUNT if last < ACTION_COUNT else (last // _SLOTS_A_BLOCK + 1) * _SLOTS_A_BLOCK


@inline
def _is_wanted(learnable: Array, slot: int, actions: int, but: int) -> bool:
    return bool(learnable[slot] and slot != but and (slot >= ACTION_COUNT or actions >> slot & 1))


@inline
def _with_any_signal(rules: PackedRules, agent: int, chance: Array, slot: int) -> int:
    signals = rules.agents[agent].signals
    signal = any_bit(chance, signals << 1 | 1, SIGNALS + 1) if signals else 0
    return int(SLOT_ORDERS[slot] | signal << SIGNAL_SHIFT)


@routine
def any_order(rules: PackedRules, agent: int, chance: Array, actions: int, but: int) -> int:
    """Draw an order that an agent may learn, with any of its signals or none.

    It is a tactic or one of `actions`, and not in the slot `but`. If there is none, return NONE.
    """
    learnable = rules.learnable[agent]
    last = len(learnable) - 1
    while last != NONE and not _is_wanted(learnable, last, actions, but):
        last -= 1
    if last == NONE:
        return NONE
    while True:
        slot = below(chance, _slots_drawn_from(last))
        if slot <= last and _is_wanted(learnable, slot, actions, but):
            return _with_any_signal(rules, agent, chance, slot)


@inline
def resignalled(rules: PackedRules, agent: int, chance: Array, order: int) -> int:
    """Return an order with its signal drawn anew."""
    slot = slot_of(order)
    # The slot is known. Drawing it all the same keeps the teams that published seeds give.
    while below(chance, _slots_drawn_from(slot)) != slot:
        pass
    return _with_any_signal(rules, agent, chance, slot)
