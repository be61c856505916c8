"""What scenario and team files have in common: poses, actions, weights and SAPs."""

from collections.abc import Collection
from dataclasses import replace

from xolemas_core.files.value import Value, suggestion
from xolemas_core.model import COMPASS, Action, Agent, Facing, FrozenMap, Picture, Pose, Sap, Scenario, limits

_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_ACTIONS = {action.value: action for action in Action}
_LONG_ACTIONS = {
    joint.join(_WORDS[letter] for letter in action): action for action in COMPASS for joint in ("", "-", " ")
}
_FACINGS = {facing.name: facing for facing in Facing}
_LONG_FACINGS = {_WORDS[facing.name]: facing for facing in Facing}


def read_action(value: Value) -> Action:
    return value.choice(_ACTIONS, _LONG_ACTIONS)


def read_pose(value: Value, kind: str = '[x, y] or [x, y, "E"]') -> Pose:
    if not isinstance(value.raw, list) or len(value.raw) not in (2, 3):
        value.expected(kind)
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
    sap = Sap(agent.name, read_picture(fields["board"], scenario), read_action(fields["action"]))
    if sap.action not in agent.actions:
        fields["action"].fail(f'"{agent.name}" has no action "{sap.action}"; it has {", ".join(agent.actions)}')
    reach = fields["reach"].whole(0, limits.REACH) if "reach" in fields else 0
    return replace(sap, reach=reach, must="must" in fields and fields["must"].flag())


def pose_data(pose: Pose) -> list[int | str]:
    return [pose.x, pose.y] if pose.facing is Facing.N else [pose.x, pose.y, pose.facing.name]


def picture_data(picture: Picture) -> dict[str, list[int | str]]:
    return {name: pose_data(pose) for name, pose in picture.items()}


def sap_data(sap: Sap) -> dict[str, object]:
    data = {"board": picture_data(sap.picture), "action": sap.action.value}
    return {**data, **{key: value for key, value in (("reach", sap.reach), ("must", sap.must)) if value}}
