"""Who stands where, and which moves that leaves possible."""

# ruff: noqa: SIM110 (the subset has no generators)

from xolemas_core.export.portable.actions import DX, DY, FIRST_STEP, LAST_STEP, NONE, STAY
from xolemas_core.export.portable.ground import change_ground, open_steps
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import (
    allows,
    body_after,
    cell_index,
    covers,
    fits,
    manhattan,
    overlaps,
)

# After so many actions without a move, bodies that block all other ways make a dead end.
BOXED_IN = 2


def change_wall(grid: Grid, x: int, y: int, is_wall: bool) -> None:
    """Open or close a cell."""
    cell = cell_index(grid, x, y)
    if cell != NONE and grid.walls[cell] != is_wall:
        grid.walls[cell] = is_wall
        grid.solids[cell] += 1 if is_wall else -1
        grid.version += 1
        grid.floor_count -= 1 if is_wall else -1
        change_ground(grid, x, y, 1 if is_wall else -1)


def _stamp(grid: Grid, agent: Agent, change: int) -> None:
    """Set an obstacle down with 1, or lift it with -1."""
    if agent.is_present and agent.traits.is_obstacle:
        for part in agent.body.cells:
            cell = cell_index(grid, agent.x + part.x, agent.y + part.y)
            if agent.traits.is_scenery and cell != NONE:
                grid.solids[cell] += change
            change_ground(grid, agent.x + part.x, agent.y + part.y, change)


def place_agent(world: World, agent: Agent, x: int, y: int, facing: int) -> None:
    """Put an agent on a cell, whatever is there."""
    if world.grid.wraps:
        x %= world.grid.width
        y %= world.grid.height
    if not agent.is_present:
        world.are_sides_stale = True
        agent.heading = FIRST_STEP + 2 * facing
    elif agent.x == x and agent.y == y and agent.facing == facing:
        return
    is_obstacle = agent.traits.is_obstacle
    if is_obstacle:
        _stamp(world.grid, agent, -1)
    agent.is_present = True
    agent.x = x
    agent.y = y
    agent.facing = facing
    agent.body = agent.traits.bodies[facing]
    if not agent.traits.is_small:
        agent.walker = world.grid.walkers[agent.body.walker]
    if is_obstacle:
        _stamp(world.grid, agent, 1)
    world.grid.version += 1


def place_at_start(world: World, agent: Agent) -> None:
    """Put an agent where the scenario starts it."""
    start = agent.traits.start
    place_agent(world, agent, start[0], start[1], start[2])


def take_off(world: World, agent: Agent) -> None:
    """Take an agent off the board. A fixed obstacle goes back to its start instead."""
    if agent.traits.is_fixed:
        place_at_start(world, agent)
    elif agent.is_present:
        _stamp(world.grid, agent, -1)
        agent.is_present = False
        world.grid.version += 1
        world.are_sides_stale = True


def is_opponent(agent: Agent, other: Agent) -> bool:
    """Return whether an agent is up against another: the hunters for a prey, else the prey."""
    return (agent.is_prey and other.is_hunter) or (not agent.is_prey and other.is_prey)


def _sort_into_sides(world: World) -> None:
    world.mates = []
    world.opponents = []
    for agent in world.agents:
        mates: list[Agent] = []
        opponents: list[Agent] = []
        for other in world.movers:
            if other.is_present and other is not agent:
                if other.traits.side == agent.traits.side:
                    mates.append(other)
                if is_opponent(agent, other):
                    opponents.append(other)
        world.mates.append(mates)
        world.opponents.append(opponents)
    world.are_sides_stale = False


def mates_of(world: World, agent: Agent) -> list[Agent]:
    """Return the others on the board who are on an agent's side."""
    if world.are_sides_stale:
        _sort_into_sides(world)
    return world.mates[agent.number]


def opponents_of(world: World, agent: Agent) -> list[Agent]:
    """Return those on the board whom an agent is up against."""
    if world.are_sides_stale:
        _sort_into_sides(world)
    return world.opponents[agent.number]


def is_lethal(world: World, agent: Agent, other: Agent) -> bool:
    """Return whether two agents may overlap, which catches one of them."""
    is_pair = (agent.is_hunter and other.is_prey) or (agent.is_prey and other.is_hunter)
    return is_pair and world.scenario.kills


def can_block(world: World, agent: Agent, other: Agent) -> bool:
    """Return whether another agent's body would stop an agent from moving onto it."""
    return other.is_present and other is not agent and not is_lethal(world, agent, other)


