"""Makes a scenario that is ready to learn."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xolemas_core.levels.layout import Layout
from xolemas_core.levels.starts import Starts, crowding, marked, playable
from xolemas_core.model import (
    ACTION_SETS,
    MAZE_SENSES,
    Agent,
    Brain,
    Cell,
    Edges,
    FrozenMap,
    Pose,
    Role,
    Scenario,
    Tactic,
    limits,
)

MOST_HUNTERS = limits.AGENTS - 1
_USUAL_HUNTERS = 3
_MOST_UNASKED_HUNTERS = 8
_WITHOUT_PATHS = (
    "Paths cannot be counted with open edges, so the hunters have neither maze senses nor tactics, "
    "and the prey flees without regard to walls."
)


@dataclass(frozen=True)
class Casting:
    """What the user asks of the agents."""

    hunters: int | None = None
    starts: Starts = Starts.USUAL
    placed: FrozenMap[str, Cell | None] = field(default_factory=FrozenMap)
    """Starts that are set one by one; None is random."""


class Outcome(NamedTuple):
    scenario: Scenario
    notes: list[str]
    losses: list[str]


def new_scenario(layout: Layout, casting: Casting) -> Outcome:
    marks = len(layout.marks[Role.HUNTER])
    count = casting.hunters or min(marks, _MOST_UNASKED_HUNTERS) or _USUAL_HUNTERS
    agents = _cast(count, finds_paths=layout.edges is not Edges.OPEN)
    wishes = {} if casting.starts is Starts.RANDOM else marked(layout, agents)
    names, asked = {agent.name for agent in agents}, {**wishes, **casting.placed}
    starts, moves = playable(layout, {name: cell for name, cell in asked.items() if cell and name in names})
    notes = [*layout.notes, *(crowding(layout, agents) or moves)]
    if marks > count and not casting.hunters:
        notes.append(f"The level marks {marks} enemies; the first {count} are hunters.")
    if (players := len(layout.marks[Role.PREY])) > 1 and wishes:
        notes.append(f"The level marks {players} players; the first is the prey.")
    if layout.edges is Edges.OPEN:
        notes.append(_WITHOUT_PATHS)
    agents = [replace(agent, start=Pose(*starts[agent.name])) if agent.name in starts else agent for agent in agents]
    stem, about = layout.file.path.stem, f"Imported from {layout.file.path.name}."
    name = f"{stem}, {layout.level_name}" if len(layout.file.levels) > 1 else stem
    scenario = Scenario(layout.world, tuple(agents), name, about, turns=layout.turns, source=layout.source)
    return Outcome(scenario, notes, [])


def _cast(hunters: int, finds_paths: bool) -> list[Agent]:
    steps = ACTION_SETS["4-way"]
    pack = [Agent(f"hunter {n}", Role.HUNTER, Brain.LEARN, None, actions=steps) for n in range(1, hunters + 1)]
    if finds_paths:
        pack = [replace(hunter, senses=MAZE_SENSES, tactics=tuple(Tactic)) for hunter in pack]
    return [*pack, Agent("prey", Role.PREY, Brain.FLEE_PATH if finds_paths else Brain.FLEE, None, actions=steps)]
