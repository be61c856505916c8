"""Lines of sight, and cones."""

from xolemas_core.export.portable.actions import DX, DY
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import is_solid, offset_x, offset_y

CONE_UNIT: Long = 2**20


def _passes(grid: Grid, x: int, y: int, to_x: int, to_y: int, is_last: bool) -> bool:
    """Return whether sight gets from a cell into the next: not between two walls that touch."""
    if not is_last and is_solid(grid, to_x, to_y):
        return False
    return x == to_x or y == to_y or not (is_solid(grid, x, to_y) and is_solid(grid, to_x, y))


def has_clear_line(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Return whether no wall is between two cells.

    Where the line runs exactly between cells, it splits into a high and a low strand, and either
    may let it through. So sight is mutual.
    """
    dx = offset_x(grid, to_x - x)
    dy = offset_y(grid, to_y - y)
    length = max(abs(dx), abs(dy))
    twice = 2 * length
    high_x = x
    high_y = y
    low_x = x
    low_y = y
    is_high_open = True
    is_low_open = True
    was_split = False
    for step in range(1, length + 1):
        across = 2 * dx * step + length
        down = 2 * dy * step + length
        next_x = x + across // twice
        next_y = y + down // twice
        other_x = next_x - 1 if across % twice == 0 else next_x
        other_y = next_y - 1 if down % twice == 0 else next_y
        is_split = other_x != next_x or other_y != next_y
        is_last = step == length
        is_high_open = is_high_open and _passes(grid, high_x, high_y, next_x, next_y, is_last)
        if is_split or was_split:
            is_low_open = is_low_open and _passes(grid, low_x, low_y, other_x, other_y, is_last)
        else:
            is_low_open = is_high_open
        if not (is_high_open or is_low_open):
            return False
        if not is_split:
            is_high_open = True
            is_low_open = True
        high_x = next_x
        high_y = next_y
        low_x = other_x
        low_y = other_y
        was_split = is_split
    return True


def is_in_view_from(grid: Grid, agent: Agent, from_x: int, from_y: int, x: int, y: int) -> bool:
    """Return whether an agent would see a cell from another, with the heading that it has."""
    sight: Long = agent.traits.sight
    if sight == 0:
        return True
    dx: Long = x - from_x
    dy: Long = y - from_y
    if grid.wraps:
        dx = offset_x(grid, x - from_x)
        dy = offset_y(grid, y - from_y)
    if dx * dx + dy * dy > sight * sight:
        return False
    along_x = DX[agent.heading]
    along_y = DY[agent.heading]
    ahead = dx * along_x + dy * along_y
    squares = (dx * dx + dy * dy) * (along_x * along_x + along_y * along_y)
    if ahead * abs(ahead) * CONE_UNIT < agent.traits.cone * squares:
        return False
    return has_clear_line(grid, from_x, from_y, x, y)


def is_in_view(grid: Grid, agent: Agent, x: int, y: int) -> bool:
    """Return whether an agent sees a cell. With unlimited sight it sees all, even through walls."""
    return is_in_view_from(grid, agent, agent.x, agent.y, x, y)
