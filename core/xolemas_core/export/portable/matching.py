"""Which SAP decides."""

from collections.abc import Sequence

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.data import Feature, Order, Sap
from xolemas_core.export.portable.primitives import Array, Long
from xolemas_core.export.portable.senses import FACING, sense
from xolemas_core.export.portable.state import SEEN, Agent, World

# More than any cost or distance.
ENDLESS: Long = 2**53
# Stands for the value of a feature that counts for nothing, since its agent is not on the board.
UNSENSED = -(2**31) + 1
# In actions.
STANDING = 5


def _add_gaps(distances: Array[Long], feature: Feature, value: int, times: int) -> None:
    """Add to each SAP's distance how far it is from a value of one feature, or take that off."""
    values = feature.values
    weight = times * feature.weight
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


def _change_gaps(distances: Array[Long], feature: Feature, old: int, value: int) -> None:
    """Bring each SAP's distance up to date with a feature that has changed."""
    if feature.period == 0 and old != UNSENSED and value != UNSENSED:
        values = feature.values
        factor = feature.weight * (old - value)
        both = old + value
        for number in range(len(values)):
            distances[number] += factor * (2 * values[number] - both)
        return
    if old != UNSENSED:
        _add_gaps(distances, feature, old, -1)
    if value != UNSENSED:
        _add_gaps(distances, feature, value, 1)


def place_of_verb(orders: Sequence[Order], verb: int) -> int:
    """Return which of some orders has a verb, or NONE."""
    for place in range(len(orders)):
        if orders[place].verb == verb:
            return place
    return NONE


def _is_listed_by_rule(agent: Agent, sap: Sap) -> bool:
    orders = agent.playbook.rules[agent.rule].orders
    return place_of_verb(orders, agent.playbook.orders[sap.order].verb) != NONE


def counterpart(agent: Agent, number: int) -> int:
    """Return whom an agent's number stands for in a playbook: it and its model change places."""
    if number == agent.number:
        return agent.traits.model
    return agent.number if number == agent.traits.model else number


def is_quarry_standing(world: World, agent: Agent) -> bool:
    """Return whether an agent sees its quarry, and that has not moved in its last few actions."""
    return agent.contact == SEEN and world.agents[agent.quarry].idle >= STANDING


def nearest_sap(world: World, agent: Agent) -> int:
    """Return the place of the SAP that decides, or NONE if none can.

    One within its reach beats all others, and a flaw counts only there. Ties go to the first. A
    rule in force leaves only the SAPs whose verbs it lists. With tactics, no flaw counts against a
    quarry that stands still, lest that be the way to win.
    """
    saps = agent.playbook.saps
    distances = agent.distances
    sensed = agent.sensed
    features = agent.playbook.features
    for place in range(len(features)):
        feature = features[place]
        reading = feature.reading
        subject = counterpart(agent, feature.subject) if reading <= FACING else feature.subject
        value = UNSENSED
        if reading > FACING or world.agents[subject].is_present:
            value = sense(world, agent, reading, subject)
        if value != sensed[place]:
            _change_gaps(distances, feature, sensed[place], value)
            sensed[place] = value
    has_flaws = not (agent.traits.is_tactical and is_quarry_standing(world, agent))
    nearest = 0 if agent.rule == NONE else NONE
    least = ENDLESS
    reaches = agent.reaches
    for number in range(len(saps)):
        rank = distances[number]
        if rank < least or rank < reaches[number]:
            sap = saps[number]
            if sap.reach > 0:
                if rank < reaches[number] and (has_flaws or not sap.is_flaw):
                    rank -= ENDLESS
                elif sap.is_flaw:
                    rank = ENDLESS
            if rank < least and (agent.rule == NONE or _is_listed_by_rule(agent, sap)):
                nearest = number
                least = rank
    return nearest
