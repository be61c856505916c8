"""Edits to the level. Each returns a scenario, which `revised` puts into the editor state."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from xolemas.session.editing.editor_state import EditorState
from xolemas_core.levels.carried_objectives import fitted_zone
from xolemas_core.model import (
    DEFAULT_BRAIN,
    Agent,
    Cell,
    InputError,
    Level,
    Picture,
    Place,
    Pose,
    Role,
    Rule,
    Sap,
    Scenario,
    Shape,
    World,
    limits,
)
from xolemas_core.model.agent_walk_map import set_down
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.playbooks import playbook_holders
from xolemas_core.model.readiness import for_a_player
from xolemas_core.model.unique_names import fresh_name
from xolemas_core.model.world import SLOW_MARKS

Span = tuple[int, range]
"""A row, and some of its columns."""


def blank_scenario() -> Scenario:
    """Return the scenario that File > New begins with: a hunter and a prey on a field."""
    hunter = Agent(
        "hunter", Role.HUNTER, DEFAULT_BRAIN[Role.HUNTER], Pose(4, 15), Shape.centred(("###",) * 3)
    )
    prey = Agent("prey", Role.PREY, DEFAULT_BRAIN[Role.PREY], Pose(18, 5))
    return for_a_player(Scenario(Level(World(24, 20), (hunter, prey), turns=150), "New scenario"))


def revised(state: EditorState, edited: Scenario) -> tuple[EditorState, list[str]]:
    """Carry an editor state over to an edited level, and list what is lost by that."""
    revision = LevelChange(state.scenario, edited)
    scenario, losses = revision.scenario()
    if scenario.game_definition == state.scenario.game_definition:
        return replace(state, scenario=scenario), losses
    fresh, agent = EditorState.of(scenario), revision.names.get(state.agent or "")
    if any(other.name == agent for other in playbook_holders(scenario)):
        return replace(fresh, agent=agent), losses
    return fresh, losses


def painted(scenario: Scenario, spans: Iterable[Span], as_wall: bool) -> Scenario:
    """Build or clear walls on some spans. Items go with the floor that they lie on.

    No wall is built on a start, a place or a patrol point, nor on the last floor of a zone.
    """
    world, level = scenario.world, scenario.level
    rows = _remarked(world, spans, "." + SLOW_MARKS if as_wall else "#", "#" if as_wall else ".")
    starts = (cell for name, pose in level.start.items() for cell in level.covered(name, pose))
    points = (cell for agent in scenario.agents for cell in agent.patrol)
    old = _rows(world)
    for x, y in (*starts, *points, *(place.cell for place in level.places)):
        if world.contains(x, y):
            rows[y][x] = ord(old[y][x])
    for x, y, width, height in (zone.area for zone in level.zones):
        if not any(row[x : x + width].strip(b"#") for row in rows[y : y + height]):
            for line in range(y, y + height):
                rows[line][x : x + width] = old[line][x : x + width].encode()
    return _with_items_on_floor(_with_rows(scenario, [row.decode() for row in rows]))


def with_slowness(scenario: Scenario, spans: Iterable[Span], slowness: int) -> Scenario:
    """Make the floor of some spans take so many times as long. With 1 it is plain floor again."""
    rows = _remarked(scenario.world, spans, "." + SLOW_MARKS, str(slowness).replace("1", "."))
    return _with_rows(scenario, [row.decode() for row in rows])


def _remarked(world: World, spans: Iterable[Span], old: str, new: str) -> list[bytearray]:
    """Return the map's rows, with one mark in place of some others on the spans."""
    rows = [bytearray(row, "ascii") for row in _rows(world)]
    table = bytes.maketrans(old.encode(), new.encode() * len(old))
    for y, columns in spans:
        left, right = max(columns.start, 0), min(columns.stop, world.width)
        if 0 <= y < world.height and left < right:
            rows[y][left:right] = rows[y][left:right].translate(table)
    return rows


def _with_items_on_floor(scenario: Scenario) -> Scenario:
    world = scenario.world
    return with_item_cells(
        scenario,
        [
            tuple(c for c in group.cells if not world.misplacement(c))
            for group in scenario.level.items
        ],
    )


