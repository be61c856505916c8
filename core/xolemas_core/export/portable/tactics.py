"""Turning an order into a step: one case for each tactic of the catalogue."""

from xolemas_core.export.codes import order_code
from xolemas_core.export.portable.actions import (
    ACTION_COUNT,
    DX,
    DY,
    LAST_STEP,
    NONE,
    STAY,
    first_of_steps,
)
from xolemas_core.export.portable.boards import has_action, is_opponent, mates_of, possible_actions
from xolemas_core.export.portable.cornering import close_in
from xolemas_core.export.portable.data import Order
from xolemas_core.export.portable.detours import NOBODY, action_past
from xolemas_core.export.portable.giving_way import LONGEST_WAIT
from xolemas_core.export.portable.goal_cells import (
    ambush_cell,
    cut_off_cell,
    guarding_cell,
    ring_cell,
)
from xolemas_core.export.portable.herding import drive
from xolemas_core.export.portable.looking_ahead import best_step_ahead
from xolemas_core.export.portable.matching import is_quarry_standing
from xolemas_core.export.portable.objectives import (
    is_collecting,
    last_goal,
    nearest_item,
    nearest_zone_cell,
    next_goal,
)
from xolemas_core.export.portable.paths import path_length
from xolemas_core.export.portable.searching import cell_to_search, note_looked_at
from xolemas_core.export.portable.state import SEEN, TRAVELLING, UNKNOWN, Agent, Grid, Point, World
from xolemas_core.export.portable.steering import AWAY, BY_PATH, steer
from xolemas_core.export.portable.terrain import cell_x, cell_y, offset_x, offset_y
from xolemas_core.export.portable.travel import (
    forget_journey,
    is_coming_out,
    proceed,
    retreat,
    stand_firm,
    step_away,
    take_step,
    travel,
)
from xolemas_core.export.portable.ways import FAR

CUT_OFF = order_code("cut-off")
SPREAD_OUT = order_code("spread-out")
KEEP_AWAY = order_code("keep-away")
WAIT = order_code("wait")
GO_TO = order_code("go-to")
PATROL = order_code("patrol")
AMBUSH = order_code("ambush")
HOLD = order_code("hold")
CIRCLE = order_code("circle")
FOLLOW = order_code("follow")
GUARD = order_code("guard")
HERD = order_code("herd")
CORNER = order_code("corner")
OUTWIT = order_code("outwit")
ADVANCE = order_code("advance")


def _search_on(world: World, agent: Agent) -> int:
    """Head for the next cell to look at, and give up one that cannot be reached."""
    cell = cell_to_search(world, agent) if agent.traits.keeps_search_map else NONE
    if cell == NONE:
        return take_step(world, agent, STAY)
    action = travel(world, agent, cell_x(world.grid, cell), cell_y(world.grid, cell))
    if action == STAY and (agent.motion != TRAVELLING or agent.idle >= LONGEST_WAIT):
        note_looked_at(world, agent, cell)
    return action


def _walk_patrol(world: World, agent: Agent) -> int:
    """Go on to the next point when this one is reached, or as nearly as it can be."""
    points = agent.traits.patrol
    # It shares the SAPs of one that has a patrol.
    if len(points) == 0:
        return take_step(world, agent, STAY)
    for _attempt in range(len(points)):
        point = points[agent.patrol_point]
        action = travel(world, agent, point.x, point.y)
        if agent.motion == TRAVELLING or agent.yields_to != NONE:
            return action
        agent.patrol_point = (agent.patrol_point + 1) % len(points)
    return STAY


def _keep_distance(world: World, agent: Agent, distance: int) -> int:
    steps = path_length(world.grid, agent, agent.x, agent.y, agent.quarry_x, agent.quarry_y)
    if steps > distance:
        return travel(world, agent, agent.quarry_x, agent.quarry_y)
    wish = step_away(world, agent, possible_actions(world, agent)) if steps < distance else STAY
    return take_step(world, agent, wish)


