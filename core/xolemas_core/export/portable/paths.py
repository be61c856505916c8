"""The lengths of shortest paths. They come from a hierarchy while that holds, or from a flood."""

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.doors import can_pass_doors, climb_past_doors
from xolemas_core.export.portable.floods import begin_search, flood
from xolemas_core.export.portable.hierarchy import add_source, climb, settle_mark
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import cell_index, cell_x, cell_y, manhattan
from xolemas_core.export.portable.ways import BLOCKED, FAR, Search, Walker

# How far a flood goes before the cells that it has taken are counted.
STEPS_AT_ONCE = 8


def steps_without_walls(grid: Grid, walker: Walker, dx: int, dy: int) -> int:
    """Return a number of steps that no path over an offset can beat."""
    across = abs(dx)
    down = abs(dy)
    if grid.wraps:
        across = min(across % grid.width, grid.width - across % grid.width)
        down = min(down % grid.height, grid.height - down % grid.height)
    return (max(across, down) if walker.has_diagonals else across + down) - walker.body.span


def search_to(grid: Grid, walker: Walker, x: int, y: int) -> Search:
    """Return the search back from a cell within the margin, as far as it has got.

    It stays that cell's while at most one other is requested for each agent.
    """
    target = cell_index(grid, x, y)
    numbers = walker.searches
    grid.requests += 1
    if target not in numbers or numbers[target] == NONE:
        numbers[target] = begin_search(grid, walker, x, y)
    search = grid.searches[numbers[target]]
    search.requested_at = grid.requests
    return search


def _extend(grid: Grid, search: Search, origin: int, most: int) -> None:
    """Work out the mark of a cell on which the body fits, unless it is beyond so many steps."""
    walker = search.walker
    if search.has_climbed:
        settle_mark(grid, search, origin)
        return
    dx = cell_x(grid, origin) - search.x
    fewest = steps_without_walls(grid, walker, dx, cell_y(grid, origin) - search.y)
    is_as_exported = grid.changed_count == 0 and len(grid.loose) == 0
    if fewest > most:
        return
    if (
        grid.is_bare
        and is_as_exported
        and walker.is_regular
        and grid.footing[search.target] != BLOCKED
    ):
        search.marks[origin] = search.zero + fewest
        search.can_flood = False
    elif len(walker.shortcuts) > 0 and (is_as_exported or can_pass_doors(grid, search)):
        _look_up(grid, search, origin, fewest, most)
    elif len(search.frontier) > 0:
        flood(grid, search, origin, most)


def _look_up(grid: Grid, search: Search, origin: int, fewest: int, most: int) -> None:
    """Use the hierarchy, unless a small flood will do."""
    walker = search.walker
    shortcuts = walker.shortcuts[0]
    if (
        search.radius == 0
        and len(walker.body.cells) == 1
        and walker.landings[search.target] == BLOCKED
    ):
        flood(grid, search, origin, 1)
        search.ends = search.frontier
        search.end_steps = 1
    near = shortcuts.hierarchy.near
    if fewest <= near and search.radius < min(most, near):
        flood(grid, search, origin, min(most, near))
    if search.marks[origin] < search.zero and search.radius < most and len(search.frontier) > 0:
        if grid.changed_count > 0:
            climb_past_doors(grid, shortcuts, search)
        else:
            for source in search.ends:
                add_source(grid, shortcuts, source, search.end_steps)
            climb(grid, shortcuts, search)
        if search.marks[origin] < search.zero:
            settle_mark(grid, search, origin)


def steps_from(grid: Grid, search: Search, origin: int, most: int) -> int:
    """Return the steps from a cell to a search's target.

    No path counts as width times height, and so may one of more than `most` steps.
    """
    steps = search.marks[origin] - search.zero
    if steps < 0 and search.walker.landings[origin] != BLOCKED:
        _extend(grid, search, origin, most)
        steps = search.marks[origin] - search.zero
    return steps if steps >= 0 else grid.area


