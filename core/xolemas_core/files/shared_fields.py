"""What scenario and team files have in common: names, poses, actions and weights."""

import difflib
import unicodedata
from collections.abc import Collection
from itertools import islice

from xolemas_core.files.file_value import FileValue, suggestion
from xolemas_core.model import (
    COMPASS,
    Action,
    Agent,
    Facing,
    FrozenMap,
    Picture,
    Pose,
    Scenario,
    Tactic,
    limits,
)

_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_ACTIONS = {action.value: action for action in Action}
_LONG_ACTIONS = {
    joint.join(_WORDS[letter] for letter in action): action
    for action in COMPASS
    for joint in ("", "-", " ")
}
_VERBS: dict[str, Action | Tactic] = {**_ACTIONS, **{tactic.value: tactic for tactic in Tactic}}
_LONG_VERBS: dict[str, Action | Tactic] = {
    **_LONG_ACTIONS,
    **{tactic.replace("-", " "): tactic for tactic in Tactic},
}
_FACINGS = {facing.name: facing for facing in Facing}
_LONG_FACINGS = {_WORDS[facing.name]: facing for facing in Facing}


def read_action(value: FileValue) -> Action:
    """Read an action, in its short or long spelling: "NE" or "north-east"."""
    return (
        Action(value.raw) if value.raw in tuple(_ACTIONS) else value.choice(_ACTIONS, _LONG_ACTIONS)
    )


def read_verb(value: FileValue) -> Action | Tactic:
    """Read an action or a tactic."""
    return value.choice(_VERBS, _LONG_VERBS)


def read_pose(value: FileValue, kind: str = '[x, y] or [x, y, "E"]') -> Pose:
    """Read a cell with an optional facing. `kind` is the form that a message asks for."""
    if not isinstance(value.raw, list) or len(value.raw) not in (2, 3):
        value.expected(kind)
    # Recordings hold tens of thousands, so the usual form goes first.
    (x, y), facing = value.raw[:2], value.raw[2] if value.raw[2:] else "N"
    if (
        type(x) is type(y) is int
        and max(abs(x), abs(y)) <= limits.COORDINATE
        and facing in tuple(_FACINGS)
    ):
        return Pose(x, y, _FACINGS[facing])
    items = value.items()
    x, y = (item.whole(-limits.COORDINATE, limits.COORDINATE) for item in items[:2])
    return Pose(x, y, items[2].choice(_FACINGS, _LONG_FACINGS) if items[2:] else Facing.N)


def check_name(value: FileValue, name: str, names: Collection[str]) -> str:
    """Return the scenario's spelling of an agent's name, or fail with a suggestion."""
    return _spelling(name, names) or value.fail(
        f'the scenario has no agent "{name}"; {suggestion(name, names)}'
    )


def _spelling(name: str, names: Collection[str]) -> str | None:
    """Systems differ in how they write an accent."""
    same = (
        [name]
        if name in names
        else [known for known in names if normal_name(known) == normal_name(name)]
    )
    return same[0] if len(same) == 1 else None


def one_of(value: FileValue, names: Collection[str], lack: str) -> str:
    """Read one of some names. `lack` begins the message about any other."""
    if not (name := _spelling(value.text(), names)):
        value.fail(
            f'{lack} "{value.text()}"' + (f"; {suggestion(value.text(), names)}" if names else "")
        )
    return name


def normal_name(name: str) -> str:
    """Return a name as it is compared: trimmed, and with its accents in one Unicode form."""
    return unicodedata.normalize("NFC", name.strip())


def by_agent(value: FileValue, names: Collection[str]) -> dict[str, FileValue]:
    """Read a table whose keys are agents' names, and spell them as the scenario does."""
    entries = value.entries()
    found = {check_name(value, name, names): entry for name, entry in entries.items()}
    if len(found) < len(entries):
        value.fail("names an agent twice")
    return found


def read_agent(value: FileValue, scenario: Scenario) -> Agent:
    """Return the scenario's agent that a value names."""
    return scenario.level.agents_by_name[
        check_name(value, value.text(), scenario.level.agents_by_name)
    ]


def _read_name(value: FileValue, taken: Collection[str], kind: str) -> str:
    """Of a table, before its other keys are looked at. `kind` comes with its article."""
    if not (name := value.find("name")):
        close = difflib.get_close_matches("name", islice(value.raw, 100))
        value.fail(
            f'unknown key "{close[0]}"; did you mean "name"?' if close else '"name" is missing'
        )
    if not name.text().strip():
        name.fail("is empty")
    if name.text() in taken:
        name.fail(f'there is already {kind} called "{name.text()}"')
    return name.text()


def named(items: list[FileValue], kind: str) -> dict[str, FileValue]:
    """Index tables by their names, which must differ."""
    found: dict[str, FileValue] = {}
    for item in items:
        name = _read_name(item, found, f"an {kind}" if kind[0] in "aeiou" else f"a {kind}")
        found[name] = item.called(f'{kind} "{name}"')
    return found


def read_weights(value: FileValue, names: Collection[str]) -> FrozenMap[str, int]:
    """Read how much each named agent counts when pictures are compared."""
    return FrozenMap(
        (name, weight.whole(0, limits.WEIGHT)) for name, weight in by_agent(value, names).items()
    )


def read_picture(value: FileValue, scenario: Scenario) -> Picture:
    """Read a board. Agents that it leaves out stand at their starts.

    They are filled in now, so that moving a start later does not change the picture.
    """
    drawn = {
        name: read_pose(at) for name, at in by_agent(value, scenario.level.agents_by_name).items()
    }
    poses = {
        name: pose
        for name, agent in scenario.level.agents_by_name.items()
        if (pose := drawn.get(name, agent.start))
    }
    if len(poses) < len(scenario.agents):
        missing = next(name for name in scenario.level.agents_by_name if name not in poses)
        value.fail(f'"{missing}" starts at random, so the picture must place it')
    return Picture(poses)


def pose_data(pose: Pose) -> list[int | str]:
    """Return a pose as a file holds it, without the facing if that is north."""
    return [pose.x, pose.y] if pose.facing is Facing.N else [pose.x, pose.y, pose.facing.name]


def picture_data(picture: Picture) -> dict[str, list[int | str]]:
    """Return a picture as the `board` of a file."""
    return {name: pose_data(pose) for name, pose in picture.items()}
