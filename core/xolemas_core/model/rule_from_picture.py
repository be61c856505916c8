"""Reads off a SAP's picture what a rule would say of it, without the compiled engine."""

from collections import deque
from dataclasses import replace

from xolemas_core.model import limits
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.catalogue import Tactic
from xolemas_core.model.orders import Contact, Situation
from xolemas_core.model.pose import Picture, Pose
from xolemas_core.model.rule import Conditions, Rule
from xolemas_core.model.sap import Sap
from xolemas_core.model.scenario import Scenario

_LEEWAY = 2
"""In steps, either way from the distance that is drawn."""


def drawn_quarry(scenario: Scenario, name: str, situation: Situation) -> tuple[str, int | None]:
    """Return the opponent that a situation is about, and the steps to it if there is a way."""
    picture, awareness = situation
    opponents = scenario.level.opponents(scenario.agent(name))
    names = [awareness.quarry] if awareness.quarry else [other.name for other in opponents]
    targets = {scenario.world.wrap(*picture[other][:2]): other for other in reversed(names)}
    own = picture[name]
    floor = AgentWalkMap(scenario, name, own.facing)
    body = scenario.agent(name).shape.bodies[own.facing]
    steps = {scenario.world.wrap(own.x, own.y): 0}
    queue = deque(steps)
    while queue:
        cell = queue.popleft()
        for x, y in body:
            if quarry := targets.get(scenario.world.wrap(cell[0] + x, cell[1] + y)):
                return quarry, steps[cell]
        for action in floor.steps:
            there = floor.after(cell, action)
            is_new = there not in steps and scenario.world.contains(*there)
            if is_new and floor.allows(cell, action):
                steps[there] = steps[cell] + 1
                queue.append(there)
    return names[0], None


def has_clear_line(scenario: Scenario, own: Pose, other: Pose) -> bool:
    """Return whether no wall or fixed obstacle hides one cell from another, as in the engine."""
    world, level = scenario.world, scenario.level
    fixed = Picture((a.name, a.start) for a in scenario.agents if a.is_fixed and a.start)
    covered = {cell for name, pose in fixed.items() for cell in level.covered(name, pose)}

    def is_solid(x: int, y: int) -> bool:
        cell = world.wrap(own.x + x, own.y + y)
        return world.is_wall(*cell) or cell in covered

    dx, dy = world.offset(own, other)
    length = max(abs(dx), abs(dy))
    ends = {(0, 0)}
    for step in range(1, length + 1):
        cells = {
            ((2 * dx * step + half) // (2 * length), (2 * dy * step + half) // (2 * length))
            for half in (length - 1, length)
        }
        ends = {
            (x, y)
            for x, y in cells
            for from_x, from_y in ends
            if (step == length or not is_solid(x, y))
            and (x == from_x or y == from_y or not (is_solid(x, from_y) and is_solid(from_x, y)))
        }
    return bool(ends)


def drawn_contact(scenario: Scenario, name: str, situation: Situation) -> Contact:
    """Return an agent's contact in a situation. A quarry drawn out of its notice is remembered."""
    agent, (picture, awareness) = scenario.agent(name), situation
    if not agent.sight or awareness.contact is not Contact.SEEN:
        return awareness.contact
    quarry, steps = drawn_quarry(scenario, name, situation)
    dx, dy = scenario.world.offset(picture[name], picture[quarry])
    is_in_range = dx * dx + dy * dy <= agent.sight**2
    is_seen = is_in_range and has_clear_line(scenario, picture[name], picture[quarry])
    is_heard = steps is not None and steps <= agent.hearing
    return Contact.SEEN if is_seen or is_heard else Contact.REMEMBERED


def as_rule(sap: Sap, when: Conditions) -> Rule:
    """Return a rule with a SAP's order and id, illustrated by its picture."""
    details = sap.order._asdict()
    actions = (details.pop("action"),)
    return Rule(
        sap.agent, when, actions, **details, picture=sap.picture, awareness=sap.awareness, id=sap.id
    )


def is_firm_must(scenario: Scenario, sap: Sap) -> bool:
    """Return whether a SAP is a Must of an agent with tactics and no offsets, and so a rule."""
    return sap.must and scenario.agent(sap.agent).is_tactical


def must_as_rule(scenario: Scenario, sap: Sap) -> Rule:
    """Return the rule that a Must SAP stands for: its situation as drawn, with some leeway."""
    agent = scenario.agent(sap.agent)
    contact = drawn_contact(scenario, sap.agent, sap.situation)
    when = Conditions(
        contact=frozenset({contact} if agent.sight else ()),
        heard=sap.awareness.heard,
        mood=agent.mood_named(sap.awareness.mood),
    )
    steps = drawn_quarry(scenario, sap.agent, sap.situation)[1]
    if contact is Contact.UNKNOWN:
        return as_rule(sap, when)
    if steps is None:
        steps = max(scenario.world.width * scenario.world.height, limits.NO_WAY)
    if sap.action is Tactic.KEEP_AWAY:
        return as_rule(sap, when._replace(steps=(0, steps)))
    return as_rule(sap, when._replace(steps=(max(steps - _LEEWAY, 0), steps + _LEEWAY)))


def with_musts_as_rules(scenario: Scenario) -> Scenario:
    """Return a scenario in which no agent with tactics and no offsets has a Must SAP left."""
    coaching = scenario.coaching
    musts = [sap for sap in coaching.saps if is_firm_must(scenario, sap)]
    if not musts:
        return scenario
    return replace(
        scenario,
        coaching=replace(
            coaching,
            saps=tuple(sap for sap in coaching.saps if not is_firm_must(scenario, sap)),
            rules=(*coaching.rules, *(must_as_rule(scenario, sap) for sap in musts)),
        ),
    )
