"""Where one agent can stand and walk, as far as edges, walls and fixed obstacles go."""

import heapq
import math
from collections.abc import Iterator

from xolemas_core.model.action import Action
from xolemas_core.model.pose import Cell, Facing, Picture, Pose
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.world import Edges

_MOST_CELLS_SEARCHED = 1000
"""A search runs at every move of the pointer."""


class AgentWalkMap:
    """Answers where one agent fits and how it can walk, without the compiled engine."""

    def __init__(
        self, scenario: Scenario, name: str, facing: Facing, among: Picture | None = None
    ) -> None:
        """The agents of `among` are in the way too."""
        agent, self.world = scenario.agent(name), scenario.world
        # Straight steps come first, so that a way takes a diagonal only where it gains by it.
        self.steps = sorted(
            (a for a in agent.actions if a.step != (0, 0)), key=lambda action: all(action.step)
        )
        self._body = agent.shape.bodies[facing]
        others = Picture(
            (other.name, other.start) for other in scenario.agents if other.is_fixed and other.start
        )
        standing = (others | (among or {})).items()
        self._taken = {
            cell
            for other, pose in standing
            if other != name
            for cell in scenario.level.covered(other, pose)
        }
        self._cuts_corners = scenario.level.cuts_corners
        self._known: dict[Cell, bool] = {}

    def fits(self, cell: Cell) -> bool:
        """Return whether the body fits with its anchor on a cell."""
        if cell not in self._known:
            self._known[cell] = all(
                self._is_clear(*self.world.wrap(cell[0] + x, cell[1] + y)) for x, y in self._body
            )
        return self._known[cell]

    def _is_clear(self, x: int, y: int) -> bool:
        is_inside = self.world.edges is not Edges.WALLS or self.world.contains(x, y)
        return is_inside and not self.world.is_wall(x, y) and (x, y) not in self._taken

    def after(self, cell: Cell, action: Action) -> Cell:
        """Return the cell that a step leads to."""
        return self.world.wrap(cell[0] + action.step[0], cell[1] + action.step[1])

    def allows(self, cell: Cell, action: Action) -> bool:
        """Return whether a step from a cell is possible."""
        beside = () if self._cuts_corners or not all(action.step) else map(Action, action)
        return all(self.fits(self.after(cell, step)) for step in (action, *beside))

    def way(self, origin: Cell, target: Cell) -> list[Action]:
        """Return the fewest steps to the target, or else to the nearest reachable cell."""
        target = self.world.wrap(*target)
        came: dict[Cell, tuple[Cell, Action] | None] = {origin: None}
        goal = target if self.fits(target) else self.nearest(target) or target
        walked, frontier = {origin: 0}, [(0, 0, origin)]
        while frontier and goal not in came and len(came) < _MOST_CELLS_SEARCHED:
            cell = heapq.heappop(frontier)[2]
            for action in self.steps:
                there = self.after(cell, action)
                if walked[cell] + 1 < walked.get(there, math.inf) and self.allows(cell, action):
                    came[there], walked[there] = (cell, action), walked[cell] + 1
                    dx, dy = self._apart(there, goal)
                    left = max(dx, dy) if all(self.steps[-1].step) else dx + dy
                    heapq.heappush(frontier, (walked[there] + left, dx * dx + dy * dy, there))
        cell = goal if goal in came else min(came, key=lambda cell: self._gap(cell, target))
        steps = []
        while link := came[cell]:
            cell = link[0]
            steps.append(link[1])
        return steps[::-1]

    def nearest(self, target: Cell) -> Cell | None:
        """Return the nearest cell of the board where the body fits."""
        world = self.world
        x, y = min(max(target[0], 0), world.width - 1), min(max(target[1], 0), world.height - 1)
        for radius in range(max(world.width, world.height)):
            if found := [
                cell for cell in _ring(x, y, radius) if world.contains(*cell) and self.fits(cell)
            ]:
                return min(found, key=lambda cell: self._gap(cell, target))
        return None

    def _apart(self, cell: Cell, other: Cell) -> Cell:
        dx, dy = self.world.offset(Pose(*cell), Pose(*other))
        return abs(dx), abs(dy)

    def _gap(self, cell: Cell, other: Cell) -> float:
        return math.hypot(*self._apart(cell, other))


def _ring(x: int, y: int, radius: int) -> Iterator[Cell]:
    for dy in range(-radius, radius + 1):
        for dx in range(-radius, radius + 1) if abs(dy) == radius else (-radius, radius):
            yield x + dx, y + dy


def set_down(scenario: Scenario, name: str, pose: Pose, among: Picture) -> Pose | None:
    """Return the pose itself if the agent fits there, or else the nearest where it does."""
    floor = AgentWalkMap(scenario, name, pose.facing, among)
    cell = scenario.world.wrap(pose.x, pose.y)
    found = cell if floor.fits(cell) else floor.nearest(cell)
    return Pose(*found, pose.facing) if found else None
