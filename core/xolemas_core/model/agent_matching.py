"""Matches the agents and places of two versions of a scenario, also where they were renamed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from xolemas_core.model.agent import Agent
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.orders import Place
from xolemas_core.model.scenario import Scenario

Part = TypeVar("Part", Agent, Place)


def with_ids_of(scenario: Scenario, other: Scenario) -> Scenario:
    """Give agents and places the ids of their counterparts in another version.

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
                lambda place: place.cell,
            ),
        ),
        original_file=original_file
        and original_file._replace(scenario=with_ids_of(original_file.scenario, other)),
    )


def _agent_apart_from_names(agent: Agent) -> object:
    return replace(agent, name="", double="", weights=FrozenMap())


def _matched(
    parts: Sequence[Part],
    others: Sequence[Part],
    body: Callable[[Part], object],
    kind: Callable[[Part], object],
) -> tuple[Part, ...]:
    """Match by name; then what is equal but for its name; then, in order, by kind."""
    ids: dict[str, int] = {}
    free = list(others)
    for likeness in (lambda part: part.name, body, kind):
        for part in (part for part in parts if part.name not in ids):
            if found := next((other for other in free if likeness(other) == likeness(part)), None):
                ids[part.name] = found.id
                free.remove(found)
    return tuple(replace(part, id=ids.get(part.name, part.id)) for part in parts)
