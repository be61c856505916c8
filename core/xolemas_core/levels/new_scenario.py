"""Makes a scenario that is ready to learn."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xolemas_core.levels.start_positions import StartPositions, crowding, marked, playable
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import (
    ACTION_SETS,
    MAZE_SENSES,
    Agent,
    Attachments,
    Brain,
    Cell,
    Edges,
    FrozenMap,
    Level,
    Pose,
    Role,
    Scenario,
    Tactic,
    limits,
)
from xolemas_core.model.readiness import for_a_player

MOST_HUNTERS = limits.AGENTS - 1
_USUAL_HUNTERS = 3
_MOST_UNASKED_HUNTERS = 8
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


class ImportResult(NamedTuple):
    """An imported scenario, with notes for the user and a list of the work that it would lose."""

    scenario: Scenario
    notes: list[str]
    losses: list[str]


def new_scenario(layout: WallLayout, agent_options: AgentOptions) -> ImportResult:
    """Make a scenario on an imported level, with a fleeing prey and hunters that meet others."""
    marks = len(layout.marks[Role.HUNTER])
    count = agent_options.hunters or min(marks, _MOST_UNASKED_HUNTERS) or _USUAL_HUNTERS
    agents = _new_agents(count, finds_paths=layout.edges is not Edges.OPEN)
    wishes = {} if agent_options.starts is StartPositions.RANDOM else marked(layout, agents)
    names, asked = {agent.name for agent in agents}, {**wishes, **agent_options.placed}
    starts, moves = playable(
        layout, {name: cell for name, cell in asked.items() if cell and name in names}
    )
    notes = [*layout.notes, *(crowding(layout, agents) or moves)]
    if marks > count and not agent_options.hunters:
        notes.append(f"The level marks {marks} enemies; the first {count} are hunters.")
    if (players := len(layout.marks[Role.PREY])) > 1 and wishes:
        notes.append(f"The level marks {players} players; the first is the prey.")
    if layout.edges is Edges.OPEN:
        notes.append(_WITHOUT_PATHS)
    agents = [
        replace(agent, start=Pose(*starts[agent.name])) if agent.name in starts else agent
        for agent in agents
    ]
    stem, about = layout.file.path.stem, f"Imported from {layout.file.path.name}."
    name = f"{stem}, {layout.level_name}" if len(layout.file.levels) > 1 else stem
    level = Level(layout.world, tuple(agents), turns=layout.turns)
    scenario = Scenario(level, name, about, attachments=Attachments(source=layout.source))
    return ImportResult(for_a_player(scenario), notes, [])


def _new_agents(hunters: int, finds_paths: bool) -> list[Agent]:
    steps = ACTION_SETS["4-way"]
    pack = [
        Agent(f"hunter {n}", Role.HUNTER, Brain.LEARN, None, actions=steps)
        for n in range(1, hunters + 1)
    ]
    if finds_paths:
        pack = [replace(hunter, senses=MAZE_SENSES, tactics=tuple(Tactic)) for hunter in pack]
    return [
        *pack,
        Agent(
            "prey", Role.PREY, Brain.FLEE_PATH if finds_paths else Brain.FLEE, None, actions=steps
        ),
    ]
