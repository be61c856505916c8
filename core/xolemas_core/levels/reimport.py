"""Puts a changed level under a scenario, and keeps its agents, goal and all that was taught."""

import itertools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from xolemas_core.levels.carried_objectives import with_objectives_carried, with_slow_ground
from xolemas_core.levels.new_scenario import AgentOptions, ImportResult
from xolemas_core.levels.painted_walls import new_world
from xolemas_core.levels.regions import region_of, walls_of
from xolemas_core.levels.source_level import Grid
from xolemas_core.levels.start_positions import StartPositions, crowding, marked, playable
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import (
    Agent,
    Cell,
    DrawnPlay,
    FrozenMap,
    InputError,
    Picture,
    Place,
    Pose,
    Role,
    Rule,
    Sap,
    Scenario,
    World,
    limits,
)
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.sap_board_repair import settled_picture
from xolemas_core.model.wording import counted

Shift = Callable[[Cell], Cell]


def reimported(old: Scenario, layout: WallLayout, agent_options: AgentOptions) -> ImportResult:
    """Move a scenario onto a new import of its level, keeping its agents and coaching."""
    before = _former_grid(old, layout)

    def shift(cell: Cell) -> Cell:
        return layout.grid.cell(before.centre(cell))

    world, is_same_level, painting, lost_walls = new_world(old, layout, before)
    world = with_slow_ground(world, old.world, before, layout.grid)
    new = old.with_level(
        world=world, agents=_with_hunter_count(old, agent_options.hunters)
    ).with_attachments(source=layout.source)
    new, moves = _with_starts(new, layout, agent_options, shift)
    places, strays = _shifted_places(old.level.places, world, shift)
    new, detours = _with_shifted_patrols(new, shift)
    level, lost_objectives = with_objectives_carried(old.level, new.level, before, layout.grid)
    new = replace(new, level=level)
    mover = _PictureMover(old.with_level(world=new.world), new, shift)
    scenario, losses = LevelChange(
        mover.moved_scenario(), new.with_level(places=tuple(places))
    ).scenario()
    notes = [
        *layout.notes,
        *painting,
        *_shifting(before, layout.grid),
        *(crowding(layout, new.agents) or moves + strays + detours),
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
        + [f"the place “{p.name}”" for p in old.level.places if p.name not in kept],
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


def _shifted(picture: Picture, shift: Shift) -> Picture:
    return Picture((name, Pose(*shift(pose[:2]), pose.facing)) for name, pose in picture.items())


def _with_starts(
    new: Scenario, layout: WallLayout, agent_options: AgentOptions, shift: Shift
) -> tuple[Scenario, list[str]]:
    wishes, notes = dict(_shifted(new.level.start, shift)), list[str]()
    asked: dict[str, Cell | None] = {}
    if agent_options.starts is StartPositions.RANDOM:
        asked = {agent.name: None for agent in new.agents if agent.role is not Role.BYSTANDER}
    elif agent_options.starts is StartPositions.MARKS:
        cells, notes = playable(layout, marked(layout, new.agents))
        asked = {**cells}
    for agent in new.agents:
        if cell := {**asked, **agent_options.placed}.get(
            agent.name, agent.start and wishes[agent.name][:2]
        ):
            wishes[agent.name] = Pose(*cell, (agent.start or Pose(0, 0)).facing)
        else:
            wishes.pop(agent.name, None)
    starts, region = (
        settled_picture(new, Picture(wishes)),
        region_of(walls_of(new.world), new.world.edges),
    )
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


def _shifted_places(
    places: tuple[Place, ...], world: World, shift: Shift
) -> tuple[list[Place], list[str]]:
    kept, notes = [], []
    for place in places:
        if cell := world.nearest_floor(wished := shift(place.cell)):
            kept.append(replace(place, cell=cell))
            if problem := world.misplacement(wished):
                notes.append(f"The place “{place.name}” {problem}, so it moves to {list(cell)}.")
    return kept, notes


def _with_shifted_patrols(new: Scenario, shift: Shift) -> tuple[Scenario, list[str]]:
    agents, notes = [], []
    for agent in new.agents:
        wished = [shift(cell) for cell in agent.patrol]
        patrol = tuple(filter(None, map(new.world.nearest_floor, wished)))
        agents.append(replace(agent, patrol=patrol))
        if count := sum(bool(new.world.misplacement(cell)) for cell in wished):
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


class _PictureMover:
    """Moves the pieces of every picture onto the new level.

    A piece that finds no room stays, and `LevelChange` judges what that costs.
    """

    def __init__(self, old: Scenario, new: Scenario, shift: Shift) -> None:
        self._old, self._shift = old, shift
        self._fixed = Picture(
            (agent.name, agent.start) for agent in new.agents if agent.is_fixed and agent.start
        )
        self.disturbed: set[Picture] = set()

    def moved_scenario(self) -> Scenario:
        old = self._old
        return old.with_coaching(
            saps=self._saps(old.coaching.saps),
            rules=self._rules(old.coaching.rules),
            plays=tuple(
                replace(
                    p, picture=self._picture(p.picture), saps_while_off=self._saps(p.saps_while_off)
                )
                for p in old.coaching.plays
            ),
            drills=tuple(
                drill._replace(picture=self._picture(drill.picture))
                for drill in old.coaching.drills
            ),
        ).with_attachments(
            teams=FrozenMap(
                (name, replace(team, saps=self._saps(team.saps), rules=self._rules(team.rules)))
                for name, team in old.attachments.teams.items()
            )
        )

    def _saps(self, saps: tuple[Sap, ...]) -> tuple[Sap, ...]:
        return tuple(replace(sap, picture=self._picture(sap.picture)) for sap in saps)

    def _rules(self, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        return tuple(
            replace(rule, picture=rule.picture and self._picture(rule.picture)) for rule in rules
        )

    def _picture(self, picture: Picture) -> Picture:
        """Move one picture. Pieces that overlap are left so, unless something else disturbs it."""
        shifted = _shifted(picture, self._shift) | self._fixed
        is_clear = not any(
            self._old.level.misfit(Picture({name: pose})) for name, pose in shifted.items()
        )
        if is_clear and (shifted == picture or not self._old.level.misfit(shifted)):
            return shifted
        self.disturbed.add(picture)
        return shifted | settled_picture(self._old, shifted)
