"""Orders and awareness as the kernels hold them."""

import numpy as np

from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Record
from xolemas_core.kernels.codes import CONTACTS, NONE
from xolemas_core.kernels.orders import (
    FIRST_AGENT,
    FIRST_KIND,
    FIRST_ZONE,
    VERBS,
    pack_order,
    split_order,
)
from xolemas_core.model import Agent, Awareness, Contact, Level, Order, Scenario, Tactic
from xolemas_core.model.orders import Verb, takes_place, takes_target


def _targets(level: Level, verb: Verb) -> dict[int, str]:
    """The names that a verb's order may give, by their codes, in the order that they are meant."""
    places = dict(enumerate(place.name for place in level.places))
    zones = dict(enumerate(level.zones_by_name, FIRST_ZONE))
    if takes_place(verb) or verb is Tactic.HERD:
        return places if takes_place(verb) else zones
    agents = dict(enumerate(level.agents_by_name, FIRST_AGENT))
    return agents | places | zones | dict(enumerate(level.item_kinds, FIRST_KIND))


def order_code(scenario: Scenario, agent: Agent, order: Order) -> int:
    """Return the number by which the kernels know an order of an agent."""
    level, name = scenario.level, order.place or order.target
    named = _targets(level, order.action).items() if name else ()
    target = next((code for code, other in named if other == name), 0)
    return pack_order(
        VERBS.index(order.action),
        target,
        0 if order.distance is None else order.distance + 1,
        level.signals.index(order.signal) + 1 if order.signal else 0,
        agent.moods.index(order.become) + 1 if order.become else 0,
    )


def unpack_order(scenario: Scenario, agent: Agent, code: int) -> Order:
    """Return the order of an agent that a number of the kernels stands for."""
    verb, target, distance, signal, mood = split_order(code)
    level, action, name = scenario.level, VERBS[verb], ""
    if takes_place(action) or takes_target(action):
        name = _targets(level, action)[target]
    return Order(
        action,
        place=name if takes_place(action) else "",
        signal=level.signals[signal - 1] if signal else "",
        target=name if takes_target(action) else "",
        distance=distance - 1 if distance else None,
        become=agent.moods[mood - 1] if mood else "",
    )


def pack_awareness(scenario: Scenario, agent: Agent, awareness: Awareness) -> Record:
    """Return a MIND that holds what a picture cannot show of a situation."""
    mind = np.zeros((), records.MIND)
    mind["quarry"] = (
        scenario.agents.index(scenario.agent(awareness.quarry)) if awareness.quarry else NONE
    )
    mind["contact"] = CONTACTS.index(awareness.contact)
    mind["heard"] = sum(1 << scenario.level.signals.index(signal) for signal in awareness.heard)
    mind["mood"] = agent.moods.index(awareness.mood) if awareness.mood else 0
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
    quarry = scenario.agents[mind["quarry"]].name if is_one_of_several else ""
    mood = agent.moods[mind["mood"]] if mind["mood"] else ""
    return Awareness(contact, frozenset(heard), quarry, mood)
