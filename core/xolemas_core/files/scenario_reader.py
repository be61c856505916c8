"""Reads and checks scenario files."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from xolemas_core.files.parts import read_action, read_pose, read_weights
from xolemas_core.files.settings import read_settings
from xolemas_core.files.teaching import read_teaching
from xolemas_core.files.text import read_text
from xolemas_core.files.value import Value
from xolemas_core.model import (
    ACTION_SETS,
    DEFAULT_BRAIN,
    Action,
    Agent,
    Brain,
    Edges,
    FrozenMap,
    Goal,
    InputError,
    Role,
    Scenario,
    Shape,
    World,
    limits,
)

FORMAT = 1
_AGENT_KEYS = ("shape", "anchor", "actions", "takes", "brain", "weights", "hesitate")


def load_scenario(path: Path) -> Scenario:
    """A scenario without a name takes the file's."""
    scenario = parse_scenario(read_text(path), str(path))
    return replace(scenario, name=scenario.name or path.stem)


def parse_scenario(text: str, source: str = "") -> Scenario:
    try:
        root = Value(tomllib.loads(text), source)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("{"):
            raise InputError(f"{source}: this is JSON, perhaps a team; a scenario is a TOML file") from error
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{source}: not valid TOML: {cause}") from error
    root.check_format(FORMAT)
    fields = root.table(
        ("format", "world", "agents"), ("name", "about", "rules", "learning", "coaching", "plays", "drills")
    )
    world = _read_world(fields["world"])
    scenario = Scenario(world, _read_agents(fields["agents"], world))
    _check_starts(fields["agents"], scenario)
    changes: dict[str, Any] = {key: fields[key].text() for key in ("name", "about") if key in fields}
    rules = fields["rules"].table(optional=("goal", "turns")) if "rules" in fields else {}
    if "goal" in rules:
        changes["goal"] = rules["goal"].member(Goal)
    if "turns" in rules:
        changes["turns"] = rules["turns"].whole(1, limits.TURNS)
    if "learning" in fields:
        scenario = read_settings(fields["learning"], scenario)
    return read_teaching(fields, replace(scenario, **changes))


def _read_rows(value: Value, longest: int) -> tuple[str, ...]:
    rows = tuple(value.text().split())
    if not rows:
        value.fail("has no rows")
    if max(len(rows), len(rows[0])) > longest:
        value.fail(f"is {len(rows[0])} by {len(rows)} cells; the limit is {longest} a side")
    for number, row in enumerate(rows, 1):
        if stray := row.lstrip("#."):
            value.fail(f'row {number}, column {len(row) - len(stray) + 1}: found "{stray[0]}"; use only # and .')
        if len(row) != len(rows[0]):
            value.fail(f"row {number} is {len(row)} cells long, but the first is {len(rows[0])}")
    return rows


def _read_world(value: Value) -> World:
    fields = value.table(optional=("width", "height", "edges", "map"))
    edges = fields["edges"].member(Edges) if "edges" in fields else Edges.WALLS
    size: dict[str, int] = {key: fields[key].whole(1, limits.SIDE) for key in ("width", "height") if key in fields}
    if "map" not in fields:
        if len(size) < 2:
            value.fail('needs "width" and "height", or a "map"')
        return World(size["width"], size["height"], edges)
    rows = _read_rows(fields["map"], limits.SIDE)
    for key, actual in (("width", len(rows[0])), ("height", len(rows))):
        if size.get(key, actual) != actual:
            fields[key].fail(f"is {size[key]}, but the map's is {actual}")
    return World(len(rows[0]), len(rows), edges, rows)


def _read_agents(value: Value, world: World) -> tuple[Agent, ...]:
    items = value.items("agent")
    if len(items) > limits.AGENTS:
        value.fail(f"there are {len(items)}; the limit is {limits.AGENTS}")
    names: list[str] = []
    for item in items:
        name = item.table(("name",), ("role", "start", *_AGENT_KEYS))["name"]
        if not name.text().strip():
            name.fail("is empty")
        if name.text() in names:
            name.fail(f'there is already an agent called "{name.text()}"')
        names.append(name.text())
    agents = tuple(_read_agent(i.called(f'agent "{n}"'), names, world) for i, n in zip(items, names, strict=True))
    for role in (Role.HUNTER, Role.PREY):
        if all(agent.role is not role for agent in agents):
            value.fail(f'a scenario needs an agent with role = "{role}"')
    return agents


def _read_agent(value: Value, names: list[str], world: World) -> Agent:
    fields = value.table(("name", "role", "start"), _AGENT_KEYS)
    role, start = fields["role"].member(Role), fields["start"]
    brain = fields["brain"].member(Brain) if "brain" in fields else DEFAULT_BRAIN[role]
    if brain.finds_paths and world.edges is Edges.OPEN:
        fields["brain"].fail(f'"{brain}" cannot find paths in a world with open edges')
    return Agent(
        name=fields["name"].text(),
        role=role,
        brain=brain,
        start=None if start.is_word("random") else read_pose(start, '[x, y], [x, y, "E"] or "random"'),
        shape=_read_shape(fields),
        actions=_read_actions(fields["actions"]) if "actions" in fields else ACTION_SETS["8-way"],
        takes=_read_takes(fields["takes"]) if "takes" in fields else FrozenMap(),
        weights=read_weights(fields["weights"], names) if "weights" in fields else FrozenMap(),
        hesitate=fields["hesitate"].share() if "hesitate" in fields else 0.0,
    )


def _read_shape(fields: dict[str, Value]) -> Shape:
    rows = _read_rows(fields["shape"], limits.SIDE) if "shape" in fields else ("#",)
    if not any("#" in row for row in rows):
        fields["shape"].fail("has no body; mark at least one cell with #")
    if "anchor" not in fields:
        return Shape.centred(rows)
    items = fields["anchor"].items()
    if len(items) != 2:
        fields["anchor"].expected("[x, y]")
    return Shape(rows, (items[0].whole(0, len(rows[0]) - 1), items[1].whole(0, len(rows) - 1)))


def _read_actions(value: Value) -> tuple[Action, ...]:
    if isinstance(value.raw, str):
        return value.choice(ACTION_SETS)
    listed = {Action.STAY, *map(read_action, value.items())}
    return tuple(action for action in Action if action in listed)


def _read_takes(value: Value) -> FrozenMap[Action, int]:
    if isinstance(value.raw, dict):
        takes = {read_action(replace(value, raw=key)): turns for key, turns in value.entries().items()}
    else:
        takes = dict.fromkeys(Action, value)
    return FrozenMap((action, count) for action, turns in takes.items() if (count := turns.whole(1, limits.TURNS)) > 1)


def _check_starts(value: Value, scenario: Scenario) -> None:
    if misfit := scenario.misfit(scenario.start):
        name, problem = misfit
        x, y, _ = scenario.start[name]
        value.called(f'agent "{name}", start').fail(f"at [{x}, {y}] it {problem}")
