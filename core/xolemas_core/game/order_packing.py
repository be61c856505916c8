"""Orders and awareness as the kernels hold them."""

import numpy as np

from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import CONTACTS, NONE, Record
from xolemas_core.kernels.orders import VERBS, pack_order, split_order, takes_place
from xolemas_core.model import Agent, Awareness, Contact, Order, Scenario


def order_code(scenario: Scenario, order: Order) -> int:
    """Return the number by which the kernels know an order."""
    places = [place.name for place in scenario.level.places]
    target = places.index(order.place) if takes_place(order.action) else 0
    signal = scenario.level.signals.index(order.signal) + 1 if order.signal else 0
    return pack_order(VERBS.index(order.action), target, signal=signal)


def unpack_order(scenario: Scenario, code: int) -> Order:
    """Return the order that a number of the kernels stands for."""
    verb, target, _, signal = split_order(code)
    place = scenario.level.places[target].name if takes_place(VERBS[verb]) else ""
    return Order(VERBS[verb], place, scenario.level.signals[signal - 1] if signal else "")


def pack_awareness(scenario: Scenario, awareness: Awareness) -> Record:
    """Return a MIND that holds what a picture cannot show of a situation."""
    mind = np.zeros((), arrays.MIND)
    mind["quarry"] = (
        scenario.agents.index(scenario.agent(awareness.quarry)) if awareness.quarry else NONE
    )
    mind["contact"] = CONTACTS.index(awareness.contact)
    mind["heard"] = sum(1 << scenario.level.signals.index(signal) for signal in awareness.heard)
    return mind


def unpack_awareness(scenario: Scenario, agent: Agent, mind: Record) -> Awareness:
    """Return the part of a MIND that can make a difference to the agent."""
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
