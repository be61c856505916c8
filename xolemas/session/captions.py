"""How actions and situations read."""

from xolemas_core.model import Action, Double, Order, Sap, Scenario, Tactic
from xolemas_core.model.recording import DoubleDecision
from xolemas_core.model.rule_wording import order_words
from xolemas_core.model.wording import listed

_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def order_phrase(order: Order) -> str:
    """Return an order in words, with its place, its signal and its mood."""
    if isinstance(order.action, Tactic):
        return order_words(order)
    effects = {f"signal “{order.signal}”": order.signal, f"become {order.become}": order.become}
    return listed(
        [action_phrase(order.action), *(words for words, name in effects.items() if name)]
    )


def action_phrase(action: Action | Tactic) -> str:
    """Return an action or a tactic as a verb phrase, such as "move north"."""
    if isinstance(action, Tactic):
        return action.value.replace("-", " ")
    if action is Action.STAY:
        return "stay"
    return (
        f"turn {action}"
        if action.quarters
        else f"move {'-'.join(_POINTS[letter] for letter in action)}"
    )


def double_decision_words(double: Double, recall: DoubleDecision) -> str:
    """Explain which recorded situation a double copied, and how closely it matched."""
    view, (source, action, *_) = double.views[recall.level], double.edges[recall.edge]
    copied = f"It copies situation {source + 1}, where the player chose to {action_phrase(action)}."
    if not recall.level:
        return f"{copied} That is an exact match."
    if not view.cues:
        return f"{copied} Nothing matches, so any situation will do."
    turned = "Turned round, that" if recall.quarters else "That"
    sequel = " It also follows on from the move before." if recall.is_sequel else ""
    return (
        f"{copied} {turned} has the same: "
        f"{view} (match {recall.level + 1} of {len(double.views)}).{sequel}"
    )


def vector_text(scenario: Scenario, sap: Sap) -> str:
    """Write a SAP as the paper does: the action's number, then each agent's offset."""
    parts = [f"{[*Action, *Tactic].index(sap.action)} ({sap.action})"]
    for agent in scenario.agents:
        pose = sap.picture[agent.name]
        dx, dy = scenario.world.offset(sap.picture[sap.agent], pose)
        parts.append(
            f"{agent.name}: {dx} {dy} {pose.facing.name} {agent.role}".replace(
                " ", "\N{NO-BREAK SPACE}"
            )
        )
    return " | ".join(parts)
