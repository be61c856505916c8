"""The search maps: where an unseen quarry may be by now, and where to look for it next.

A side shares the turn in which each cell was last looked at. An agent has its own clues: the cells
that its quarry can have reached unseen since it was last known. They spread by a step each turn,
and looking clears them. When none is left, or the trail is too old or too wide, the quarry may be
anywhere. An agent sweeps the ground that nobody has looked at lately, and then begins again.
"""

from dataclasses import dataclass

from xolemas_core.export.portable.actions import DX, DY, LAST_STEP, NONE, turned_step
from xolemas_core.export.portable.boards import has_action, mates_of
from xolemas_core.export.portable.paths import open_steps
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.sight import is_in_view
from xolemas_core.export.portable.state import SEEN, Agent, Grid, World
from xolemas_core.export.portable.terrain import (
    allows,
    cell_index,
    cell_x,
    cell_y,
    is_solid,
    manhattan,
    wrap_x,
    wrap_y,
)

MOST_CLUES = 512
# An agent keeps so many of its views.
MOST_VIEWS = 512
# In turns.
COLD_TRAIL = 60
# Looking clears no cell that is farther off than this, in x or in y.
FARTHEST_LOOK = 12
# What makes a cell worth looking at. Each outweighs all that follow.
CLUE_WORTH = 4
UNCLAIMED_WORTH = 2
STRIDE_WORTH = 1
FULL_WORTH = CLUE_WORTH + UNCLAIMED_WORTH + STRIDE_WORTH


@dataclass(eq=False, slots=True)
class Reached:
    """A cell, and the steps that an agent needs to get there."""

    x: int
    y: int
    steps: int


def _look_range(agent: Agent) -> int:
    return min(agent.traits.sight, FARTHEST_LOOK)


def note_looked_at(world: World, agent: Agent, cell: int) -> None:
    """Note that an agent's side has looked at a cell in this turn."""
    world.seen_at[2 * cell + int(agent.is_prey)] = world.turn


def _is_unseen_since(world: World, agent: Agent, cell: int, turn: int) -> bool:
    key = 2 * cell + int(agent.is_prey)
    return key not in world.seen_at or world.seen_at[key] < turn


def note_clue(world: World, agent: Agent) -> None:
    """Begin an agent's search map anew, from where it believes its quarry to be."""
    if agent.traits.keeps_search_map:
        cell = cell_index(world.grid, agent.quarry_x, agent.quarry_y)
        agent.clues = []
        if cell != NONE:
            agent.clues.append(cell)
        agent.clue_quarry = agent.quarry
        agent.clue_turn = world.turn
        agent.swept_since = world.turn
        agent.sought = NONE


def _cells_in_view(grid: Grid, agent: Agent) -> list[int]:
    reach = _look_range(agent)
    radius: Long = agent.traits.sight
    cells: list[int] = []
    for dy in range(-reach, reach + 1):
        for dx in range(-reach, reach + 1):
            x = agent.x + dx
            y = agent.y + dy
            could_see = dx * dx + dy * dy <= radius * radius and not is_solid(grid, x, y)
            if could_see and is_in_view(grid, agent, x, y):
                cells.append(cell_index(grid, x, y))
    return cells


def _note_view(world: World, agent: Agent) -> None:
    """Views are kept, since a patrol or a search comes by the same cells again and again."""
    grid = world.grid
    here = cell_index(grid, agent.x, agent.y)
    if here == NONE or agent.views_version != grid.ground_version or agent.view_count > MOST_VIEWS:
        agent.views = {}
        agent.view_count = 0
        agent.views_version = grid.ground_version
    key = here * (LAST_STEP + 1) + agent.heading
    if key not in agent.views:
        agent.views[key] = _cells_in_view(grid, agent)
        agent.view_count += 1
    seen_at = world.seen_at
    side = int(agent.is_prey)
    for cell in agent.views[key]:
        seen_at[2 * cell + side] = world.turn