def blocker_of(world: World, agent: Agent, action: int) -> int:
    """Return the number of the first agent that is in the way of an action, or NONE."""
    if action != STAY:
        body = body_after(agent, action)
        x = agent.x + DX[action]
        y = agent.y + DY[action]
        for other in blockers_near(world, agent):
            if overlaps(world.grid, body, x, y, other):
                return other.number
    return NONE


def body_on(world: World, x: int, y: int) -> int:
    """Return the number of the first agent of any side that covers a cell, or NONE."""
    for other in world.movers:
        if other.is_present and covers(world.grid, other.body, x - other.x, y - other.y):
            return other.number
    return NONE


def blockers_near(world: World, agent: Agent) -> list[Agent]:
    """Return the others who are near enough to be in the way of one action."""
    blockers: list[Agent] = []
    grid = world.grid
    x = agent.x
    # The margin is two more than any body's radius, so none that is farther across is in the way.
    reach = 2 * grid.margin - 3
    far_side = grid.width - reach
    for other in world.movers:
        across = abs(other.x - x)
        if (across <= reach or across >= far_side) and other is not agent:
            apart = manhattan(grid, other.x - x, other.y - agent.y)
            if apart <= agent.body.span + other.body.span + 2 and can_block(world, agent, other):
                blockers.append(other)
    return blockers


def _hits_any(grid: Grid, agent: Agent, action: int, others: list[Agent]) -> bool:
    body = body_after(agent, action)
    for other in others:
        if overlaps(grid, body, agent.x + DX[action], agent.y + DY[action], other):
            return True
    return False


def _is_clear(grid: Grid, agent: Agent, action: int, blockers: list[Agent]) -> bool:
    if not allows(grid, agent, agent.x, agent.y, action):
        return False
    return action == STAY or len(blockers) == 0 or not _hits_any(grid, agent, action, blockers)


def has_action(agent: Agent, action: int) -> bool:
    """Return whether an action is one of the agent's own."""
    for own in agent.traits.actions:
        if own == action:
            return True
    return False


def is_possible(world: World, agent: Agent, action: int) -> bool:
    """Return whether an agent has an action, and would not lose it on the present board."""
    if not agent.is_present or not has_action(agent, action):
        return False
    if action == STAY:
        return True
    if agent.traits.is_scenery:
        return False
    return _is_clear(world.grid, agent, action, blockers_near(world, agent))


def barred_step(world: World, agent: Agent) -> int:
    """Return the step back that an agent may not take now, or NONE. In a dead end it may."""
    if agent.back == STAY:
        return NONE
    blockers: list[Agent] = []
    if agent.idle >= BOXED_IN:
        blockers = blockers_near(world, agent)
    for action in agent.traits.steps:
        if action != agent.back and _is_clear(world.grid, agent, action, blockers):
            return agent.back
    return NONE


def is_permitted(world: World, agent: Agent, action: int) -> bool:
    """Return whether an agent may take an action next, and would not lose it on this board."""
    # A new mood lets it turn back.
    is_barred = agent.next_mood == agent.mood and action == barred_step(world, agent)
    return is_possible(world, agent, action) and not is_barred


def actions_past(world: World, agent: Agent, blockers: list[Agent]) -> list[int]:
    """Return the actions that an agent may take, and that neither the ground nor others stop."""
    barred = barred_step(world, agent)
    actions: list[int] = []
    grid = world.grid
    if fits(grid, agent.body, agent.x, agent.y):
        actions.append(STAY)
    for step in open_steps(grid, agent, agent.body, agent.x, agent.y):
        if step != barred and (len(blockers) == 0 or not _hits_any(grid, agent, step, blockers)):
            actions.append(step)
    for action in agent.traits.actions:
        if action > LAST_STEP and _is_clear(grid, agent, action, blockers):
            actions.append(action)
    return actions


def possible_actions(world: World, agent: Agent) -> list[int]:
    """Return the actions that an agent may take and would not lose. In a wall, staying is none."""
    return actions_past(world, agent, blockers_near(world, agent))


def steps_or_stay(world: World, agent: Agent) -> list[int]:
    """Return STAY, and the compass steps among an agent's possible actions."""
    steps: list[int] = []
    steps.append(STAY)
    for action in possible_actions(world, agent):
        if action >= FIRST_STEP and action <= LAST_STEP:
            steps.append(action)
    return steps


def ground_actions(world: World, agent: Agent) -> list[int]:
    """Return the agent's actions that would be possible if nobody were in the way."""
    nobody: list[Agent] = []
    return actions_past(world, agent, nobody)
