"""Edits to the level. Each gives a new level; `revised` brings the rest of the desk along."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from xolemas.document.desk import Desk
from xolemas.document.naming import fresh_name
from xolemas_core.model import (
    DEFAULT_BRAIN,
    Agent,
    Cell,
    InputError,
    Picture,
    Pose,
    Role,
    Scenario,
    Shape,
    World,
    limits,
)
from xolemas_core.model.floor import set_down
from xolemas_core.model.revision import Revision


def blank_scenario() -> Scenario:
    hunter = Agent("hunter", Role.HUNTER, DEFAULT_BRAIN[Role.HUNTER], Pose(4, 15), Shape.centred(("###",) * 3))
    prey = Agent("prey", Role.PREY, DEFAULT_BRAIN[Role.PREY], Pose(18, 5))
    return Scenario(World(24, 20), (hunter, prey), "New scenario", turns=150)


def revised(desk: Desk, level: Scenario) -> tuple[Desk, list[str]]:
    """The desk with another level on it, and what is lost by that."""
    revision = Revision(desk.scenario, level)
    scenario, losses = revision.scenario()
    if scenario.level == desk.scenario.level:
        return replace(desk, scenario=scenario), losses
    fresh, agent = Desk.of(scenario), revision.names.get(desk.agent or "")
    return replace(fresh, agent=agent) if any(other.name == agent for other in scenario.coachable) else fresh, losses


def painted(scenario: Scenario, cells: Collection[Cell], as_wall: bool) -> Scenario:
    """No wall is built where an agent starts."""
    world = scenario.world
    taken = {cell for name, pose in scenario.start.items() for cell in scenario.covered(name, pose)} if as_wall else ()
    rows = [bytearray(row, "ascii") for row in _rows(world)]
    for x, y in cells:
        if world.contains(x, y) and (x, y) not in taken:
            rows[y][x] = ord("#" if as_wall else ".")
    return _with_rows(scenario, [row.decode() for row in rows])


def region(world: World, cell: Cell) -> set[Cell]:
    """The walls, or the floor, that join a cell side by side."""
    found, edge, is_wall = {cell}, [cell], world.is_wall(*cell)
    while edge:
        x, y = edge.pop()
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near not in found and world.contains(*near) and world.is_wall(*near) == is_wall:
                found.add(near)
                edge.append(near)
    return found


def resized(scenario: Scenario, width: int, height: int) -> Scenario:
    """From the top left corner."""
    rows = [row[:width].ljust(width, ".") for row in _rows(scenario.world)[:height]]
    return settled(_with_rows(scenario, rows + ["." * width] * (height - len(rows))))


def _rows(world: World) -> tuple[str, ...]:
    return world.terrain or ("." * world.width,) * world.height


def _with_rows(scenario: Scenario, rows: list[str]) -> Scenario:
    if tuple(rows) == _rows(scenario.world):
        return scenario
    terrain = tuple(rows) if any("#" in row for row in rows) else ()
    return replace(scenario, world=World(len(rows[0]), len(rows), scenario.world.edges, terrain))


def with_agent_changed(scenario: Scenario, agent: Agent, **changes: Any) -> Scenario:
    return replace(scenario, agents=tuple(replace(a, **changes) if a.id == agent.id else a for a in scenario.agents))


def with_new_agent(scenario: Scenario, role: Role, like: Agent | None = None) -> Scenario:
    if len(scenario.agents) >= limits.AGENTS:
        raise InputError(f"the limit is {limits.AGENTS} agents")
    name = fresh_name(
        like.name.rstrip("0123456789 ") or role if like else role, (agent.name for agent in scenario.agents)
    )
    agent = Agent(name, role, DEFAULT_BRAIN[role], Pose(scenario.world.width // 2, scenario.world.height // 2))
    if like:
        agent = replace(like, name=name, id=agent.id)
    return settled(replace(scenario, agents=(*scenario.agents, agent)), agent)


def without_agent(scenario: Scenario, agent: Agent) -> Scenario:
    return replace(scenario, agents=tuple(other for other in scenario.agents if other.id != agent.id))


def reordered(scenario: Scenario, agent: Agent, by: int) -> Scenario:
    agents = [other for other in scenario.agents if other.id != agent.id]
    agents.insert(max(scenario.agents.index(agent) + by, 0), agent)
    return replace(scenario, agents=tuple(agents))


def settled(scenario: Scenario, changed: Agent | None = None) -> Scenario:
    """Whoever no longer fits at its start moves to the nearest place where it does. `changed` gives way first."""
    # While the starts are being settled, an obstacle is in the way only once it has its place.
    loose = replace(scenario, agents=tuple(replace(agent, start=None) for agent in scenario.agents))
    placed = Picture()
    for agent in sorted(scenario.agents, key=lambda a: (changed is not None and a.id == changed.id, not a.is_fixed)):
        if agent.start:
            if not (pose := set_down(loose, agent.name, agent.start, placed)):
                raise InputError(f"there is no room for {agent.name}")
            placed |= {agent.name: pose}
    return replace(scenario, agents=tuple(replace(a, start=placed.get(a.name)) for a in scenario.agents))