def _spread_clues(world: World, agent: Agent) -> None:
    grid = world.grid
    quarry = world.agents[agent.clue_quarry]
    spread: list[int] = []
    is_tried: dict[Long, bool] = {}
    for clue in agent.clues:
        x = cell_x(grid, clue)
        y = cell_y(grid, clue)
        cells = [clue]
        for action in open_steps(grid, quarry, quarry.body, x, y):
            cells.append(cell_index(grid, x + DX[action], y + DY[action]))
        for cell in cells:
            if cell not in is_tried:
                is_tried[cell] = True
                if _is_unseen_since(world, agent, cell, world.turn):
                    spread.append(cell)
    agent.clues = spread
    is_cold = len(spread) > MOST_CLUES or world.turn - agent.clue_turn > COLD_TRAIL
    if is_cold or not quarry.is_present:
        agent.clues = []


def update_search_maps(world: World, agents: list[Agent]) -> None:
    """Note what those who see no quarry look at, and then spread their clues by a turn."""
    for agent in agents:
        if agent.traits.keeps_search_map and agent.contact != SEEN:
            _note_view(world, agent)
    for agent in agents:
        if len(agent.clues) > 0 and agent.clue_turn < world.turn:
            _spread_clues(world, agent)


def _is_claimed(world: World, agent: Agent, x: int, y: int) -> bool:
    """Return whether a teammate is on its way to look near a cell."""
    grid = world.grid
    for mate in mates_of(world, agent):
        if mate.sought != NONE:
            apart = manhattan(grid, cell_x(grid, mate.sought) - x, cell_y(grid, mate.sought) - y)
            if apart <= 2 * _look_range(mate):
                return True
    return False


def _next_cell(world: World, agent: Agent) -> int:
    """Return the cell of the sweep that is best to look at next, or NONE if it is complete.

    A clue is best, then ground that no teammate is heading for. Without clues, a cell at the limit
    of sight beats a nearer one, so that an agent with a cone strides rather than turns about. Of
    equals the nearest wins, and then the one straight ahead.
    """
    grid = world.grid
    reach = _look_range(agent)
    clues: dict[Long, bool] = {}
    has_clues = False
    for clue in agent.clues:
        clues[clue] = True
        has_clues = has_clues or _is_unseen_since(world, agent, clue, agent.swept_since)
    steps: list[int] = []
    for eighths in range(8):
        if has_action(agent, turned_step(agent.heading, eighths)):
            steps.append(turned_step(agent.heading, eighths))
    queue = [Reached(agent.x, agent.y, 0)]
    is_queued: dict[Long, bool] = {}
    is_queued[cell_index(grid, agent.x, agent.y)] = True
    head = 0
    best = NONE
    most = NONE
    found_at = 0
    while head < len(queue) and most < FULL_WORTH:
        here = queue[head]
        head += 1
        depth = here.steps + 1
        if most >= CLUE_WORTH and depth > found_at + 2 * reach:
            break
        for action in steps:
            x = wrap_x(grid, here.x + DX[action])
            y = wrap_y(grid, here.y + DY[action])
            cell = cell_index(grid, x, y)
            if cell not in is_queued and allows(grid, agent, here.x, here.y, action):
                is_queued[cell] = True
                queue.append(Reached(x, y, depth))
                if _is_unseen_since(world, agent, cell, agent.swept_since):
                    worth = CLUE_WORTH * int(cell in clues or not has_clues)
                    worth += UNCLAIMED_WORTH * int(not _is_claimed(world, agent, x, y))
                    worth += STRIDE_WORTH * int(has_clues or depth >= reach)
                    if worth > most:
                        best = cell
                        most = worth
                        found_at = depth
    return best


def cell_to_search(world: World, agent: Agent) -> int:
    """Return the cell that an agent goes to look at, or NONE. It is kept until it has been seen."""
    if agent.sought == NONE or not _is_unseen_since(world, agent, agent.sought, agent.swept_since):
        agent.sought = _next_cell(world, agent)
    if agent.sought == NONE:
        agent.swept_since = world.turn
        agent.sought = _next_cell(world, agent)
    return agent.sought
