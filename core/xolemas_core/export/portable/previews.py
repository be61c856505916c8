"""Which of the chosen moves will succeed, so that a game can show them before they land."""

from xolemas_core.export.portable.actions import DX, DY, STAY
from xolemas_core.export.portable.boards import is_lethal, is_possible
from xolemas_core.export.portable.data import Body
from xolemas_core.export.portable.primitives import Array, filled
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.terrain import body_after, overlaps


def _in_landing_order(world: World) -> list[Agent]:
    longest = 0
    for agent in world.movers:
        longest = max(longest, agent.wait)
    order: list[Agent] = []
    for wait in range(1, longest + 1):
        for agent in world.movers:
            if agent.is_present and agent.wait == wait and agent.action != STAY:
                order.append(agent)
    return order


def _lift_caught(world: World, agent: Agent, lifted: list[Agent]) -> None:
    for other in world.movers:
        is_pair = is_lethal(world, agent, other)
        if is_pair and overlaps(world.grid, agent.body, agent.x, agent.y, other):
            prey = agent if agent.is_prey else other
            prey.is_present = False
            lifted.append(prey)


def moves_that_will_land(world: World) -> Array[bool]:
    """Return by agent whether its action will move it. Call it after `choose_moves`.

    It is exact for this turn's moves, unless the game ends, or a wall or a free character moves.
    """
    will_land = filled(False, len(world.agents))
    moved: list[Agent] = []
    bodies: list[Body] = []
    lifted: list[Agent] = []
    # The moves are tried on the board itself, and taken back.
    for agent in _in_landing_order(world):
        if is_possible(world, agent, agent.action):
            will_land[agent.number] = True
            moved.append(agent)
            bodies.append(agent.body)
            agent.body = body_after(agent, agent.action)
            agent.x += DX[agent.action]
            agent.y += DY[agent.action]
            _lift_caught(world, agent, lifted)
    for place in range(len(moved)):
        mover = moved[place]
        mover.body = bodies[place]
        mover.x -= DX[mover.action]
        mover.y -= DY[mover.action]
    for prey in lifted:
        prey.is_present = True
    return will_land