def _join_ring(world: World, agent: Agent, distance: int) -> int:
    """With no way to its place but through the quarry, an agent keeps its distance."""
    place = ring_cell(world, agent, distance)
    agent.goal_x = place.x
    agent.goal_y = place.y
    wish = action_past(world, agent, NOBODY, distance)
    if wish == NONE:
        return _keep_distance(world, agent, distance)
    return proceed(world, agent, wish, distance)


def _is_ahead(grid: Grid, leader: Agent, x: int, y: int) -> bool:
    """Return whether a cell lies straight ahead of an agent."""
    dx = offset_x(grid, x - leader.x)
    dy = offset_y(grid, y - leader.y)
    is_in_line = dx * DY[leader.heading] == dy * DX[leader.heading]
    return is_in_line and dx * DX[leader.heading] + dy * DY[leader.heading] > 0


def _step_beside(world: World, agent: Agent, leader: Agent, distance: int) -> int:
    """Return the step that keeps near a leader, out of its line, and clear of it if it stands."""
    best = STAY
    least = FAR
    for action in possible_actions(world, agent):
        if action <= LAST_STEP:
            x = agent.x + DX[action]
            y = agent.y + DY[action]
            steps = path_length(world.grid, agent, x, y, leader.x, leader.y)
            is_ahead = _is_ahead(world.grid, leader, x, y)
            is_crowding = steps == 1 and (is_ahead or leader.idle > 1)
            cost = 8 * int(steps == 0) + 4 * int(steps > distance)
            cost += 2 * int(is_ahead) + int(is_crowding)
            if cost < least:
                best = action
                least = cost
    return best


def _keep_up(world: World, agent: Agent, leader: Agent, distance: int) -> int:
    """An agent sets off as soon as its leader walks away, so as not to fall behind."""
    if not leader.is_present:
        return take_step(world, agent, STAY)
    distance = max(distance, 1)
    steps = path_length(world.grid, agent, agent.x, agent.y, leader.x, leader.y)
    is_leaving = leader.idle == 0 and not _is_ahead(world.grid, leader, agent.x, agent.y)
    if steps > distance or (is_leaving and steps == distance and steps > 1):
        return travel(world, agent, leader.x, leader.y)
    return take_step(world, agent, _step_beside(world, agent, leader, distance))


def _target_of(world: World, agent: Agent, order: Order) -> Agent:
    """In an order that it shares, an agent that is itself named takes its model instead."""
    return world.agents[agent.traits.model if order.target == agent.number else order.target]


def _guarded_cell(world: World, agent: Agent, order: Order) -> Point:
    """Of a zone or a kind of item, return the cell nearest to the quarry, or else to the agent.

    With no such item left, it is what the prey must reach, or else the quarry itself.
    """
    if order.zone == NONE and order.kind == NONE:
        return Point(order.place_x, order.place_y)
    x = agent.x if agent.contact == UNKNOWN else agent.quarry_x
    y = agent.y if agent.contact == UNKNOWN else agent.quarry_y
    if order.zone != NONE:
        edge = nearest_zone_cell(world, agent, order.zone, x, y)
        return Point(edge.x, edge.y)
    prize = nearest_item(world, agent, order.kind, x, y)
    if prize.steps == FAR:
        prize = last_goal(world, agent, x, y)
    return Point(prize.x, prize.y)


def _stand_guard(world: World, agent: Agent, order: Order, distance: int) -> int:
    """With no contact, an agent goes to its target, or follows it if that is an agent."""
    post = _guarded_cell(world, agent, order)
    if order.target != NONE:
        ward = _target_of(world, agent, order)
        if agent.contact == UNKNOWN or not ward.is_present:
            return _keep_up(world, agent, ward, distance)
        post = Point(ward.x, ward.y)
    if agent.contact != UNKNOWN:
        post = guarding_cell(world.grid, agent, post.x, post.y, distance)
    return travel(world, agent, post.x, post.y)