def with_item_cells(scenario: Scenario, cells: Sequence[tuple[Cell, ...]]) -> Scenario:
    """Give each kind of item its new cells.

    A kind goes with its last item, unless it has a signal or the coaching speaks of it.
    """
    cards: list[Rule | Sap] = [*scenario.coaching.rules, *scenario.coaching.saps]
    targets = {card.target for card in cards}
    groups = (
        replace(group, cells=own)
        for group, own in zip(scenario.level.items, cells, strict=True)
        if own or not group.cells or group.signal or group.kind in targets
    )
    return scenario.with_level(items=tuple(groups))


def region(world: World, cell: Cell, is_alike: bool = False) -> set[Span]:
    """Return the connected walls, or floor, that a cell belongs to; or only floor as slow as it."""
    rows = _rows(world)
    mark = rows[cell[1]][cell[0]]
    run = re.compile(f"[{mark}]+" if is_alike or mark == "#" else "[^#]+")
    runs = [[range(*match.span()) for match in run.finditer(row)] for row in rows]
    found, edge = set[Span](), [(cell[1], range(cell[0], cell[0] + 1))]
    while edge:
        y, touched = edge.pop()
        for columns in runs[y] if 0 <= y < world.height else ():
            if (
                columns.start < touched.stop
                and touched.start < columns.stop
                and (y, columns) not in found
            ):
                found.add((y, columns))
                edge += [(y - 1, columns), (y + 1, columns)]
    return found


def resized(scenario: Scenario, width: int, height: int) -> Scenario:
    """Resize the board from its top left corner.

    Starts, places and patrols move to fit. Zones are cut, and items beyond the edge go.
    """
    rows = [row[:width].ljust(width, ".") for row in _rows(scenario.world)[:height]]
    scenario = _with_rows(scenario, rows + ["." * width] * (height - len(rows)))
    places = (
        replace(place, cell=scenario.world.nearest_floor(place.cell) or place.cell)
        for place in scenario.level.places
    )
    agents = (replace(a, patrol=_on_floor(scenario.world, a.patrol)) for a in scenario.agents)
    zones = filter(None, (fitted_zone(zone, scenario.world) for zone in scenario.level.zones))
    scenario = scenario.with_level(places=tuple(places), agents=tuple(agents), zones=tuple(zones))
    return settled(_with_items_on_floor(scenario))


def _on_floor(world: World, points: Iterable[Cell]) -> tuple[Cell, ...]:
    """Points of a patrol that come to lie on the same cell, one after another, become one."""
    return tuple(cell for cell, _ in groupby(world.nearest_floor(at) or at for at in points))


def _rows(world: World) -> tuple[str, ...]:
    return world.terrain or ("." * world.width,) * world.height


def _with_rows(scenario: Scenario, rows: list[str]) -> Scenario:
    if tuple(rows) == _rows(scenario.world):
        return scenario
    terrain = tuple(rows) if any(row.strip(".") for row in rows) else ()
    return scenario.with_level(world=World(len(rows[0]), len(rows), scenario.world.edges, terrain))


def with_new_place(scenario: Scenario, cell: Cell) -> Scenario:
    """Mark a numbered place on a cell, or raise `InputError` at the limit."""
    if len(scenario.level.places) >= limits.PLACES:
        raise InputError(f"the limit is {limits.PLACES} places")
    name = fresh_name(
        "place", (place.name for place in scenario.level.places), always_numbered=True
    )
    return scenario.with_level(places=(*scenario.level.places, Place(name, cell)))


def with_place_changed(scenario: Scenario, place: Place, **changes: Any) -> Scenario:
    """Replace fields of a marked place."""
    return scenario.with_level(
        places=tuple(
            replace(p, **changes) if p.id == place.id else p for p in scenario.level.places
        )
    )


def without_place(scenario: Scenario, place: Place) -> Scenario:
    """Remove a marked place from the level."""
    return scenario.with_level(
        places=tuple(other for other in scenario.level.places if other.id != place.id)
    )


