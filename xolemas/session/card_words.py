"""The sentences that the cards of hints and routes lead with."""

import math

from xolemas.session.captions import order_phrase
from xolemas_core.model import Contact, DrawnPlay, Sap, Scenario
from xolemas_core.model.wording import counted, listed


def sap_sentence(scenario: Scenario, sap: Sap) -> str:
    """Return a SAP in words: its action, then where the nearest of the other side is."""
    phrase, facts = order_phrase(sap.order), _whereabouts(scenario, sap)
    facts += [f"hearing “{signal}”" for signal in sorted(sap.awareness.heard)]
    facts += [sap.awareness.mood] * bool(sap.awareness.mood)
    return f"{phrase[0].upper()}{phrase[1:]} in moments like this" + f": {', '.join(facts)}" * bool(
        facts
    )


def _whereabouts(scenario: Scenario, sap: Sap) -> list[str]:
    if sap.awareness.contact is Contact.UNKNOWN:
        return ["nobody in sight"]
    offsets = {
        other.name: scenario.world.offset(sap.picture[sap.agent], sap.picture[other.name])
        for other in scenario.level.opponents(scenario.agent(sap.agent))
        if other.name in sap.picture
    }
    if not offsets:
        return []
    name, (dx, dy) = min(offsets.items(), key=lambda pair: math.hypot(*pair[1]))
    across = f"{abs(dx)} {'east' if dx > 0 else 'west'}" * bool(dx)
    down = f"{abs(dy)} {'south' if dy > 0 else 'north'}" * bool(dy)
    seen = "last seen" * (sap.awareness.contact is not Contact.SEEN)
    return [" ".join(filter(None, [name, seen, ", ".join(filter(None, [across, down]))]))]


def route_sentence(play: DrawnPlay) -> str:
    """Return a play's name, with who walks how far."""
    walks = [f"{name} walks {counted(len(route), 'step')}" for name, route in play.routes.items()]
    return f"{play.name}: {listed(walks)}"
