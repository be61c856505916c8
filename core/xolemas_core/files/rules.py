"""A rule as a table: a SAP with a `when`, in scenarios and teams."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from xolemas_core.files.file_value import FileValue
from xolemas_core.files.objectives import read_zone_name
from xolemas_core.files.saps import (
    SAP_KEYS,
    detail_data,
    read_awareness,
    read_mood,
    read_order_keys,
    read_own_verb,
    read_signals,
)
from xolemas_core.files.shared_fields import picture_data, read_picture
from xolemas_core.model import Agent, Conditions, Contact, Edges, Rule, Scenario, limits
from xolemas_core.model.rule import Range

_RANGES = ("steps", "mate_steps", "mood_turns", "taken")
_KEYS = {field: "in" if field == "zone" else field for field in Conditions._fields}


def is_rule(value: FileValue) -> bool:
    """Return whether a SAP's table has a `when`."""
    return value.find("when") is not None


def rule_fields(
    value: FileValue, required: Collection[str] = (), optional: Collection[str] = ()
) -> dict[str, FileValue]:
    """Read the table of a rule, which may have some more keys."""
    return value.table((*required, "when", "action"), ("board", *SAP_KEYS, *optional))


def read_rule(fields: dict[str, FileValue], scenario: Scenario, agent: Agent) -> Rule:
    """Build one agent's rule from its table. `reach` and `must` add nothing to a rule."""
    action = fields["action"]
    items = action.items() if isinstance(action.raw, list) else [action]
    if not items:
        action.fail("is empty")
    actions = tuple(dict.fromkeys(read_own_verb(item, agent) for item in items))
    for key in ("contact", "heard", "mood"):
        if key in fields and "board" not in fields:
            fields[key].fail(f'describes a "board"; as a condition, "{key}" belongs in "when"')
    return Rule(
        agent.name,
        _read_conditions(fields["when"], scenario, agent),
        actions,
        picture=read_picture(fields["board"], scenario) if "board" in fields else None,
        awareness=read_awareness(fields, scenario, agent),
        **read_order_keys(fields, scenario, agent, actions),
    )


def check_rule_count(value: FileValue, rules: Iterable[Rule]) -> None:
    """Refuse more rules for one agent than the limit."""
    for name, count in Counter(rule.agent for rule in rules).items():
        if count > limits.RULES:
            value.fail(f'"{name}" has {count:,} rules; the limit is {limits.RULES:,}')


def _read_conditions(value: FileValue, scenario: Scenario, agent: Agent) -> Conditions:
    fields = value.table(optional=_KEYS.values())
    found: dict[str, Any] = {key: _read_range(fields[key]) for key in _RANGES if key in fields}
    if contact := fields.get("contact"):
        items = contact.items() if isinstance(contact.raw, list) else [contact]
        if not items:
            contact.fail("is empty, so the rule could never apply")
        found["contact"] = frozenset(item.member(Contact) for item in items)
    if "nearest" in fields:
        found["nearest"] = fields["nearest"].flag()
    if "surrounded" in fields:
        found["surrounded"] = fields["surrounded"].whole(0, limits.SIDE)
    if "heard" in fields:
        signals = scenario.level.signals_for(agent)
        found["heard"] = read_signals(fields["heard"], agent, signals)
    if "mood" in fields:
        found["mood"] = read_mood(fields["mood"], agent)
    for field in ("zone", "quarry_in"):
        if _KEYS[field] in fields:
            found[field] = read_zone_name(fields[_KEYS[field]], scenario.level)
    when = Conditions(**found)
    if when.counts_steps and scenario.world.edges is Edges.OPEN:
        value.fail("steps cannot be counted in a world with open edges")
    return when


def _read_range(value: FileValue) -> Range:
    if not isinstance(value.raw, list) or len(value.raw) != 2:
        value.expected("[least, most]")
    least, most = (item.whole(0, limits.STEPS) for item in value.items())
    if least > most:
        value.fail(f"the least comes first: did you mean [{most}, {least}]?")
    return least, most


def conditions_data(when: Conditions) -> dict[str, object]:
    """Return conditions as a `when` table."""
    data: dict[str, Any] = {
        _KEYS[key]: list(value) if key in _RANGES else value
        for key, value in when._asdict().items()
        if value != Conditions._field_defaults[key]
    }
    if when.contact:
        names = [contact.value for contact in reversed(Contact) if contact in when.contact]
        data["contact"] = names if names[1:] else names[0]
    if when.heard:
        data["heard"] = sorted(when.heard)
    return data


def rule_data(rule: Rule) -> dict[str, object]:
    """Return a rule as a table, without its agent."""
    actions = [action.value for action in rule.actions]
    data = {"when": conditions_data(rule.when), "action": actions if actions[1:] else actions[0]}
    board = {"board": picture_data(rule.picture)} if rule.picture else {}
    return data | board | detail_data(rule)
