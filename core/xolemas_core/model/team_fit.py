"""How a team fits a scenario, which may have changed since the team was made."""

from collections import Counter

from xolemas_core.model.catalogue import Brain
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.errors import InputError
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.wording import counted, listed


def plays_a_part(scenario: Scenario, team: Team) -> bool:
    """Return False if the team has SAPs, but only for agents whose brain ignores them."""
    return not team.saps or any(scenario.agent(sap.agent).brain is Brain.LEARN for sap in team.saps)


def check_plays_a_part(scenario: Scenario, team: Team) -> None:
    """Refuse a team whose results would be those of other brains."""
    if not plays_a_part(scenario, team):
        raise InputError(
            f"this team plays no part here, because {_other_brains(scenario, team)}; "
            'its SAPs need the brain "learn"'
        )


def team_notes(scenario: Scenario, team: Team) -> list[str]:
    """Return a sentence for each way in which the team lags behind the scenario."""
    missing, extra = [], []
    for agent in scenario.level.coachable:
        drawn = Counter(_essence(sap, team) for sap in scenario.coaching.team.of(agent.name))
        played = Counter(
            _essence(sap, team) for sap in team.of(agent.name) if sap.coached and not sap.is_flaw
        )
        known = played + Counter(
            _essence(sap, team) for sap in team.of(agent.name) if not sap.coached
        )
        if count := (drawn - known).total():
            missing.append(f"{counted(count, 'SAP')} of {agent.name}")
        elif count := (played - drawn).total():
            extra.append(f"{counted(count, 'SAP')} of {agent.name}")
    idle = [agent.name for agent in idle_agents(scenario, team)]
    notes = {
        f"The team was made without the present coaching, and ignores {listed(missing)}.": missing,
        f"The team still plays coaching that the scenario does not have: {listed(extra)}.": extra,
        f"The team has no SAPs for {listed(idle)}.": idle,
    }
    return [sentence for sentence, cause in notes.items() if cause] + unplayed_notes(scenario, team)


def unplayed_notes(scenario: Scenario, team: Team) -> list[str]:
    """Return a sentence if some of the team's SAPs are for agents that have another brain."""
    if not (cause := _other_brains(scenario, team)):
        return []
    what = "Part of the team is not" if plays_a_part(scenario, team) else "None of the SAPs is"
    return [f"{what} played, because {cause}."]


def _essence(sap: Sap, team: Team) -> object:
    """The pictures of a team from another level cannot be compared with this one's."""
    return sap.order, sap.reach, sap.must, sap.awareness, None if team.home else sap.picture


def _other_brains(scenario: Scenario, team: Team) -> str:
    agents = (
        agent for agent in scenario.agents if agent.brain is not Brain.LEARN and team.of(agent.name)
    )
    return listed([f'{agent.name} has the brain "{agent.brain}"' for agent in agents])
