"""What the import preview lists: characters, other objects, and what is not used."""

from typing import NamedTuple

from xolemas_core.levels.meanings import Meaning
from xolemas_core.levels.new_scenario import ImportResult
from xolemas_core.levels.object_groups import ObjectGroup
from xolemas_core.model import Agent, Cell
from xolemas_core.model.wording import listed

CHARACTERS, THINGS, UNUSED = "Characters", "Patrols, items and zones", "Not used"

_RANDOM = ", at random"


class FoundThing(NamedTuple):
    """One row of the list: a group of the level's objects, or a character without an object."""

    name: str
    taken_for: str
    about: str
    """A sentence or two for the caption line."""
    cells: tuple[Cell, ...]
    agents: tuple[Agent, ...] = ()
    group: ObjectGroup | None = None

    @property
    def section(self) -> str:
        """The heading that it is listed under."""
        if self.group and self.group.meaning is Meaning.NOTHING:
            return UNUSED
        is_character = not self.group or self.group.meaning in (Meaning.HUNTER, Meaning.PREY)
        return CHARACTERS if is_character else THINGS


def found_things(outcome: ImportResult) -> list[FoundThing]:
    """List an import's groups of objects, and every character that they do not show."""
    agents = outcome.scenario.level.agents_by_name
    things = [
        _of_group(group, tuple(agents[name] for name in group.names if name in agents))
        for group in outcome.groups
    ]
    shown = {a.name for thing in things for a in thing.agents if a.start or not thing.agents[1:]}
    marked = {name for group in outcome.groups for name in group.names}
    return things + [
        _of_agent(a, name in marked) for name, a in agents.items() if name not in shown
    ]


def _starts(agents: tuple[Agent, ...]) -> tuple[Cell, ...]:
    return tuple((agent.start.x, agent.start.y) for agent in agents if agent.start)


def _of_agent(agent: Agent, is_marked: bool) -> FoundThing:
    start = f"at {list(agent.start[:2])}" if agent.start else "at random"
    taken_for = agent.role.value.capitalize() + _RANDOM * (not agent.start)
    about = f"{agent.name} starts {start}." + " Your level has no mark for it." * (not is_marked)
    return FoundThing(agent.name, taken_for, about, _starts((agent,)), (agent,))


def _of_group(group: ObjectGroup, agents: tuple[Agent, ...]) -> FoundThing:
    name = group.key + f" × {group.count:,}" * (group.count > 1)
    taken_for = meaning_name(group.meaning, group.character)
    about = f"{name}: {taken_for[0].lower()}{taken_for[1:]}" + f", as {group.why}" * bool(group.why)
    if group.unused_properties and group.meaning is not Meaning.NOTHING:
        about += f". Properties not used: {listed(list(group.unused_properties))}"
    if agents and not _starts(agents):
        taken_for += _RANDOM
    cells = _starts(agents) if agents else tuple(group.cells)
    return FoundThing(name, taken_for, f"{about}.", cells, agents, group)


def meaning_name(meaning: Meaning, character: str = "") -> str:
    """Word what an object is taken for. A patrol belongs to a character."""
    if meaning is Meaning.NOTHING:
        return "Not used"
    is_owned = meaning is Meaning.PATROL and character
    return f"Patrol of {character}" if is_owned else meaning.value.capitalize()
