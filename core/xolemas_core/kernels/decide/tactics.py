"""The tactics: how an order becomes a step.

A new tactic takes its code from the catalogue, and gets a branch in `resolve`.
"""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import (
    ACTION_COUNT,
    FAR,
    HUNTER,
    NONE,
    PREY,
    REMEMBERED,
    SEEN,
    STAY,
    STEP_X,
    STEP_Y,
    TRAVELLING,
    UNKNOWN,
)
from xolemas_core.kernels.decide.cornering import corner
from xolemas_core.kernels.decide.detours import NOBODY, plan_past
from xolemas_core.kernels.decide.giving_way import LONGEST_WAIT
from xolemas_core.kernels.decide.goal_cells import (
    ambush_cell,
    guarding_cell,
    interception_cell,
    ring_cell,
)
from xolemas_core.kernels.decide.herding import herd
from xolemas_core.kernels.decide.looking_ahead import best_step_ahead
from xolemas_core.kernels.decide.searching import cell_to_search, note_looked_at
from xolemas_core.kernels.decide.sight import is_quarry_standing
from xolemas_core.kernels.decide.steering import (
    first_step,
    ground_actions,
    open_actions,
    step_away,
    step_towards,
)
from xolemas_core.kernels.decide.travel import (
    is_coming_out,
    proceed,
    retreat,
    stand_firm,
    take_step,
    travel,
)
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.orders import (
    FIRST_AGENT,
    FIRST_KIND,
    FIRST_ZONE,
    VERBS,
    distance_of,
    mood_of,
    target_of,
    verb_of,
)
from xolemas_core.kernels.world.bodies import destination, offset
from xolemas_core.kernels.world.objectives import (
    NO_GOAL,
    is_collecting,
    last_goal,
    nearest_item,
    nearest_zone_cell,
    next_goal,
)
from xolemas_core.kernels.world.paths import cell_at, path_length
from xolemas_core.kernels.world.reversing import step_back
from xolemas_core.model.catalogue import Tactic

CUT_OFF = VERBS.index(Tactic.CUT_OFF)
SPREAD_OUT = VERBS.index(Tactic.SPREAD_OUT)
KEEP_AWAY = VERBS.index(Tactic.KEEP_AWAY)
WAIT = VERBS.index(Tactic.WAIT)
GO_TO = VERBS.index(Tactic.GO_TO)
PATROL = VERBS.index(Tactic.PATROL)
AMBUSH = VERBS.index(Tactic.AMBUSH)
HOLD = VERBS.index(Tactic.HOLD)
CIRCLE = VERBS.index(Tactic.CIRCLE)
FOLLOW = VERBS.index(Tactic.FOLLOW)
GUARD = VERBS.index(Tactic.GUARD)
HERD = VERBS.index(Tactic.HERD)
CORNER = VERBS.index(Tactic.CORNER)
OUTWIT = VERBS.index(Tactic.OUTWIT)
ADVANCE = VERBS.index(Tactic.ADVANCE)


