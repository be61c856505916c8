"""Whether a scenario's rules leave anything for learning to decide."""

from functools import lru_cache

from xolemas_core.model.catalogue import Tactic
from xolemas_core.model.level import Level
from xolemas_core.model.rule import Conditions, Rule
from xolemas_core.model.rule_coverage import coverage_of
from xolemas_core.model.scenario import Scenario


def rules_decide_everything(scenario: Scenario) -> bool:
    """Return whether the rules of the learning agents leave neither a choice nor a gap."""
    level = scenario.level
    rules = [scenario.rules_for(agent.name) for agent in level.coachable]
    return bool(rules) and all(own and _leave_nothing(level, own) for own in rules)


@lru_cache(maxsize=64)
def _leave_nothing(level: Level, rules: tuple[Rule, ...]) -> bool:
    otherwise = Rule(rules[0].agent, Conditions(), (Tactic.WAIT,))
    *covers, rest = coverage_of(level, (*rules, otherwise))
    return rest is not None and not any(
        rule.leaves_choice and cover is None for rule, cover in zip(rules, covers, strict=True)
    )
