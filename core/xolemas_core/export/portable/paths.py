"""The steps that the ground allows, and the lengths of shortest paths."""

from collections.abc import Sequence

from xolemas_core.export.portable.actions import ACTION_COUNT, DX, DY, NONE
from xolemas_core.export.portable.data import Body
from xolemas_core.export.portable.primitives import Long, filled, frozen
from xolemas_core.export.portable.state import Agent, Grid, Search, Walker
from xolemas_core.export.portable.terrain import (
    cell_index,
    cell_x,
    cell_y,
    clears_corners,
    fits,
    manhattan,
    overlaps,
)

# Farther than any path.
FAR = 10**9


def _is_walkable(grid: Grid, body: Body, x: int, y: int) -> bool:
    for obstacle in grid.loose:
        if overlaps(grid, body, x, y, obstacle):
            return False
    return fits(grid, body, x, y)


def _ways_into(grid: Grid, agent: Agent, body: Body, cell: int) -> Sequence[int]:
    to_x = cell_x(grid, cell)
    to_y = cell_y(grid, cell)
    offsets: list[int] = []
    key: Long = 0
    cuts_corners = grid.cuts_corners
    for action in agent.traits.steps:
        x = to_x - DX[action]
        y = to_y - DY[action]
        is_free = _is_walkable(grid, body, x, y)
        if is_free and (cuts_corners or clears_corners(grid, body, x, y, action)):
            offsets.append(cell_index(grid, x, y) - cell)
            key = key * ACTION_COUNT + action
    is_inside = to_x > 0 and to_x < grid.width - 1 and to_y > 0 and to_y < grid.height - 1
    # A step over an edge has an offset of its own.
    if grid.wraps and not is_inside:
        return frozen(offsets)
    shared = grid.walkers[body.walker].shared_ways
    if key in shared:
        return shared[key]
    shared[key] = frozen(offsets)
    return shared[key]


def _prepare(grid: Grid, walker: Walker) -> None:
    unexplored: Sequence[int] = []
    walker.ways = filled(unexplored, grid.columns * grid.rows)
    walker.exits = filled(unexplored, grid.columns * grid.rows)
    walker.searches = filled(NONE, grid.columns * grid.rows)
    walker.is_prepared = True


def open_steps(grid: Grid, agent: Agent, body: Body, x: int, y: int) -> Sequence[int]:
    """Return the steps that edges, walls and scenery allow one of an agent's bodies from a cell."""
    walker = grid.walkers[body.walker]
    if not walker.is_prepared:
        _prepare(grid, walker)
    cell = cell_index(grid, x, y)
    if cell != NONE:
        known = walker.exits[cell]
        if len(known) > 0:
            return known
    steps: list[int] = []
    for action in agent.traits.steps:
        has_room = fits(grid, body, x + DX[action], y + DY[action])
        if has_room and clears_corners(grid, body, x, y, action):
            steps.append(action)
    if cell != NONE:
        walker.exits[cell] = frozen(steps)
    return frozen(steps)


def _release(grid: Grid, search: Search) -> None:
    if search.walker != NONE:
        grid.walkers[search.walker].searches[search.target] = NONE
        search.walker = NONE


def _free_search(grid: Grid) -> int:
    """Return the number of an empty search. The oldest makes way for it."""
    number = grid.next_search
    grid.next_search = (number + 1) % grid.search_limit
    size = grid.columns * grid.rows
    if number == len(grid.searches):
        grid.searches.append(Search(filled(0, size), filled(0, size)))
    search = grid.searches[number]
    _release(grid, search)
    if search.front > FAR:
        search.marks = filled(0, size)
        search.front = 0
    # Counting on from the last mark saves wiping the old ones.
    search.front += 1
    search.zero = search.front
    search.head = 0
    search.tail = 0
    return number


def _add_end(search: Search, cell: int) -> None:
    if search.marks[cell] < search.zero:
        search.marks[cell] = search.zero
        search.queue[search.tail] = cell
        search.tail += 1


def _begin_search(grid: Grid, body: Body, x: int, y: int) -> int:
    """Return the number of a new search. A larger body arrives wherever it covers the target."""
    number = _free_search(grid)
    search = grid.searches[number]
    search.walker = body.walker
    search.target = cell_index(grid, x, y)
    if len(body.cells) == 1:
        _add_end(search, search.target)
        return number
    for part in body.cells:
        if _is_walkable(grid, body, x - part.x, y - part.y):
            _add_end(search, cell_index(grid, x - part.x, y - part.y))
    return number


