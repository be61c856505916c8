"""All the cells that an agent looks at, from lines of sight that are traced only once."""

from collections.abc import Sequence

from xolemas_core.export.portable.actions import LAST_STEP
from xolemas_core.export.portable.primitives import Long, frozen
from xolemas_core.export.portable.sight import CONE_UNIT, has_clear_line, is_within_cone
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import cell_index, is_on_map, is_solid, offset_x, offset_y
from xolemas_core.export.portable.ways import BLOCKED, Ray

# Looking clears no cell that is farther off than this, in x or in y.
FARTHEST_LOOK = 12


def look_range(agent: Agent) -> int:
    """Return how far off, in x and in y, the cells can be that an agent's look clears."""
    return min(agent.traits.sight, FARTHEST_LOOK)


def _trace(columns: int, dx: int, dy: int) -> Ray:
    """Return what would stop the line that `has_clear_line` follows over an offset."""
    length = max(abs(dx), abs(dy))
    across = 1 if dx > 0 else -1
    down = columns if dy > 0 else -columns
    along = across if abs(dx) == length else down
    aside = across + down - along
    singles: list[int] = []
    firsts: list[int] = []
    seconds: list[int] = []
    cell = 0
    drift = 0
    step = 0
    while step < length:
        if step > 0:
            singles.append(cell)
        drift += 2 * min(abs(dx), abs(dy))
        step += 1
        if drift >= length:
            firsts.append(cell + along)
            seconds.append(cell + aside)
        if drift == length:
            # The line runs between two cells, and gets through either of them unless both are shut.
            firsts.append(cell + along)
            seconds.append(cell + along + aside)
            firsts.append(cell + along + aside)
            seconds.append(cell + 2 * along)
            drift += 2 * min(abs(dx), abs(dy))
            step += 1
            cell += along
        cell += along
        if drift > length:
            drift -= 2 * length
            cell += aside
    return Ray(dx, dy, dy * columns + dx, frozen(singles), frozen(firsts), frozen(seconds))


def rays_of(grid: Grid, agent: Agent, heading: int) -> list[Ray]:
    """Return a ray to each cell of an agent's cone. Alike agents share them."""
    traits = agent.traits
    is_round = traits.cone == -CONE_UNIT
    key = (Long(traits.cone) + CONE_UNIT) * (LAST_STEP + 1) + (0 if is_round else heading)
    # All that is within reach lies within twice that.
    key = key * (2 * FARTHEST_LOOK + 1) + min(traits.sight, 2 * FARTHEST_LOOK)
    if key not in grid.cones:
        reach = look_range(agent)
        rays: list[Ray] = []
        for dy in range(-reach, reach + 1):
            for dx in range(-reach, reach + 1):
                is_short_way = offset_x(grid, dx) == dx and offset_y(grid, dy) == dy
                if is_short_way and is_within_cone(traits, heading, dx, dy):
                    rays.append(_trace(grid.columns, dx, dy))
        grid.cones[key] = rays
    return grid.cones[key]


def cells_in_view(grid: Grid, agent: Agent) -> Sequence[int]:
    """Return the floor that an agent with limited sight looks at, on a map with edges."""
    footing = grid.footing
    x = agent.x
    y = agent.y
    here = cell_index(grid, x, y)
    reach = look_range(agent)
    is_inside = is_on_map(grid, x, y)
    is_far_inside = is_on_map(grid, x - reach, y - reach) and is_on_map(grid, x + reach, y + reach)
    goes_over_edges = grid.wraps or not is_inside
    cells: list[int] = []
    for ray in rays_of(grid, agent, agent.heading):
        if is_far_inside or (is_inside and is_on_map(grid, x + ray.x, y + ray.y)):
            cell = footing[here + ray.offset]
            if cell != BLOCKED:
                for offset in ray.singles:
                    if footing[here + offset] == BLOCKED:
                        cell = BLOCKED
                        break
            if cell != BLOCKED:
                firsts = ray.firsts
                for pair in range(len(firsts)):
                    if (
                        footing[here + firsts[pair]] == BLOCKED
                        and footing[here + ray.seconds[pair]] == BLOCKED
                    ):
                        cell = BLOCKED
                        break
            if cell != BLOCKED:
                cells.append(cell)
        elif goes_over_edges:
            to_x = x + ray.x
            to_y = y + ray.y
            if not is_solid(grid, to_x, to_y) and has_clear_line(grid, x, y, to_x, to_y):
                cells.append(cell_index(grid, to_x, to_y))
    return frozen(cells)
