"""Orders and awareness as the kernels hold them."""

import numpy as np

from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import (
    ACTIONS,
    CONTACTS,
    DEEDS,
    GO_TO,
    NONE,
    SIGNAL_SHIFT,
    TACTICS,
    Record,
)
from xolemas_core.model import Action, Agent, Awareness, Contact, Order, Scenario, Tactic

_DEEDS: tuple[Action | Tactic, ...] = (*ACTIONS, *TACTICS)


def order_code(scenario: Scenario, order: Order) -> int:
    place = (
        [place.name for place in scenario.level.places].index(order.place)
        if order.action is Tactic.GO_TO
        else 0
    )
    signal = scenario.level.signals.index(order.signal) + 1 if order.signal else 0
    return _DEEDS.index(order.action) + place | signal << SIGNAL_SHIFT


def unpack_order(scenario: Scenario, code: int) -> Order:
    signal, deed = divmod(code, DEEDS)
    place = scenario.level.places[deed - GO_TO].name if deed >= GO_TO else ""
    return Order(
        _DEEDS[min(deed, GO_TO)], place, scenario.level.signals[signal - 1] if signal else ""
    )


def pack_awareness(scenario: Scenario, awareness: Awareness) -> Record:
    mind = np.zeros((), arrays.MIND)
    mind["quarry"] = (
        scenario.agents.index(scenario.agent(awareness.quarry)) if awareness.quarry else NONE
    )
    mind["contact"] = CONTACTS.index(awareness.contact)
    mind["heard"] = sum(1 << scenario.level.signals.index(signal) for signal in awareness.heard)
    return mind


def unpack_awareness(scenario: Scenario, agent: Agent, mind: Record) -> Awareness:
    """Only what can make a difference to the agent."""
    if not agent.is_extended:
        return Awareness()
    heard = (
        name
        for name in scenario.level.audible(agent)
        if mind["heard"] >> scenario.level.signals.index(name) & 1
    )
    is_one_of_several = mind["quarry"] != NONE and len(scenario.level.opponents(agent)) > 1
    contact = CONTACTS[mind["contact"]] if agent.sight else Contact.SEEN
    return Awareness(
        contact, frozenset(heard), scenario.agents[mind["quarry"]].name if is_one_of_several else ""
    )
