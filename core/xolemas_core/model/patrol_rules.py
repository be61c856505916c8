"""The rule by which an agent walks its patrol."""

from dataclasses import replace

from xolemas_core.model.catalogue import Tactic
from xolemas_core.model.orders import Contact
from xolemas_core.model.rule import Conditions, Rule
from xolemas_core.model.rule_coverage import covering_rules, most_steps
from xolemas_core.model.scenario import Scenario

NEAR = 8
"""In steps. A quarry that is farther off is taken to be just anywhere."""


def patrol_rule(scenario: Scenario, name: str) -> Rule | None:
    """Return the first of an agent's rules by which it may patrol."""
    rules = scenario.rules_for(name)
    return next((rule for rule in rules if Tactic.PATROL in rule.actions), None)


def with_patrol_rule(scenario: Scenario, name: str) -> Scenario:
    """Give an agent a rule to patrol by, unless it has one.

    It holds without contact if the agent's sight is limited. Otherwise it holds always, or far from
    the quarry if the other rules leave it nothing. It goes as late as it can and still apply, but
    no other rule is changed or shut out for it.
    """
    if patrol_rule(scenario, name):
        return scenario
    level, rules = scenario.level, list(scenario.coaching.rules)
    own = scenario.rules_for(name)
    new, place = Rule(name, Conditions(), (Tactic.PATROL,)), len(own)
    if scenario.agent(name).sight:
        new = replace(new, when=Conditions(contact=frozenset({Contact.UNKNOWN})))
    elif covering_rules(level, own, new):
        new = replace(new, when=Conditions(steps=(NEAR + 1, most_steps(level))))
    while place and covering_rules(level, own[:place], new):
        place -= 1
    if place < len(own) and covering_rules(level, (*own[:place], new), own[place]):
        place += 1
    rules.insert(rules.index(own[place]) if place < len(own) else len(rules), new)
    return scenario.with_coaching(rules=tuple(rules))
