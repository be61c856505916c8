"""Proposes the conditions of a new rule, from the picture on which its tactic was drawn."""

from functools import lru_cache

from xolemas_core.model import Conditions, Contact, Level, Role, Scenario, Situation, Tactic
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.catalogue import TacticSubject
from xolemas_core.model.orders import Verb
from xolemas_core.model.patrol_rules import NEAR
from xolemas_core.model.pose import Cell, Pose
from xolemas_core.model.rule_coverage import most_steps
from xolemas_core.model.rule_from_picture import drawn_contact, drawn_quarry

_TOO_CLOSE = 5


def proposed_conditions(
    scenario: Scenario, name: str, situation: Situation, verb: Verb
) -> Conditions:
    """Return the fewest conditions that tell what is special about a situation, for an action."""
    level, agent, awareness = scenario.level, scenario.agent(name), situation.awareness
    contact, steps = _quarry_as_drawn(level, name, situation)
    # The first mood is what a situation has when nobody has set one.
    mood = "" if awareness.mood in agent.moods[:1] else awareness.mood
    when = Conditions(heard=awareness.heard, mood=mood)
    if awareness.heard & set(level.item_signals):
        return when
    if verb is Tactic.SPREAD_OUT:
        around = steps_around(level, name, situation.picture[name], NEAR)
        mates = (situation.picture[mate.name][:2] for mate in level.teammates(agent))
        nearest = min((around.get(cell, NEAR) for cell in mates), default=None)
        return when if nearest is None else when._replace(mate_steps=(0, nearest))
    if agent.sight:
        when = when._replace(contact=_contacts(awareness.contact, contact, verb))
    zones = _zones_as_drawn(level, name, situation, verb, contact is not Contact.UNKNOWN)
    when = when._replace(zone=zones.zone, quarry_in=zones.quarry_in)
    if steps is None or contact is Contact.UNKNOWN:
        return when
    if verb is Tactic.KEEP_AWAY:
        if steps <= NEAR:
            return when._replace(steps=(0, steps))
        return _reason_to_keep_away(scenario, name) if when == Conditions() else when
    if zones != Conditions():
        return when
    if steps <= NEAR and not agent.sight:
        return when._replace(steps=(0, steps))
    if when == Conditions() and has_fallback(scenario, name):
        if agent.sight:
            return when._replace(contact=frozenset(Contact) - {Contact.SEEN})
        return when._replace(steps=(steps, most_steps(level)))
    return when


def _reason_to_keep_away(scenario: Scenario, name: str) -> Conditions:
    """With the quarry far off, it is an item's signal that the agent has no rule for yet.

    Without one, the rule has a condition only if it would otherwise clash with the agent's last.
    """
    level, rules = scenario.level, scenario.coaching.rules_of(name)
    for signal in level.item_signals if level.agent(name).side is Role.HUNTER else ():
        if not any(signal in rule.when.heard for rule in rules):
            return Conditions(heard=frozenset({signal}))
    return Conditions(steps=(0, _TOO_CLOSE)) if has_fallback(scenario, name) else Conditions()


def _zones_as_drawn(
    level: Level, name: str, situation: Situation, verb: Verb, has_contact: bool
) -> Conditions:
    """Return that the quarry is in a zone or, failing that, that the agent is.

    A piece that stands on its start was not put there to say so, nor was one that guards a zone.
    """

    def zone_of(piece: str) -> str:
        x, y, _ = pose = situation.picture[piece]
        zones = (z for z in level.zones if z.area.contains(x, y) and pose != level.start.get(piece))
        smallest = min(zones, key=lambda zone: zone.area.width * zone.area.height, default=None)
        return smallest.name if smallest else ""

    if not level.zones:
        return Conditions()
    if has_contact and (zone := zone_of(drawn_quarry(Scenario(level), name, situation)[0])):
        return Conditions(quarry_in=zone)
    return Conditions(zone="" if verb in (Tactic.GUARD, Tactic.HERD) else zone_of(name))


def has_fallback(scenario: Scenario, name: str) -> bool:
    """Return whether an agent has a rule without conditions."""
    return any(rule.when == Conditions() for rule in scenario.coaching.rules_of(name))


def steps_around(level: Level, name: str, origin: Pose, most: int) -> dict[Cell, int]:
    """Return an agent's steps from a pose to each cell that it reaches in so many."""
    floor = AgentWalkMap(Scenario(level), name, origin.facing)
    steps, edge = {origin[:2]: 0}, {origin[:2]}
    for count in range(1, most + 1):
        reached = (
            floor.after(cell, action)
            for cell in edge
            for action in floor.steps
            if floor.allows(cell, action)
        )
        edge = {cell for cell in reached if cell not in steps and level.world.contains(*cell)}
        steps |= dict.fromkeys(edge, count)
    return steps


@lru_cache(maxsize=4)
def _quarry_as_drawn(level: Level, name: str, situation: Situation) -> tuple[Contact, int | None]:
    """Cached, because a drag asks again for each tactic that it passes."""
    scenario = Scenario(level)
    return drawn_contact(scenario, name, situation), drawn_quarry(scenario, name, situation)[1]


def _contacts(stated: Contact, drawn: Contact, verb: Verb) -> frozenset[Contact]:
    """A quarry that merely stands out of sight can mean several things. The tactic tells which."""
    if stated is drawn:
        return frozenset({drawn})
    if verb is Tactic.SEARCH:
        return frozenset({Contact.REMEMBERED})
    is_about_quarry = isinstance(verb, Tactic) and verb.subject is TacticSubject.QUARRY
    return frozenset({Contact.SEEN, Contact.REMEMBERED} if is_about_quarry else ())
