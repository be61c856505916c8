"""Which SAP decides."""

from collections.abc import Sequence

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.data import Feature, Order, Sap
from xolemas_core.export.portable.primitives import Array, Long
from xolemas_core.export.portable.senses import FACING, sense
from xolemas_core.export.portable.state import Agent, World

# More than any cost or distance.
ENDLESS: Long = 2**53


def _add_gaps(distances: Array[Long], feature: Feature, value: int) -> None:
    """Add to each SAP's distance how far it is from the present value of one feature."""
    values = feature.values
    weight = feature.weight
    period = feature.period
    if feature.is_uniform and values[0] == value:
        return
    if period == 0:
        for number in range(len(values)):
            gap = values[number] - value
            distances[number] += weight * gap * gap
    else:
        for number in range(len(values)):
            gap = abs(values[number] - value)
            gap = min(gap, period - gap)
            distances[number] += weight * gap * gap


def place_of_verb(orders: Sequence[Order], verb: int) -> int:
    """Return which of some orders has a verb, or NONE."""
    for place in range(len(orders)):
        if orders[place].verb == verb:
            return place
    return NONE


def _is_listed_by_rule(agent: Agent, sap: Sap) -> bool:
    traits = agent.traits
    return place_of_verb(traits.rules[agent.rule].orders, traits.orders[sap.order].verb) != NONE


def nearest_sap(world: World, agent: Agent) -> int:
    """Return the place of the SAP that decides, or NONE if none can.

    One within its reach beats all others, and a flaw counts only there. Ties go to the first. A
    rule in force leaves only the SAPs whose verbs it lists.
    """
    saps = agent.traits.saps
    distances = agent.distances
    for number in range(len(saps)):
        distances[number] = 0
    for feature in agent.traits.features:
        if feature.reading > FACING or world.agents[feature.subject].is_present:
            _add_gaps(distances, feature, sense(world, agent, feature.reading, feature.subject))
    nearest = 0 if agent.rule == NONE else NONE
    least = ENDLESS
    for number in range(len(saps)):
        sap = saps[number]
        rank = distances[number]
        if sap.reach > 0:
            if rank < sap.reach * sap.reach:
                rank -= ENDLESS
            elif sap.is_flaw:
                rank = ENDLESS
        if rank < least and (agent.rule == NONE or _is_listed_by_rule(agent, sap)):
            nearest = number
            least = rank
    return nearest
