"""The rules of a turn: everybody chooses, and then the moves land in order."""

# ruff: noqa: SIM110 (the subset has no generators)

from xolemas_core.export.portable.actions import (
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    NONE,
    QUARTERS,
    STAY,
    facing_after,
    step_back,
    turned_action,
)
from xolemas_core.export.portable.boards import (
    is_lethal,
    is_possible,
    opponents_of,
    place_agent,
    take_off,
)
from xolemas_core.export.portable.deciding import choose_action, forget_choice
from xolemas_core.export.portable.objectives import (
    has_arrived,
    is_collecting,
    is_in_zone,
    take_items_under,
)
from xolemas_core.export.portable.perception import FULL_SPEED, perceive
from xolemas_core.export.portable.prey_brains import draw_for_new_game
from xolemas_core.export.portable.reflexes import action_taken, unless_bolting
from xolemas_core.export.portable.state import MOST_IDLE, Agent, Grid, World
from xolemas_core.export.portable.terrain import overlaps, slowness_at


def winning_side(world: World) -> str:
    """Return the side that has won, or an empty text."""
    if world.have_prey_won:
        return "prey"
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


def turns_at_full_speed(grid: Grid, agent: Agent, action: int) -> int:
    """Return the turns that an action takes from where an agent stands, if it is on the board."""
    turns = agent.traits.takes[action]
    if agent.is_present and action >= FIRST_STEP and action <= LAST_STEP:
        return turns * slowness_at(grid, agent.x + DX[action], agent.y + DY[action])
    return turns


def make_busy(grid: Grid, agent: Agent, action: int) -> None:
    """Let an action take its time. What speed costs is carried over until it makes a whole turn."""
    cost = FULL_SPEED * turns_at_full_speed(grid, agent, action) + agent.debt
    agent.wait = cost // agent.traits.speed
    agent.debt = cost % agent.traits.speed


def commit(grid: Grid, agent: Agent, action: int) -> None:
    """Make an agent begin an action."""
    agent.action = action
    make_busy(grid, agent, action)


def _choose_all(world: World) -> None:
    for agent in world.movers:
        if is_idle(agent) and agent.told != NONE:
            # A new mood is only about to begin, and frees the agent to turn back.
            if agent.next_mood == agent.mood:
                agent.told = action_taken(world, agent, agent.told)
            else:
                agent.told = unless_bolting(world, agent, agent.told)
            commit(world.grid, agent, agent.told)
            agent.told = NONE
            forget_choice(agent)
            agent.edge = NONE
    perceive(world, 1)
    for agent in world.movers:
        if is_idle(agent):
            commit(world.grid, agent, choose_action(world, agent))


def _land(world: World, agent: Agent) -> bool:
    """Carry out an agent's action unless it is lost. Return whether that caught a prey."""
    action = agent.action
    agent.idle = min(agent.idle + 1, MOST_IDLE)
    if action == STAY or not is_possible(world, agent, action):
        return False
    facing = facing_after(agent.facing, action)
    version = world.grid.version
    place_agent(world, agent, agent.x + DX[action], agent.y + DY[action], facing)
    # A step sets the heading, and a turn on the spot turns it.
    quarters = QUARTERS[action]
    agent.heading = action if quarters == 0 else turned_action(agent.heading, quarters)
    agent.idle = 0
    agent.wish = STAY
    if quarters == 0 and not agent.traits.reverses:
        agent.back = step_back(action)
    has_moved = world.grid.version != version
    has_caught = False
    for other in opponents_of(world, agent):
        is_pair = is_lethal(world, agent, other)
        if is_pair and overlaps(world.grid, agent.body, agent.x, agent.y, other):
            take_off(world, agent if agent.is_prey else other)
            has_caught = True
    if has_moved:
        take_items_under(world, agent)
    return has_caught


def _wins_for_prey(world: World, agent: Agent) -> bool:
    """Return whether the prey have won by the action that an agent has just ended."""
    matters = agent.is_prey or agent.number == world.scenario.escort
    if not (world.scenario.can_prey_win and matters) or is_collecting(world):
        return False
    for prey in world.movers:
        if prey.is_prey and prey.is_present and has_arrived(world, prey, prey.x, prey.y):
            return True
    return False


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


def _catch_penned(world: World) -> None:
    for agent in world.movers:
        if agent.is_prey and is_in_zone(world, world.scenario.pen, agent.x, agent.y):
            take_off(world, agent)


def choose_moves(world: World) -> None:
    """Begin a turn: let all who are ready choose."""
    if world.turn == 0:
        draw_for_new_game(world)
    world.turn += 1
    _choose_all(world)


def land_moves(world: World) -> None:
    """End a turn: carry out the actions whose time has come, and judge catches and wins."""
    for agent in world.movers:
        if agent.is_present:
            agent.wait -= 1
            if agent.wait == 0:
                if _land(world, agent) and winning_side(world) != "":
                    return
                if _wins_for_prey(world, agent):
                    world.have_prey_won = True
                    return
    if world.scenario.pen != NONE:
        _catch_penned(world)
    elif not world.scenario.kills:
        _catch_immobilised(world)


def play_turn(world: World) -> None:
    """Play one turn, unless the game has ended."""
    if not has_ended(world):
        choose_moves(world)
        land_moves(world)
