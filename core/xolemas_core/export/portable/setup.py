"""Making a world from a data file."""

from collections.abc import Sequence

from xolemas_core.export.portable.actions import ACTION_COUNT, NONE, STAY
from xolemas_core.export.portable.data import ItemGroup, Scenario, Traits
from xolemas_core.export.portable.deciding import forget_choice
from xolemas_core.export.portable.floods import add_searches
from xolemas_core.export.portable.ground import count_change, make_walker, note_landing, prepare
from xolemas_core.export.portable.hierarchy import make_shortcuts, read_top
from xolemas_core.export.portable.matching import UNSENSED
from xolemas_core.export.portable.perception import SIGNAL_COUNT
from xolemas_core.export.portable.primitives import Chance, Long, filled, frozen
from xolemas_core.export.portable.state import UNKNOWN, Agent, Grid, Item, World
from xolemas_core.export.portable.terrain import cell_index, is_solid
from xolemas_core.export.portable.travel import forget_journey
from xolemas_core.export.portable.views import rays_of
from xolemas_core.export.portable.ways import BLOCKED, FAR

# The searches that are kept cover about so many cells, and are at most so many.
CACHED_CELLS = 2**20
CACHED_SEARCHES = 256
WALL_MARK = ord("#")
FLOOR_MARK = ord(".")
DIGIT_ZERO = ord("0")


def _read_row(grid: Grid, row: str, y: int) -> None:
    first = cell_index(grid, 0, y)
    footing = grid.footing
    walls = grid.walls
    solids = grid.solids
    count = 0
    for cell in range(first, first + grid.width):
        mark = ord(row[cell - first])
        if mark == WALL_MARK:
            walls[cell] = True
            solids[cell] = 1
            count += 1
        else:
            footing[cell] = cell
            if mark != FLOOR_MARK:
                grid.has_slow_ground = True
                grid.slowness[cell] = mark - DIGIT_ZERO
    grid.floor_count -= count


def _lay_floor(grid: Grid, rows: Sequence[str]) -> None:
    footing = grid.footing
    for y in range(grid.height):
        if len(rows) > 0:
            _read_row(grid, rows[y], y)
        else:
            first = cell_index(grid, 0, y)
            for cell in range(first, first + grid.width):
                footing[cell] = cell
    if grid.wraps:
        for y in range(grid.height):
            note_landing(grid, footing, 0, y, not is_solid(grid, 0, y))
            note_landing(grid, footing, -1, y, not is_solid(grid, -1, y))
        for x in range(grid.width):
            note_landing(grid, footing, x, 0, not is_solid(grid, x, 0))
            note_landing(grid, footing, x, -1, not is_solid(grid, x, -1))


def _expect_scenery(grid: Grid, traits: Traits) -> None:
    """The hierarchies count on scenery, so its cells are changed until it is set down."""
    for part in traits.bodies[traits.start[2]].cells:
        count_change(grid, cell_index(grid, traits.start[0] + part.x, traits.start[1] + part.y), -1)


def _build_grid(scenario: Scenario) -> Grid:
    columns = scenario.width + 2 * scenario.margin
    rows = scenario.height + 2 * scenario.margin
    size = columns * rows
    # With a hierarchy, a search is soon made again, and a few stay in the CPU's cache.
    useful = 4 * len(scenario.agents) + 16 if len(scenario.hierarchies) > 0 else CACHED_SEARCHES
    affordable = min(CACHED_CELLS // size, useful)
    grid = Grid(
        scenario.width,
        scenario.height,
        scenario.margin,
        columns,
        rows,
        scenario.margin * (columns + 1),
        scenario.width * scenario.height,
        scenario.edges == "wrap",
        scenario.edges == "open",
        scenario.cuts_corners,
        filled(False, size),
        filled(0, size),
        filled(BLOCKED, size),
        filled(0, size),
        filled(FAR, size if len(scenario.hierarchies) > 0 else 0),
        filled(0, size),
        max(affordable, 2 * len(scenario.agents) + 4),
        scenario.width * scenario.height,
    )
    _lay_floor(grid, scenario.map)
    for traits in scenario.agents:
        if traits.is_scenery:
            _expect_scenery(grid, traits)
        for body in traits.bodies:
            if body.walker == len(grid.walkers):
                grid.walkers.append(make_walker(grid, body, traits.steps))
    grid.is_bare = grid.changed_count == 0 and grid.floor_count == grid.area
    for hierarchy in scenario.hierarchies:
        walker = grid.walkers[hierarchy.walker]
        prepare(grid, walker)
        walker.shortcuts.append(make_shortcuts(grid, hierarchy))
    return grid


def _add_agent(world: World, traits: Traits) -> None:
    number = len(world.agents)
    is_hunter = traits.role == "hunter"
    is_prey = traits.role == "prey"
    playbook = world.scenario.agents[traits.playbook]
    distances = filled(Long(0), len(playbook.saps))
    sensed = filled(UNSENSED, len(playbook.features))
    reaches: list[Long] = []
    for sap in playbook.saps:
        reaches.append(sap.reach * sap.reach)
    heard = filled(False, SIGNAL_COUNT)
    body = traits.bodies[0]
    walker = world.grid.walkers[body.walker]
    agent = Agent(
        number,
        traits,
        playbook,
        is_hunter,
        is_prey,
        body,
        walker,
        distances,
        sensed,
        frozen(reaches),
        heard,
        traits.brain,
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
    world.is_ticked = False
    world.old_version = NONE
    searches = False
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
        searches = searches or agent.traits.keeps_search_map
    world.seen_at = filled(NONE, 2 * world.grid.columns * world.grid.rows if searches else 0)


def _warm_up(world: World, agent: Agent) -> None:
    """Do now what would hold up the first turns: trace cones, and read the top of a hierarchy."""
    grid = world.grid
    if agent.traits.keeps_search_map:
        for heading in agent.traits.steps:
            rays_of(grid, agent, heading)
    if len(agent.walker.shortcuts) > 0 and agent.traits.has_mind:
        read_top(agent.walker.shortcuts[0])
        add_searches(grid, agent.walker, 2)


def build_world(scenario: Scenario, random: Chance) -> World:
    """Return a world with nobody on the board yet."""
    world = World(scenario, _build_grid(scenario), random, filled(0, SIGNAL_COUNT))
    for group in scenario.items:
        _add_items(world, group)
    for traits in scenario.agents:
        _add_agent(world, traits)
    for agent in world.movers:
        _warm_up(world, agent)
    restart(world)
    return world
