"""The obvious plans that the guided learner tries first."""

from collections.abc import Sequence

from xolemas_core.model import Agent, Level, Order, Role, Tactic

_CHASE, _CUT_OFF = Order(Tactic.CHASE), Order(Tactic.CUT_OFF)


def opening_orders(level: Level, agents: Sequence[Agent]) -> list[dict[str, Order]]:
    """Return three plans, each with one order for every agent that has a tactic to begin with.

    For a catch, one hunter leads, all corner, or all outwit; without those tactics, all chase or
    all cut off. Where the prey can win, all but the leader guard what they must reach, or what they
    collect. With a pen, all herd.
    """
    plans: list[dict[str, Order]] = [{}, {}, {}]
    for agent in agents:
        for plan, order in zip(plans, _orders(level, agent, not plans[0]), strict=False):
            plan[agent.name] = order
    return plans


def _orders(level: Level, agent: Agent, leads: bool) -> tuple[Order, ...]:
    """An agent's order in each plan, or none at all."""

    def first_of(*orders: Order) -> Order | None:
        return next((order for order in orders if level.can_obey(agent, order)), None)

    if agent.role is Role.PREY:
        advance = first_of(Order(Tactic.ADVANCE))
        return (advance,) * 3 if advance else ()
    chase = first_of(_CHASE)
    targets = [level.prey_wins.reach, *level.item_kinds] if level.prey_wins else []
    guards = [Order(Tactic.GUARD, target=target) for target in targets if target]
    last, first = first_of(*guards), first_of(*reversed(guards))
    if herd := first_of(Order(Tactic.HERD, target=level.pen)):
        return herd, herd, first or herd
    if last and first:
        lead = chase if leads and chase else None
        return lead or last, chase or first, last if leads else first
    cut_off = first_of(_CUT_OFF) or _CHASE
    if not chase:
        return ()
    corner, outwit = first_of(Order(Tactic.CORNER)), first_of(Order(Tactic.OUTWIT))
    return chase if leads else cut_off, corner or chase, outwit or cut_off
