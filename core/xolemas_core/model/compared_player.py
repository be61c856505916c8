"""Whoever or whatever plays an agent."""

from dataclasses import replace
from typing import NamedTuple

from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.catalogue import Brain, Sense, Tactic
from xolemas_core.model.double import Double
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.rule import Conditions, Rule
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
    level = scenario.level
    return [
        agent
        for agent in level.coachable
        if agent.role is not Role.BYSTANDER
        and not level.saps_for(team, agent.name)
        and ruled.isdisjoint((agent.name, level.playbook_owner(agent).name))
    ]


def with_stand_ins(scenario: Scenario, team: Team) -> Scenario:
    """Return a scenario in which agents without rules or SAPs do the obvious, and do not idle.

    A prey goes for its objective, or else flees. A hunter herds if there is a pen, or else chases.
    Where there are paths it gets the tactic, which makes way for its teammates.
    """
    has_paths = scenario.world.edges is not Edges.OPEN
    for agent in idle_agents(scenario, team):
        if agent.role is Role.HUNTER and has_paths:
            scenario = _always_hunting(scenario, agent)
        elif scenario.level.prey_wins and has_paths:
            scenario = scenario.with_brain([agent], Brain.SEEK)
        else:
            scenario = scenario.with_brain([agent], obvious_brain(scenario, agent))
    return scenario


def _always_hunting(scenario: Scenario, agent: Agent) -> Scenario:
    pen = scenario.level.pen
    tactic = Tactic.HERD if pen else Tactic.CHASE
    if not (agent.is_tactical and tactic in agent.tactics):
        agent = replace(agent, senses=(Sense.PATHS,), tactics=(tactic,))
    agents = tuple(agent if other.name == agent.name else other for other in scenario.agents)
    rules = (*scenario.coaching.rules, Rule(agent.name, Conditions(), (tactic,), target=pen))
    return scenario.with_level(agents=agents).with_coaching(rules=rules)
