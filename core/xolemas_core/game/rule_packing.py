"""Rules as the kernels hold them, and what they leave to learning."""

import numpy as np

from xolemas_core.game.objective_packing import zone_number
from xolemas_core.game.order_packing import order_code
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import CONTACTS, NONE
from xolemas_core.kernels.orders import VERBS
from xolemas_core.model import Action, Agent, Brain, Rule, Sap, Scenario, Tactic
from xolemas_core.model.orders import takes_target


def rules_in_play(scenario: Scenario, agent: Agent) -> tuple[Rule, ...]:
    """Return an agent's rules. Like other SAPs, they need the brain `learn`."""
    return scenario.rules_for(agent.name) if agent.brain is Brain.LEARN else ()


def pack_firm(scenario: Scenario) -> Array:
    """Return RULE[]: the rules of all agents, agent by agent."""
    listed = [(agent, rule) for agent in scenario.agents for rule in rules_in_play(scenario, agent)]
    packed = np.zeros(len(listed), records.RULE)
    for row, (agent, rule) in zip(packed, listed, strict=True):
        when = rule.when
        row["contacts"] = sum(1 << CONTACTS.index(one) for one in when.contact or CONTACTS)
        row["heard"] = sum(1 << scenario.level.signals.index(signal) for signal in when.heard)
        row["nearest"] = NONE if when.nearest is None else when.nearest
        row["surrounded"] = NONE if when.surrounded is None else when.surrounded
        row["mood"] = agent.moods.index(when.mood) if when.mood else NONE
        row["zone"] = zone_number(scenario.level, when.zone)
        row["quarry_in"] = zone_number(scenario.level, when.quarry_in)
        for key in ("steps", "mate_steps", "mood_turns", "taken"):
            row[key] = getattr(when, key) or (NONE, NONE)
        verbs = [VERBS.index(action) for action in rule.actions]
        row["orders"][verbs] = [order_code(scenario, agent, order) for order in rule.orders]
        row["first"] = row["orders"][verbs[0]]
        row["choices"] = sum(1 << verb for verb in verbs) if rule.leaves_choice else 0
    return packed


def mood_limit(scenario: Scenario, agent: Agent) -> int:
    """Return the turns in a mood from which an agent's rules cannot tell them apart."""
    ranges = (rule.when.mood_turns for rule in rules_in_play(scenario, agent))
    bounds = (bound for one in ranges if one for bound in (one[0], one[1] + 1))
    return max((bound for bound in bounds if bound <= scenario.level.turns), default=0)


def learnable_verbs(scenario: Scenario, agent: Agent) -> int:
    """Return, as bits, the verbs that learning may give an agent. It follows only teammates."""
    level = scenario.level
    targets = {mate.name for mate in level.teammates(agent)} | {p.name for p in level.places}
    targets |= {*level.zones_by_name, *level.item_kinds}
    guarded = level.escort.name if level.escort else None
    verbs = {
        order.action
        for order in level.orders(agent)
        if (not agent.is_tactical or order.action in agent.tactics)
        and (
            not takes_target(order.action)
            or order.target in targets
            or (order.action, order.target) == (Tactic.GUARD, guarded)
        )
    }
    choices = (rule for rule in rules_in_play(scenario, agent) if rule.leaves_choice)
    verbs.update(action for rule in choices for action in rule.actions)
    return sum(1 << VERBS.index(verb) for verb in verbs or [Action.STAY])


def learns_moods(scenario: Scenario, agent: Agent) -> bool:
    """Return whether learning may change an agent's mood: it has several that no coaching sets."""
    owner = scenario.level.playbook_owner
    coached: tuple[Rule | Sap, ...] = (*scenario.coaching.rules, *scenario.coaching.saps)
    shared = (one for one in coached if owner(scenario.agent(one.agent)) is owner(agent))
    return len(agent.moods) > 1 and not any(one.become for one in shared)


def learnable_signals(scenario: Scenario, agent: Agent) -> list[str]:
    """Return the signals that learning may have an agent raise: those no rule or item uses."""
    used = {name for rule in scenario.coaching.rules for name in (rule.signal, *rule.when.heard)}
    used.update(scenario.level.item_signals)
    return [signal for signal in agent.signals if signal not in used]
