"""Searches back from a target: how they are kept, begun, and flooded breadth first."""

from xolemas_core.export.portable.actions import DX, NONE
from xolemas_core.export.portable.ground import has_neighbours, prepare
from xolemas_core.export.portable.primitives import filled
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import cell_index
from xolemas_core.export.portable.ways import BLOCKED, FAR, Search, Walker


def add_searches(grid: Grid, walker: Walker, count: int) -> None:
    """Make so many empty searches, as far as the limit allows."""
    room = grid.search_limit - len(grid.searches)
    for _search in range(min(count, room)):
        grid.searches.append(Search(walker, filled(0, grid.columns * grid.rows)))


def forget_marks(grid: Grid, search: Search) -> None:
    """Make all marks unknown. Counting on from the last ones saves wiping them."""
    search.zero += 3 * grid.area + 1


def _free_search(grid: Grid, walker: Walker) -> int:
    """Return the number of an empty search. The oldest makes way, unless it was just requested."""
    grid.requests += 1
    number = grid.next_search
    while number < len(grid.searches):
        old = grid.searches[number]
        if old.target == NONE or grid.requests - old.requested_at >= grid.search_limit:
            break
        number = (number + 1) % grid.search_limit
    grid.next_search = (number + 1) % grid.search_limit
    if number == len(grid.searches):
        add_searches(grid, walker, 1)
    search = grid.searches[number]
    if search.target != NONE:
        search.walker.searches[search.target] = NONE
    if search.zero > FAR:
        search.marks = filled(0, grid.columns * grid.rows)
        search.zero = 0
    forget_marks(grid, search)
    search.walker = walker
    search.has_climbed = False
    search.can_flood = True
    return number


def _keep_clear_of(grid: Grid, search: Search, other: Agent) -> None:
    """Mark the cells on which a search's body would overlap another as having no way."""
    no_way = search.zero + grid.area
    for own in search.walker.body.cells:
        for part in other.body.cells:
            cell = cell_index(grid, other.x + part.x - own.x, other.y + part.y - own.y)
            if cell != NONE:
                search.marks[cell] = no_way


def add_end(grid: Grid, search: Search, cell: int) -> None:
    """Let a search for a body of one cell count a cell as arrived, whatever is there."""
    if search.marks[cell] != search.zero:
        search.marks[cell] = search.zero
        if has_neighbours(grid, cell):
            search.frontier.append(cell)


def begin_search(grid: Grid, walker: Walker, x: int, y: int) -> int:
    """Return the number of a new search. A larger body arrives wherever it covers the target."""
    if not walker.is_prepared:
        prepare(grid, walker)
    number = _free_search(grid, walker)
    search = grid.searches[number]
    search.target = cell_index(grid, x, y)
    search.x = x
    search.y = y
    search.radius = 0
    search.frontier = []
    search.marks[BLOCKED] = search.zero + grid.area
    for obstacle in grid.loose:
        if obstacle.is_present:
            _keep_clear_of(grid, search, obstacle)
    if len(walker.body.cells) == 1:
        add_end(grid, search, search.target)
    else:
        for part in walker.body.cells:
            cell = cell_index(grid, x - part.x, y - part.y)
            if (
                cell != NONE
                and walker.landings[cell] != BLOCKED
                and search.marks[cell] < search.zero
            ):
                search.marks[cell] = search.zero
                search.frontier.append(cell)
    search.ends = search.frontier
    search.end_steps = 0
    return number


def flood(grid: Grid, search: Search, origin: int, most: int) -> int:
    """Go on until a cell is reached, all within so many steps are, or there are no more.

    Return how many cells that took.
    """
    walker = search.walker
    landings = walker.landings
    offsets = walker.plain_offsets
    has_corners = len(walker.corner_steps) > 0
    marks = search.marks
    zero = search.zero
    queue = grid.queue
    head = 0
    tail = 0
    for cell in search.frontier:
        queue[tail] = cell
        tail += 1
    mark = zero + search.radius
    while head < tail and marks[origin] < zero and mark - zero < most:
        mark += 1
        first = head
        head = tail
        for place in range(first, head):
            cell = queue[place]
            for offset in offsets:
                before = landings[cell - offset]
                if marks[before] < zero:
                    marks[before] = mark
                    queue[tail] = before
                    tail += 1
            if has_corners:
                for step in walker.corner_steps:
                    beyond = cell - walker.offsets[step]
                    before = landings[beyond]
                    if (
                        marks[before] < zero
                        and landings[cell - DX[step]] != BLOCKED
                        and landings[beyond + DX[step]] != BLOCKED
                    ):
                        marks[before] = mark
                        queue[tail] = before
                        tail += 1
    frontier: list[int] = []
    for place in range(head, tail):
        frontier.append(queue[place])
    search.frontier = frontier
    search.radius = mark - zero
    return head