def _go_for_goal(world: World, agent: Agent) -> int:
    """A prey that stands on its item steps off, since only a move takes one."""
    goal = next_goal(world, agent, agent.x, agent.y)
    if goal.steps == 0 and is_collecting(world):
        return take_step(world, agent, first_of_steps(possible_actions(world, agent)))
    return travel(world, agent, goal.x, goal.y)


def _go_for_quarry(world: World, agent: Agent, order: Order, distance: int) -> int:
    """The tactics about a quarry that is seen or remembered."""
    verb = order.verb
    if verb == HERD:
        return drive(world, agent, order.zone, distance)
    if verb == HOLD:
        return _keep_distance(world, agent, distance)
    if verb == CIRCLE:
        return _join_ring(world, agent, distance)
    if verb == CORNER:
        return close_in(world, agent, distance)
    thinks = verb == OUTWIT and not is_quarry_standing(world, agent)
    step = best_step_ahead(world, agent, distance) if thinks else NONE
    if step != NONE:
        return take_step(world, agent, step)
    if verb == CUT_OFF or thinks:
        meeting = cut_off_cell(world, agent)
        return travel(world, agent, meeting.x, meeting.y)
    if verb == AMBUSH:
        ahead = ambush_cell(world, agent, distance)
        return travel(world, agent, ahead.x, ahead.y)
    return travel(world, agent, agent.quarry_x, agent.quarry_y)


def _knows_place_of(agent: Agent, other: Agent) -> bool:
    """With limited sight, an agent knows where an opponent is only while that is its quarry."""
    is_seen = agent.contact == SEEN and agent.quarry == other.number
    return agent.traits.sight == 0 or is_seen or not is_opponent(agent, other)


def _step_of_order(world: World, agent: Agent, order: Order, distance: int) -> int:
    """Return the action that an order comes to, or NONE if it needs a quarry and has none."""
    verb = order.verb
    # Waiting by a rule gives way to nobody.
    if verb < ACTION_COUNT or (verb == WAIT and agent.rule != NONE):
        stand_firm(agent)
        return verb if has_action(agent, verb) else STAY
    if verb == KEEP_AWAY:
        return retreat(world, agent)
    if is_coming_out(world, agent):
        return travel(world, agent, agent.goal_x, agent.goal_y)
    if verb == WAIT:
        return take_step(world, agent, STAY)
    if verb == SPREAD_OUT:
        actions = possible_actions(world, agent)
        wish = steer(world.grid, agent, AWAY, mates_of(world, agent), BY_PATH, actions)
        return take_step(world, agent, wish)
    if verb == GO_TO:
        return travel(world, agent, order.place_x, order.place_y)
    if verb == ADVANCE:
        return _go_for_goal(world, agent)
    if verb == PATROL:
        return _walk_patrol(world, agent)
    is_known = order.target == NONE or _knows_place_of(agent, _target_of(world, agent, order))
    if verb == FOLLOW and is_known:
        return _keep_up(world, agent, _target_of(world, agent, order), distance)
    if verb == GUARD and is_known:
        return _stand_guard(world, agent, order, distance)
    return NONE if agent.contact == UNKNOWN else _go_for_quarry(world, agent, order, distance)


def stay_put(agent: Agent) -> int:
    """Return the action of an agent that has no order. It gives way to nobody."""
    forget_journey(agent)
    return STAY


def follow_order(world: World, agent: Agent, order: Order, distance: int) -> int:
    """Return the action that an order comes to on the present board."""
    if order.verb != CIRCLE or agent.contact == UNKNOWN:
        agent.circlers = 0
    agent.is_herding = order.verb == HERD
    action = _step_of_order(world, agent, order, distance)
    if action == NONE:
        return _search_on(world, agent)
    agent.sought = NONE
    return action