def with_agent_changed(scenario: Scenario, agent: Agent, **changes: Any) -> Scenario:
    """Replace fields of an agent, without checking that it still fits."""
    return scenario.with_level(
        agents=tuple(replace(a, **changes) if a.id == agent.id else a for a in scenario.agents)
    )


def with_appearance_changed(scenario: Scenario, agent: Agent, **changes: str) -> Scenario:
    """Replace an agent's colour or its sprite."""
    appearance = scenario.attachments.appearance(agent.name)._replace(**changes)
    return replace(
        scenario, attachments=scenario.attachments.with_appearance(agent.name, appearance)
    )


def reshaped(shape: Shape, width: int, height: int) -> Shape:
    """Return a shape with another size.

    A solid body stays solid, and an anchor in the middle stays there.
    """
    fill = "." if any("." in row for row in shape.rows) else "#"
    rows = [row[:width].ljust(width, fill) for row in shape.rows[:height]]
    rows += [fill * width] * (height - len(rows))
    if not any("#" in row for row in rows):
        rows = ["#" * width] * height
    if shape == Shape.centred(shape.rows):
        return Shape.centred(tuple(rows))
    return Shape(tuple(rows), (min(shape.anchor[0], width - 1), min(shape.anchor[1], height - 1)))


def with_new_agent(scenario: Scenario, role: Role, original: Agent | None = None) -> Scenario:
    """Add an agent where there is room, as a copy of `original` if that is given.

    The copy of one of a horde joins the horde.
    """
    if len(scenario.agents) >= limits.AGENTS:
        raise InputError(f"the limit is {limits.AGENTS} characters")
    stem = original.name.rstrip("0123456789 ") or role.value if original else role.value
    names = [agent.name for agent in scenario.agents]
    name = fresh_name(stem, names, always_numbered=f"{stem} 1" in names)
    agent = Agent(
        name, role, DEFAULT_BRAIN[role], Pose(scenario.world.width // 2, scenario.world.height // 2)
    )
    if original:
        is_model = any(other.like == original.name for other in scenario.agents)
        like = original.name if is_model else original.like
        agent = replace(original, name=name, id=agent.id, like=like)
        sprite = scenario.attachments.appearance(original.name).sprite
        scenario = with_appearance_changed(scenario, agent, sprite=sprite)
    return settled(scenario.with_level(agents=(*scenario.agents, agent)), agent)


def without_agent(scenario: Scenario, agent: Agent) -> Scenario:
    """Remove an agent from the level. The first that is like it inherits its playbook."""
    rest = [other for other in scenario.agents if other.id != agent.id]
    if heir := next((other for other in rest if other.like == agent.name), None):
        # Coaching and teams follow an agent's id.
        rest[rest.index(heir)] = replace(heir, like="", id=agent.id, weights=agent.weights)
    return scenario.with_level(agents=tuple(rest))


def reordered(scenario: Scenario, agent: Agent, by: int) -> Scenario:
    """Move an agent so many places later in the order of moving."""
    agents = [other for other in scenario.agents if other.id != agent.id]
    agents.insert(max(scenario.agents.index(agent) + by, 0), agent)
    return scenario.with_level(agents=tuple(agents))


def settled(scenario: Scenario, changed: Agent | None = None) -> Scenario:
    """Move every start that no longer fits to the nearest that does, `changed` first."""
    # While the starts are being settled, an obstacle is in the way only once it has its place.
    loose = scenario.with_level(
        agents=tuple(replace(agent, start=None) for agent in scenario.agents)
    )
    placed = Picture()
    for agent in sorted(
        scenario.agents, key=lambda a: (changed is not None and a.id == changed.id, not a.is_fixed)
    ):
        if agent.start:
            if not (pose := set_down(loose, agent.name, agent.start, placed)):
                raise InputError(f"there is no room for {agent.name}")
            placed |= {agent.name: pose}
    return scenario.with_level(
        agents=tuple(replace(a, start=placed.get(a.name)) for a in scenario.agents)
    )
