"""Puts a changed level under a scenario, and keeps its agents, goal and all that was taught."""

import itertools
from dataclasses import replace

import numpy as np

from xolemas_core.levels.carried_objectives import with_objectives_fitted, with_slow_ground
from xolemas_core.levels.design_merge import paired
from xolemas_core.levels.design_reading import DesignReading
from xolemas_core.levels.design_update import DesignUpdate
from xolemas_core.levels.new_scenario import AgentOptions, ImportResult
from xolemas_core.levels.painted_walls import new_world
from xolemas_core.levels.regions import region_of
from xolemas_core.levels.shifting import PictureMover, shift_between, shifted_design, shifted_level
from xolemas_core.levels.source_level import Grid
from xolemas_core.levels.start_positions import StartPositions, crowding, playable
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import (
    Agent,
    Cell,
    DrawnPlay,
    InputError,
    Picture,
    Place,
    Pose,
    Role,
    Scenario,
    World,
    limits,
)
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.objective_losses import objective_losses
from xolemas_core.model.sap_board_repair import settled_picture
from xolemas_core.model.wall_mask import walls_of
from xolemas_core.model.wording import counted


def reimported(old: Scenario, layout: WallLayout, agent_options: AgentOptions) -> ImportResult:
    """Move a scenario onto a new import of its level, keeping coaching and hand-made changes."""
    before, source = _former_grid(old, layout), old.attachments.source
    world, is_same_level, painting, lost_walls = new_world(old, layout, before)
    world = with_slow_ground(world, old.world, before, layout.grid)
    new = replace(old, level=shifted_level(replace(old.level, world=world), before, layout.grid))
    reading = DesignReading(layout, agent_options.meanings, source.meanings if source else ())
    base = source.design if source and is_same_level else None
    update = DesignUpdate(
        new, reading, base and shifted_design(base, before, layout.grid), agent_options.hunters
    )
    new = replace(new, level=update.level)
    new = new.with_level(agents=_with_hunter_count(new, agent_options.hunters))
    new, moves = _with_starts(new, reading, agent_options)
    new, detours = _with_fitted_patrols(new)
    places, strays = _fitted_places(new.level.places, world)
    new = replace(new, level=with_objectives_fitted(replace(new.level, places=tuple(places))))
    lost_objectives = objective_losses(
        replace(update.level, world=old.world), new.level, before.tile == layout.grid.tile
    )
    former = update.without_first_rules(old).with_level(world=world)
    mover = PictureMover(former, new, shift_between(before, layout.grid))
    scenario, losses = LevelChange(mover.moved_scenario(), new).scenario()
    scenario, goal_notes = update.completed(scenario)
    notes = [
        *layout.notes,
        *painting,
        *_shifting(before, layout.grid),
        *(crowding(reading.region, new.agents) or moves + strays + detours),
        *goal_notes,
    ]
    if mover.disturbed and not is_same_level:
        losses.append(f"where the characters stood in {counted(len(mover.disturbed), 'picture')}")
    elif mover.disturbed:
        notes.append(
            "Pictures in which a character had to move to the nearest free cell: "
            f"{len(mover.disturbed):,}."
        )
    blocked = (play.name for play in scenario.coaching.plays if _is_blocked(scenario, play))
    notes += [f"The route “{name}” now runs into a wall: refit it." for name in blocked]
    if layout.walls.size > old.world.width * old.world.height and layout.turns > old.level.turns:
        notes.append(
            "The level has grown: "
            f"{layout.turns:,} turns may suit it better than {old.level.turns:,}."
        )
    kept = {place.name for place in places}
    return ImportResult(
        scenario,
        notes,
        lost_walls
        + lost_objectives
        + losses
        + [f"the place “{p.name}”" for p in update.level.places if p.name not in kept],
        reading.groups(update.characters_in(scenario), scenario.level, "it is not in the scenario"),
        tuple(update.changes),
    )


def _former_grid(old: Scenario, layout: WallLayout) -> Grid:
    """Return where the old cells lie in the level.

    If the level was moved as a whole, or is another one, they move with it.
    """
    world, grid = old.world, layout.grid
    unmoved = grid._replace(width=world.width, height=world.height)
    if not old.attachments.source or old.attachments.source.level != layout.level_name:
        return unmoved
    walls = walls_of(world)

    def agreement(former: Grid) -> tuple[bool, int]:
        overlaps = former.sample(np.ones_like(layout.walls), grid).any()
        return bool(overlaps), int((former.sample(layout.walls, grid) & walls).sum())

    remembered = unmoved._replace(
        tile=old.attachments.source.tile, origin=old.attachments.source.origin
    )
    return max(remembered, unmoved, key=agreement)


