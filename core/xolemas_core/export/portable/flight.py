"""Where a quarry would flee from a team, and where an agent can head it off."""

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.ground import exits_of, open_steps
from xolemas_core.export.portable.paths import (
    is_path,
    search_to,
    steps_from,
    steps_to_nearest,
    steps_within,
    steps_without_walls,
)
from xolemas_core.export.portable.state import Agent, Grid, Point
from xolemas_core.export.portable.terrain import cell_index, cell_x, cell_y, wrap_x, wrap_y
from xolemas_core.export.portable.ways import BLOCKED, FAR, Search

# How many steps of the quarry's flight an agent foresees.
FORESIGHT = 12


def flight_step(grid: Grid, agent: Agent, quarry: Agent, x: int, y: int, team: list[Agent]) -> int:
    """Return the step from a cell that takes a quarry farthest from a team, in an agent's steps."""
    best = STAY
    most = steps_to_nearest(grid, agent, x, y, team)
    for action in open_steps(grid, quarry, quarry.body, x, y):
        to_x = x + DX[action]
        to_y = y + DY[action]
        steps = FAR
        for other in team:
            steps = min(steps, steps_within(grid, agent, to_x, to_y, other.x, other.y, steps))
            if steps <= most:
                break
        if steps > most:
            best = action
            most = steps
    return best


def _flight_in_any_steps(
    grid: Grid, agent: Agent, mates: list[Agent], quarry: Agent, x: int, y: int
) -> Point:
    for flown in range(FORESIGHT):
        if steps_within(grid, agent, x, y, agent.x, agent.y, flown + 1) <= flown + 1:
            break
        action = flight_step(grid, agent, quarry, x, y, mates)
        if action == STAY:
            break
        x = wrap_x(grid, x + DX[action])
        y = wrap_y(grid, y + DY[action])
    return Point(x, y)


def _can_follow(grid: Grid, agent: Agent, mates: list[Agent], quarry: Agent, cell: int) -> bool:
    """Return whether each step of a quarry from a cell changes an agent's paths by at most one."""
    walker = agent.walker
    is_alike = walker is quarry.walker or (walker.is_regular and walker.has_diagonals)
    if not (is_alike and walker.is_two_way) or agent.body.span + quarry.body.span > 0:
        return False
    for mate in mates:
        if cell_index(grid, mate.x, mate.y) == NONE:
            return False
    return cell != NONE and grid.footing[cell] != BLOCKED and len(grid.loose) == 0


def _is_farther_from_all(grid: Grid, searches: list[Search], cell: int, steps: int) -> bool:
    for search in searches:  # noqa: SIM110 (the subset has no generators)
        if steps_from(grid, search, cell, steps) <= steps:
            return False
    return True


def _flight_in_own_steps(
    grid: Grid, agent: Agent, mates: list[Agent], quarry: Agent, cell: int
) -> Point:
    """Return the same as `_flight_in_any_steps`, for an agent that `_can_follow`.

    A step that gains then gains just one, from all the nearest mates and without coming nearer to
    the next nearest. No others matter, and none is looked at before it can have come that near.
    """
    walker = agent.walker
    footing = grid.footing
    offsets = quarry.walker.offsets
    x = cell_x(grid, cell)
    y = cell_y(grid, cell)
    # By mate: at least its steps from the cell plus those flown.
    bounds: list[int] = []
    for mate in mates:
        bounds.append(steps_without_walls(grid, walker, mate.x - x, mate.y - y))
    least = steps_to_nearest(grid, agent, x, y, mates)
    own_bound = steps_without_walls(grid, walker, agent.x - x, agent.y - y)
    for flown in range(FORESIGHT):
        if not is_path(grid, least):
            break
        if own_bound - flown <= flown + 1:
            x = cell_x(grid, cell)
            y = cell_y(grid, cell)
            if steps_within(grid, agent, x, y, agent.x, agent.y, flown + 1) <= flown + 1:
                break
        pursuers: list[Search] = []
        for place in range(len(mates)):
            if bounds[place] - flown <= least + 1:
                search = search_to(grid, walker, mates[place].x, mates[place].y)
                bounds[place] = steps_from(grid, search, cell, least + FORESIGHT)
                if bounds[place] <= least + 1:
                    pursuers.append(search)
                bounds[place] = min(bounds[place], least + FORESIGHT) + flown
        before = cell
        for action in exits_of(grid, quarry.walker, before):
            if _is_farther_from_all(grid, pursuers, footing[before + offsets[action]], least):
                cell = footing[before + offsets[action]]
                break
        if cell == before:
            break
        least += 1
    return Point(cell_x(grid, cell), cell_y(grid, cell))


def interception_cell(
    grid: Grid, agent: Agent, mates: list[Agent], quarry: Agent, x: int, y: int
) -> Point:
    """Return the first cell that an agent can reach in time, as a quarry flees from its mates."""
    start = cell_index(grid, x, y)
    cell = (
        _flight_in_own_steps(grid, agent, mates, quarry, start)
        if _can_follow(grid, agent, mates, quarry, start)
        else _flight_in_any_steps(grid, agent, mates, quarry, x, y)
    )
    return Point(x, y) if cell.x == agent.x and cell.y == agent.y else cell
