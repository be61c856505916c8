"""Whoever or whatever plays an agent."""

from typing import NamedTuple

from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.catalogue import Brain
from xolemas_core.model.double import Double
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.sap import Team
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.world import Edges


class ComparedPlayer(NamedTuple):
    """A person's games, a double, a team or a scripted brain, under a name."""

    name: str
    mind: tuple[PlayedGame, ...] | Double | Team | Brain

    @property
    def kind(self) -> str:
        """What it is, in the word that tables and JSON use."""
        if isinstance(self.mind, Double):
            return "reinforced" if self.mind.is_reinforced else "captured"
        if isinstance(self.mind, Team):
            return "evolved"
        return "scripted" if isinstance(self.mind, Brain) else "player"


def obvious_brain(scenario: Scenario, agent: Agent) -> Brain:
    """Return the brain that chases or flees, round the walls where there are paths."""
    if scenario.world.edges is Edges.OPEN:
        return Brain.FLEE if agent.role is Role.PREY else Brain.CHASE
    return Brain.FLEE_PATH if agent.role is Role.PREY else Brain.CHASE_PATH


def idle_agents(scenario: Scenario, team: Team) -> list[Agent]:
    """Return the hunters and prey that learn, but have no rule, and no SAP in a team."""
    ruled = {rule.agent for rule in (*scenario.coaching.rules, *team.rules)}
    return [
        agent
        for agent in scenario.level.coachable
        if agent.role is not Role.BYSTANDER and not team.of(agent.name) and agent.name not in ruled
    ]


def with_stand_ins(scenario: Scenario, team: Team) -> Scenario:
    """Return a scenario in which agents without SAPs chase or flee, rather than stand still."""
    for agent in idle_agents(scenario, team):
        scenario = scenario.with_brain([agent], obvious_brain(scenario, agent))
    return scenario
