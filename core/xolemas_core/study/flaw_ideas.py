"""Makes up flaws for the difficulty dial to try.

A flaw is an order that reads as a mistake, in a situation from a game that the hunters won. It is
never an order to stand.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from xolemas_core.model import (
    Agent,
    Conditions,
    Order,
    Recording,
    Sap,
    Scenario,
    Situation,
    Tactic,
    Team,
    limits,
)
from xolemas_core.model.orders import Verb, usual_distance
from xolemas_core.model.stakes import Stakes, leading_prey
from xolemas_core.study.flaw_wording import MISTAKES

T = TypeVar("T")

_LAST_TURNS = 3
"""Flaws are looked for about this long before a catch, where a player will notice them."""
_SENSED_REACHES = 5, 11
"""Senses have the same scale on every level. From this far, a reach takes in a hunter's rank."""
_DISTANCES = 5, 24
_NEED_TEAMMATES = Tactic.CHASE, Tactic.SPREAD_OUT, Tactic.FOLLOW


class Flaw(NamedTuple):
    """One hunter's mistake, which the others make too when they are in its place."""

    hunter: str
    situation: Situation
    order: Order
    reach: int


class FlawIdeas:
    """Draws flaws for a team at random, varies them, and turns them into SAPs."""

    def __init__(
        self, scenario: Scenario, team: Team, stakes: Stakes, chance: np.random.Generator
    ) -> None:
        self._scenario, self._team = scenario.played_by(team), team
        self._level, self._stakes, self._chance = scenario.level, stakes, chance
        mistakes = {one.name: self._mistakes_of(one) for one in self._level.learning_hunters}
        self._mistakes = {name: orders for name, orders in mistakes.items() if orders}

    @property
    def has_any(self) -> bool:
        """Whether any hunter is able, and free, to make a mistake."""
        return bool(self._mistakes)

    def new(self, games: Sequence[Recording]) -> Flaw:
        """Return a flaw in a situation from one of some games."""
        hunter, situation = self._moment(self._any_of(games))
        orders, agent = self._mistakes[hunter], self._level.agent(hunter)
        # A distance is one more thing to get right, so those orders are drawn more often.
        order = self._any_of([*orders, *(one for one in orders if usual_distance(one.action))])
        if usual_distance(order.action) and not order.target:
            order = order._replace(distance=self._between(*_DISTANCES))
        world = self._level.world
        reaches = _SENSED_REACHES if agent.is_tactical else (1, world.width + world.height)
        return Flaw(hunter, situation, order, self._between(*reaches))

    def varied(self, flaw: Flaw, games: Sequence[Recording]) -> Flaw:
        """Return a flaw like this one, with another reach, distance, order or situation."""
        other, change = self.new(games), self._chance.integers(4)
        if change == 0:
            return other._replace(order=flaw.order, reach=flaw.reach)
        if change == 1:
            return flaw._replace(order=other.order)
        if change == 2 and flaw.order.distance:
            distance = self._near(flaw.order.distance, 2 * _DISTANCES[1])
            return flaw._replace(order=flaw.order._replace(distance=distance))
        return flaw._replace(reach=self._near(flaw.reach, limits.REACH))

    def saps(self, flaw: Flaw) -> tuple[Sap, ...]:
        """Return a flaw as one SAP for each playbook whose hunters can make the mistake."""
        level, (picture, awareness), saps = self._level, flaw.situation, []
        owners = (level.playbook_owner(level.agent(name)).name for name in self._mistakes)
        for owner in dict.fromkeys(owners):
            own = picture | {owner: picture[flaw.hunter], flaw.hunter: picture[owner]}
            order = flaw.order._replace(target=flaw.hunter) if flaw.order.target == owner else None
            sap = Sap.of(
                owner,
                Situation(own, awareness),
                order or flaw.order,
                reach=flaw.reach,
                is_flaw=True,
            )
            if level.allows(sap) and self._may_choose(owner, sap.action):
                saps.append(sap)
        return tuple(saps)

    def _mistakes_of(self, hunter: Agent) -> list[Order]:
        """Only a hunter without tactics takes a wrong step, as a step makes way for nobody."""
        level = self._level
        mates = {one.name for one in level.teammates(hunter) if one.can_move}

        def is_mistake(order: Order) -> bool:
            if not isinstance(order.action, Tactic):
                return any(order.action.step) and not hunter.tactics
            has_company = bool(mates) or order.action not in _NEED_TEAMMATES
            return order.action in MISTAKES and has_company and order.target in ("", *mates)

        orders = {
            (order.action, order.place): order
            for order in level.orders(hunter)
            if is_mistake(order) and self._may_choose(hunter.name, order.action)
        }
        return list(orders.values())

    def _may_choose(self, name: str, verb: Verb) -> bool:
        """Whether an agent's rules ever leave it a verb, and it has more than a flaw to go by."""
        is_offered = False
        for rule in self._scenario.rules_for(name):
            is_offered |= rule.leaves_choice and verb in rule.actions
            if rule.when == Conditions():
                return is_offered
        return bool(self._level.saps_for(self._team, name))

    def _moment(self, game: Recording) -> tuple[str, Situation]:
        """A hunter's situation shortly before the prey is foiled.

        Half of the time it is the farthest, whose mistakes leave the nearest to press on.
        """
        prey, end = self._foiling(game)
        turn = max(end - int(self._chance.geometric(1 / _LAST_TURNS)), 0)
        board, names = game.picture(turn), list(self._mistakes)
        farthest = max(
            names, key=lambda name: math.hypot(*self._level.world.offset(board[name], board[prey]))
        )
        name = farthest if self._chance.integers(2) else self._any_of(names)
        return name, game.situation(name, game.latest_choice(name, turn))

    def _foiling(self, game: Recording) -> tuple[str, int]:
        """The prey that matters most, and the turn of its catch, or any turn if it stays free."""
        if game.captures and not self._stakes.can_prey_win:
            return game.captures[-1].prey, game.captures[-1].turn
        name, turns = leading_prey(self._level)[0].name, {c.prey: c.turn for c in game.captures}
        return name, turns.get(name) or int(self._chance.integers(game.turns)) + 1

    def _any_of(self, things: Sequence[T]) -> T:
        return things[int(self._chance.integers(len(things)))]

    def _between(self, least: int, most: int) -> int:
        """A number that is as likely to be near the least as near the most, by ratio."""
        return round(least * math.pow(most / least, self._chance.random()))

    def _near(self, number: int, most: int) -> int:
        change = int(self._chance.integers(1 + number // 4)) + 1
        return min(max(number + self._any_of((-change, change)), 1), most)
