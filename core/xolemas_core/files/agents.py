"""The `[[agents]]` of a scenario."""

from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeVar

from xolemas_core.files.file_value import FileValue, suggestion
from xolemas_core.files.shared_fields import named, pose_data, read_action, read_pose, read_weights
from xolemas_core.files.world import read_rows, rows_data
from xolemas_core.model import (
    ACTION_SETS,
    DEFAULT_BRAIN,
    PREY_KINDS,
    SCRIPTED,
    Action,
    Agent,
    Brain,
    Cell,
    Edges,
    FrozenMap,
    Role,
    Sense,
    Shape,
    Tactic,
    World,
    limits,
)
from xolemas_core.model.appearance import Appearance
from xolemas_core.model.level_checks import likeness_problem

E = TypeVar("E", bound=StrEnum)

_EXTENSIONS = (
    "senses",
    "tactics",
    "sight",
    "sight_arc",
    "hearing",
    "signals",
    "tells",
    "moods",
    "patrol",
    "reverses",
    "bolts",
    "like",
)
SHARED_KEYS = "senses", "tactics", "signals", "moods"
"""Those that an agent takes from the one that it is like, whatever it says itself."""
_AGENT_KEYS = (
    "shape",
    "anchor",
    "actions",
    "takes",
    "speed",
    "brain",
    "mix",
    "double",
    "weights",
    "hesitate",
    *_EXTENSIONS,
    *Appearance._fields,
)


def read_agents(value: FileValue, world: World) -> tuple[Agent, ...]:
    """Read the `[[agents]]` tables, which must hold a hunter and a prey."""
    if isinstance(value.raw, list) and len(value.raw) > limits.AGENTS:
        value.fail(f"there are {len(value.raw):,}; the limit is {limits.AGENTS}")
    items = named(value.items("agent"), "agent")
    agents = tuple(_read_agent(item, list(items), world) for item in items.values())
    agents = _with_models(agents, items)
    for role in (Role.HUNTER, Role.PREY):
        if all(agent.role is not role for agent in agents):
            value.fail(f'a scenario needs an agent with role = "{role}"')
    if len(signals := {signal for agent in agents for signal in agent.signals}) > limits.SIGNALS:
        value.fail(f"they have {len(signals)} different signals; the limit is {limits.SIGNALS}")
    return agents


def _with_models(agents: tuple[Agent, ...], items: dict[str, FileValue]) -> tuple[Agent, ...]:
    """Check every `like`, and make one that leads on to another agent name that agent."""
    by_name, checked = {agent.name: agent for agent in agents}, []
    for agent in agents:
        model, met = agent, set[str]()
        while model.like:
            value = items[model.name].entries()["like"]
            met.add(model.name)
            if model.like not in by_name:
                value.fail(f'there is no agent "{model.like}"; {suggestion(model.like, by_name)}')
            if model.like in met:
                value.fail(f'that would make "{model.like}" like itself')
            model = by_name[model.like]
        if agent.like and (problem := likeness_problem(agent, model)):
            items[agent.name].entries()["like"].fail(problem)
        checked.append(replace(agent, like=model.name) if agent.like else agent)
    return tuple(checked)


