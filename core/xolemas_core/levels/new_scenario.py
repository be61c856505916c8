"""Makes a scenario that is ready to learn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from xolemas_core.levels.characters import as_guard, new_agent, with_looks
from xolemas_core.levels.design_reading import DesignReading
from xolemas_core.levels.imported_goal import unwinnable, with_goal
from xolemas_core.levels.object_groups import ObjectGroup
from xolemas_core.levels.regions import region_of
from xolemas_core.levels.start_positions import StartPositions, crowding, playable
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import (
    Attachments,
    Cell,
    Edges,
    FrozenMap,
    ItemGroup,
    Level,
    Place,
    Pose,
    PreyObjective,
    Role,
    Scenario,
    Zone,
    limits,
)
from xolemas_core.model.level_design import DesignedCharacter, LevelDesign
from xolemas_core.model.objectives import ALL
from xolemas_core.model.readiness import for_a_player
from xolemas_core.model.unique_names import fresh_name

MOST_HUNTERS = limits.AGENTS - 1
MOST_UNASKED_HUNTERS = 8
_USUAL_HUNTERS = 3
_WITHOUT_PATHS = (
    "Paths cannot be counted with open edges, so the hunters have neither maze senses nor tactics, "
    "and the prey flees without regard to walls."
)


@dataclass(frozen=True)
class AgentOptions:
    """What the user asks of the agents."""

    hunters: int | None = None
    starts: StartPositions = StartPositions.USUAL
    placed: FrozenMap[str, Cell | None] = field(default_factory=FrozenMap)
    """Starts that are set one by one; None is random."""
    meanings: tuple[str, ...] = ()
    """What objects are, each as a `meaning_text`."""


class ImportResult(NamedTuple):
    """An imported scenario, with notes for the user and a list of the work that it would lose."""

    scenario: Scenario
    notes: list[str]
    losses: list[str]
    groups: tuple[ObjectGroup, ...] = ()
    """What became of the level's objects."""
    changes: tuple[str, ...] = ()
    """A sentence on each change to the objects since the last import."""


def new_scenario(layout: WallLayout, agent_options: AgentOptions) -> ImportResult:
    """Make a scenario of an imported level, with its characters, patrols and objectives."""
    reading = DesignReading(layout, agent_options.meanings)
    design = reading.design
    marked = [one for one in design.characters if one.role is Role.HUNTER]
    count = agent_options.hunters or min(len(marked), MOST_UNASKED_HUNTERS) or _USUAL_HUNTERS
    cast, moves = _with_starts(_cast(reading, count), reading, agent_options)
    level, goal_notes = with_goal(_level(layout, design, cast), designed_objective(design))
    notes = [*layout.notes, *(crowding(reading.region, level.agents) or moves), *reading.notes]
    if len(marked) > count and not agent_options.hunters:
        notes.append(f"The level marks {len(marked)} enemies; the first {count} are hunters.")
    if layout.edges is Edges.OPEN:
        notes.append(_WITHOUT_PATHS)
    ids = {one.id for one in cast}
    characters = [one if one.id in ids else one._replace(called="") for one in design.characters]
    stem, about = layout.file.path.stem, f"Imported from {layout.file.path.name}."
    name = f"{stem}, {layout.level_name}" if len(layout.file.levels) > 1 else stem
    attachments = Attachments(source=reading.source(characters, level))
    scenario = Scenario(level, name, about, attachments=attachments)
    for guard in (one for one in cast if one.patrol):
        scenario = as_guard(scenario, guard.called)
    scenario = with_looks(scenario, [one for one in cast if one.id], reading)
    groups = reading.groups(characters, level, f"the number of hunters is {count}")
    return ImportResult(for_a_player(scenario), notes + goal_notes + unwinnable(level), [], groups)


def designed_objective(design: LevelDesign) -> PreyObjective:
    """Return a design's goal: to take all of its items, and then to reach its exit."""
    return PreyObjective(ALL if design.items else 0, design.exit)


def _cast(reading: DesignReading, count: int) -> list[DesignedCharacter]:
    """So many hunters and then the prey, made up where the level has too few."""
    characters = reading.design.characters
    hunters = [one for one in characters if one.role is Role.HUNTER][:count]
    taken = [one.called for one in characters]
    while len(hunters) < count:
        taken.append(fresh_name("hunter", taken, always_numbered=True))
        hunters.append(DesignedCharacter("", "", Role.HUNTER, taken[-1], speed=reading.usual_speed))
    stand_in = DesignedCharacter("", "", Role.PREY, fresh_name("prey", taken))
    return [*hunters, next((one for one in characters if one.role is Role.PREY), stand_in)]


def _with_starts(
    cast: list[DesignedCharacter], reading: DesignReading, agent_options: AgentOptions
) -> tuple[list[DesignedCharacter], list[str]]:
    is_random = agent_options.starts is StartPositions.RANDOM
    marks = {} if is_random else reading.marks or _start_among_items(reading, cast[-1].called)
    facings = {one.called: (one.start or Pose(0, 0)).facing for one in cast}
    asked = {**marks, **agent_options.placed}
    wishes = {name: cell for name, cell in asked.items() if cell and name in facings}
    cells, moves = playable(reading.layout.world, reading.region, wishes)
    starts = {name: Pose(*cell, facings[name]) for name, cell in cells.items()}
    return [one._replace(start=starts.get(one.called)) for one in cast], moves


def _start_among_items(reading: DesignReading, prey: str) -> dict[str, Cell]:
    """Random starts fall in the largest region, so one is fixed if the items lie in another."""
    layout, region = reading.layout, reading.region
    if not reading.design.items or (region == region_of(layout.walls, layout.edges)).all():
        return {}
    y, x = divmod(int(region.argmax()), layout.world.width)
    return {prey: (x, y)}


def _level(layout: WallLayout, design: LevelDesign, cast: list[DesignedCharacter]) -> Level:
    kinds = dict.fromkeys(kind for kind, _ in design.items)
    return Level(
        layout.world,
        tuple(new_agent(one, layout.world) for one in cast),
        turns=layout.turns,
        places=tuple(Place(one.name, one.area[:2]) for one in design.places),
        zones=tuple(Zone(one.name, one.area) for one in design.zones),
        items=tuple(
            ItemGroup(kind, tuple(cell for own, cell in design.items if own == kind))
            for kind in kinds
        ),
    )
