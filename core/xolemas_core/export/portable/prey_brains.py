"""The brains `random`, `straight`, `errand` and `laps`, and what brains draw for a new game."""

from xolemas_core.export.portable.actions import (
    ACTION_COUNT,
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    STAY,
    turned_step,
)
from xolemas_core.export.portable.boards import possible_actions, steps_or_stay
from xolemas_core.export.portable.chance import draw_among, draw_below
from xolemas_core.export.portable.paths import path_length
from xolemas_core.export.portable.perception import steps_to_known
from xolemas_core.export.portable.primitives import frozen
from xolemas_core.export.portable.seeking import SEEK_BRAIN, WHIMS
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.terrain import allows
from xolemas_core.model import Brain

BRAIN_NAMES = tuple(brain.value for brain in Brain)
ERRAND_BRAIN = Brain.ERRAND.value
LAPS_BRAIN = Brain.LAPS.value
# A mixed brain is drawn among at least so many of BRAIN_NAMES.
FEWEST_BRAINS = tuple(Brain).index(Brain.CAPTURED)
# From the nearest hunter.
SAFE_STEPS = 4


def draw_for_new_game(world: World) -> None:
    """Draw the brain of each mixed agent, and the whim or first goal that a brain begins with."""
    for agent in world.movers:
        mix = agent.traits.mix
        if len(mix) > 0:
            bound = max(mix[len(mix) - 1] + 1, FEWEST_BRAINS)
            agent.brain = BRAIN_NAMES[draw_among(world, mix, bound)]
        if agent.brain == SEEK_BRAIN or agent.brain == LAPS_BRAIN:
            agent.whim = draw_below(world, WHIMS)
        if agent.brain == ERRAND_BRAIN:
            agent.search_point = draw_below(world, len(world.scenario.search_points))


def hunters_on_board(world: World) -> list[Agent]:
    """Return all the hunters that are on the board."""
    hunters: list[Agent] = []
    for other in world.movers:
        if other.is_hunter and other.is_present:
            hunters.append(other)
    return hunters


def _is_among(action: int, actions: list[int]) -> bool:
    for other in actions:  # noqa: SIM110 (the subset has no generators)
        if other == action:
            return True
    return False


def _any_up_to(world: World, actions: list[int], last: int) -> int:
    """Draw one of some actions from the first step up to a last one. With none, return STAY."""
    choices: list[int] = []
    for action in actions:
        if action >= FIRST_STEP and action <= last:
            choices.append(action)
    return draw_among(world, frozen(choices), ACTION_COUNT) if len(choices) > 0 else STAY


def move_at_random(world: World, agent: Agent) -> int:
    """Return any possible action but staying."""
    return _any_up_to(world, possible_actions(world, agent), ACTION_COUNT)


def run_straight(world: World, agent: Agent) -> int:
    """Keep a direction until that step would be lost, and then draw a new one."""
    actions = possible_actions(world, agent)
    if agent.run_direction == STAY or not _is_among(agent.run_direction, actions):
        agent.run_direction = _any_up_to(world, actions, LAST_STEP)
    return agent.run_direction


def run_errand(world: World, agent: Agent) -> int:
    """Return a step that keeps a safe distance first, and heads for the goal second.

    At the goal, or thwarted, the agent draws another.
    """
    grid = world.grid
    points = world.scenario.search_points
    goal = points[agent.search_point]
    hunters = hunters_on_board(world)
    before = path_length(grid, agent, agent.x, agent.y, goal.x, goal.y)
    best = STAY
    left = before
    safest = -1
    for action in steps_or_stay(world, agent):
        x = agent.x + DX[action]
        y = agent.y + DY[action]
        steps = path_length(grid, agent, x, y, goal.x, goal.y)
        safety = min(steps_to_known(grid, agent, x, y, hunters), SAFE_STEPS)
        if safety > safest or (safety == safest and steps < left):
            best = action
            left = steps
            safest = safety
    if left == 0 or left >= before:
        passed = draw_below(world, len(points) - 1)
        agent.search_point = (agent.search_point + 1 + passed) % len(points)
    return best


def run_laps(world: World, agent: Agent) -> int:
    """Return the step that keeps one hand on a wall. Until it meets one, the agent goes straight.

    Its whim gives the hand and the first direction.
    """
    actions = possible_actions(world, agent)
    # In eighths of a turn, clockwise.
    hand = 2 if agent.whim % 2 == 1 else 6
    ahead = agent.run_direction
    if ahead == STAY:
        ahead = FIRST_STEP + agent.whim % 8 // 2 * 2
    side = turned_step(ahead, hand)
    has_passed_wall = not allows(world.grid, agent, agent.x - DX[ahead], agent.y - DY[ahead], side)
    for turn in range(0 if has_passed_wall else 1, 4):
        step = turned_step(side, -turn * hand)
        if _is_among(step, actions):
            agent.run_direction = step
            return step
    return side if _is_among(side, actions) else STAY
