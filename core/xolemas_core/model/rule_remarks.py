"""What a study must say of a scenario's rules, so that its result does not mislead."""

from xolemas_core.model.scenario import Scenario
from xolemas_core.model.wording import listed


def kept_rules_remark(scenario: Scenario) -> str:
    """Say that a comparison without the coaching keeps the rules, if the scenario has any."""
    if not scenario.coaching.rules:
        return ""
    if scenario.coaching.saps:
        return "Rules hold in every attempt; only the hints and routes are left out."
    return "Rules hold in every attempt, and there are no hints to leave out."


def ignored_rules_remark(scenario: Scenario) -> str:
    """Say whose rules the solver ignores, if it steers hunters that have any."""
    hunters = scenario.level.learning_hunters
    names = [agent.name for agent in hunters if scenario.coaching.rules_of(agent.name)]
    return f"The solver ignores the rules of {listed(names)}." if names else ""
