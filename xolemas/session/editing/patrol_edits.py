"""Edits to an agent's patrol, which bring the tactic and a rule to walk it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from xolemas.session.document import Document
from xolemas.session.editing.level_edits import revised, with_agent_changed
from xolemas.session.editing.play_edits import without_play
from xolemas_core.model import Cell, Conditions, Contact, InputError, Rule, Scenario, Tactic
from xolemas_core.model.rule_coverage import covering_rules
from xolemas_core.model.rule_wording import rule_sentence
from xolemas_core.model.wording import counted


def with_patrol(scenario: Scenario, name: str, points: Sequence[Cell]) -> Scenario:
    """Replace the points of an agent's patrol, and list the tactic if it has any."""
    agent = scenario.agent(name)
    tactics = tuple(t for t in Tactic if t in agent.tactics or (t is Tactic.PATROL and points))
    distinct = [cell for cell, _ in groupby(points)]
    patrol = distinct[:-1] if distinct[1:] and distinct[0] == distinct[-1] else distinct
    return with_agent_changed(scenario, agent, patrol=tuple(patrol), tactics=tactics)


def patrol_rule(scenario: Scenario, name: str) -> Rule | None:
    """Return the first of an agent's rules by which it may patrol."""
    rules = scenario.coaching.rules_of(name)
    return next((rule for rule in rules if Tactic.PATROL in rule.actions), None)


def with_patrol_rule(scenario: Scenario, name: str) -> Scenario:
    """Give an agent a rule to patrol by, unless it has one.

    It holds without contact if the agent's sight is limited, and otherwise always. It goes as late
    as it can and still apply. If it would shut another rule out there, it becomes that one's first
    choice instead.
    """
    if patrol_rule(scenario, name):
        return scenario
    level, rules = scenario.level, list(scenario.coaching.rules)
    own = scenario.coaching.rules_of(name)
    when = Conditions(contact=frozenset({Contact.UNKNOWN} if scenario.agent(name).sight else ()))
    new, place = Rule(name, when, (Tactic.PATROL,)), len(own)
    while place and covering_rules(level, own[:place], new):
        place -= 1
    if place == len(own):
        rules.append(new)
    elif covering_rules(level, (*own[:place], new), following := own[place]):
        rules[rules.index(following)] = following.with_actions((Tactic.PATROL, *following.actions))
    else:
        rules.insert(rules.index(following), new)
    return scenario.with_coaching(rules=tuple(rules))


def edit_patrol(
    document: Document, name: str, points: Sequence[Cell], is_drawn: bool = False
) -> str:
    """Set a patrol as one step of undo, and return what there is to say about that.

    One that is new, or `is_drawn` anew, gets a rule. The situation board stays as it is, but a
    drawn patrol takes the place of a play there that holds only this agent's route.
    """
    before, is_new = document.state, is_drawn or not document.scenario.agent(name).patrol
    if is_drawn and before.play and before.play.routes.keys() == {name}:
        before = without_play(before, before.play)
    try:
        state, losses = revised(before, with_patrol(before.scenario, name, points))
    except InputError as error:
        return f"The patrol was not changed: {error}."
    scenario = with_patrol_rule(state.scenario, name) if is_new and points else state.scenario
    state = replace(state, scenario=scenario).sketching(before.picture)
    document.edit(
        f"{'draw' if is_new else 'change'} the patrol of {name}",
        state.with_agent(name) if scenario.agent(name) in scenario.level.coachable else state,
    )
    if losses:
        return f"With the patrol went {', '.join(losses)}. Undo brings it all back"
    if is_new and (rule := patrol_rule(scenario, name)):
        is_first = rule is scenario.coaching.rules_of(name)[0]
        count = counted(len(scenario.agent(name).patrol), "point")
        return f"{name} has a patrol of {count}. {rule_sentence(scenario.level, rule, is_first)}"
    return ""
