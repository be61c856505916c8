"""Edits to an agent's patrol, which bring the tactic and a rule to walk it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from xolemas.session.document import Document
from xolemas.session.editing.level_edits import revised, with_agent_changed
from xolemas.session.editing.play_edits import without_play
from xolemas_core.model import Cell, InputError, Scenario, Tactic
from xolemas_core.model.patrol_rules import patrol_rule, with_patrol_rule
from xolemas_core.model.rule_wording import rule_sentence
from xolemas_core.model.wording import counted


def with_patrol(scenario: Scenario, name: str, points: Sequence[Cell]) -> Scenario:
    """Replace the points of an agent's patrol, and list the tactic if it has any."""
    agent = scenario.agent(name)
    tactics = tuple(t for t in Tactic if t in agent.tactics or (t is Tactic.PATROL and points))
    distinct = [cell for cell, _ in groupby(points)]
    patrol = distinct[:-1] if distinct[1:] and distinct[0] == distinct[-1] else distinct
    scenario = with_agent_changed(scenario, scenario.agent(agent.like or name), tactics=tactics)
    return with_agent_changed(scenario, agent, patrol=tuple(patrol))


def edit_patrol(
    document: Document, name: str, points: Sequence[Cell], is_drawn: bool = False
) -> str:
    """Set a patrol as one step of undo, and return what there is to say about that.

    One that is new, or `is_drawn` anew, gets a rule, which is opened. The pieces stay as they are,
    but a drawn patrol takes the place of a play on them that holds only this agent's route.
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
    if scenario.agent(name) in scenario.level.coachable:
        state = state.with_agent(name)
    if rule := patrol_rule(scenario, name) if is_new else None:
        state = replace(state.with_rule_open(rule), picture=before.picture)
    document.edit(f"{'draw' if is_new else 'change'} the patrol of {name}", state)
    if losses:
        return f"With the patrol went {', '.join(losses)}. Undo brings it all back"
    if rule:
        is_first = rule is scenario.rules_for(name)[0]
        count = counted(len(scenario.agent(name).patrol), "point")
        return f"{name} has a patrol of {count}. {rule_sentence(scenario.level, rule, is_first)}"
    return ""
