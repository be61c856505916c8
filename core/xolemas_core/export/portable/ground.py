"""Where each kind of body fits and can step, kept up to date as walls change."""

from collections.abc import Sequence

from xolemas_core.export.portable.actions import ACTION_COUNT, DX, DY, NONE, step_back
from xolemas_core.export.portable.data import Body
from xolemas_core.export.portable.primitives import Array, filled, frozen
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import cell_index, clears_corners, fits, is_solid
from xolemas_core.export.portable.ways import BLOCKED, FAR, Walker


def _has_step(steps: Sequence[int], step: int) -> bool:
    """Return whether an action is among some."""
    for own in steps:  # noqa: SIM110 (the subset has no generators)
        if own == step:
            return True
    return False


def make_walker(grid: Grid, body: Body, steps: Sequence[int]) -> Walker:
    """Return a walker of whose ways nothing is known yet."""
    offsets = filled(0, ACTION_COUNT)
    for action in range(ACTION_COUNT):
        offsets[action] = DY[action] * grid.columns + DX[action]
    plain: list[int] = []
    cornered: list[int] = []
    diagonals = 0
    is_two_way = True
    for step in steps:
        is_diagonal = DX[step] != 0 and DY[step] != 0
        diagonals += int(is_diagonal)
        is_two_way = is_two_way and _has_step(steps, step_back(step))
        if is_diagonal and not grid.cuts_corners:
            cornered.append(step)
        else:
            plain.append(offsets[step])
    is_regular = body.span == 0 and len(steps) == 4 + diagonals and diagonals % 4 == 0
    return Walker(
        body, steps, offsets, frozen(plain), frozen(cornered), diagonals > 0, is_regular, is_two_way
    )


def note_landing(grid: Grid, landings: Array[int], x: int, y: int, has_room: bool) -> None:
    """Note whether a body fits on a cell, there and at its twins just beyond edges that wrap."""
    cell = cell_index(grid, x, y)
    if cell <= BLOCKED:
        return
    landing = cell if has_room else BLOCKED
    landings[cell] = landing
    if grid.wraps:
        for down in range(-1, 2):
            for across in range(-1, 2):
                column = x % grid.width + across * grid.width
                row = y % grid.height + down * grid.height
                if column >= -1 and column <= grid.width and row >= -1 and row <= grid.height:
                    landings[(row + grid.margin) * grid.columns + column + grid.margin] = landing


def _note_landings_at_edges(grid: Grid, landings: Array[int], body: Body) -> None:
    """Work out the landings that lie within the margin's width of an edge, on either side."""
    margin = grid.margin
    for y in range(-margin, grid.height + margin):
        is_inner = y >= margin and y < grid.height - margin
        x = -margin
        while x < grid.width + margin:
            note_landing(grid, landings, x, y, fits(grid, body, x, y))
            x = max(x + 1, grid.width - margin) if is_inner and x + 1 == margin else x + 1


def prepare(grid: Grid, walker: Walker) -> None:
    """Work out a walker's landings."""
    walker.is_prepared = True
    body = walker.body
    footing = grid.footing
    if body.span == 0:
        walker.landings = footing
        return
    landings = filled(BLOCKED, grid.columns * grid.rows)
    parts: list[int] = []
    for part in body.cells:
        parts.append(part.y * grid.columns + part.x)
    for y in range(grid.height):
        first = (y + grid.margin) * grid.columns + grid.margin
        for cell in range(first, first + grid.width):
            landings[cell] = cell
            for offset in parts:
                if footing[cell + offset] == BLOCKED:
                    landings[cell] = BLOCKED
                    break
    _note_landings_at_edges(grid, landings, body)
    walker.landings = landings


def has_neighbours(grid: Grid, cell: int) -> bool:
    """Return whether the grid's arrays hold all the cells that are one step from a cell."""
    return cell > grid.columns and cell < (grid.rows - 1) * grid.columns - 1


def cuts_corner(grid: Grid, walker: Walker, cell: int, offset: int) -> bool:
    """Return whether a step from a cell is diagonal, and passes a cell without room for a body."""
    if abs(offset) == 1 or abs(offset) == grid.columns:
        return False
    down = grid.columns if offset > 0 else -grid.columns
    return (
        walker.landings[cell + down] == BLOCKED or walker.landings[cell + offset - down] == BLOCKED
    )


def _find_exits(grid: Grid, walker: Walker, cell: int) -> Sequence[int]:
    steps: list[int] = []
    if not walker.is_prepared:
        prepare(grid, walker)
    if has_neighbours(grid, cell):
        landings = walker.landings
        offsets = walker.offsets
        has_corners = len(walker.corner_steps) > 0
        for step in walker.steps:
            has_room = landings[cell + offsets[step]] != BLOCKED
            if has_room and not (has_corners and cuts_corner(grid, walker, cell, offsets[step])):
                steps.append(step)
    return frozen(steps)


def exits_of(grid: Grid, walker: Walker, cell: int) -> Sequence[int]:
    """Return the steps that edges, walls and scenery allow from a cell, on a map with edges."""
    exits = walker.exits
    if cell not in exits:
        exits[cell] = _find_exits(grid, walker, cell)
    return exits[cell]


def open_steps(grid: Grid, agent: Agent, body: Body, x: int, y: int) -> Sequence[int]:
    """Return the steps that edges, walls and scenery allow one of an agent's bodies from a cell."""
    if not grid.is_open:
        return exits_of(grid, grid.walkers[body.walker], cell_index(grid, x, y))
    steps: list[int] = []
    for action in agent.traits.steps:
        has_room = fits(grid, body, x + DX[action], y + DY[action])
        if has_room and clears_corners(grid, body, x, y, action):
            steps.append(action)
    return frozen(steps)


def begin_walk(grid: Grid) -> int:
    """Return a number that no cell has in `grid.walked`. It ends the walk before."""
    if grid.walk_count == FAR:
        grid.walked = filled(0, grid.columns * grid.rows)
        grid.walk_count = 0
    grid.walk_count += 1
    return grid.walk_count


def count_change(grid: Grid, cell: int, change: int) -> None:
    """Note that so many more walls and obstacles fill a cell."""
    if cell not in grid.changes:
        grid.changes[cell] = 0
        grid.changed_cells.append(cell)
    before = grid.changes[cell]
    grid.changes[cell] = before + change
    grid.changed_count += int(before + change != 0) - int(before != 0)


def change_ground(grid: Grid, x: int, y: int, change: int) -> None:
    """Forget all searches and steps, now that a wall or an obstacle has come, 1, or gone, -1."""
    cell = cell_index(grid, x, y)
    if cell != NONE:
        count_change(grid, cell, change)
    grid.ground_version += 1
    grid.next_search = 0
    note_landing(grid, grid.footing, x, y, not is_solid(grid, x, y))
    for search in grid.searches:
        search.target = NONE
    for walker in grid.walkers:
        walker.searches = {}
        walker.exits = {}
        if walker.is_prepared and walker.body.span > 0:
            for part in walker.body.cells:
                has_room = fits(grid, walker.body, x - part.x, y - part.y)
                note_landing(grid, walker.landings, x - part.x, y - part.y, has_room)
