"""The sentences that the cards of hints and routes lead with."""

import math

from xolemas.session.captions import order_phrase
from xolemas_core.model import Contact, DrawnPlay, Sap, Scenario
from xolemas_core.model.objective_wording import called, opening
from xolemas_core.model.wording import counted, listed


def sap_sentence(scenario: Scenario, sap: Sap) -> str:
    """Return a SAP in words: its action, then where the nearest of the other side is."""
    phrase, facts = opening(order_phrase(sap.order)), _whereabouts(scenario, sap)
    facts += [f"it hears “{signal}”" for signal in sorted(sap.awareness.heard)]
    facts += [f"it is {sap.awareness.mood}"] * bool(sap.awareness.mood)
    return f"{phrase} when {listed(facts)}" if facts else f"{phrase} in moments like this"


def _whereabouts(scenario: Scenario, sap: Sap) -> list[str]:
    if sap.awareness.contact is Contact.UNKNOWN:
        return ["nobody is in sight"]
    offsets = {
        other.name: scenario.world.offset(sap.picture[sap.agent], sap.picture[other.name])
        for other in scenario.level.opponents(scenario.agent(sap.agent))
        if other.name in sap.picture
    }
    if not offsets:
        return []
    name, (dx, dy) = min(offsets.items(), key=lambda pair: math.hypot(*pair[1]))
    is_there = "is" if sap.awareness.contact is Contact.SEEN else "was last seen"
    ways = [(abs(dx), "east" if dx > 0 else "west"), (abs(dy), "south" if dy > 0 else "north")]
    if not (ways := [(cells, way) for cells, way in ways if cells]):
        return [f"{called(name)} {is_there} right here"]
    (cells, way), *rest = ways
    further = "".join(f", {cells} {way}" for cells, way in rest)
    return [f"{called(name)} {is_there} about {counted(cells, 'cell')} {way}{further}"]


def route_sentence(play: DrawnPlay) -> str:
    """Return a play's name, with who walks how far."""
    walks = [f"{name} walks {counted(len(route), 'step')}" for name, route in play.routes.items()]
    return f"{play.name}: {listed(walks)}"