def _read_agent(value: FileValue, names: list[str], world: World) -> Agent:
    fields = value.table(("name", "role", "start"), _AGENT_KEYS)
    role, start = fields["role"].member(Role), fields["start"]
    brain = fields["brain"].member(Brain) if "brain" in fields else DEFAULT_BRAIN[role]
    agent = Agent(
        name=fields["name"].text(),
        role=role,
        brain=brain,
        start=None
        if start.is_word("random")
        else read_pose(start, '[x, y], [x, y, "E"] or "random"'),
        shape=_read_shape(fields),
        actions=_read_actions(fields["actions"]) if "actions" in fields else ACTION_SETS["8-way"],
        takes=_read_durations(fields["takes"]) if "takes" in fields else FrozenMap(),
        weights=read_weights(fields["weights"], names) if "weights" in fields else FrozenMap(),
        hesitate=fields["hesitate"].share() if "hesitate" in fields else 0.0,
        speed=fields["speed"].whole(1, 100) if "speed" in fields else 100,
        mix=_read_mix(fields["mix"], brain) if "mix" in fields else PREY_KINDS,
        double=fields["double"].text() if "double" in fields else "",
        **_read_extensions(fields, world),
    )
    if (brain is Brain.CAPTURED) != ("double" in fields):
        value.fail('brain = "captured", and no other, needs a "double"')
    if agent.finds_paths and world.edges is Edges.OPEN:
        what = "its senses, tactics and sight" if agent.senses_paths else f'"{brain}"'
        (value if agent.senses_paths else fields["brain"]).fail(
            f"{what} cannot find paths in a world with open edges"
        )
    return agent


def _read_members(value: FileValue, kind: type[E]) -> tuple[E, ...]:
    listed = {item.member(kind) for item in value.items()}
    return tuple(member for member in kind if member in listed)


def _read_mix(value: FileValue, brain: Brain) -> tuple[Brain, ...]:
    mix = _read_members(value, Brain)
    if brain is not Brain.MIXED:
        value.fail('is only for brain = "mixed"')
    if not mix or set(mix) - set(SCRIPTED):
        value.fail('needs one or more brains other than "learn", "mixed" and "captured"')
    return mix


def _read_extensions(fields: dict[str, FileValue], world: World) -> dict[str, Any]:
    kinds: dict[str, type[StrEnum]] = {"senses": Sense, "tactics": Tactic}
    found: dict[str, Any] = {
        key: _read_members(fields[key], kind) for key, kind in kinds.items() if key in fields
    }
    if "sight" in fields:
        found["sight"] = fields["sight"].whole(1, limits.SIDE)
    if "sight_arc" in fields:
        found["sight_arc"] = fields["sight_arc"].whole(1, 360)
    if "hearing" in fields:
        found["hearing"] = fields["hearing"].whole(0, limits.SIDE)
    if "signals" in fields:
        found["signals"] = _read_names(fields["signals"], "signal")
    if "tells" in fields:
        found["tells"] = fields["tells"].flag()
    if "reverses" in fields:
        found["reverses"] = fields["reverses"].flag()
    if "like" in fields:
        found["like"] = fields["like"].text()
    if "bolts" in fields:
        found["bolts"] = fields["bolts"].whole(0, limits.SIDE)
    if "moods" in fields:
        found["moods"] = _read_names(fields["moods"], "mood")
        if len(found["moods"]) > limits.MOODS:
            fields["moods"].fail(f"there are {len(found['moods']):,}; the limit is {limits.MOODS}")
    if "patrol" in fields:
        found["patrol"] = _read_patrol(fields["patrol"], world)
    return found


def _read_names(value: FileValue, kind: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(item.text() for item in value.items()))
    if not all(name.strip() for name in names):
        value.fail(f"a {kind} needs a name")
    return names


def _read_patrol(value: FileValue, world: World) -> tuple[Cell, ...]:
    points = value.items("point")
    if len(points) > limits.PATROL:
        value.fail(f"has {len(points):,} points; the limit is {limits.PATROL}")
    cells = []
    for point in points:
        if not isinstance(point.raw, list):
            value.expected("a list of cells, such as [[1, 1], [8, 1]]")
        x, y = (item.whole(-limits.COORDINATE, limits.COORDINATE) for item in point.row(2))
        if problem := world.misplacement((x, y)):
            point.fail(f"[{x}, {y}] {problem}")
        cells.append((x, y))
    return tuple(cells)


