"""The brain `seek`: a prey that plays for its objective, as a careful player would.

It picks an aim, and plans a way there that weighs time against risk. If that way is too risky, it
waits, and dares more the longer it has waited. It takes no step after which the hunters could
corner it, if it has a safer one. A whim, drawn for each game, makes it prefer other items and ways.
"""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import (
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    NONE,
    STAY,
    first_of_steps,
    step_back,
)
from xolemas_core.export.portable.boards import can_block, possible_actions
from xolemas_core.export.portable.drafts import TIE_BREAK
from xolemas_core.export.portable.ground import open_steps
from xolemas_core.export.portable.heap import Heap, pop, push
from xolemas_core.export.portable.matching import ENDLESS
from xolemas_core.export.portable.objectives import (
    Destination,
    fewest_steps,
    has_arrived,
    is_collecting,
    last_goal,
    likeliest_item,
)
from xolemas_core.export.portable.paths import is_path, path_length, steps_within
from xolemas_core.export.portable.perception import FULL_SPEED
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.steering import STEP_COST
from xolemas_core.export.portable.terrain import cell_index, overlaps
from xolemas_core.export.portable.threats import (
    HORIZON,
    SAFE_TURNS,
    Danger,
    is_in_pen,
    list_threats,
    risk_at,
    safe_until,
    step_turns,
    turns_lasted,
)
from xolemas_core.export.portable.ways import FAR
from xolemas_core.model import Brain

SEEK_BRAIN = Brain.SEEK.value
# A prime. A whim lies below it.
WHIMS = 65521
# After so many cells, a plan settles for the one that seems nearest to the aim.
MOST_WAYPOINTS = 2000
# In steps: how much farther an item seems that a hunter can get to first.
CONTESTED = 30
# In turns: the price of one cell in eight, of a cell with a body on it, and of a step back.
DISLIKED = 3
IN_THE_WAY = 6
TURNING_BACK = 2
DARING = 14
MOST_IMPATIENCE = 100
LEAST_HORIZON = 4


@dataclass(eq=False, slots=True)
class Waypoint:
    """A cell, with the best way there that has been found: its turns, and its worst risk."""

    x: int
    y: int
    cost: Long
    first_action: int
    turns: int
    risk: int
    steps_left: int
    is_done: bool = False


@dataclass(eq=False, slots=True)
class Venture:
    """What a seeking prey goes by in one choice, and the plan that it is making."""

    goal: Destination
    danger: Danger
    # The actions that are open to it now.
    actions: list[int]
    frontier: Heap
    waypoints: dict[Long, Waypoint] = field(default_factory=dict)


def _liking(agent: Agent, thing: int, values: int) -> int:
    """Return a number below `values` that stays the same for a cell or an item in one game."""
    mixed = Long(thing + 1) * 7919 % WHIMS + agent.whim
    return int(mixed * mixed % WHIMS % values)


