"""The rules of a turn: everybody chooses, and then the moves land in order."""

# ruff: noqa: SIM110 (the subset has no generators)

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY, facing_after
from xolemas_core.export.portable.boards import is_lethal, is_possible, place_agent, take_off
from xolemas_core.export.portable.deciding import choose_action, perceive
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.terrain import overlaps

FULL_SPEED = 100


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


def _commit(agent: Agent, action: int) -> None:
    """Make an agent busy. What its speed costs is carried over until it makes a whole turn."""
    cost = FULL_SPEED * agent.traits.takes[action] + agent.debt
    agent.action = action
    agent.wait = cost // agent.traits.speed
    agent.debt = cost % agent.traits.speed


def _choose_all(world: World) -> None:
    for agent in world.movers:
        if is_idle(agent) and agent.told != NONE:
            _commit(agent, agent.told)
            agent.told = NONE
            agent.raised = NONE
            agent.edge = NONE
    perceive(world)
    for agent in world.movers:
        if is_idle(agent):
            _commit(agent, choose_action(world, agent))


def _land(world: World, agent: Agent) -> bool:
    """Carry out an agent's action unless it is lost. Return whether that caught a prey."""
    action = agent.action
    if action == STAY or not is_possible(world, agent, action):
        return False
    facing = facing_after(agent.facing, action)
    place_agent(world, agent, agent.x + DX[action], agent.y + DY[action], facing)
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
