"""Lines of sight, and cones."""

from xolemas_core.export.portable.actions import DX, DY
from xolemas_core.export.portable.data import Traits
from xolemas_core.export.portable.primitives import Array, Long
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import cell_index, is_on_map, is_solid, offset_x, offset_y
from xolemas_core.export.portable.ways import BLOCKED

CONE_UNIT: Long = 2**20


def _is_line_clear_anywhere(grid: Grid, x: int, y: int, dx: int, dy: int) -> bool:
    """The same as `_is_line_clear_on_map`, by coordinates."""
    length = max(abs(dx), abs(dy))
    next_x = 1 if dx > 0 else -1
    next_y = 1 if dy > 0 else -1
    along_x = next_x if abs(dx) == length else 0
    along_y = 0 if abs(dx) == length else next_y
    drift = 0
    for step in range(length):
        drift += 2 * min(abs(dx), abs(dy))
        if drift > length or (drift == length and is_solid(grid, x + along_x, y + along_y)):
            if is_solid(grid, x + next_x, y) and is_solid(grid, x, y + next_y):
                return False
            drift -= 2 * length
            x += next_x
            y += next_y
        else:
            x += along_x
            y += along_y
        if step + 1 < length and is_solid(grid, x, y):
            return False
    return True


def _is_line_clear_on_map(footing: Array[int], columns: int, cell: int, dx: int, dy: int) -> bool:
    """Step along the longer axis, and also aside whenever the line has drifted by half a cell."""
    length = abs(dx)
    rise = 2 * abs(dy)
    along = 1 if dx > 0 else -1
    aside = columns if dy > 0 else -columns
    if rise > 2 * length:
        rise = 2 * length
        length = abs(dy)
        along = aside
        aside = 1 if dx > 0 else -1
    drift = 0
    for _step in range(length):
        if cell == BLOCKED:
            return False
        drift += rise
        ahead = footing[cell + along]
        if drift > length or (drift == length and ahead == BLOCKED):
            if ahead == BLOCKED and footing[cell + aside] == BLOCKED:
                return False
            drift -= 2 * length
            ahead = footing[cell + along + aside]
        cell = ahead
    return True


def has_clear_line(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Return whether no wall is between two cells. Sight does not pass between two that touch.

    Where the line runs exactly between two cells, either may let it through. So sight is mutual.
    """
    dx = offset_x(grid, to_x - x)
    dy = offset_y(grid, to_y - y)
    if grid.wraps or (is_on_map(grid, x, y) and is_on_map(grid, to_x, to_y)):
        return _is_line_clear_on_map(grid.footing, grid.columns, cell_index(grid, x, y), dx, dy)
    return _is_line_clear_anywhere(grid, x, y, dx, dy)


def is_within_cone(traits: Traits, heading: int, dx: Long, dy: Long) -> bool:
    """Return whether an offset is near enough, and near enough to a heading, to be seen."""
    sight: Long = traits.sight
    if dx * dx + dy * dy > sight * sight:
        return False
    along_x = DX[heading]
    along_y = DY[heading]
    ahead = dx * along_x + dy * along_y
    squares = (dx * dx + dy * dy) * (along_x * along_x + along_y * along_y)
    return ahead * abs(ahead) * CONE_UNIT >= traits.cone * squares


def is_in_view_from(grid: Grid, agent: Agent, from_x: int, from_y: int, x: int, y: int) -> bool:
    """Return whether an agent would see a cell from another, with the heading that it has."""
    if agent.traits.sight == 0:
        return True
    dx = offset_x(grid, x - from_x)
    dy = offset_y(grid, y - from_y)
    is_in_cone = is_within_cone(agent.traits, agent.heading, dx, dy)
    return is_in_cone and has_clear_line(grid, from_x, from_y, x, y)


def is_in_view(grid: Grid, agent: Agent, x: int, y: int) -> bool:
    """Return whether an agent sees a cell. With unlimited sight it sees all, even through walls."""
    return is_in_view_from(grid, agent, agent.x, agent.y, x, y)
