"""The words with which a page says what each character is thinking."""

from collections import defaultdict
from collections.abc import Iterable

from xolemas_core.export.runtime_data import Data
from xolemas_core.game.rule_packing import rules_in_play
from xolemas_core.model import Agent, Brain, Level, Order, Scenario, Tactic, Team
from xolemas_core.model.portrait import DOING, Activity
from xolemas_core.model.rule_wording import reason_words

_HABITS = {
    Brain.LEARN: "waiting",
    Brain.STILL: "standing still",
    Brain.FLEE: "running away",
    Brain.FLEE_PATH: "running away",
    Brain.CHASE: DOING[Tactic.CHASE],
    Brain.CHASE_PATH: DOING[Tactic.CHASE],
    Brain.RANDOM: "wandering",
    Brain.STRAIGHT: "going straight on",
    Brain.ERRAND: "going from place to place",
    Brain.CUNNING: "keeping a way out",
    Brain.SEEK: DOING[Tactic.ADVANCE],
    Brain.LAPS: "running laps",
    Brain.CAPTURED: "copying a player",
}
"""What an agent does that has no order to show."""
_UNAWARE = {Brain.FLEE: "seeing no danger", Brain.CHASE: DOING[Tactic.SEARCH]}
_UNAWARE |= {Brain.FLEE_PATH: _UNAWARE[Brain.FLEE], Brain.CHASE_PATH: _UNAWARE[Brain.CHASE]}
"""In place of those, while an agent with limited sight knows of no opponent."""


def thought_words(scenario: Scenario, team: Team) -> list[Data]:
    """Return each agent's `Phrasebook`: see `resources/web/types.d.ts`."""
    return [_phrasebook(scenario, team, agent) for agent in scenario.agents]


def _phrasebook(scenario: Scenario, team: Team, agent: Agent) -> Data:
    level, rules = scenario.level, rules_in_play(scenario, agent)
    saps = level.saps_for(team, agent.name) if agent.brain is Brain.LEARN else ()
    habit = _HABITS.get(agent.brain, "going its own way")
    return {
        "habit": {"usual": habit, "lost": _UNAWARE.get(agent.brain, habit), "closing": habit},
        "cards": _activities(level, (sap.order for sap in saps)),
        "rules": [
            {
                "reason": reason_words(level, rule),
                "mood": rule.become,
                "orders": _activities(level, rule.orders),
            }
            for rule in rules
        ],
    }


def _activities(level: Level, orders: Iterable[Order]) -> Data:
    """By verb. A runtime tells only the verb, so a target is named only if it is the only one."""
    by_verb = defaultdict[str, list[Order]](list)
    for order in dict.fromkeys(orders):
        by_verb[order.action.value].append(order)
    cases = {"usual": (False, False), "lost": (True, False), "closing": (False, True)}
    return {
        verb: {
            case: _common_words([Activity.of(level, order, *facts) for order in own])
            for case, facts in cases.items()
        }
        for verb, own in by_verb.items()
    }


def _common_words(activities: list[Activity]) -> str:
    first = activities[0]
    if len(set(activities)) == 1:
        return str(first)
    is_about_place = first.kind in (Tactic.GO_TO, Tactic.HERD)
    return str(first._replace(subject="a place" if is_about_place else ""))
