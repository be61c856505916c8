"""The tactic `herd`: getting behind the quarry without turning it the wrong way."""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import NONE, STAY, STEP_X, STEP_Y
from xolemas_core.kernels.decide.detours import NOBODY, plan_past
from xolemas_core.kernels.decide.goal_cells import BEARINGS, bearing_of, cell_on_ring
from xolemas_core.kernels.decide.sight import is_teammate
from xolemas_core.kernels.decide.steering import open_actions, step_away, way_cost
from xolemas_core.kernels.decide.travel import proceed, take_step, travel
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import steps_at, wrapped
from xolemas_core.kernels.world.objectives import nearest_zone_cell
from xolemas_core.kernels.world.paths import path_length

_FORESIGHT = 4
"""The steps of the quarry's way to the zone by which its direction is judged."""
_SPACING = 2
"""In bearings: half of what lies between two that herd together."""
_STUBBORN, _CORNERED = 3, 5
"""After so many of the quarry's actions without a move, all close in; then all but one back off."""
_WIDEST_BERTH = 9


@inline
def _middle(
    rules: PackedRules, work: Workspace, quarry: int, zone: int, x: int, y: int
) -> tuple[int, int]:
    """The cell of a zone to drive a quarry to: the nearest, or one further in if that is floor."""
    area = rules.objectives.zones[zone]
    x, y, _ = nearest_zone_cell(rules, work, quarry, zone, x, y)
    margin_x, margin_y = area.width > 2, area.height > 2
    inner_x = min(max(x, area.x + margin_x), area.x + area.width - 1 - margin_x)
    inner_y = min(max(y, area.y + margin_y), area.y + area.height - 1 - margin_y)
    is_open = path_length(rules, work, quarry, x, y, inner_x, inner_y) <= 2
    is_solid = rules.is_opaque[inner_y + rules.margin, inner_x + rules.margin]
    return (inner_x, inner_y) if is_open and not is_solid else (x, y)


@routine
def _bearing_behind(rules: PackedRules, work: Workspace, agent: int, zone: int) -> int:
    """The bearing from the quarry that is opposite to its way to a zone."""
    mind = work.minds[agent]
    quarry, x, y = mind.quarry, int(mind.x), int(mind.y)
    to_x, to_y = _middle(rules, work, quarry, zone, x, y)
    for _ in range(_FORESIGHT):
        steps = steps_at(rules, quarry, x, y, work.poses[quarry].facing)
        from_x, from_y, least = x, y, way_cost(rules, work, quarry, x, y, to_x, to_y)
        for action in range(1, 9):
            if steps >> action & 1:
                next_x, next_y = wrapped(rules, from_x + STEP_X[action], from_y + STEP_Y[action])
                cost = way_cost(rules, work, quarry, next_x, next_y, to_x, to_y)
                if cost < least:
                    x, y, least = next_x, next_y, cost
    return bearing_of(rules, mind.x - x, mind.y - y)


@inline
def _place_in_team(rules: PackedRules, work: Workspace, agent: int) -> tuple[int, int]:
    """How many of those who herd the same quarry come earlier in the file, and how many later."""
    earlier, later = 0, 0
    for other in rules.movers:
        theirs = work.minds[other]
        is_fellow = theirs.is_herding and theirs.quarry == work.minds[agent].quarry
        if is_fellow and is_teammate(rules, work, agent, other):
            earlier, later = earlier + (other < agent), later + (other > agent)
    return earlier, later


@inline
def _post(
    rules: PackedRules, work: Workspace, agent: int, bearing: int, side: int, distance: int
) -> tuple[int, int]:
    """The cell to press from. Where a wall is behind the quarry, it lies further round one side."""
    for turned in range(BEARINGS // 2 + 1):
        for radius in range(distance, 0, -1):
            x, y, is_usable = cell_on_ring(rules, work, agent, bearing + side * turned, radius)
            if is_usable:
                return x, y
    return work.minds[agent].x, work.minds[agent].y


@routine
def herd(rules: PackedRules, work: Workspace, agent: int, zone: int, distance: int) -> int:
    """Return an agent's step to its post behind the quarry, which it must know of.

    On the way there, it keeps out of the quarry's sight until it is on the right side.
    """
    mind = work.minds[agent]
    sight, idle = rules.agents[mind.quarry].sight, work.minds[mind.quarry].idle
    berth = min(sight + 1 if sight else distance + 2, _WIDEST_BERTH)
    earlier, later = _place_in_team(rules, work, agent)
    if earlier and idle >= _CORNERED:
        own = work.poses[agent]
        is_near = path_length(rules, work, agent, own.x, own.y, mind.x, mind.y) <= berth
        actions = open_actions(rules, work, agent) if is_near else 1 << STAY
        return take_step(rules, work, agent, step_away(rules, work, agent, False, actions))
    bearing = _bearing_behind(rules, work, agent, zone) + (earlier - later) * _SPACING
    radius = 1 if idle >= _STUBBORN else max(min(distance, berth - 2), 1)
    x, y = _post(rules, work, agent, bearing, 1 if earlier >= later else -1, radius)
    mind.goal_x, mind.goal_y = x, y
    wish = plan_past(rules, work, agent, NOBODY, berth)
    if wish == NONE:
        return travel(rules, work, agent, x, y)
    return proceed(rules, work, agent, wish, berth)