def steps_within(grid: Grid, agent: Agent, x: int, y: int, to_x: int, to_y: int, most: int) -> int:
    """Return the length of a path. One of more than `most` steps may count as no path."""
    if grid.is_open:
        return manhattan(grid, to_x - x, to_y - y)
    walker = agent.walker
    width = grid.width
    height = grid.height
    # Most questions are about cells of the map, and have been asked before.
    columns = grid.columns
    origin = grid.corner + y * columns + x
    target = origin + (to_y - y) * columns + to_x - x
    if x < 0 or x >= width or y < 0 or y >= height:
        origin = cell_index(grid, x, y)
    if to_x < 0 or to_x >= width or to_y < 0 or to_y >= height:
        target = cell_index(grid, to_x, to_y)
    if origin != NONE and target != NONE:
        steps = NONE
        numbers = walker.searches
        if target in numbers and numbers[target] != NONE:
            search = grid.searches[numbers[target]]
            steps = search.marks[origin] - search.zero
        if steps < 0 and (
            most == FAR or steps_without_walls(grid, walker, to_x - x, to_y - y) <= most
        ):
            steps = steps_from(grid, search_to(grid, walker, to_x, to_y), origin, most)
        if steps >= 0 and steps < width * height:
            return steps
    return width * height + (0 if agent.traits.is_small else manhattan(grid, to_x - x, to_y - y))


def path_length(grid: Grid, agent: Agent, x: int, y: int, to_x: int, to_y: int) -> int:
    """Return the agent's own steps between two cells.

    No path counts as width times height, or more for a larger body.
    """
    return steps_within(grid, agent, x, y, to_x, to_y, FAR)


def is_path(grid: Grid, steps: int) -> bool:
    """Return whether a length is that of a real path."""
    return steps < grid.area


def is_shut_out(grid: Grid, agent: Agent, cells: list[int], most: int) -> bool:
    """Return whether some cells close a space round the goal of an agent of one cell.

    The agent is outside it, and would have a path but for them. A space of more than about so many
    cells does not count.
    """
    if not is_path(grid, path_length(grid, agent, agent.x, agent.y, agent.goal_x, agent.goal_y)):
        return False
    # So that the search which a plan is using is not the one to make way.
    search_to(grid, agent.walker, agent.goal_x, agent.goal_y)
    origin = cell_index(grid, agent.x, agent.y)
    search = grid.searches[begin_search(grid, agent.walker, agent.goal_x, agent.goal_y)]
    # It is of no use to later questions.
    search.target = NONE
    for cell in cells:
        search.marks[cell] = search.zero + grid.area
    search.marks[origin] = 0
    while most > 0 and search.marks[origin] < search.zero and len(search.frontier) > 0:
        most -= flood(grid, search, origin, search.radius + STEPS_AT_ONCE)
    return search.marks[origin] < search.zero and len(search.frontier) == 0


def is_within_steps(grid: Grid, agent: Agent, other: Agent, most: int) -> bool:
    """Return whether an agent has a path of at most so many steps to another."""
    steps = steps_within(grid, agent, agent.x, agent.y, other.x, other.y, most)
    return steps <= most and is_path(grid, steps)


def steps_to_nearest(grid: Grid, agent: Agent, x: int, y: int, others: list[Agent]) -> int:
    """Return the agent's steps from a cell to the nearest of some others, or FAR."""
    if len(others) == 0:
        return FAR
    # With the one that looks nearest to beat, few others need a search.
    likeliest = others[0]
    least = FAR
    for other in others:
        apart = abs(other.x - x) + abs(other.y - y)
        if apart < least:
            likeliest = other
            least = apart
    least = steps_within(grid, agent, x, y, likeliest.x, likeliest.y, FAR)
    # No path is shorter than an offset less the body's span, unless it goes over an edge.
    slack = FAR if grid.wraps else agent.body.span
    for other in others:
        if other is not likeliest and max(abs(other.x - x), abs(other.y - y)) - slack < least:
            least = min(least, steps_within(grid, agent, x, y, other.x, other.y, least - 1))
    return least


def nearest_of(grid: Grid, agent: Agent, x: int, y: int, others: list[Agent]) -> Agent:
    """Return the first of the nearest to a cell. There must be at least one."""
    nearest = others[0]
    if len(others) > 1:
        least = FAR
        for other in others:
            steps = steps_within(grid, agent, x, y, other.x, other.y, least)
            if steps < least:
                nearest = other
                least = steps
    return nearest
