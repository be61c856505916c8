"""Each brain's choice of an action."""

# ruff: noqa: SIM109 (the subset has no tuples)

from xolemas_core.export.portable.actions import NONE, STAY
from xolemas_core.export.portable.doubles import recall
from xolemas_core.export.portable.matching import nearest_sap
from xolemas_core.export.portable.perception import listen, look
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import UNKNOWN, Agent, World
from xolemas_core.export.portable.steering import (
    AWAY,
    BY_KNOWLEDGE,
    BY_LINE,
    TOWARDS,
    search_step,
    steer,
)
from xolemas_core.export.portable.tactics import follow_order
from xolemas_core.model import Brain

LEARN_BRAIN = Brain.LEARN.value
CAPTURED_BRAIN = Brain.CAPTURED.value
STILL_BRAIN = Brain.STILL.value
FLEE_BRAIN = Brain.FLEE.value
FLEE_PATH_BRAIN = Brain.FLEE_PATH.value
CHASE_PATH_BRAIN = Brain.CHASE_PATH.value
# Probabilities are whole numbers, since languages differ in how they round the decimals they read.
CERTAIN: Long = 2**53


def _flee_or_chase(world: World, agent: Agent) -> int:
    brain = agent.traits.brain
    flees = brain == FLEE_BRAIN or brain == FLEE_PATH_BRAIN
    has_sight = agent.traits.sight > 0
    if has_sight and not flees and agent.contact == UNKNOWN:
        return search_step(world, agent)
    targets: list[Agent] = []
    for other in world.movers:
        is_target = (flees and other.is_hunter) or (not flees and other.is_prey)
        if is_target and other.is_present and other is not agent:
            targets.append(other)
    finds_paths = has_sight or brain == FLEE_PATH_BRAIN or brain == CHASE_PATH_BRAIN
    measure = BY_KNOWLEDGE if finds_paths else BY_LINE
    return steer(world, agent, AWAY if flees else TOWARDS, targets, measure)


def _hesitates(world: World, agent: Agent) -> bool:
    if agent.traits.hesitation == 0:
        return False
    chance = world.random()
    return chance * CERTAIN < agent.traits.hesitation


def choose_action(world: World, agent: Agent) -> int:
    """Return an agent's next action, and raise its signal. A brain that is not exported stays."""
    brain = agent.traits.brain
    agent.raised = NONE
    if not agent.traits.is_exported or brain == STILL_BRAIN or _hesitates(world, agent):
        agent.edge = NONE
        return STAY
    if brain == CAPTURED_BRAIN:
        return recall(world, agent)
    if brain != LEARN_BRAIN:
        return _flee_or_chase(world, agent)
    if len(agent.traits.saps) == 0:
        return STAY
    sap = nearest_sap(world, agent)
    agent.raised = sap.raises
    return follow_order(world, agent, sap)


def perceive(world: World) -> None:
    """Let everybody look and listen. It comes before any choice, so all hear the same signals."""
    for agent in world.movers:
        if agent.is_present and agent.traits.has_mind:
            look(world, agent, 1)
            listen(world, agent)
            agent.has_ticked = True


def choose_alone(world: World, agent: Agent) -> int:
    """Return an agent's next action in a game that keeps its own time.

    If nobody has perceived since the agent's last move, this counts as a turn for it.
    """
    if not agent.is_present:
        return STAY
    if agent.traits.has_mind:
        look(world, agent, 0 if agent.has_ticked else 1)
        if not agent.has_ticked:
            listen(world, agent)
    agent.has_ticked = False
    agent.action = choose_action(world, agent)
    return agent.action
