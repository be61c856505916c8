"""How a team fits a scenario, which may have changed since the team was made."""

from collections import Counter
from dataclasses import replace

from xolemas_core.model.catalogue import Brain
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.errors import InputError
from xolemas_core.model.orders import Awareness
from xolemas_core.model.playbooks import names_by_playbook
from xolemas_core.model.rule import Rule
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.wording import counted, listed


def plays_a_part(scenario: Scenario, team: Team) -> bool:
    """Return False if the team has SAPs or rules, but only for agents whose brain ignores them."""
    members = _members(team)
    return not members or any(scenario.agent(name).brain is Brain.LEARN for name in members)


def with_rules_of(scenario: Scenario, team: Team) -> Scenario:
    """Return a scenario with the rules that a team brings along, but not with its hesitation."""
    return scenario.with_coaching(rules=scenario.played_by(team).coaching.rules)


def without_pictures(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """Return rules as a team takes them to other levels."""
    return tuple(replace(rule, picture=None, awareness=Awareness()) for rule in rules)


def check_plays_a_part(scenario: Scenario, team: Team) -> None:
    """Refuse a team whose results would be those of other brains."""
    if not plays_a_part(scenario, team):
        raise InputError(
            f"this team plays no part here, because {_other_brains(scenario, team)}; "
            'its cards need the brain "learn"'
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
            missing.append(f"{counted(count, 'hint')} of {agent.name}")
        elif count := (played - drawn).total():
            extra.append(f"{counted(count, 'hint')} of {agent.name}")
    idle = names_by_playbook(scenario.level, idle_agents(scenario, team))
    brought, changed = _other_rules(scenario, team)
    notes = {
        f"The team brings rules of its own for {listed(brought)}, "
        "because the scenario gives none.": brought,
        f"The team was learned under other rules for {listed(changed)}, "
        "and follows the scenario's.": changed,
        f"The team was made without the present coaching, and ignores {listed(missing)}.": missing,
        f"The team still follows coaching that the scenario does not have: {listed(extra)}.": extra,
        f"The team has no cards for {listed(idle)}.": idle,
        f"The team does without {counted(team.left_out, 'learned card')} about zones, items or "
        "a goal that this level lacks.": team.left_out,
    }
    return [sentence for sentence, cause in notes.items() if cause] + unplayed_notes(scenario, team)


def unplayed_notes(scenario: Scenario, team: Team) -> list[str]:
    """Return a sentence if some of the team's SAPs are for agents that have another brain."""
    if not (cause := _other_brains(scenario, team)):
        return []
    what = "Part of the team is not" if plays_a_part(scenario, team) else "None of the cards is"
    members = _members(team)
    stranded = dict.fromkeys(
        agent.like
        for agent in idle_agents(scenario, team)
        if agent.like in members and scenario.agent(agent.like).brain is not Brain.LEARN
    )
    return [
        f"{what} used, because {cause}.",
        *(f"Those like {name} share its cards only while it uses them too." for name in stranded),
    ]


def _members(team: Team) -> set[str]:
    return {sap.agent for sap in team.saps} | {rule.agent for rule in team.rules}


def _other_rules(scenario: Scenario, team: Team) -> tuple[list[str], list[str]]:
    """Return the agents that play by the team's rules, and those whose rules have changed."""
    brought, changed = [], []
    for agent in scenario.level.coachable:
        own = [(rule.when, rule.orders) for rule in team.rules if rule.agent == agent.name]
        given = [(rule.when, rule.orders) for rule in scenario.coaching.rules_of(agent.name)]
        if own and not given:
            brought.append(agent.name)
        elif own and own != given and team.learned:
            changed.append(agent.name)
    return brought, changed


def _essence(sap: Sap, team: Team) -> object:
    """The pictures of a team from another level cannot be compared with this one's."""
    return sap.order, sap.reach, sap.must, sap.awareness, None if team.home else sap.picture


def _other_brains(scenario: Scenario, team: Team) -> str:
    members = _members(team)
    agents = (a for a in scenario.agents if a.brain is not Brain.LEARN and a.name in members)
    return listed([f'{agent.name} has the brain "{agent.brain}"' for agent in agents])
