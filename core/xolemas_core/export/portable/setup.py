"""Making a world from a data file."""

from xolemas_core.export.portable.actions import ACTION_COUNT, NONE, STAY
from xolemas_core.export.portable.data import ItemGroup, Scenario, Traits
from xolemas_core.export.portable.deciding import forget_choice
from xolemas_core.export.portable.perception import SIGNAL_COUNT
from xolemas_core.export.portable.primitives import Chance, Long, filled
from xolemas_core.export.portable.state import UNKNOWN, Agent, Grid, Item, Walker, World
from xolemas_core.export.portable.terrain import cell_index
from xolemas_core.export.portable.travel import forget_journey

# The searches that are kept cover about so many cells, and are at most so many.
CACHED_CELLS = 2**20
CACHED_SEARCHES = 256
DIGITS = "0123456789"


def _read_row(grid: Grid, row: str, y: int) -> None:
    first = cell_index(grid, 0, y)
    for x in range(grid.width):
        if row[x] == "#":
            grid.walls[first + x] = True
            grid.solids[first + x] = 1
        elif row[x] != ".":
            grid.has_slow_ground = True
            for digit in range(10):
                if row[x] == DIGITS[digit]:
                    grid.slowness[first + x] = digit


def _build_grid(scenario: Scenario) -> Grid:
    columns = scenario.width + 2 * scenario.margin
    rows = scenario.height + 2 * scenario.margin
    size = columns * rows
    affordable = min(CACHED_CELLS // size, CACHED_SEARCHES)
    grid = Grid(
        scenario.width,
        scenario.height,
        scenario.margin,
        columns,
        rows,
        scenario.edges == "wrap",
        scenario.edges == "open",
        scenario.cuts_corners,
        filled(False, size),
        filled(0, size),
        max(affordable, 2 * len(scenario.agents) + 4),
    )
    for y in range(len(scenario.map)):
        _read_row(grid, scenario.map[y], y)
    while len(grid.walkers) < scenario.walker_count:
        grid.walkers.append(Walker())
    return grid


def _add_agent(world: World, traits: Traits) -> None:
    number = len(world.agents)
    is_hunter = traits.role == "hunter"
    is_prey = traits.role == "prey"
    playbook = world.scenario.agents[traits.playbook]
    distances = filled(Long(0), len(playbook.saps))
    heard = filled(False, SIGNAL_COUNT)
    body = traits.bodies[0]
    agent = Agent(
        number, traits, playbook, is_hunter, is_prey, body, distances, heard, traits.brain
    )
    world.agents.append(agent)
    if not traits.is_scenery:
        world.movers.append(agent)
        if traits.is_obstacle:
            world.grid.loose.append(agent)


def _add_items(world: World, group: ItemGroup) -> None:
    for number in range(len(group.xs)):
        item = Item(group.xs[number], group.ys[number], group)
        cell = cell_index(world.grid, item.x, item.y)
        if cell not in world.items_at:
            pile: list[Item] = []
            world.items_at[cell] = pile
        world.items_at[cell].append(item)
        world.items.append(item)


def _clear_mind(scenario: Scenario, agent: Agent) -> None:
    forget_choice(agent)
    agent.mood = 0
    agent.next_mood = 0
    # The first turn makes it 0.
    agent.mood_turns = -1
    agent.quarry = NONE
    agent.contact = UNKNOWN
    agent.age = scenario.oldest_news
    agent.patrol_point = 0
    agent.search_point = agent.number % max(len(scenario.search_points), 1)
    agent.run_direction = STAY
    agent.clues = []
    agent.swept_since = 0
    agent.impatience = 0
    agent.aim = NONE
    agent.saw_standing = {}
    agent.last = ACTION_COUNT
    agent.run = 0
    agent.before = ACTION_COUNT
    agent.edge = NONE


def restart(world: World) -> None:
    """Forget memories, moods, signals and actions, and put the items back. Walls stay as set."""
    world.turn = 0
    world.taken = 0
    world.have_prey_won = False
    world.heard_until = filled(0, SIGNAL_COUNT)
    for item in world.items:
        item.is_left = True
    world.seen_at = {}
    world.is_ticked = False
    world.old_version = NONE
    for agent in world.agents:
        agent.told = NONE
        agent.wait = 0
        agent.debt = 0
        agent.idle = 0
        agent.back = STAY
        agent.action = STAY
        agent.seniority = agent.number
        agent.was_present = False
        _clear_mind(world.scenario, agent)
        forget_journey(agent)


def build_world(scenario: Scenario, random: Chance) -> World:
    """Return a world with nobody on the board yet."""
    world = World(scenario, _build_grid(scenario), random, filled(0, SIGNAL_COUNT))
    for group in scenario.items:
        _add_items(world, group)
    for traits in scenario.agents:
        _add_agent(world, traits)
    restart(world)
    return world