def _shifting(before: Grid, after: Grid) -> list[str]:
    if before.tile != after.tile:
        return [
            "The cells have another size, so all positions were scaled. "
            "Routes keep their number of steps."
        ]
    by = after.cell(before.centre((0, 0)))
    return (
        [f"The level's origin has changed, so all positions were shifted by {list(by)}."]
        if any(by)
        else []
    )


def _with_hunter_count(old: Scenario, count: int | None) -> tuple[Agent, ...]:
    """The last hunters go, or the last is joined by its likes."""
    hunters = old.level.agents_with_role(Role.HUNTER)
    if count is None or count <= len(hunters):
        return tuple(agent for agent in old.agents if agent not in hunters[count or len(hunters) :])
    if len(old.agents) - len(hunters) + count > limits.AGENTS:
        raise InputError(f"the limit is {limits.AGENTS} characters")
    last, taken = hunters[-1], {agent.name for agent in old.agents}
    names = (
        name
        for number in itertools.count(len(hunters) + 1)
        if (name := f"hunter {number}") not in taken
    )
    fresh = (
        Agent(name, last.role, last.brain, None)
        for name in itertools.islice(names, count - len(hunters))
    )
    added, end = (
        (replace(last, name=a.name, id=a.id, start=None) for a in fresh),
        old.agents.index(last) + 1,
    )
    return *old.agents[:end], *added, *old.agents[end:]


def _marked(reading: DesignReading, agents: tuple[Agent, ...]) -> dict[str, Cell]:
    """Deal the level's marks out to the agents of their roles, by name or else in order."""
    characters = reading.design.characters
    partners = paired(
        characters,
        agents,
        lambda one: (one.role, one.name if isinstance(one, Agent) else one.called),
        lambda one: one.role,
    )
    return {partners[at].name: reading.marks[characters[at].called] for at in sorted(partners)}


def _with_starts(
    new: Scenario, reading: DesignReading, agent_options: AgentOptions
) -> tuple[Scenario, list[str]]:
    wishes, notes = dict(new.level.start), list[str]()
    asked: dict[str, Cell | None] = {}
    if agent_options.starts is StartPositions.RANDOM:
        asked = {agent.name: None for agent in new.agents if agent.role is not Role.BYSTANDER}
    elif agent_options.starts is StartPositions.MARKS:
        cells, notes = playable(reading.layout.world, reading.region, _marked(reading, new.agents))
        asked = {**cells}
    for agent in new.agents:
        if cell := {**asked, **agent_options.placed}.get(
            agent.name, agent.start and wishes[agent.name][:2]
        ):
            wishes[agent.name] = Pose(*cell, (agent.start or Pose(0, 0)).facing)
        else:
            wishes.pop(agent.name, None)
    starts = settled_picture(new, Picture(wishes))
    movers = [pose[:2] for name, pose in starts.items() if new.agent(name).can_move]
    region = region_of(walls_of(new.world), new.world.edges, movers if movers[1:] else ())
    for name, wish in wishes.items():
        if (start := starts.get(name)) != wish:
            outcome = f"at {list(start[:2])}" if start else "at random"
            notes.append(f"{name} no longer fits at {list(wish[:2])}, so it starts {outcome}.")
        if (
            start
            and new.agent(name).can_move
            and not new.world.misplacement(start[:2])
            and not region[start.y, start.x]
        ):
            notes.append(f"The start of {name} is walled off from the rest of the level.")
    return new.with_level(
        agents=tuple(replace(agent, start=starts.get(agent.name)) for agent in new.agents)
    ), notes


def _fitted_places(places: tuple[Place, ...], world: World) -> tuple[list[Place], list[str]]:
    kept, notes = [], []
    for place in places:
        if cell := world.nearest_floor(place.cell):
            kept.append(replace(place, cell=cell))
            if problem := world.misplacement(place.cell):
                notes.append(f"The place “{place.name}” {problem}, so it moves to {list(cell)}.")
    return kept, notes


def _with_fitted_patrols(new: Scenario) -> tuple[Scenario, list[str]]:
    agents, notes = [], []
    for agent in new.agents:
        patrol = tuple(filter(None, map(new.world.nearest_floor, agent.patrol)))
        agents.append(replace(agent, patrol=patrol))
        if count := sum(bool(new.world.misplacement(cell)) for cell in agent.patrol):
            notes.append(
                f"{counted(count, 'point')} of the patrol of {agent.name} "
                "had to move to the nearest free cell."
            )
    return new.with_level(agents=tuple(agents)), notes


def _is_blocked(scenario: Scenario, play: DrawnPlay) -> bool:
    steps = ((name, cell) for name in play.routes for cell in play.cells(scenario.world, name))
    return any(
        scenario.level.obstruction(name, Pose(*cell, play.picture[name].facing), Picture())
        for name, cell in steps
    )
