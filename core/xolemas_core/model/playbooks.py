"""Who shares whose playbook, so that a horde can be shown and coached as one."""

from collections.abc import Sequence

from xolemas_core.model.agent import Agent
from xolemas_core.model.level import Level
from xolemas_core.model.pose import Picture
from xolemas_core.model.scenario import Scenario


def sharers_of(level: Level, agent: Agent) -> tuple[Agent, ...]:
    """Return the others that decide by an agent's playbook."""
    alike = (other for other in level.agents if other.like == agent.name)
    return tuple(other for other in alike if level.playbook_owner(other) is not other)


def playbook_owners(level: Level, agents: Sequence[Agent]) -> list[Agent]:
    """Return those of some agents that have learned SAPs of their own."""
    return [agent for agent in agents if level.playbook_owner(agent) == agent]


def playbook_holders(scenario: Scenario) -> tuple[Agent, ...]:
    """Return the agents that have a playbook: those that share none, or have coaching too."""
    level, coaching = scenario.level, scenario.coaching
    coached = {card.agent for cards in (coaching.rules, coaching.saps) for card in cards}
    return tuple(
        agent
        for agent in level.coachable
        if level.playbook_owner(agent) is agent or agent.name in coached
    )


def holder_for(scenario: Scenario, name: str) -> str:
    """Return the agent whose playbook takes the coaching that is given to an agent."""
    agent = scenario.agent(name)
    if not agent.like or agent in playbook_holders(scenario):
        return name
    return scenario.level.playbook_owner(agent).name


def with_places_changed(picture: Picture, first: str, second: str) -> Picture:
    """Return a picture in which two agents have changed places, if both are in it."""
    if first in picture and second in picture:
        return picture | {first: picture[second], second: picture[first]}
    return picture


def horde_words(name: str, sharers: int) -> str:
    """Return what to call an agent together with those that share its playbook."""
    return f"{name} (and {sharers:,} like it)" if sharers else name


def names_by_playbook(level: Level, agents: Sequence[Agent]) -> list[str]:
    """Return the names of some agents, with one entry for those that share a playbook."""
    owners = [level.playbook_owner(agent) for agent in agents]
    folded = [owner if owner in agents else one for one, owner in zip(agents, owners, strict=True)]
    names = [agent.name for agent in folded]
    return [horde_words(name, names.count(name) - 1) for name in dict.fromkeys(names)]
