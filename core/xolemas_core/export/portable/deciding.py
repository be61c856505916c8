"""Each brain's choice of an action."""

# ruff: noqa: SIM109 (the subset has no tuples)

from xolemas_core.export.portable.actions import NONE, STAY
from xolemas_core.export.portable.boards import possible_actions
from xolemas_core.export.portable.conditions import rule_in_force
from xolemas_core.export.portable.cunning import run_cunningly
from xolemas_core.export.portable.data import Order
from xolemas_core.export.portable.doubles import recall
from xolemas_core.export.portable.matching import nearest_sap, place_of_verb
from xolemas_core.export.portable.prey_brains import (
    ERRAND_BRAIN,
    LAPS_BRAIN,
    move_at_random,
    run_errand,
    run_laps,
    run_straight,
)
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.reflexes import action_taken
from xolemas_core.export.portable.seeking import SEEK_BRAIN, seek
from xolemas_core.export.portable.state import STILL_BRAIN, UNKNOWN, Agent, World
from xolemas_core.export.portable.steering import (
    AWAY,
    BY_KNOWLEDGE,
    BY_LINE,
    TOWARDS,
    is_herded,
    shy_away,
    steer,
    walk_search_points,
)
from xolemas_core.export.portable.tactics import follow_order, stay_put
from xolemas_core.model import Action, Brain, Tactic
from xolemas_core.model.orders import usual_distance

LEARN_BRAIN = Brain.LEARN.value
CAPTURED_BRAIN = Brain.CAPTURED.value
FLEE_BRAIN = Brain.FLEE.value
FLEE_PATH_BRAIN = Brain.FLEE_PATH.value
CHASE_PATH_BRAIN = Brain.CHASE_PATH.value
RANDOM_BRAIN = Brain.RANDOM.value
STRAIGHT_BRAIN = Brain.STRAIGHT.value
CUNNING_BRAIN = Brain.CUNNING.value
# Probabilities are whole numbers, since languages differ in how they round the decimals they read.
CERTAIN: Long = 2**53
# By verb: the distance of an order that gives none.
USUAL_DISTANCES = tuple(usual_distance(verb) for verb in (*Action, *Tactic))


def _flee_or_chase(world: World, agent: Agent) -> int:
    brain = agent.brain
    flees = brain == FLEE_BRAIN or brain == FLEE_PATH_BRAIN
    has_sight = agent.traits.sight > 0
    if has_sight and flees and is_herded(world, agent):
        return shy_away(world, agent, possible_actions(world, agent))
    if has_sight and not flees and agent.contact == UNKNOWN:
        return walk_search_points(world, agent)
    targets: list[Agent] = []
    for other in world.movers:
        is_target = (flees and other.is_hunter) or (not flees and other.is_prey)
        if is_target and other.is_present and other is not agent:
            targets.append(other)
    finds_paths = has_sight or brain == FLEE_PATH_BRAIN or brain == CHASE_PATH_BRAIN
    measure = BY_KNOWLEDGE if finds_paths else BY_LINE
    way = AWAY if flees else TOWARDS
    return steer(world.grid, agent, way, targets, measure, possible_actions(world, agent))


def _hesitates(world: World, agent: Agent) -> bool:
    if agent.traits.hesitation == 0:
        return False
    chance = world.random()
    return chance * CERTAIN < agent.traits.hesitation


def _first_given(first: int, second: int) -> int:
    return second if first == NONE else first


def _obey(world: World, agent: Agent, order: Order, details: Order) -> int:
    """Follow an order, with another's signal, mood and distance wherever it gives none itself."""
    agent.verb = order.verb
    agent.raised = _first_given(order.raises, details.raises)
    agent.next_mood = _first_given(_first_given(order.becomes, details.becomes), agent.mood)
    distance = _first_given(order.distance, details.distance)
    return follow_order(world, agent, order, _first_given(distance, USUAL_DISTANCES[order.verb]))


def _obey_rule(world: World, agent: Agent) -> int:
    """Among several orders the nearest SAP chooses, and with no such SAP it is the first."""
    playbook = agent.playbook
    orders = playbook.rules[agent.rule].orders
    if len(orders) > 1 and len(playbook.saps) > 0:
        agent.sap = nearest_sap(world, agent)
    if agent.sap == NONE:
        return _obey(world, agent, orders[0], orders[0])
    choice = playbook.orders[playbook.saps[agent.sap].order]
    return _obey(world, agent, orders[place_of_verb(orders, choice.verb)], choice)


def _play_in_character(world: World, agent: Agent) -> int:
    """Rules come first, and then the nearest SAP."""
    playbook = agent.playbook
    if len(playbook.rules) > 0:
        agent.rule = rule_in_force(world, agent)
        if agent.rule != NONE:
            return _obey_rule(world, agent)
    if len(playbook.saps) == 0:
        return stay_put(agent)
    agent.sap = nearest_sap(world, agent)
    order = playbook.orders[playbook.saps[agent.sap].order]
    agent.verb = order.verb
    # Without a mind, an agent has only plain actions.
    return _obey(world, agent, order, order) if agent.traits.has_mind else order.verb


def _think(world: World, agent: Agent) -> int:
    brain = agent.brain
    if brain == STILL_BRAIN or _hesitates(world, agent):
        agent.edge = NONE
        return STAY
    if brain == CAPTURED_BRAIN:
        return recall(world, agent)
    if brain == SEEK_BRAIN:
        return seek(world, agent)
    if brain == LEARN_BRAIN:
        return _play_in_character(world, agent)
    if brain == RANDOM_BRAIN:
        return move_at_random(world, agent)
    if brain == STRAIGHT_BRAIN:
        return run_straight(world, agent)
    if brain == ERRAND_BRAIN:
        return run_errand(world, agent)
    if brain == LAPS_BRAIN:
        return run_laps(world, agent)
    if brain == CUNNING_BRAIN:
        return run_cunningly(world, agent)
    return _flee_or_chase(world, agent)


def forget_choice(agent: Agent) -> None:
    """Lower an agent's signal, and forget what decided its latest choice."""
    agent.raised = NONE
    agent.rule = NONE
    agent.sap = NONE
    agent.verb = NONE


def choose_action(world: World, agent: Agent) -> int:
    """Return an agent's next action, and raise its signal."""
    forget_choice(agent)
    if agent.next_mood != agent.mood:
        agent.mood = agent.next_mood
        agent.mood_turns = 0
        agent.back = STAY
    return action_taken(world, agent, _think(world, agent))
