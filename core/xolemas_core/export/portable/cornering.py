"""The tactic `corner`: the step that leaves the quarry the least room.

The quarry's room is a sum over the cells within a radius of it: by how many steps it would be there
before the team, and more for the nearer cells. The teammates are taken to have made their step too.
All is counted in the agent's own steps.
"""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.boards import mates_of, steps_or_stay
from xolemas_core.export.portable.ground import open_steps
from xolemas_core.export.portable.paths import (
    is_path,
    path_length,
    search_to,
    steps_to_nearest,
    steps_within,
)
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid, World
from xolemas_core.export.portable.terrain import cell_index, cell_x, cell_y
from xolemas_core.export.portable.travel import take_step, travel

WIDEST_RADIUS = 32
# After so many actions without a move, an agent goes for the quarry instead.
LONGEST_STAND = 3
# Of steps that leave equal room the nearest wins, but longer paths than this are all alike.
LONGEST_TOLD_APART = 2**16 - 1


@dataclass(eq=False, slots=True)
class Room:
    """The cells that a quarry reaches before an agent's teammates."""

    radius: int
    cells: list[int] = field(default_factory=list)
    # By place among the cells: the steps from the quarry, and those left for the nearest teammate.
    depths: list[int] = field(default_factory=list)
    mate_steps: list[int] = field(default_factory=list)


def _room_of_quarry(world: World, agent: Agent, radius: int) -> Room:
    """Breadth first from the quarry, and not beyond a cell that a teammate reaches as soon."""
    grid = world.grid
    mates = mates_of(world, agent)
    room = Room(radius)
    layer: list[int] = []
    layer.append(cell_index(grid, agent.quarry_x, agent.quarry_y))
    met: dict[Long, bool] = {}
    met[layer[0]] = True
    for depth in range(radius + 1):
        onward: list[int] = []
        for cell in layer:
            x = cell_x(grid, cell)
            y = cell_y(grid, cell)
            steps = steps_to_nearest(grid, agent, x, y, mates) - 1
            if steps > depth:
                room.cells.append(cell)
                room.depths.append(depth)
                room.mate_steps.append(steps)
                for action in open_steps(grid, agent, agent.body, x, y):
                    beside = cell_index(grid, x + DX[action], y + DY[action])
                    if beside not in met:
                        met[beside] = True
                        onward.append(beside)
        layer = onward
    return room


def _room_left(grid: Grid, agent: Agent, room: Room, x: int, y: int) -> Long:
    """Return the quarry's room with the agent on a cell."""
    search = search_to(grid, agent.walker, x, y)
    marks = search.marks
    total: Long = 0
    for place in range(len(room.cells)):
        cell = room.cells[place]
        most = room.mate_steps[place]
        steps = marks[cell] - search.zero
        if steps < 0:
            steps = steps_within(grid, agent, cell_x(grid, cell), cell_y(grid, cell), x, y, most)
        depth = room.depths[place]
        total += max(min(steps, most) - depth, 0) * (room.radius + 1 - depth)
    return total


def _tightest_step(world: World, agent: Agent, radius: int) -> int:
    """Of equals, the one nearest to the quarry. It is NONE if no step makes a difference."""
    grid = world.grid
    room = _room_of_quarry(world, agent, radius)
    best = STAY
    least: Long = 0
    fewest = 0
    staying: Long = 0
    matters = False
    for action in steps_or_stay(world, agent):
        x = agent.x + DX[action]
        y = agent.y + DY[action]
        left = _room_left(grid, agent, room, x, y)
        steps = path_length(grid, agent, x, y, agent.quarry_x, agent.quarry_y)
        steps = min(steps, LONGEST_TOLD_APART)
        if action == STAY:
            staying = left
        matters = matters or left != staying
        if action == STAY or left < least or (left == least and steps < fewest):
            best = action
            least = left
            fewest = steps
    return best if matters else NONE


def close_in(world: World, agent: Agent, distance: int) -> int:
    """Return an agent's action. Next to the quarry, or beyond twice the radius, it chases."""
    radius = min(distance, WIDEST_RADIUS)
    steps = path_length(world.grid, agent, agent.x, agent.y, agent.quarry_x, agent.quarry_y)
    wish = NONE
    if steps > 1 and steps <= 2 * radius and is_path(world.grid, steps):
        wish = _tightest_step(world, agent, radius)
    if wish == NONE or (wish == STAY and agent.idle >= LONGEST_STAND):
        return travel(world, agent, agent.quarry_x, agent.quarry_y)
    return take_step(world, agent, wish)
