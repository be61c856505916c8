"""Turning an order into a step: one case for each tactic of the catalogue."""

# ruff: noqa: SIM109 (the subset has no tuples)

from xolemas_core.export.codes import order_code
from xolemas_core.export.portable.actions import ACTION_COUNT, DX, DY, STAY
from xolemas_core.export.portable.boards import mates_of, opponents_of
from xolemas_core.export.portable.data import Sap
from xolemas_core.export.portable.paths import path_length, steps_to_nearest
from xolemas_core.export.portable.state import UNKNOWN, Agent, World
from xolemas_core.export.portable.steering import (
    AWAY,
    BY_KNOWLEDGE,
    BY_PATH,
    search_step,
    steer,
    step_towards,
)
from xolemas_core.export.portable.terrain import allows, wrap_x, wrap_y

CHASE = order_code("chase")
CUT_OFF = order_code("cut-off")
SPREAD_OUT = order_code("spread-out")
KEEP_AWAY = order_code("keep-away")
GO_TO = order_code("go-to")

# How many steps of the quarry's flight an agent foresees.
FORESIGHT = 12


def _flight(world: World, agent: Agent, x: int, y: int) -> int:
    """Return the step from a cell that takes the quarry farthest from the agent's teammates."""
    grid = world.grid
    quarry = world.agents[agent.quarry]
    mates = mates_of(world, agent)
    best = STAY
    most = steps_to_nearest(grid, agent, x, y, mates)
    for action in quarry.traits.steps:
        if allows(grid, quarry, x, y, action):
            steps = steps_to_nearest(grid, agent, x + DX[action], y + DY[action], mates)
            if steps > most:
                best = action
                most = steps
    return best


def _head_off(world: World, agent: Agent) -> int:
    """Head for the first cell of the quarry's flight that the agent can reach in time."""
    x = agent.quarry_x
    y = agent.quarry_y
    for flown in range(FORESIGHT):
        if path_length(world.grid, agent, x, y, agent.x, agent.y) <= flown + 1:
            break
        action = _flight(world, agent, x, y)
        if action == STAY:
            break
        x = wrap_x(world.grid, x + DX[action])
        y = wrap_y(world.grid, y + DY[action])
    if x == agent.x and y == agent.y:
        return step_towards(world, agent, agent.quarry_x, agent.quarry_y)
    return step_towards(world, agent, x, y)


def follow_order(world: World, agent: Agent, sap: Sap) -> int:
    """Return the action that a SAP's order comes to on the present board."""
    order = sap.order
    if order < ACTION_COUNT:
        return order
    if (order == CHASE or order == CUT_OFF) and agent.contact == UNKNOWN:
        return search_step(world, agent)
    if order == CHASE:
        return step_towards(world, agent, agent.quarry_x, agent.quarry_y)
    if order == CUT_OFF:
        return _head_off(world, agent)
    if order == SPREAD_OUT:
        return steer(world, agent, AWAY, mates_of(world, agent), BY_PATH)
    if order == KEEP_AWAY:
        return steer(world, agent, AWAY, opponents_of(world, agent), BY_KNOWLEDGE)
    if order == GO_TO:
        return step_towards(world, agent, sap.place_x, sap.place_y)
    # The order is to wait.
    return STAY
