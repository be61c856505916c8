"""Making a world from a data file."""

from xolemas_core.export.portable.actions import ACTION_COUNT, NONE
from xolemas_core.export.portable.data import Scenario, Traits
from xolemas_core.export.portable.doubles import file_cases
from xolemas_core.export.portable.perception import SIGNAL_COUNT
from xolemas_core.export.portable.primitives import Chance, Long, filled
from xolemas_core.export.portable.state import UNKNOWN, Agent, Grid, Walker, World
from xolemas_core.export.portable.terrain import cell_index
from xolemas_core.export.portable.travel import forget_journey

# The searches that are kept cover about so many cells, and are at most so many.
CACHED_CELLS = 2**20
CACHED_SEARCHES = 256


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
        row = scenario.map[y]
        first = cell_index(grid, 0, y)
        for x in range(scenario.width):
            if row[x] == "#":
                grid.walls[first + x] = True
                grid.solids[first + x] = 1
    while len(grid.walkers) < scenario.walker_count:
        grid.walkers.append(Walker())
    return grid


def _add_agent(world: World, traits: Traits) -> None:
    number = len(world.agents)
    is_hunter = traits.role == "hunter"
    is_prey = traits.role == "prey"
    distances = filled(Long(0), len(traits.saps))
    heard = filled(False, SIGNAL_COUNT)
    agent = Agent(number, traits, is_hunter, is_prey, traits.bodies[0], distances, heard)
    file_cases(agent)
    world.agents.append(agent)
    if not traits.is_scenery:
        world.movers.append(agent)
        if traits.is_obstacle:
            world.grid.loose.append(agent)


def _clear_mind(scenario: Scenario, agent: Agent) -> None:
    agent.raised = NONE
    agent.rule = NONE
    agent.mood = 0
    agent.next_mood = 0
    # The first turn makes it 0.
    agent.mood_turns = -1
    agent.quarry = NONE
    agent.contact = UNKNOWN
    agent.age = scenario.oldest_news
    agent.patrol_point = 0
    agent.search_point = agent.number % max(len(scenario.search_points), 1)
    agent.clues = []
    agent.swept_since = 0
    agent.last = ACTION_COUNT
    agent.run = 0
    agent.before = ACTION_COUNT
    agent.edge = NONE


def restart(world: World) -> None:
    """Forget memories, moods, signals and actions under way. Walls stay as they were set."""
    world.turn = 0
    world.seen_at = {}
    world.is_ticked = False
    world.old_version = NONE
    for agent in world.agents:
        agent.told = NONE
        agent.wait = 0
        agent.debt = 0
        agent.idle = 0
        agent.seniority = agent.number
        agent.was_present = False
        _clear_mind(world.scenario, agent)
        forget_journey(agent)


def build_world(scenario: Scenario, random: Chance) -> World:
    """Return a world with nobody on the board yet."""
    world = World(scenario, _build_grid(scenario), random)
    for traits in scenario.agents:
        _add_agent(world, traits)
    restart(world)
    return world
