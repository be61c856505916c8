"""What scenario and team files have in common: poses, actions, weights and SAPs."""

from collections.abc import Collection

from xolemas_core.files.value import Value, suggestion
from xolemas_core.model import (
    COMPASS,
    Action,
    Agent,
    Awareness,
    Contact,
    Facing,
    FrozenMap,
    Order,
    Picture,
    Pose,
    Sap,
    Scenario,
    Situation,
    Tactic,
    limits,
)

SAP_KEYS = ("reach", "must", "place", "signal", "contact", "heard", "quarry")
"""Those that are optional."""

_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_ACTIONS = {action.value: action for action in Action}
_LONG_ACTIONS = {
    joint.join(_WORDS[letter] for letter in action): action for action in COMPASS for joint in ("", "-", " ")
}
_DEEDS: dict[str, Action | Tactic] = {**_ACTIONS, **{tactic.value: tactic for tactic in Tactic}}
_LONG_DEEDS: dict[str, Action | Tactic] = {**_LONG_ACTIONS, **{tactic.replace("-", " "): tactic for tactic in Tactic}}
_FACINGS = {facing.name: facing for facing in Facing}
_LONG_FACINGS = {_WORDS[facing.name]: facing for facing in Facing}


def read_action(value: Value) -> Action:
    return Action(value.raw) if value.raw in tuple(_ACTIONS) else value.choice(_ACTIONS, _LONG_ACTIONS)


def read_pose(value: Value, kind: str = '[x, y] or [x, y, "E"]') -> Pose:
    if not isinstance(value.raw, list) or len(value.raw) not in (2, 3):
        value.expected(kind)
    # Recordings hold tens of thousands, so the usual form goes first.
    (x, y), facing = value.raw[:2], value.raw[2] if value.raw[2:] else "N"
    if type(x) is type(y) is int and max(abs(x), abs(y)) <= limits.COORDINATE and facing in tuple(_FACINGS):
        return Pose(x, y, _FACINGS[facing])
    items = value.items()
    x, y = (item.whole(-limits.COORDINATE, limits.COORDINATE) for item in items[:2])
    return Pose(x, y, items[2].choice(_FACINGS, _LONG_FACINGS) if items[2:] else Facing.N)


def check_name(value: Value, name: str, names: Collection[str]) -> str:
    if name not in names:
        value.fail(f'the scenario has no agent "{name}"; {suggestion(name, names)}')
    return name


def named(items: list[Value], kind: str) -> dict[str, Value]:
    """Tables by their names, which must differ."""
    found: dict[str, Value] = {}
    for item in items:
        name = item.table(("name",), item.entries())["name"]
        if not name.text().strip():
            name.fail("is empty")
        if name.text() in found:
            name.fail(f'there is already a {kind} called "{name.text()}"')
        found[name.text()] = item.called(f'{kind} "{name.text()}"')
    return found


def read_weights(value: Value, names: Collection[str]) -> FrozenMap[str, int]:
    entries = value.entries().items()
    return FrozenMap((check_name(value, name, names), weight.whole(0, limits.WEIGHT)) for name, weight in entries)


def read_picture(value: Value, scenario: Scenario) -> Picture:
    """Completed from the starts, so that moving a start later does not change the picture."""
    names = [agent.name for agent in scenario.agents]
    drawn = scenario.start | {check_name(value, name, names): read_pose(at) for name, at in value.entries().items()}
    for name in names:
        if name not in drawn:
            value.fail(f'"{name}" starts at random, so the picture must place it')
    return Picture((name, drawn[name]) for name in names)


def read_sap(fields: dict[str, Value], scenario: Scenario, agent: Agent) -> Sap:
    situation = Situation(read_picture(fields["board"], scenario), _read_awareness(fields, scenario, agent))
    reach = fields["reach"].whole(0, limits.REACH) if "reach" in fields else 0
    must = "must" in fields and fields["must"].flag()
    return Sap.of(agent.name, situation, _read_order(fields, scenario, agent), reach=reach, must=must)


def _one_of(value: Value, names: Collection[str], lack: str) -> str:
    if value.text() not in names:
        value.fail(f'{lack} "{value.text()}"' + (f"; {suggestion(value.text(), names)}" if names else ""))
    return value.text()


def _read_order(fields: dict[str, Value], scenario: Scenario, agent: Agent) -> Order:
    action, own = fields["action"].choice(_DEEDS, _LONG_DEEDS), (*agent.actions, *agent.tactics)
    if action not in own:
        fields["action"].fail(f'"{agent.name}" has no action "{action}"; it has {", ".join(own)}')
    if (action is Tactic.GO_TO) != ("place" in fields):
        fields["action"].fail('"go-to", and no other action, needs a "place"')
    places = [place.name for place in scenario.places]
    return Order(
        action,
        _one_of(fields["place"], places, "the scenario has no place") if "place" in fields else "",
        _one_of(fields["signal"], agent.signals, f'"{agent.name}" has no signal') if "signal" in fields else "",
    )


def _read_awareness(fields: dict[str, Value], scenario: Scenario, agent: Agent) -> Awareness:
    if "contact" in fields and not agent.sight:
        fields["contact"].fail(f'"{agent.name}" has no limit to its "sight"')
    heard, rivals = fields["heard"].items() if "heard" in fields else [], [a.name for a in scenario.opponents(agent)]
    return Awareness(
        fields["contact"].member(Contact) if "contact" in fields else Contact.SEEN,
        frozenset(_one_of(item, scenario.audible(agent), f'"{agent.name}" hears no signal') for item in heard),
        _one_of(fields["quarry"], rivals, f'"{agent.name}" has no opponent') if "quarry" in fields else "",
    )


def pose_data(pose: Pose) -> list[int | str]:
    return [pose.x, pose.y] if pose.facing is Facing.N else [pose.x, pose.y, pose.facing.name]


def picture_data(picture: Picture) -> dict[str, list[int | str]]:
    return {name: pose_data(pose) for name, pose in picture.items()}


def sap_data(sap: Sap) -> dict[str, object]:
    data = {"board": picture_data(sap.picture), "action": sap.action.value}
    contact, heard, quarry = sap.awareness
    values = (
        sap.reach,
        sap.must,
        sap.place,
        sap.signal,
        contact is not Contact.SEEN and contact.value,
        sorted(heard),
        quarry,
    )
    return {**data, **{key: value for key, value in zip(SAP_KEYS, values, strict=True) if value}}
