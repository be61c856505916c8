"""One turn: everybody chooses, then everybody carries out."""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import (
    ALL_VERBS,
    CAPTURED,
    LEARN,
    MOST_IDLE,
    NONE,
    OPPOSITE,
    PREY,
    QUARTERS,
    STAY,
    STEP_BITS,
    STILL,
)
from xolemas_core.kernels.decide.brains import scripted_action
from xolemas_core.kernels.decide.doubles import recall
from xolemas_core.kernels.decide.matching import decide, nearest_sap
from xolemas_core.kernels.decide.reflexes import action_taken
from xolemas_core.kernels.decide.senses import perceive
from xolemas_core.kernels.decide.tactics import resolve
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import divide
from xolemas_core.kernels.random_numbers import happens
from xolemas_core.kernels.world.bodies import (
    Place,
    destination,
    ground_at,
    is_lethal,
    manhattan,
    neighbours_of,
    overlap,
    own_ground,
    place_of,
    put,
    slowness_at,
    unblocked_actions,
)
from xolemas_core.kernels.world.objectives import has_arrived, is_collecting, is_in_zone, take_items
from xolemas_core.kernels.world.paths import path_length


@inline
def commit(
    rules: PackedRules, work: Workspace, agent: int, action: int, order: int, decider: int
) -> None:
    """Make an agent busy with an action.

    A step onto slow ground takes longer. What its speed costs is carried over until it makes a
    whole turn.
    """
    status, traits = work.status[agent], rules.agents[agent]
    status.action = action
    status.order = order
    status.decider = decider
    status.wait = traits.takes[action]
    if rules.has_slow_ground and STEP_BITS >> action & 1:
        x, y, _ = destination(rules, work.poses[agent], action)
        status.wait = min(status.wait * slowness_at(rules, x, y), rules.turns + 1)
    if traits.speed != 100:
        turns, status.debt = divide(100 * status.wait + status.debt, traits.speed)
        status.wait = min(turns, rules.turns + 1)


@routine
def _think(rules: PackedRules, work: Workspace, agent: int) -> None:
    order, decider = decide(rules, work, agent)
    action = action_taken(rules, work, agent, resolve(rules, work, agent, order))
    commit(rules, work, agent, action, order, decider)


@inline
def choose(rules: PackedRules, work: Workspace, turn: int) -> None:
    """Give an action to every agent that is not busy.

    To drive one from outside, `commit` it first. If the rules note boards, that comes before.
    """
    if rules.has_minds:
        work.clock[1] = turn
        perceive(rules, work)
    for agent in rules.movers:
        status, traits = work.status[agent], rules.agents[agent]
        if status.wait or not status.is_free:
            continue
        order, decider = STAY, NONE
        if status.brain == STILL or (traits.hesitate > 0 and happens(work.chance, traits.hesitate)):
            pass
        elif status.brain == CAPTURED:
            order, decider = recall(rules, work, agent)
        elif status.brain != LEARN:
            order = scripted_action(rules, work, agent)
        elif traits.has_mind:
            _think(rules, work, agent)
            continue
        elif work.counts[agent]:
            decider = nearest_sap(rules, work, agent, ALL_VERBS, False)
            order = work.orders[agent, decider]
        commit(rules, work, agent, action_taken(rules, work, agent, order), order, decider)


@inline
def _note_move(rules: PackedRules, work: Workspace, agent: int, action: int) -> None:
    """A step sets the heading, and a turn on the spot turns it."""
    mind = work.minds[agent]
    turned = 1 + (mind.heading - 1 + 2 * QUARTERS[action]) % 8
    mind.heading, mind.idle, mind.wish = turned if QUARTERS[action] else action, 0, STAY
    if not (rules.agents[agent].reverses or QUARTERS[action]):
        mind.back = OPPOSITE[action]


