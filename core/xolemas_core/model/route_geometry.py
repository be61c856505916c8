"""Routes as geometry: steadying a drawn one, and mirroring, rotating or handing on a whole play."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from xolemas_core.model import limits
from xolemas_core.model.action import COMPASS, Action
from xolemas_core.model.agent_walk_map import AgentWalkMap, set_down
from xolemas_core.model.errors import InputError
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.plays import DrawnPlay, Route
from xolemas_core.model.pose import Cell, Facing, Picture, Pose
from xolemas_core.model.scenario import Scenario

_BY_STEP = {action.step: action for action in COMPASS}
_MOST_MISSES = 4


def runs(route: Sequence[Action]) -> list[tuple[Action, int]]:
    """Return each stretch of equal actions in a route, with its length."""
    return [(action, len(list(same))) for action, same in groupby(route)]


def _cells(origin: Cell, route: Sequence[Action]) -> list[Cell]:
    return list(
        accumulate(
            route,
            lambda at, action: (at[0] + action.step[0], at[1] + action.step[1]),
            initial=origin,
        )
    )


def steadied(floor: AgentWalkMap, origin: Cell, route: Sequence[Action]) -> Route:
    """Take the tremble out of a drawn route.

    It stays within a cell of the drawing, and clean lines stay exact.
    """
    corners = list(accumulate((count for _, count in runs(route)), initial=0))
    cells = _cells(origin, route)
    best: list[Route] = [(), *(tuple(route[:corner]) for corner in corners[1:])]
    drawn_cells = set(cells)

    def cost(option: Route) -> tuple[int, int]:
        return len(runs(option)), sum(cell not in drawn_cells for cell in _cells(origin, option))

    for first in range(len(corners) - 1):
        misses = 0
        for last in range(first + 1, len(corners)):
            drawn = tuple(route[corners[first] : corners[last]])
            legs = (
                _legs(floor, cells[corners[first] : corners[last] + 1])
                if last > first + 1
                else [drawn]
            )
            misses = 0 if legs else misses + 1
            if misses > _MOST_MISSES:
                break
            # A bend is worth a new shape only where it replaces several.
            calm = [best[first] + leg for leg in legs if len(runs(leg)) == 1 or last > first + 3]
            best[last] = min([best[last], *calm], key=cost)
    return best[-1]


def _legs(floor: AgentWalkMap, cells: list[Cell]) -> list[Route]:
    """Return the ways of one or two straight lines that keep close to all the cells."""
    dx, dy = cells[-1][0] - cells[0][0], cells[-1][1] - cells[0][1]
    sx, sy, slant = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0), min(abs(dx), abs(dy))

    def line(step: Cell, count: int) -> Route:
        return (_BY_STEP[step],) * count if count else ()

    straight = line((sx, 0) if abs(dx) > abs(dy) else (0, sy), max(abs(dx), abs(dy)) - slant)
    pairs = (line((sx, sy), slant), straight), (line((sx, 0), abs(dx)), line((0, sy), abs(dy)))
    options = dict.fromkeys(leg for one, other in pairs for leg in (one + other, other + one))
    return [leg for leg in options if leg and _may_replace(floor, leg, cells)]


def _may_replace(floor: AgentWalkMap, leg: Route, drawn: list[Cell]) -> bool:
    cells = _cells(drawn[0], leg)
    is_close = _hugs(cells, drawn) and _hugs(drawn, cells)
    return is_close and set(leg) <= set(floor.steps) and all(map(floor.allows, cells, leg))


def _hugs(cells: list[Cell], others: list[Cell]) -> bool:
    near = set(others)
    return all(any((x + dx, y + dy) in near for dx, dy in ((0, 0), *_BY_STEP)) for x, y in cells)


def relaid(scenario: Scenario, play: DrawnPlay) -> DrawnPlay:
    """Return the same play, but round walls that have been built across it since."""
    return _moved(scenario, play, Pose)


def mirrored(scenario: Scenario, play: DrawnPlay, across: bool) -> DrawnPlay:
    """Return a play mirrored left for right, or else top for bottom, about the board's middle."""
    world = scenario.world
    if across:
        return _moved(
            scenario, play, lambda x, y, way: Pose(world.width - 1 - x, y, Facing(-way % 4))
        )
    return _moved(
        scenario, play, lambda x, y, way: Pose(x, world.height - 1 - y, Facing((2 - way) % 4))
    )


def rotated(scenario: Scenario, play: DrawnPlay) -> DrawnPlay:
    """Return a play turned a quarter clockwise about the middle of the board."""
    left, top = (scenario.world.width - 1) / 2, (scenario.world.height - 1) / 2
    return _moved(
        scenario,
        play,
        lambda x, y, way: Pose(
            math.floor(left + top - y), math.ceil(top - left + x), way.turned(1)
        ),
    )


def handed_on(scenario: Scenario, play: DrawnPlay, giver: str, taker: str) -> DrawnPlay:
    """Return a play in which two agents change places and routes."""
    other = {giver: taker, taker: giver}
    poses = {name: play.picture[other.get(name, name)] for name in play.picture}
    paths = {other.get(name, name): play.cells(scenario.world, name) for name in play.routes}
    return _laid_out(scenario, play, poses, paths)


def _moved(
    scenario: Scenario, play: DrawnPlay, move: Callable[[int, int, Facing], Pose]
) -> DrawnPlay:
    poses = {name: move(*pose) for name, pose in play.picture.items()}
    paths = {
        name: [move(*at, Facing.N)[:2] for at in play.cells(scenario.world, name)]
        for name in play.routes
    }
    return _laid_out(scenario, play, poses, paths)


def _laid_out(
    scenario: Scenario, play: DrawnPlay, poses: dict[str, Pose], paths: dict[str, list[Cell]]
) -> DrawnPlay:
    """Fit a play to the level: pieces step aside for walls and obstacles, and routes go round."""
    picture = Picture(
        (agent.name, play.picture[agent.name]) for agent in scenario.agents if agent.is_fixed
    )
    for agent in scenario.agents:
        if not agent.is_fixed:
            wished = (
                poses[agent.name]
                if agent.can_turn
                else Pose(*poses[agent.name][:2], play.picture[agent.name][2])
            )
            if not (pose := set_down(scenario, agent.name, wished, picture)):
                raise InputError(f"there is no room for {agent.name}")
            picture |= {agent.name: pose}
    routes = {name: _retraced(scenario, name, picture[name], path) for name, path in paths.items()}
    if not all(routes.values()):
        raise InputError("the route would have no room")
    return replace(play, picture=scenario.level.in_order(picture), routes=FrozenMap(routes))


def _retraced(scenario: Scenario, name: str, start: Pose, path: list[Cell]) -> Route:
    floor, at, route = AgentWalkMap(scenario, name, start.facing), start[:2], list[Action]()
    for index, cell in enumerate(path[1:], 1):
        if cell == path[index - 1]:
            route.append(Action.STAY)
        elif floor.fits(cell) or index == len(path) - 1:
            for action in floor.way(at, cell):
                at = floor.after(at, action)
                route.append(action)
    return tuple(route[: limits.ROUTE])
