"""Which SAP decides."""

from xolemas_core.export.portable.data import Feature, Sap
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


def nearest_sap(world: World, agent: Agent) -> Sap:
    """Return the SAP that decides.

    One within its reach beats all others, and a flaw counts only there. Ties go to the first.
    """
    saps = agent.traits.saps
    distances = agent.distances
    for number in range(len(saps)):
        distances[number] = 0
    for feature in agent.traits.features:
        if feature.reading > FACING or world.agents[feature.subject].is_present:
            _add_gaps(distances, feature, sense(world, agent, feature.reading, feature.subject))
    nearest = saps[0]
    least = ENDLESS
    for number in range(len(saps)):
        sap = saps[number]
        rank = distances[number]
        if rank < sap.reach * sap.reach:
            rank -= ENDLESS
        elif sap.is_flaw:
            rank = ENDLESS
        if rank < least:
            nearest = sap
            least = rank
    return nearest