@inline
def _move(rules: PackedRules, work: Workspace, agent: int, action: int) -> int:
    """Carries out one action unless it is lost, and counts the prey caught by it."""
    pose = work.poses[agent]
    if action == STAY or not own_ground(rules, work, agent) >> action & 1:
        return 0
    place, strikes = destination(rules, pose, action), False
    for other in neighbours_of(work, agent):
        if work.status[other].is_free and overlap(rules, agent, place, other, work.poses[other]):
            if not is_lethal(rules, agent, other):
                return 0
            strikes = True
    put(pose, place)
    if rules.has_minds:
        _note_move(rules, work, agent, action)
    if not strikes:
        return 0
    if rules.agents[agent].role == PREY:
        work.status[agent].is_free = False
        return 1
    caught = 0
    for prey in rules.prey:
        if work.status[prey].is_free and overlap(rules, agent, place, prey, work.poses[prey]):
            work.status[prey].is_free = False
            caught += 1
    return caught


@inline
def _catch_immobilised(rules: PackedRules, work: Workspace) -> int:
    """All prey are judged before any leaves."""
    caught = 0
    for prey in rules.prey:
        ground = ground_at(rules, prey, place_of(work.poses[prey])) & STEP_BITS
        if work.status[prey].is_free and not unblocked_actions(rules, work, prey, ground):
            work.cornered[caught] = prey
            caught += 1
    for index in range(caught):
        work.status[work.cornered[index]].is_free = False
    return caught


@routine
def _catch_penned(rules: PackedRules, work: Workspace) -> int:
    caught = 0
    for prey in rules.prey:
        pose = work.poses[prey]
        if work.status[prey].is_free and is_in_zone(rules, rules.objectives.pen, pose.x, pose.y):
            work.status[prey].is_free = False
            caught += 1
    return caught


@routine
def _follow_up(rules: PackedRules, work: Workspace, agent: int, before: Place, turn: int) -> bool:
    """After an agent's action, let it take items if it moved. Return whether the prey have won."""
    goals, is_prey = rules.objectives, rules.agents[agent].role == PREY
    if is_prey and work.status[agent].is_free and place_of(work.poses[agent]) != before:
        take_items(rules, work, agent, turn + 1)
    if not (goals.can_prey_win and (is_prey or agent == goals.escort)) or is_collecting(
        rules, work
    ):
        return False
    for prey in rules.prey:
        if work.status[prey].is_free and has_arrived(rules, work, prey, place_of(work.poses[prey])):
            return True
    return False


@inline
def carry_out(rules: PackedRules, work: Workspace, prey_left: int, turn: int) -> tuple[int, bool]:
    """Carry out the actions that take their last turn, in the order of the file.

    Return how many prey are still free, and whether they have won.
    """
    for agent in rules.movers:
        status = work.status[agent]
        if status.is_free:
            status.wait -= 1
            if status.wait == 0:
                if rules.has_minds:
                    work.minds[agent].idle = min(work.minds[agent].idle + 1, MOST_IDLE)
                before = place_of(work.poses[agent])
                prey_left -= _move(rules, work, agent, status.action)
                if prey_left == 0:
                    return 0, False
                if rules.watches_prey and _follow_up(rules, work, agent, before, turn):
                    return prey_left, True
    if rules.kills:
        return prey_left, False
    if rules.objectives.pen != NONE:
        return prey_left - _catch_penned(rules, work), False
    return prey_left - _catch_immobilised(rules, work), False


@routine
def _path_sum(rules: PackedRules, work: Workspace, prey: int) -> int:
    total, there = 0, work.poses[prey]
    for hunter in rules.hunters:
        total += path_length(
            rules, work, hunter, work.poses[hunter].x, work.poses[hunter].y, there.x, there.y
        )
    return total


@inline
def distance_sum(rules: PackedRules, work: Workspace) -> int:
    """Return what a turn adds to the fitness: the distances of all hunters to all free prey."""
    total = 0
    for prey in rules.prey:
        if work.status[prey].is_free and rules.measures_paths:
            total += _path_sum(rules, work, prey)
        elif work.status[prey].is_free:
            there = work.poses[prey]
            for hunter in rules.hunters:
                total += manhattan(
                    rules, there.x - work.poses[hunter].x, there.y - work.poses[hunter].y
                )
    return total
