"""Cells, distances, and where bodies fit."""

# ruff: noqa: SIM110 (the subset has no generators)

from xolemas_core.export.portable.actions import DX, DY, NONE, QUARTERS, facing_after
from xolemas_core.export.portable.data import Body
from xolemas_core.export.portable.state import Agent, Grid


def wrap_x(grid: Grid, x: int) -> int:
    """Return a column, brought onto the map if the edges wrap."""
    return x % grid.width if grid.wraps else x


def wrap_y(grid: Grid, y: int) -> int:
    """Return a row, brought onto the map if the edges wrap."""
    return y % grid.height if grid.wraps else y


def offset_x(grid: Grid, dx: int) -> int:
    """Return an offset across, the short way round."""
    if not grid.wraps:
        return dx
    half = grid.width // 2
    return (dx + half) % grid.width - half


def offset_y(grid: Grid, dy: int) -> int:
    """Return an offset down, the short way round."""
    if not grid.wraps:
        return dy
    half = grid.height // 2
    return (dy + half) % grid.height - half


def _manhattan_round_edges(grid: Grid, dx: int, dy: int) -> int:
    across = dx % grid.width
    down = dy % grid.height
    return min(across, grid.width - across) + min(down, grid.height - down)


def manhattan(grid: Grid, dx: int, dy: int) -> int:
    """Return the Manhattan length of an offset."""
    return _manhattan_round_edges(grid, dx, dy) if grid.wraps else abs(dx) + abs(dy)


def cell_index(grid: Grid, x: int, y: int) -> int:
    """Return a cell's place in the grid's arrays, or NONE if it lies beyond the margin."""
    if x >= 0 and y >= 0 and x < grid.width and y < grid.height:
        return grid.corner + y * grid.columns + x
    if grid.wraps:
        x %= grid.width
        y %= grid.height
    margin = grid.margin
    columns = grid.columns
    x += margin
    y += margin
    if x < 0 or x >= columns or y < 0 or y >= grid.rows:
        return NONE
    return y * columns + x


def cell_x(grid: Grid, cell: int) -> int:
    """Return the column of a place in the grid's arrays."""
    return cell % grid.columns - grid.margin


def cell_y(grid: Grid, cell: int) -> int:
    """Return the row of a place in the grid's arrays."""
    return cell // grid.columns - grid.margin


def is_on_map(grid: Grid, x: int, y: int) -> bool:
    """Return whether a cell lies within the map's edges."""
    return x >= 0 and x < grid.width and y >= 0 and y < grid.height


def is_solid(grid: Grid, x: int, y: int) -> bool:
    """Return whether an edge, a wall or scenery fills a cell."""
    if x < 0 or x >= grid.width or y < 0 or y >= grid.height:
        if not grid.wraps:
            return not grid.is_open
        x %= grid.width
        y %= grid.height
    return grid.solids[grid.corner + y * grid.columns + x] > 0


def slowness_at(grid: Grid, x: int, y: int) -> int:
    """Return how many times as long as usual a step onto a cell takes."""
    if grid.has_slow_ground:
        cell = cell_index(grid, x, y)
        if cell in grid.slowness:
            return grid.slowness[cell]
    return 1


def fits(grid: Grid, body: Body, x: int, y: int) -> bool:
    """Return whether a body is clear of edges, walls and scenery."""
    if body.span == 0:
        return not is_solid(grid, x, y)
    for part in body.cells:
        if is_solid(grid, x + part.x, y + part.y):
            return False
    return True


def clears_corners(grid: Grid, body: Body, x: int, y: int, action: int) -> bool:
    """Return whether a step from a cell cuts no corner that it may not cut."""
    if grid.cuts_corners or DX[action] == 0 or DY[action] == 0:
        return True
    return fits(grid, body, x + DX[action], y) and fits(grid, body, x, y + DY[action])


def body_after(agent: Agent, action: int) -> Body:
    """Return an agent's body as it faces after an action."""
    if QUARTERS[action] == 0:
        return agent.body
    return agent.traits.bodies[facing_after(agent.facing, action)]


def allows(grid: Grid, agent: Agent, x: int, y: int, action: int) -> bool:
    """Return whether edges, walls and scenery let an agent take an action from a cell."""
    if agent.body.span == 0 and grid.cuts_corners:
        return not is_solid(grid, x + DX[action], y + DY[action])
    if not fits(grid, body_after(agent, action), x + DX[action], y + DY[action]):
        return False
    return clears_corners(grid, agent.body, x, y, action)


def covers(grid: Grid, body: Body, dx: int, dy: int) -> bool:
    """Return whether a body covers the cell at an offset from its anchor."""
    for part in body.cells:
        if manhattan(grid, dx - part.x, dy - part.y) == 0:
            return True
    return False


def overlaps(grid: Grid, body: Body, x: int, y: int, other: Agent) -> bool:
    """Return whether a body at a cell shares any cell with another agent."""
    dx = other.x - x
    dy = other.y - y
    if not other.is_present or manhattan(grid, dx, dy) > body.span + other.body.span:
        return False
    if body.span + other.body.span == 0:
        return True
    for own in body.cells:
        for part in other.body.cells:
            if manhattan(grid, dx + part.x - own.x, dy + part.y - own.y) == 0:
                return True
    return False