def _read_shape(fields: dict[str, FileValue]) -> Shape:
    rows = read_rows(fields["shape"], limits.SIDE) if "shape" in fields else ("#",)
    if not any("#" in row for row in rows):
        fields["shape"].fail("has no body; mark at least one cell with #")
    if "anchor" not in fields:
        return Shape.centred(rows)
    items = fields["anchor"].items()
    if len(items) != 2:
        fields["anchor"].expected("[x, y]")
    return Shape(rows, (items[0].whole(0, len(rows[0]) - 1), items[1].whole(0, len(rows) - 1)))


def _read_actions(value: FileValue) -> tuple[Action, ...]:
    if isinstance(value.raw, str):
        return value.choice(ACTION_SETS)
    listed = {Action.STAY, *map(read_action, value.items())}
    return tuple(action for action in Action if action in listed)


def _read_durations(value: FileValue) -> FrozenMap[Action, int]:
    if isinstance(value.raw, dict):
        takes = {
            read_action(replace(value, raw=key)): turns for key, turns in value.entries().items()
        }
        if len(takes) < len(value.raw):
            value.fail("names an action twice")
    else:
        takes = dict.fromkeys(Action, value)
    return FrozenMap(
        (action, count)
        for action, turns in takes.items()
        if (count := turns.whole(1, limits.TURNS)) > 1
    )


def agent_data(agent: Agent) -> dict[str, object]:
    """Return an agent as a table for a file, without its defaults."""
    data: dict[str, object] = {"name": agent.name, "role": agent.role.value}
    if agent.like:
        agent = replace(agent, senses=(Sense.OFFSETS,), tactics=(), signals=(), moods=())
    data["start"] = pose_data(agent.start) if agent.start else "random"
    if agent.like:
        data["like"] = agent.like
    if agent.brain is not DEFAULT_BRAIN[agent.role]:
        data["brain"] = agent.brain.value
    if agent.brain is Brain.MIXED and agent.mix != PREY_KINDS:
        data["mix"] = [brain.value for brain in agent.mix]
    if agent.brain is Brain.CAPTURED:
        data["double"] = agent.double
    if agent.actions != ACTION_SETS["8-way"]:
        data["actions"] = (
            "4-way" if agent.actions == ACTION_SETS["4-way"] else [a.value for a in agent.actions]
        )
    if agent.takes:
        is_uniform = len({agent.duration(action) for action in Action}) == 1
        data["takes"] = (
            agent.duration(Action.STAY)
            if is_uniform
            else {a.value: n for a, n in agent.takes.items()}
        )
    if agent.speed != 100:
        data["speed"] = agent.speed
    if agent.senses != (Sense.OFFSETS,):
        data["senses"] = [sense.value for sense in agent.senses]
    if agent.tactics:
        data["tactics"] = [tactic.value for tactic in agent.tactics]
    if agent.sight is not None:
        data["sight"] = agent.sight
    if agent.sight_arc != 360:
        data["sight_arc"] = agent.sight_arc
    if agent.hearing:
        data["hearing"] = agent.hearing
    if agent.signals:
        data["signals"] = list(agent.signals)
    if agent.tells:
        data["tells"] = True
    if agent.moods:
        data["moods"] = list(agent.moods)
    if agent.patrol:
        data["patrol"] = [list(cell) for cell in agent.patrol]
    if not agent.reverses:
        data["reverses"] = False
    if agent.bolts:
        data["bolts"] = agent.bolts
    if agent.hesitate:
        data["hesitate"] = agent.hesitate
    if agent.weights:
        data["weights"] = dict(agent.weights)
    if agent.shape != Shape.centred(agent.shape.rows):
        data["anchor"] = list(agent.shape.anchor)
    if agent.shape.rows != ("#",):
        data["shape"] = rows_data(agent.shape.rows)
    return data


def implied_agent_data(agent: Agent) -> dict[str, object]:
    """Return the defaults of an agent that depend on its role, shape or brain."""
    mix = {"mix": [brain.value for brain in agent.mix]} if agent.brain is Brain.MIXED else {}
    return {"brain": agent.brain.value, "anchor": list(agent.shape.anchor), **mix}
