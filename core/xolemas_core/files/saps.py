"""A SAP as a table, in scenarios, teams and checkpoints."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xolemas_core.files.file_value import FileValue
from xolemas_core.files.shared_fields import one_of, picture_data, read_picture, read_verb
from xolemas_core.model import (
    Agent,
    Awareness,
    Contact,
    Picture,
    Rule,
    Sap,
    Scenario,
    Tactic,
    limits,
)
from xolemas_core.model.orders import Verb, takes_place, takes_target, usual_distance

_ORDER_KEYS = ("place", "target", "distance", "signal", "become")
SAP_KEYS = ("reach", "must", *_ORDER_KEYS, "contact", "heard", "quarry", "mood")
"""Those that are optional."""

_MOST_POSES = 500_000


def read_sap(fields: dict[str, FileValue], scenario: Scenario, agent: Agent, **more: Any) -> Sap:
    """Build one agent's SAP from its table. `more` gives the fields that the caller has read."""
    picture = read_picture(fields["board"], scenario)
    if isinstance(fields["action"].raw, list):
        fields["action"].fail('a list of actions is only for a rule, which has a "when"')
    action = read_own_verb(fields["action"], agent)
    return Sap(
        agent.name,
        picture,
        action,
        reach=fields["reach"].whole(0, limits.REACH) if "reach" in fields else 0,
        must="must" in fields and fields["must"].flag(),
        awareness=read_awareness(fields, scenario, agent),
        **read_order_keys(fields, scenario, agent, [action]),
        **more,
    )


def read_own_verb(value: FileValue, agent: Agent) -> Verb:
    """Read an action or a tactic that an agent has."""
    verb, own = read_verb(value), (*agent.actions, *agent.tactics)
    if verb not in own:
        value.fail(f'"{agent.name}" has no action "{verb}"; it has {", ".join(own)}')
    if verb is Tactic.PATROL and not agent.patrol:
        value.fail(f'"{agent.name}" has no "patrol" to walk; give it one, such as [[1, 1], [8, 1]]')
    return verb


def read_order_keys(
    fields: dict[str, FileValue], scenario: Scenario, agent: Agent, verbs: Sequence[Verb]
) -> dict[str, Any]:
    """Read the keys that go with a SAP's actions, under the names that `Order` has for them."""
    level, found = scenario.level, dict[str, Any]()
    if any(map(takes_place, verbs)) != ("place" in fields):
        fields["action"].fail('"go-to", and no other action, needs a "place"')
    if Tactic.ADVANCE in verbs and not level.can_use(agent, Tactic.ADVANCE):
        fields["action"].fail('"advance" is for a prey, in a scenario with "prey_wins"')
    if any(map(takes_target, verbs)) != ("target" in fields):
        fields["action"].fail('"follow", "guard" and "herd", and no other action, need a "target"')
    if "place" in fields:
        places = [place.name for place in level.places]
        found["place"] = one_of(fields["place"], places, "the scenario has no place")
    for verb in filter(takes_target, verbs):
        lack = (
            "the scenario has no zone" if verb is Tactic.HERD else f'"{agent.name}" cannot {verb}'
        )
        found["target"] = one_of(fields["target"], level.targets(agent, verb), lack)
    if "distance" in fields:
        if not any(map(usual_distance, verbs)):
            takers = ", ".join(tactic for tactic in Tactic if tactic.usual_distance)
            fields["distance"].fail(f"is only for these tactics: {takers}")
        found["distance"] = fields["distance"].whole(0, limits.SIDE)
    if "signal" in fields:
        found["signal"] = one_of(fields["signal"], agent.signals, f'"{agent.name}" has no signal')
    if "become" in fields:
        found["become"] = read_mood(fields["become"], agent)
    return found


def read_mood(value: FileValue, agent: Agent) -> str:
    """Read one of an agent's moods."""
    return one_of(value, agent.moods, f'"{agent.name}" has no mood')


def read_signals(value: FileValue, agent: Agent, signals: Sequence[str]) -> frozenset[str]:
    """Read a list of some of the signals that an agent hears."""
    lack = f'"{agent.name}" hears no signal'
    return frozenset(one_of(item, signals, lack) for item in value.items())


def read_awareness(fields: dict[str, FileValue], scenario: Scenario, agent: Agent) -> Awareness:
    """Read what a SAP says of its situation beside its board."""
    level, found = scenario.level, dict[str, Any]()
    if "contact" in fields:
        if not agent.sight:
            fields["contact"].fail(f'"{agent.name}" has no limit to its "sight"')
        found["contact"] = fields["contact"].member(Contact)
    if "heard" in fields:
        found["heard"] = read_signals(fields["heard"], agent, level.audible(agent))
    if "quarry" in fields:
        rivals = [other.name for other in level.opponents(agent)]
        found["quarry"] = one_of(fields["quarry"], rivals, f'"{agent.name}" has no opponent')
    if "mood" in fields and (mood := read_mood(fields["mood"], agent)) != agent.moods[0]:
        found["mood"] = mood
    return Awareness(**found)


def with_short_pictures(saps: tuple[Sap, ...], scenario: Scenario) -> tuple[Sap, ...]:
    """Leave agents at their starts out of the pictures, if a file would be very large otherwise."""
    if len(saps) * len(scenario.agents) <= _MOST_POSES:
        return saps
    start = dict(scenario.level.start)
    return tuple(
        replace(s, picture=Picture(p for p in s.picture.items() if p[1] != start.get(p[0])))
        for s in saps
    )


def detail_data(sap: Sap | Rule) -> dict[str, object]:
    """Return the keys that go with a SAP's action and its board, without their defaults."""
    data = {key: value for key in _ORDER_KEYS if (value := getattr(sap, key)) not in ("", None)}
    contact, heard, quarry, mood = sap.awareness
    aware = {
        "contact": contact is not Contact.SEEN and contact.value,
        "heard": sorted(heard),
        "quarry": quarry,
        "mood": mood,
    }
    return data | {key: value for key, value in aware.items() if value}


def sap_data(sap: Sap) -> dict[str, object]:
    """Return a SAP's board, action and optional keys as a table, without its agent."""
    data: dict[str, object] = {"board": picture_data(sap.picture), "action": sap.action.value}
    data |= {key: value for key, value in (("reach", sap.reach), ("must", sap.must)) if value}
    return data | detail_data(sap)
