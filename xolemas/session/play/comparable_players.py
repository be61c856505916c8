"""Who can be set side by side for one agent: people, doubles, teams and scripted brains."""

from xolemas.session.team_selection import TeamSelection, title_of
from xolemas_core.model import Agent, Brain, Edges, PlayedGame, Role, Scenario
from xolemas_core.model.compared_player import ComparedPlayer, obvious_brain


def played_games_like(scenario: Scenario, agent: Agent) -> list[PlayedGame]:
    """The games in which somebody played an agent of its role."""
    names = {other.name for other in scenario.level.agents_with_role(agent.role)}
    return [played for played in scenario.attachments.games if played.agent in names]


def people(scenario: Scenario, agent: Agent) -> list[ComparedPlayer]:
    """Return each person who has played an agent's role, with their games."""
    played_games = played_games_like(scenario, agent)
    names = dict.fromkeys(played.player for played in played_games)
    return [
        ComparedPlayer(name, tuple(played for played in played_games if played.player == name))
        for name in names
    ]


def machines(
    scenario: Scenario, team_selection: TeamSelection, agent: Agent
) -> list[ComparedPlayer]:
    """Return the doubles, learned teams and scripted brains that can play an agent."""
    doubles = [
        ComparedPlayer(double.name, double)
        for double in scenario.attachments.doubles
        if double.role is agent.role
    ]
    teams = [
        ComparedPlayer(title_of(one), team)
        for one, team in team_selection.options.items()
        if any(not s.coached for s in scenario.level.saps_for(team, agent.name))
    ]
    thinks = agent.role is Role.PREY and scenario.world.edges is not Edges.OPEN
    brains = (
        obvious_brain(scenario, agent),
        Brain.CUNNING if thinks else Brain.STRAIGHT,
        *[Brain.SEEK] * bool(thinks and scenario.level.prey_wins),
        Brain.RANDOM,
    )
    return [*doubles, *teams, *(ComparedPlayer(brain.value, brain) for brain in brains)]
