"""Matches the named parts of two versions of a scenario, also where they were renamed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from xolemas_core.model.agent import Agent
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.objectives import ItemGroup, Zone
from xolemas_core.model.orders import Place
from xolemas_core.model.scenario import Scenario

Part = TypeVar("Part", bound=Agent | Place | Zone | ItemGroup)


def with_ids_of(scenario: Scenario, other: Scenario) -> Scenario:
    """Give agents, places, zones and items the ids of their counterparts in another version.

    A `LevelChange` between the two can then follow them.
    """
    original_file = scenario.original_file
    return replace(
        scenario.with_level(
            agents=_matched(
                scenario.agents, other.agents, _agent_apart_from_names, lambda agent: agent.role
            ),
            places=_matched(
                scenario.level.places,
                other.level.places,
                lambda place: place.cell,
            ),
            zones=_matched(scenario.level.zones, other.level.zones, lambda zone: zone.area),
            items=_matched(scenario.level.items, other.level.items, lambda group: group.cells),
        ),
        original_file=original_file
        and original_file._replace(scenario=with_ids_of(original_file.scenario, other)),
    )


def _agent_apart_from_names(agent: Agent) -> object:
    return replace(agent, name="", double="", weights=FrozenMap())


def _name_of(part: Agent | Place | Zone | ItemGroup) -> str:
    return part.kind if isinstance(part, ItemGroup) else part.name


def _matched(
    parts: Sequence[Part], others: Sequence[Part], *likenesses: Callable[[Part], object]
) -> tuple[Part, ...]:
    """Match by name, and then in order by each other likeness."""
    ids: dict[int, int] = {}
    free = list(others)
    tests: list[Callable[[Part], object]] = [_name_of, *likenesses]
    for likeness in tests:
        for index, part in enumerate(parts):
            alike = (other for other in free if likeness(other) == likeness(part))
            if index not in ids and (found := next(alike, None)):
                ids[index] = found.id
                free = [other for other in free if other is not found]
    return tuple(replace(part, id=ids.get(index, part.id)) for index, part in enumerate(parts))
