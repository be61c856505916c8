"""One turn: everybody chooses, then everybody carries out."""

from xolemas_core.kernels.arrays import (
    ACTION_COUNT,
    CAPTURED,
    LEARN,
    NONE,
    PREY,
    STAY,
    STEP_BITS,
    STILL,
    PackedRules,
    Play,
)
from xolemas_core.kernels.decide.brains import scripted_action
from xolemas_core.kernels.decide.doubles import recall
from xolemas_core.kernels.decide.matching import nearest_sap
from xolemas_core.kernels.decide.senses import perceive
from xolemas_core.kernels.decide.tactics import resolve
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.random_numbers import happens
from xolemas_core.kernels.world.bodies import (
    destination,
    ground_at,
    is_lethal,
    manhattan,
    overlap,
    place_of,
    possible_actions,
    put,
)
from xolemas_core.kernels.world.paths import path_length


@inline
def commit(
    rules: PackedRules, play: Play, agent: int, action: int, order: int, decider: int
) -> None:
    """Makes an agent busy with an action. What its speed costs is carried over until it makes a whole turn."""
    status, traits = play.status[agent], rules.agents[agent]
    status.action, status.order, status.decider, status.wait = (
        action,
        order,
        decider,
        traits.takes[action],
    )
    if traits.speed != 100:
        turns, status.debt = divmod(100 * status.wait + status.debt, traits.speed)
        status.wait = min(turns, rules.turns + 1)


@inline
def choose(rules: PackedRules, play: Play) -> None:
    """Gives an action to every agent that is not busy. To drive one from outside, `commit` it first."""
    if rules.has_minds:
        perceive(rules, play)
    for agent in rules.movers:
        status, traits = play.status[agent], rules.agents[agent]
        if status.wait or not status.is_free:
            continue
        order, decider = STAY, NONE
        if status.brain == STILL or (traits.hesitate > 0 and happens(play.chance, traits.hesitate)):
            pass
        elif status.brain == CAPTURED:
            order, decider = recall(rules, play, agent)
        elif status.brain != LEARN:
            order = scripted_action(rules, play, agent)
        elif play.counts[agent]:
            decider = nearest_sap(rules, play, agent)
            order = play.orders[agent, decider]
        commit(
            rules,
            play,
            agent,
            order if order < ACTION_COUNT else resolve(rules, play, agent, order),
            order,
            decider,
        )


@inline
def _move(rules: PackedRules, play: Play, agent: int, action: int) -> int:
    """Carries out one action unless it is lost, and counts the prey caught by it."""
    pose = play.poses[agent]
    if action == STAY or not ground_at(rules, agent, place_of(pose)) >> action & 1:
        return 0
    place, strikes = destination(rules, pose, action), False
    for other in rules.movers:
        if (
            other != agent
            and play.status[other].is_free
            and overlap(rules, agent, place, other, play.poses[other])
        ):
            if not is_lethal(rules, agent, other):
                return 0
            strikes = True
    put(pose, place)
    if not strikes:
        return 0
    if rules.agents[agent].role == PREY:
        play.status[agent].is_free = False
        return 1
    caught = 0
    for prey in rules.prey:
        if play.status[prey].is_free and overlap(rules, agent, place, prey, play.poses[prey]):
            play.status[prey].is_free = False
            caught += 1
    return caught


@inline
def _catch_immobilised(rules: PackedRules, play: Play) -> int:
    """All prey are judged before any leaves."""
    caught = 0
    for prey in rules.prey:
        if play.status[prey].is_free and not possible_actions(rules, play, prey) & STEP_BITS:
            play.cornered[caught] = prey
            caught += 1
    for index in range(caught):
        play.status[play.cornered[index]].is_free = False
    return caught


@inline
def carry_out(rules: PackedRules, play: Play, prey_left: int) -> int:
    """Carries out the actions that take their last turn, in the order of the file. Returns the prey still free."""
    for agent in rules.movers:
        status = play.status[agent]
        if status.is_free:
            status.wait -= 1
            if status.wait == 0:
                prey_left -= _move(rules, play, agent, status.action)
                if prey_left == 0:
                    return 0
    return prey_left if rules.kills else prey_left - _catch_immobilised(rules, play)


@routine
def _path_sum(rules: PackedRules, play: Play, prey: int) -> int:
    total, there = 0, play.poses[prey]
    for hunter in rules.hunters:
        total += path_length(
            rules, play, hunter, play.poses[hunter].x, play.poses[hunter].y, there.x, there.y
        )
    return total


@inline
def distance_sum(rules: PackedRules, play: Play) -> int:
    """What a turn adds to the fitness: from every hunter to every prey still free."""
    total = 0
    for prey in rules.prey:
        if play.status[prey].is_free and rules.measures_paths:
            total += _path_sum(rules, play, prey)
        elif play.status[prey].is_free:
            there = play.poses[prey]
            for hunter in rules.hunters:
                total += manhattan(
                    rules, there.x - play.poses[hunter].x, there.y - play.poses[hunter].y
                )
    return total
