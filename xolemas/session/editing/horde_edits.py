"""Edits that make agents like one another, so that they share a playbook."""

from collections.abc import Collection
from dataclasses import replace

from xolemas.session.editing.level_edits import with_new_agent, without_agent
from xolemas_core.model import Agent, Brain, Level, Scenario
from xolemas_core.model.level_checks import likeness_problem


def possible_models(level: Level, agent: Agent) -> list[Agent]:
    """Return the agents that an agent can be like."""
    return [
        other
        for other in level.agents
        if other.name != agent.name
        and (other.brain is Brain.LEARN or other.name == agent.like)
        and not likeness_problem(agent, other)
    ]


def horde_of(level: Level, model: Agent) -> list[Agent]:
    """Return an agent, and all that are like it."""
    return [model, *(other for other in level.agents if other.like == model.name)]


def outsiders(level: Level, model: Agent) -> list[Agent]:
    """Return the learning agents of an agent's role that are not like it yet."""
    horde = horde_of(level, model)
    return [one for one in level.coachable if one.role is model.role and one not in horde]


def with_model(scenario: Scenario, agents: Collection[Agent], model: str) -> Scenario:
    """Make some agents like another, with all that are like them; or with "" like nobody."""
    names = {agent.name for agent in agents}
    return scenario.with_level(
        agents=tuple(
            replace(one, like=model) if one.name in names or one.like in names else one
            for one in scenario.agents
        )
    )


def with_horde_size(scenario: Scenario, model: Agent, size: int) -> Scenario:
    """Add copies that are like an agent, or remove the last, until they are so many with it."""
    horde = horde_of(scenario.level, model)
    for agent in horde[max(size, 1) :]:
        scenario = without_agent(scenario, agent)
    for _ in range(size - len(horde)):
        scenario = with_new_agent(scenario, model.role, replace(model, like=model.name, patrol=()))
    return scenario
