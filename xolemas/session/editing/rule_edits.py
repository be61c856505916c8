"""Adding, changing, reordering and deleting rules, and turning them into hints and back."""

from collections.abc import Iterable
from dataclasses import replace

from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.repertoire import able_to, able_to_hear, with_mood
from xolemas.session.editing.rule_proposal import proposed_conditions
from xolemas_core.model import Conditions, Level, Order, Rule, Sap, Situation, Team
from xolemas_core.model.rule import new_sap_id
from xolemas_core.model.rule_coverage import covering_rules
from xolemas_core.model.rule_from_picture import as_rule
from xolemas_core.model.study_results import MoveReason


def with_new_rule(state: EditorState, rule: Rule) -> EditorState:
    """Add a rule and open it. It goes as late as it can and still apply.

    One for an item's signal is an exception to the usual conduct, so it goes before all others.
    """
    state = _allowing(state, rule)
    level = state.scenario.level
    others = [
        other for other in state.scenario.coaching.rules_of(rule.agent) if other.id != rule.id
    ]
    place = _first_usual(level, others) if _is_alert(level, rule) else len(others)
    while place and (in_the_way := covering_rules(level, others[:place], rule)):
        place = max(in_the_way)
    fallbacks = (n for n, other in enumerate(others) if other.when == Conditions())
    others.insert(min(place, next(fallbacks, place)), rule)
    return _with_rules(state, rule.agent, others).with_rule_open(rule)


def with_rule(state: EditorState, rule: Rule) -> EditorState:
    """Put a changed rule in the place of the one with its id.

    One that loses its last condition moves behind the others, which it would otherwise shut out.
    One that comes to listen for an item's signal moves before them, as a new one would.
    """
    rules = state.scenario.coaching.rules_of(rule.agent)
    old = next(other for other in rules if other.id == rule.id)
    if rule.when == Conditions() != old.when:
        rest = [other for other in rules if other is not old]
        fallbacks = (n for n, other in enumerate(rest) if other.when == Conditions())
        rest.insert(next(fallbacks, len(rest)), rule)
    elif _is_alert(state.scenario.level, rule) and not _is_alert(state.scenario.level, old):
        rest = [other for other in rules if other is not old]
        rest.insert(min(_first_usual(state.scenario.level, rest), state.rule_number(old) - 1), rule)
    else:
        rest = [rule if other is old else other for other in rules]
    return _with_rules(_allowing(state, rule), rule.agent, rest)


def with_rule_moved(state: EditorState, rule: Rule, place: int) -> EditorState:
    """Give a rule another place among its agent's, counted from 0."""
    rules = [other for other in state.rules if other.id != rule.id]
    rules.insert(place, rule)
    return _with_rules(state, rule.agent, rules)


def with_rule_copied(state: EditorState, rule: Rule) -> EditorState:
    """Insert a copy after a rule, and open the copy."""
    copy, rules = replace(rule, id=new_sap_id()), list(state.rules)
    rules.insert(state.rule_number(rule), copy)
    return _with_rules(state, rule.agent, rules).with_rule_open(copy)


def without_rule(state: EditorState, rule: Rule) -> EditorState:
    """Delete a rule. A neighbour is opened, so that several can be deleted in a row."""
    rest = [other for other in state.rules if other.id != rule.id]
    after = _with_rules(state, rule.agent, rest).sketching(state.picture)
    return (
        after.with_rule_open(rest[min(state.rule_number(rule), len(rest)) - 1]) if rest else after
    )


def with_rule_as_hint(state: EditorState, rule: Rule) -> EditorState:
    """Turn a rule into a hint of its first action, on the board as it is, and open the hint."""
    situation = Situation(state.scenario.level.in_order(state.picture), state.awareness)
    hint = Sap.of(rule.agent, situation, rule.orders[0])
    state = _with_rules(state, rule.agent, (one for one in state.rules if one.id != rule.id))
    return state.with_coaching(saps=(*state.scenario.coaching.saps, hint)).with_sap_open(hint)


def with_hint_as_rule(state: EditorState, hint: Sap) -> EditorState:
    """Turn a hint into a rule, with the conditions that its picture suggests, and open it."""
    when = proposed_conditions(state.scenario, hint.agent, hint.situation, hint.action)
    return with_new_rule(state.without(hint), as_rule(hint, when))


def with_choice(level: Level, rule: Rule, order: Order) -> Rule:
    """Return a rule with one more action. It has one place and one target, so the new ones hold."""
    widened = replace(
        rule,
        actions=tuple(dict.fromkeys((*rule.actions, order.action))),
        place=order.place or rule.place,
        target=order.target or rule.target,
    )
    agent = level.agent(rule.agent)
    return widened.with_actions(
        tuple(
            one.action
            for one in widened.orders
            if one.target in (level.targets(agent, one.action) or [""])
        )
    )


def with_only(rule: Rule, order: Order) -> Rule:
    """Return a rule with one action in place of all that it has. Its signal and mood stay."""
    distance = rule.distance if order.action in rule.actions else None
    changed = replace(rule, place=order.place, target=order.target, distance=distance)
    return changed.with_actions((order.action,))


def with_decider_open(state: EditorState, reason: MoveReason, team: Team) -> EditorState | None:
    """Open the rule or the SAP behind a team's move. Return None if the coaching lacks it."""
    coaching = state.scenario.coaching
    if reason.rule:
        rules = (rule for rule in coaching.rules if rule == reason.rule.rule)
        return next(map(state.with_rule_open, rules), None)
    if not reason.winner:
        return None
    if not (sap := reason.winner.sap).coached:
        return state.with_sap_open(sap, team)
    hints = (hint for hint in coaching.saps if hint.content == sap.content)
    return next(map(state.with_sap_open, hints), None)


def _is_alert(level: Level, rule: Rule) -> bool:
    return not rule.when.heard.isdisjoint(level.item_signals)


def _first_usual(level: Level, rules: list[Rule]) -> int:
    """Return the place of the first rule that listens for no item's signal."""
    return next((n for n, rule in enumerate(rules) if not _is_alert(level, rule)), len(rules))


def _allowing(state: EditorState, rule: Rule) -> EditorState:
    """Give a rule's agent the tactics, moods and signals that the rule names."""
    level = with_mood(state.scenario.level, rule.agent, rule.when.mood)
    for order in rule.orders:
        level = able_to(level, rule.agent, order)
    for signal in sorted(rule.when.heard):
        level = able_to_hear(level, rule.agent, signal)
    return state.with_scenario(level=level)


def _with_rules(state: EditorState, name: str, rules: Iterable[Rule]) -> EditorState:
    """Replace one agent's rules. Those of the others keep their places, as in the file."""
    own, merged, old = list(rules), list[Rule](), state.scenario.coaching.rules_of(name)
    for other in state.scenario.coaching.rules:
        if other.agent != name:
            merged.append(other)
        else:
            count = len(own) if other is old[-1] else 1
            merged, own = merged + own[:count], own[count:]
    return state.with_coaching(rules=(*merged, *own))
