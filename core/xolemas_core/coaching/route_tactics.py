"""Reads drawn routes as tactics, so that a play holds wherever the prey is."""

from itertools import groupby, pairwise

from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.model import (
    Agent,
    Cell,
    DrawnPlay,
    Order,
    Picture,
    Pose,
    Role,
    Sap,
    Scenario,
    Situation,
    Tactic,
    Team,
)

_ARRIVED = 3
"""A leg that ends within so many steps of the quarry is aimed at it."""
_SLACK = 2
"""The steps by which a leg may exceed the shortest path, and still be a chase."""
_APPROACHES = Tactic.CHASE, Tactic.CUT_OFF


def intended(scenario: Scenario, play: DrawnPlay) -> list[Sap]:
    """Return a SAP for each step of a play, for the agents that have tactics.

    Where all they do is close in, the parts are anybody's: each gets them all, and takes the one it
    is placed for.
    """
    agents = [agent for name in play.routes if (agent := scenario.agent(name)).tactics]
    saps = [sap for agent in agents for sap in _RouteReader(scenario, play, agent).saps()]
    if any(sap.action not in _APPROACHES for sap in saps):
        return saps
    takers = (
        (sap, agent)
        for sap in saps
        for agent in agents
        if agent.name != sap.agent and sap.action in agent.tactics
    )
    return saps + [
        _handed(sap, agent) for sap, agent in takers if agent.role is scenario.agent(sap.agent).role
    ]


def _handed(sap: Sap, taker: Agent) -> Sap:
    picture = sap.picture | {taker.name: sap.picture[sap.agent], sap.agent: sap.picture[taker.name]}
    return Sap(taker.name, picture, sap.action, play=sap.play)


class _RouteReader:
    """One route, cut into legs at its pauses. Those without a route stand as they are drawn."""

    def __init__(self, scenario: Scenario, play: DrawnPlay, agent: Agent) -> None:
        self._scenario, self._play, self._agent = scenario, play, agent
        self._probe = DecisionProbe(scenario, Team(), agent.name)
        self._routes = {name: play.cells(scenario.world, name) for name in play.routes}
        self._cells = self._routes[agent.name]
        self._places = {
            place.cell: place.name
            for place in scenario.level.places
            if Tactic.GO_TO in agent.tactics
        }

    @property
    def _is_patrol(self) -> bool:
        """Whether the route is closed, and passes through all the points of the agent's patrol."""
        cells, points = self._cells, set(self._agent.patrol)
        is_closed = cells[0] == cells[-1] and len(set(cells)) > 1
        can_patrol = Tactic.PATROL in self._agent.tactics and bool(points)
        return can_patrol and is_closed and points <= set(cells)

    def saps(self) -> list[Sap]:
        cells, saps = self._cells, []
        stretches = groupby(range(1, len(cells)), lambda step: cells[step] == cells[step - 1])
        ends = [0, *(max(steps) for _, steps in stretches)]
        for first, last in pairwise(ends):
            order = self._order(first, last)
            saps += [
                Sap.of(self._agent.name, Situation(self._board(s)), order, play=self._play.name)
                for s in range(first, last)
            ]
        return saps

    def _board(self, step: int) -> Picture:
        picture = self._play.picture
        return picture | {
            n: Pose(*cells[min(step, len(cells) - 1)], picture[n].facing)
            for n, cells in self._routes.items()
        }

    def _steps(self, cell: Cell, step: int, others: tuple[Agent, ...]) -> int:
        """To the nearest of some agents, on the board after so many steps."""
        board = self._board(step)
        return min(
            self._probe.steps(board, [(cell, board[other.name][:2]) for other in others]), default=0
        )

    def _left(self, step: int) -> int:
        return self._steps(self._cells[step], step, self._scenario.level.opponents(self._agent))

    def _is_direct(self, first: int, last: int) -> bool:
        return self._left(first) - self._left(last) >= max(last - first - _SLACK, 1)

    def _is_led(self, step: int) -> bool:
        """Whether a teammate is nearer to the quarry."""
        scenario, board = self._scenario, self._board(step)
        side = [agent for agent in scenario.agents if agent.side is self._agent.side]
        nearest = min(
            side,
            key=lambda agent: self._steps(
                board[agent.name][:2], step, scenario.level.opponents(self._agent)
            ),
        )
        return nearest is not self._agent

    def _objective_order(self, first: int, last: int) -> Order | None:
        """Read a leg as going for the objective, herding, or guarding what it ends on."""
        level, end = self._scenario.level, self._cells[last]
        if not level.has_objectives:
            return None
        things = [item.group.kind for item in level.all_items if item.cell == end]
        things += [zone.name for zone in level.zones if zone.area.contains(*end)]
        goals = {*level.item_kinds, level.prey_wins.reach} if level.prey_wins else set()
        things = [name for name in things if name in goals]
        if self._agent.role is Role.PREY:
            wishes = [Order(Tactic.ADVANCE)] if things else []
        elif self._left(last) > _ARRIVED and things:
            wishes = [Order(Tactic.GUARD, target=things[0])]
        else:
            is_closing_in = self._left(last) < max(self._left(first), _ARRIVED + 1)
            wishes = [Order(Tactic.HERD, target=level.pen)] if level.pen and is_closing_in else []
        return next((wish for wish in wishes if level.can_obey(self._agent, wish)), None)

    def _order(self, first: int, last: int) -> Order:
        start = self._cells[first]
        end = self._cells[last]
        mates = self._scenario.level.teammates(self._agent)
        if self._is_patrol:
            return Order(Tactic.PATROL)
        if end in self._places:
            return Order(Tactic.GO_TO, self._places[end])
        if self._cells[first + 1] != start and (order := self._objective_order(first, last)):
            return order
        if self._cells[first + 1] == start:
            wishes = [Tactic.WAIT]
        elif self._left(last) < max(self._left(first), _ARRIVED + 1):
            is_alone = len(self._routes) == 1 or not self._is_led(first)
            wishes = (
                [Tactic.CHASE, Tactic.CUT_OFF]
                if is_alone and self._is_direct(first, last)
                else [Tactic.CUT_OFF, Tactic.CHASE]
            )
        else:
            apart = self._steps(end, last, mates) - self._steps(start, first, mates)
            is_spreading = apart > self._left(last) - self._left(first)
            wishes = (
                [Tactic.SPREAD_OUT, Tactic.KEEP_AWAY]
                if is_spreading
                else [Tactic.KEEP_AWAY, Tactic.SPREAD_OUT]
            )
        drawn = self._play.routes[self._agent.name][first]
        return Order(next((wish for wish in wishes if wish in self._agent.tactics), drawn))
