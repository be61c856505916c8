"""What must hold for a level after any edit."""

from xolemas_core.model import limits
from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.catalogue import Brain
from xolemas_core.model.errors import InputError
from xolemas_core.model.level import Goal, Level
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.world import Edges


def check_level(scenario: Scenario) -> None:
    """Refuse a level that an edit has made unplayable, with the cause."""
    names = [agent.name for agent in scenario.agents]
    for name in names:
        if not name.strip():
            raise InputError("a character needs a name")
        if names.count(name) > 1:
            raise InputError(f'there is already a character called "{name}"')
    for role in (Role.HUNTER, Role.PREY):
        if not scenario.level.agents_with_role(role):
            raise InputError(f"a scenario needs a {role}")
    for agent in scenario.agents:
        if agent.brain is Brain.CAPTURED and all(
            double.name != agent.double for double in scenario.attachments.doubles
        ):
            raise InputError("there is no double yet; play a game in Play mode to make one")
        if agent.finds_paths and scenario.world.edges is Edges.OPEN:
            what = "senses, tactics and sight" if agent.senses_paths else f'brain "{agent.brain}"'
            raise InputError(f'the {what} of "{agent.name}" cannot find paths with open edges')
        model = scenario.level.agents_by_name.get(agent.like)
        if model and (reason := likeness_problem(agent, model)):
            raise InputError(f'"{agent.name}" cannot be like "{model.name}": {reason}')
        if len(agent.moods) > limits.MOODS:
            raise InputError(f"the limit is {limits.MOODS} moods for a character")
        if len(agent.patrol) > limits.PATROL:
            raise InputError(f"the limit is {limits.PATROL} points for a patrol")
        for cell in agent.patrol:
            if problem := scenario.world.misplacement(cell):
                raise InputError(f'a point of the patrol of "{agent.name}" {problem}')
    if len(scenario.level.signals) > limits.SIGNALS:
        raise InputError(f"the limit is {limits.SIGNALS} different signals")
    for place in scenario.level.places:
        if not place.name.strip():
            raise InputError("a place needs a name")
        if sum(other.name == place.name for other in scenario.level.places) > 1:
            raise InputError(f'there is already a place called "{place.name}"')
        if problem := scenario.world.misplacement(place.cell):
            raise InputError(f'the place "{place.name}" {problem}')
    if misfit := scenario.level.misfit(scenario.level.start):
        raise InputError('at its start, "{}" {}'.format(*misfit))
    _check_zones(scenario.level)
    _check_items(scenario.level)


def _check_zones(level: Level) -> None:
    if len(level.zones) > limits.ZONES:
        raise InputError(f"the limit is {limits.ZONES} zones")
    for zone in level.zones:
        if not zone.name.strip():
            raise InputError("a zone needs a name")
        if level.zones_by_name[zone.name] is not zone:
            raise InputError(f'there is already a zone called "{zone.name}"')
        if problem := zone.area.misplacement(level.world):
            raise InputError(f'the zone "{zone.name}" {problem}')
    if (level.goal is Goal.HERD) != (level.pen in level.zones_by_name):
        raise InputError("herding needs a zone as its pen")


def _check_items(level: Level) -> None:
    if len(level.items) > limits.ITEM_GROUPS:
        raise InputError(f"the limit is {limits.ITEM_GROUPS} kinds of item")
    if len(level.all_items) > limits.ITEMS:
        raise InputError(f"the limit is {limits.ITEMS:,} items")
    if not all(kind.strip() for kind in level.item_kinds):
        raise InputError("a kind of item needs a name")
    for cell, group in level.all_items:
        if problem := level.world.misplacement(cell):
            raise InputError(f'the "{group.kind}" at {list(cell)} {problem}')


def likeness_problem(agent: Agent, model: Agent) -> str:
    """Return why one agent cannot be like another, or "" if it can."""
    if not model.tactics:
        return (
            f'"{model.name}" has no tactics, and only a character with tactics can share its cards'
        )
    if (agent.role is Role.PREY) != (model.role is Role.PREY):
        return f'"{model.name}" is on the other side'
    return f'"{model.name}" is itself like "{model.like}"' if model.like else ""