@routine
def _search(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Head for the next cell to look at, and give up one that cannot be reached."""
    mind = work.minds[agent]
    cell = cell_to_search(rules, work, agent) if rules.agents[agent].keeps_search_map else NONE
    if cell == NONE:
        return take_step(rules, work, agent, STAY)
    x, y = cell_at(rules, cell)
    action = travel(rules, work, agent, x, y)
    if action == STAY and (mind.motion != TRAVELLING or mind.idle >= LONGEST_WAIT):
        note_looked_at(rules, work, agent, cell)
    return action


@inline
def _patrol(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Go on to the next point when this one is reached, or as nearly as it can be."""
    mind, size = work.minds[agent], rules.agents[agent].patrol_size
    if not size:  # it shares the SAPs of one that has a patrol
        return take_step(rules, work, agent, STAY)
    for _ in range(size):
        point = rules.patrols[agent, mind.patrol_point]
        action = travel(rules, work, agent, point.x, point.y)
        if mind.motion == TRAVELLING or mind.yields_to != NONE:
            return action
        mind.patrol_point = (mind.patrol_point + 1) % size
    return STAY


@routine
def _hold(rules: PackedRules, work: Workspace, agent: int, distance: int) -> int:
    mind, own = work.minds[agent], work.poses[agent]
    steps = path_length(rules, work, agent, own.x, own.y, mind.x, mind.y)
    if steps > distance:
        return travel(rules, work, agent, mind.x, mind.y)
    actions = open_actions(rules, work, agent) if steps < distance else 1 << STAY
    return take_step(rules, work, agent, step_away(rules, work, agent, False, actions))


@inline
def _circle(rules: PackedRules, work: Workspace, agent: int, distance: int) -> int:
    """With no way to its place but through the quarry, an agent holds its distance."""
    mind = work.minds[agent]
    mind.goal_x, mind.goal_y = ring_cell(rules, work, agent, distance)
    wish = plan_past(rules, work, agent, NOBODY, distance)
    if wish == NONE:
        return _hold(rules, work, agent, distance)
    return proceed(rules, work, agent, wish, distance)


@inline
def _is_ahead(rules: PackedRules, work: Workspace, leader: int, x: int, y: int) -> bool:
    """Whether a cell lies straight ahead of an agent."""
    heading = work.minds[leader].heading
    dx, dy = offset(rules, x - work.poses[leader].x, y - work.poses[leader].y)
    return bool(
        dx * STEP_Y[heading] == dy * STEP_X[heading]
        and dx * STEP_X[heading] + dy * STEP_Y[heading] > 0
    )


@routine
def _follow(rules: PackedRules, work: Workspace, agent: int, leader: int, distance: int) -> int:
    """Keep up with a leader that walks, leave its line, and give room to one that has stopped."""
    own, there, idle = work.poses[agent], work.poses[leader], work.minds[leader].idle
    if not work.status[leader].is_free:
        return take_step(rules, work, agent, STAY)
    distance = max(distance, 1)
    steps = path_length(rules, work, agent, own.x, own.y, there.x, there.y)
    is_leaving = idle == 0 and not _is_ahead(rules, work, leader, own.x, own.y)
    if steps > distance or (is_leaving and steps == distance and steps > 1):
        return travel(rules, work, agent, there.x, there.y)
    actions, best, least = open_actions(rules, work, agent), STAY, FAR
    for action in range(9):
        if actions >> action & 1:
            x, y, _ = destination(rules, own, action)
            steps = path_length(rules, work, agent, x, y, there.x, there.y)
            is_ahead = _is_ahead(rules, work, leader, x, y)
            is_crowding = steps == 1 and (is_ahead or idle > 1)
            cost = 8 * (steps == 0) + 4 * (steps > distance) + 2 * is_ahead + is_crowding
            if cost < least:
                best, least = action, cost
    return take_step(rules, work, agent, best)


@inline
def _knows_place_of(rules: PackedRules, work: Workspace, agent: int, target: int) -> bool:
    """An agent with limited sight does not know where an opponent is that it does not see."""
    traits, mind, other = rules.agents[agent], work.minds[agent], target - FIRST_AGENT
    if not (traits.sight and FIRST_AGENT <= target < FIRST_ZONE):
        return True
    is_opponent = rules.agents[other].role == (HUNTER if traits.role == PREY else PREY)
    is_seen = mind.contact == SEEN and mind.quarry == other
    return bool(is_seen or not is_opponent)


@inline
def _guarded_cell(rules: PackedRules, work: Workspace, agent: int, target: int) -> tuple[int, int]:
    """Of a zone or a kind of item, the one nearest to the quarry or, with no contact, to the agent.

    With no such item left, it is what the prey must reach, or else the quarry itself.
    """
    mind, own = work.minds[agent], work.poses[agent]
    if target < FIRST_ZONE:
        there = work.poses[target - FIRST_AGENT] if target >= FIRST_AGENT else rules.places[target]
        return there.x, there.y
    x, y = (own.x, own.y) if mind.contact == UNKNOWN else (mind.x, mind.y)
    if target < FIRST_KIND:
        return nearest_zone_cell(rules, work, agent, target - FIRST_ZONE, x, y)[:2]
    to_x, to_y, steps = nearest_item(rules, work, agent, target - FIRST_KIND, x, y)
    return last_goal(rules, work, agent, x, y)[:2] if steps == NO_GOAL else (to_x, to_y)


@routine
def _guard(rules: PackedRules, work: Workspace, agent: int, target: int, distance: int) -> int:
    """With no contact, an agent goes to its target, or follows it if that is an agent."""
    is_unknown, other = work.minds[agent].contact == UNKNOWN, target - FIRST_AGENT
    if FIRST_AGENT <= target < FIRST_ZONE and (is_unknown or not work.status[other].is_free):
        return _follow(rules, work, agent, other, distance)
    x, y = _guarded_cell(rules, work, agent, target)
    if not is_unknown:
        x, y = guarding_cell(rules, work, agent, x, y, distance)
    return travel(rules, work, agent, x, y)


@routine
def _advance(rules: PackedRules, work: Workspace, agent: int) -> int:
    """A prey that stands on its item steps off, since only a move takes one."""
    own = work.poses[agent]
    x, y, steps = next_goal(rules, work, agent, own.x, own.y)
    if steps == 0 and is_collecting(rules, work):
        return take_step(rules, work, agent, first_step(open_actions(rules, work, agent)))
    return travel(rules, work, agent, x, y)


@inline
def _cut_off_cell(rules: PackedRules, work: Workspace, agent: int) -> tuple[int, int]:
    """For a quarry that it only remembers, an agent does not turn back: it would go to and fro."""
    mind = work.minds[agent]
    x, y = interception_cell(rules, work, agent, mind.quarry, mind.x, mind.y)
    if mind.contact == REMEMBERED:
        step, _ = step_towards(rules, work, agent, x, y, ground_actions(rules, work, agent))
        if step == step_back(mind.heading):
            return mind.x, mind.y
    return x, y


@inline
def _go_for_quarry(
    rules: PackedRules, work: Workspace, agent: int, verb: int, target: int, distance: int
) -> int:
    """The tactics about the quarry. With no contact, they all search."""
    mind = work.minds[agent]
    if mind.contact == UNKNOWN:
        return _search(rules, work, agent)
    if verb == HERD:
        return herd(rules, work, agent, target - FIRST_ZONE, distance)
    if verb == CORNER:
        return corner(rules, work, agent, distance)
    if verb == HOLD:
        return _hold(rules, work, agent, distance)
    if verb == CIRCLE:
        return _circle(rules, work, agent, distance)
    cuts_off = verb == CUT_OFF
    if verb == OUTWIT and not is_quarry_standing(work, agent):
        step, cuts_off = best_step_ahead(rules, work, agent, distance), True
        if step != NONE:
            return take_step(rules, work, agent, step)
    x, y = mind.x, mind.y
    if cuts_off:
        x, y = _cut_off_cell(rules, work, agent)
    elif verb == AMBUSH:
        x, y = ambush_cell(rules, work, agent, distance)
    return travel(rules, work, agent, x, y)


@routine
def resolve(rules: PackedRules, work: Workspace, agent: int, order: int) -> int:
    """Return the action that an order comes to on the present board, and note its mood."""
    verb, target, distance = verb_of(order), target_of(order), distance_of(order)
    mind, searches = work.minds[agent], work.minds[agent].searches
    if target == FIRST_AGENT + agent:  # in a SAP that it shares, the two change places
        target = FIRST_AGENT + rules.agents[agent].playbook
    if verb != CIRCLE or mind.contact == UNKNOWN:
        mind.circlers = 0
    mind.is_herding = verb == HERD
    mind.next_mood = mood_of(order) - 1 if mood_of(order) else mind.mood
    if verb < ACTION_COUNT or (verb == WAIT and mind.rule != NONE):
        stand_firm(work, agent)
        action = verb if verb < ACTION_COUNT and rules.agents[agent].actions >> verb & 1 else STAY
    elif verb == KEEP_AWAY:
        action = retreat(rules, work, agent)
    elif is_coming_out(rules, work, agent):
        action = travel(rules, work, agent, mind.goal_x, mind.goal_y)
    elif verb == WAIT:
        action = take_step(rules, work, agent, STAY)
    elif verb == SPREAD_OUT:
        action = step_away(rules, work, agent, True, open_actions(rules, work, agent))
        action = take_step(rules, work, agent, action)
    elif verb == GO_TO:
        action = travel(rules, work, agent, rules.places[target].x, rules.places[target].y)
    elif verb == ADVANCE:
        action = _advance(rules, work, agent)
    elif verb == PATROL:
        action = _patrol(rules, work, agent)
    elif verb == FOLLOW and _knows_place_of(rules, work, agent, target):
        action = _follow(rules, work, agent, target - FIRST_AGENT, distance)
    elif verb == GUARD and _knows_place_of(rules, work, agent, target):
        action = _guard(rules, work, agent, target, distance)
    else:
        action = _go_for_quarry(rules, work, agent, verb, target, distance)
    if mind.searches == searches:
        mind.sought = NONE
    return action