def _widen(grid: Grid, agent: Agent, body: Body, search: Search) -> None:
    """Take a search one step farther."""
    ways = grid.walkers[body.walker].ways
    marks = search.marks
    queue = search.queue
    zero = search.zero
    mark = search.front + 1
    # A cell has at most eight ways in. Using the queue's start again keeps it in the CPU's cache.
    head = 0 if search.head > 8 * (search.tail - search.head) else search.tail
    tail = head
    for index in range(search.head, search.tail):
        cell = queue[index]
        offsets = ways[cell]
        if len(offsets) == 0:
            offsets = _ways_into(grid, agent, body, cell)
            ways[cell] = offsets
        for offset in offsets:
            origin = cell + offset
            if marks[origin] < zero:
                marks[origin] = mark
                queue[tail] = origin
                tail += 1
    search.head = head
    search.tail = tail
    search.front = mark


def steps_within(grid: Grid, agent: Agent, x: int, y: int, to_x: int, to_y: int, most: int) -> int:
    """Return the length of a path. One of more than `most` steps may count as no path."""
    if grid.is_open:
        return manhattan(grid, to_x - x, to_y - y)
    is_small = agent.traits.is_small
    width = grid.width
    height = grid.height
    # Most questions are about cells of the map, which saves two calls.
    columns = grid.columns
    corner = grid.margin * (columns + 1)
    origin = corner + y * columns + x
    target = corner + to_y * columns + to_x
    if x < 0 or x >= width or y < 0 or y >= height:
        origin = cell_index(grid, x, y)
    if to_x < 0 or to_x >= width or to_y < 0 or to_y >= height:
        target = cell_index(grid, to_x, to_y)
    if origin != NONE and target != NONE:
        body = agent.traits.bodies[0] if is_small else agent.body
        walker = grid.walkers[body.walker]
        if not walker.is_prepared:
            _prepare(grid, walker)
        number = walker.searches[target]
        if number == NONE:
            number = _begin_search(grid, body, to_x, to_y)
            walker.searches[target] = number
        search = grid.searches[number]
        steps = search.marks[origin] - search.zero
        while steps < 0 and search.head != search.tail and search.front - search.zero < most:
            _widen(grid, agent, body, search)
            steps = search.marks[origin] - search.zero
        if steps >= 0:
            return steps
    return width * height + (0 if is_small else manhattan(grid, to_x - x, to_y - y))


def search_to(grid: Grid, agent: Agent, x: int, y: int) -> Search:
    """Return the search back from a cell, as far as it has got. The next new one may reuse it."""
    steps_within(grid, agent, x, y, x, y, 0)
    body = agent.traits.bodies[0] if agent.traits.is_small else agent.body
    return grid.searches[grid.walkers[body.walker].searches[cell_index(grid, x, y)]]


def path_length(grid: Grid, agent: Agent, x: int, y: int, to_x: int, to_y: int) -> int:
    """Return the agent's own steps between two cells.

    No path counts as width times height, or more for a larger body.
    """
    return steps_within(grid, agent, x, y, to_x, to_y, FAR)


def is_path(grid: Grid, steps: int) -> bool:
    """Return whether a length is that of a real path."""
    return steps < grid.width * grid.height


def is_shut_out(grid: Grid, agent: Agent, others: list[Agent]) -> bool:
    """Return whether some others block every path that an agent of one cell has to its goal."""
    if not is_path(grid, path_length(grid, agent, agent.x, agent.y, agent.goal_x, agent.goal_y)):
        return False
    body = agent.traits.bodies[0]
    origin = cell_index(grid, agent.x, agent.y)
    search = grid.searches[_begin_search(grid, body, agent.goal_x, agent.goal_y)]
    # It is of no use to later questions.
    search.walker = NONE
    for other in others:
        for part in other.body.cells:
            cell = cell_index(grid, other.x + part.x, other.y + part.y)
            if cell != NONE and cell != origin:
                search.marks[cell] = search.zero
    while search.marks[origin] < search.zero and search.head < search.tail:
        _widen(grid, agent, body, search)
    return search.marks[origin] < search.zero


def is_within_steps(grid: Grid, agent: Agent, other: Agent, most: int) -> bool:
    """Return whether an agent has a path of at most so many steps to another."""
    steps = steps_within(grid, agent, agent.x, agent.y, other.x, other.y, most)
    return steps <= most and is_path(grid, steps)


def steps_to_nearest(grid: Grid, agent: Agent, x: int, y: int, others: list[Agent]) -> int:
    """Return the agent's steps from a cell to the nearest of some others, or FAR."""
    least = FAR
    for other in others:
        least = min(least, steps_within(grid, agent, x, y, other.x, other.y, least))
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


def forget_ways(grid: Grid, x: int, y: int) -> None:
    """Forget all searches, and the ways round a cell that has changed."""
    for search in grid.searches:
        _release(grid, search)
    grid.next_search = 0
    grid.ground_version += 1
    unexplored: Sequence[int] = []
    for walker in grid.walkers:
        if walker.is_prepared:
            for row in range(y - grid.margin, y + grid.margin + 1):
                for column in range(x - grid.margin, x + grid.margin + 1):
                    cell = cell_index(grid, column, row)
                    if cell != NONE:
                        walker.ways[cell] = unexplored
                        walker.exits[cell] = unexplored
