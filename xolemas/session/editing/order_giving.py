"""What an order that is drawn on the situation board does: to a rule, a hint or a learned SAP."""

from typing import NamedTuple

from xolemas.session.captions import order_phrase
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.repertoire import able_to
from xolemas.session.editing.rule_edits import with_choice, with_new_rule, with_only, with_rule
from xolemas.session.editing.rule_proposal import has_fallback, proposed_conditions
from xolemas_core.model import Conditions, Order, Rule, Tactic, limits
from xolemas_core.model.orders import usual_distance
from xolemas_core.model.rule_wording import rule_sentence


class GivenOrder(NamedTuple):
    """The state after an order, and what it did in words."""

    state: EditorState
    words: str
    adds_choice: bool = False
    """Whether it joined the other actions of a rule, which it could have replaced."""


def given(state: EditorState, name: str, order: Order, replaces: bool = False) -> GivenOrder:
    """Coach an agent to follow an order on the board, on which everybody must stand.

    The order goes to the rule or the SAP that the agent shows there. Without one, the tactic of an
    agent that goes by tactics alone makes a rule, and any other order a hint. An order to one
    of a horde goes to its model, which takes its place on the board.
    """
    drawn_for, state = name, state.with_model_in_place_of(name).with_agent(name)
    name = state.agent or name
    if order.target == name != drawn_for:
        order = order._replace(target=drawn_for)
    if state.rule:
        return _to_rule(state, state.rule, order, replaces)
    has_sap = state.current and (state.editing or not state.current.play)
    if state.scenario.agent(name).is_tactical and isinstance(order.action, Tactic) and not has_sap:
        return _as_new_rule(state, name, order, replaces)
    return _to_sap(state, name, order)


def _to_rule(state: EditorState, rule: Rule, order: Order, replaces: bool) -> GivenOrder:
    changed = with_only(rule, order) if replaces else with_choice(state.scenario.level, rule, order)
    after = with_rule(state, changed)
    adds_choice = len(changed.actions) > len(rule.actions)
    number = after.rule_number(changed)
    opening = "Adds to rule" if adds_choice else "Rule" if changed == rule else "Changes rule"
    return GivenOrder(after, f"{opening} {number}. {_sentence(after, changed)}", adds_choice)


def _as_new_rule(state: EditorState, name: str, order: Order, replaces: bool) -> GivenOrder:
    """If a rule has the same conditions, the new one is for all else, or failing that joins it."""
    if len(state.rules) >= limits.RULES:
        return GivenOrder(state, f"The limit is {limits.RULES:,} rules for a character")
    when = proposed_conditions(state.scenario, name, state.situation, order.action)
    if same := next((rule for rule in state.rules if rule.when == when), None):
        if has_fallback(state.scenario, name):
            return _to_rule(state.with_rule_open(same), same, order, replaces)
        when = Conditions()
    rule = Rule(
        name,
        when,
        (order.action,),
        place=order.place,
        target=order.target,
        picture=state.scenario.level.in_order(state.picture),
        awareness=state.awareness,
    )
    after = with_new_rule(state, rule)
    return GivenOrder(after, f"New rule. {_sentence(after, rule)}")


def _to_sap(state: EditorState, name: str, order: Order) -> GivenOrder:
    """A changed SAP keeps its signal and the mood that it brings on."""
    if old := state.current:
        is_same = old.action is order.action and usual_distance(order.action)
        distance = old.distance if is_same else None
        order = order._replace(signal=old.signal, become=old.become, distance=distance)
    able = state.with_scenario(level=able_to(state.scenario.level, name, order))
    after = able.with_order(name, order)
    sap = after.current
    title = f"{'Hint' if sap.coached else 'Learned'} {after.number(sap)}" if sap else "Hint"
    return GivenOrder(
        after, f"{title} {'changed' if old else 'added'}: {name} should {order_phrase(order)}"
    )


def _sentence(state: EditorState, rule: Rule) -> str:
    return rule_sentence(state.scenario.level, rule, state.rule_number(rule) == 1)