def _seeming_way(world: World, agent: Agent, danger: Danger, number: int, most: int) -> int:
    """Return how far an item seems, or FAR if that is `most` or more. Its aim seems nearer."""
    grid = world.grid
    item = world.items[number]
    if 6 * fewest_steps(grid, agent, item.x - agent.x, item.y - agent.y) >= most:
        return FAR
    weight = 6 if number == agent.aim else 10 + _liking(agent, number, 8)
    steps = steps_within(grid, agent, agent.x, agent.y, item.x, item.y, most // weight)
    if steps == 0:
        steps = 2
    if not is_path(grid, steps) or steps * weight >= most:
        return FAR
    turns = Long(steps) * step_turns(grid, agent, FIRST_STEP, agent.x, agent.y)
    if safe_until(world, agent, danger, item.x, item.y) <= min(turns, HORIZON // 2):
        steps += CONTESTED
    return steps * weight if steps * weight < most else FAR


def _pick_item(world: World, agent: Agent, danger: Danger) -> int:
    """Return the number of the first item that seems nearest, or NONE."""
    likeliest = likeliest_item(world, agent, NONE, agent.x, agent.y)
    if likeliest == NONE:
        return NONE
    # With this to beat, few items need a search.
    least = min(_seeming_way(world, agent, danger, likeliest, FAR) + 1, FAR)
    best = NONE
    for number in range(len(world.items)):
        if world.items[number].is_left:
            way = _seeming_way(world, agent, danger, number, least)
            if way < least:
                best = number
                least = way
    return best


def _pick_goal(world: World, agent: Agent, danger: Danger) -> Destination:
    if agent.is_prey and not is_collecting(world):
        return last_goal(world, agent, agent.x, agent.y)
    if agent.is_prey:
        if agent.aim != NONE and not world.items[agent.aim].is_left:
            agent.impatience = 0
        agent.aim = _pick_item(world, agent, danger)
    if agent.aim == NONE:
        return Destination(agent.x, agent.y, FAR)
    item = world.items[agent.aim]
    steps = path_length(world.grid, agent, agent.x, agent.y, item.x, item.y)
    return Destination(item.x, item.y, steps)


def _is_occupied(world: World, agent: Agent, x: int, y: int) -> bool:
    for other in world.movers:
        is_hit = other is not agent and overlaps(world.grid, agent.body, x, y, other)
        if is_hit and can_block(world, agent, other):
            return True
    return False


def _undoes_last_action(agent: Agent, action: int) -> bool:
    was_step = agent.action >= FIRST_STEP and agent.action <= LAST_STEP
    return was_step and action == step_back(agent.action)


def _try_step(world: World, agent: Agent, venture: Venture, here: Waypoint, action: int) -> None:
    """Queue the cell that a step leads to, unless a way there is known that is as good."""
    grid = world.grid
    x = here.x + DX[action]
    y = here.y + DY[action]
    cell = cell_index(grid, x, y)
    to_beat = ENDLESS
    if cell in venture.waypoints:
        known = venture.waypoints[cell]
        to_beat = known.cost
        if known.is_done or to_beat <= here.cost + 1:
            return
    number = cell
    if grid.wraps:
        x %= grid.width
        y %= grid.height
        # On a torus, a whim counts the cells without a margin.
        number = y * grid.width + x
    takes = step_turns(grid, agent, action, x, y)
    cost = here.cost + takes + DISLIKED * int(_liking(agent, number, 8) == 0)
    if cost >= to_beat or is_in_pen(world, x, y):
        return
    turns = min(here.turns + takes, 2 * HORIZON)
    risk = max(risk_at(world, agent, venture.danger, x, y, turns), here.risk)
    cost += risk - here.risk
    if here.first_action == STAY and _undoes_last_action(agent, action):
        cost += TURNING_BACK
    if turns <= HORIZON // 2 and _is_occupied(world, agent, x, y):
        cost += IN_THE_WAY
    if cost < to_beat:
        first = action if here.first_action == STAY else here.first_action
        left = path_length(grid, agent, x, y, venture.goal.x, venture.goal.y)
        venture.waypoints[cell] = Waypoint(x, y, cost, first, turns, risk, left)
        pace = max(FULL_SPEED * agent.traits.quickest // agent.traits.speed, 1)
        key = (cost + Long(left) * pace) * TIE_BREAK + min(left, TIE_BREAK - 1)
        push(venture.frontier, key, cell)


def _try_steps(world: World, agent: Agent, venture: Venture, here: Waypoint) -> None:
    if here.first_action == STAY:
        for action in venture.actions:
            if action >= FIRST_STEP and action <= LAST_STEP:
                _try_step(world, agent, venture, here, action)
    else:
        for action in open_steps(world.grid, agent, agent.body, here.x, here.y):
            _try_step(world, agent, venture, here, action)


def _best_way(world: World, agent: Agent, venture: Venture) -> Waypoint:
    """Return the end of the best way to the goal, or else towards it. It costs turns and risk."""
    start = cell_index(world.grid, agent.x, agent.y)
    left = path_length(world.grid, agent, agent.x, agent.y, venture.goal.x, venture.goal.y)
    best = Waypoint(agent.x, agent.y, 0, STAY, 0, 0, left)
    venture.waypoints[start] = best
    push(venture.frontier, 0, start)
    is_last = not is_collecting(world)
    planned = 0
    while venture.frontier.size > 0 and planned < MOST_WAYPOINTS:
        here = venture.waypoints[pop(venture.frontier)]
        if not here.is_done:
            here.is_done = True
            planned += 1
            if here.steps_left == 0 or (is_last and has_arrived(world, agent, here.x, here.y)):
                return here
            if here.steps_left < best.steps_left:
                best = here
            _try_steps(world, agent, venture, here)
    return best


def _safest(world: World, agent: Agent, venture: Venture, enough: int) -> int:
    """Return, of the actions after which a prey lasts longest or long enough, one towards its goal.

    If none is good enough, ties go to the one that leaves it farthest from the hunters.
    """
    best = STAY
    most = -ENDLESS
    for action in venture.actions:
        x = agent.x + DX[action]
        y = agent.y + DY[action]
        if action <= LAST_STEP and not is_in_pen(world, x, y):
            turns = min(turns_lasted(world, agent, venture.danger, action), enough)
            limit = 4 if turns == enough else HORIZON
            apart = min(safe_until(world, agent, venture.danger, x, y), limit)
            left = path_length(world.grid, agent, x, y, venture.goal.x, venture.goal.y)
            worth = STEP_COST * (turns * 64 + apart) - left
            if worth > most:
                best = action
                most = worth
    return best


def _is_last_stage(world: World) -> bool:
    """Return whether the prey win with the next thing that they take or reach."""
    scenario = world.scenario
    only_collects = scenario.exit_zone == NONE and scenario.escort == NONE
    return world.taken + int(only_collects) >= scenario.needed


def seek(world: World, agent: Agent) -> int:
    """Return the action of a seeking prey. With nothing to go for, it keeps safe."""
    danger = Danger(list_threats(world, agent))
    goal = _pick_goal(world, agent, danger)
    venture = Venture(goal, danger, possible_actions(world, agent), Heap())
    wish = STAY
    risk = 0
    if goal.steps == 0:
        # Only a move takes an item.
        wish = first_of_steps(venture.actions)
    elif is_path(world.grid, goal.steps):
        way = _best_way(world, agent, venture)
        wish = way.first_action
        risk = way.risk
    if _is_last_stage(world) and wish != STAY and risk == 0 and goal.steps <= HORIZON // 2:
        return wish
    if risk > DARING + _liking(agent, WHIMS, DARING) + agent.impatience:
        wish = STAY
    enough = max(SAFE_TURNS - agent.impatience // 4, LEAST_HORIZON)
    action = wish
    if turns_lasted(world, agent, danger, wish) < enough:
        action = _safest(world, agent, venture, enough)
    if goal.steps < FAR and (action != wish or action == STAY):
        agent.impatience = min(agent.impatience + 1, MOST_IMPATIENCE)
    return action
