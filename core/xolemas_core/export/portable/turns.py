"""The rules of a turn: everybody chooses, and then the moves land in order."""

# ruff: noqa: SIM110 (the subset has no generators)

from xolemas_core.export.portable.actions import (
    DX,
    DY,
    NONE,
    QUARTERS,
    STAY,
    facing_after,
    turned_action,
)
from xolemas_core.export.portable.boards import is_lethal, is_possible, place_agent, take_off
from xolemas_core.export.portable.deciding import choose_action
from xolemas_core.export.portable.perception import FULL_SPEED, perceive
from xolemas_core.export.portable.state import MOST_IDLE, Agent, World
from xolemas_core.export.portable.terrain import overlaps


def winning_side(world: World) -> str:
    """Return the side that has won, or an empty text."""
    for agent in world.movers:
        if agent.is_prey and agent.is_present:
            return ""
    return "hunters"


def has_ended(world: World) -> bool:
    """Return whether a side has won or time has run out."""
    return world.turn >= world.scenario.turns or winning_side(world) != ""


def is_idle(agent: Agent) -> bool:
    """Return whether an agent is on the board and has finished its last action."""
    return agent.is_present and agent.wait == 0


def make_busy(agent: Agent, action: int) -> None:
    """Let an action take its time. What speed costs is carried over until it makes a whole turn."""
    cost = FULL_SPEED * agent.traits.takes[action] + agent.debt
    agent.wait = cost // agent.traits.speed
    agent.debt = cost % agent.traits.speed


def commit(agent: Agent, action: int) -> None:
    """Make an agent begin an action."""
    agent.action = action
    make_busy(agent, action)


def _choose_all(world: World) -> None:
    for agent in world.movers:
        if is_idle(agent) and agent.told != NONE:
            commit(agent, agent.told)
            agent.told = NONE
            agent.raised = NONE
            agent.rule = NONE
            agent.edge = NONE
    perceive(world, 1)
    for agent in world.movers:
        if is_idle(agent):
            commit(agent, choose_action(world, agent))


def _land(world: World, agent: Agent) -> bool:
    """Carry out an agent's action unless it is lost. Return whether that caught a prey."""
    action = agent.action
    agent.idle = min(agent.idle + 1, MOST_IDLE)
    if action == STAY or not is_possible(world, agent, action):
        return False
    facing = facing_after(agent.facing, action)
    place_agent(world, agent, agent.x + DX[action], agent.y + DY[action], facing)
    # A step sets the heading, and a turn on the spot turns it.
    quarters = QUARTERS[action]
    agent.heading = action if quarters == 0 else turned_action(agent.heading, quarters)
    agent.idle = 0
    agent.wish = STAY
    has_caught = False
    for other in world.movers:
        is_pair = is_lethal(world, agent, other)
        if is_pair and overlaps(world.grid, agent.body, agent.x, agent.y, other):
            take_off(world, agent if agent.is_prey else other)
            has_caught = True
    return has_caught


def _can_step(world: World, agent: Agent) -> bool:
    for action in agent.traits.steps:
        if is_possible(world, agent, action):
            return True
    return False


def _catch_immobilised(world: World) -> None:
    """All prey are judged before any leaves."""
    cornered: list[Agent] = []
    for agent in world.movers:
        if agent.is_prey and agent.is_present and not _can_step(world, agent):
            cornered.append(agent)
    for prey in cornered:
        take_off(world, prey)


def play_turn(world: World) -> None:
    """Play one turn, unless the game has ended."""
    if has_ended(world):
        return
    world.turn += 1
    _choose_all(world)
    for agent in world.movers:
        if agent.is_present:
            agent.wait -= 1
            if agent.wait == 0 and _land(world, agent) and winning_side(world) != "":
                return
    if not world.scenario.kills:
        _catch_immobilised(world)
