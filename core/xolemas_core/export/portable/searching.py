"""The search maps: where an unseen quarry may be by now, and where to look for it next.

A side shares the turn in which each cell was last looked at. An agent has its own clues: the cells
that its quarry can have reached unseen since it was last known. They spread by a step each turn,
and looking clears them. When none is left, or the trail is too old or too wide, the quarry may be
anywhere. An agent sweeps the ground that nobody has looked at lately, and then begins again.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from xolemas_core.export.portable.actions import FIRST_STEP, LAST_STEP, NONE
from xolemas_core.export.portable.boards import mates_of
from xolemas_core.export.portable.ground import begin_walk, cuts_corner, has_neighbours, prepare
from xolemas_core.export.portable.primitives import frozen
from xolemas_core.export.portable.state import SEEN, Agent, Grid, World
from xolemas_core.export.portable.terrain import cell_index, cell_x, cell_y, manhattan
from xolemas_core.export.portable.views import cells_in_view, look_range
from xolemas_core.export.portable.ways import BLOCKED, Walker

MOST_CLUES = 512
# An agent keeps so many of its views.
MOST_VIEWS = 512
# In turns.
COLD_TRAIL = 60
# What makes a cell worth looking at. Each outweighs all that follow.
CLUE_WORTH = 4
UNCLAIMED_WORTH = 2
STRIDE_WORTH = 1
FULL_WORTH = CLUE_WORTH + UNCLAIMED_WORTH + STRIDE_WORTH


@dataclass(eq=False, slots=True)
class Claim:
    """The ground round the cell that a teammate is on its way to look at."""

    x: int
    y: int
    radius: int


def note_looked_at(world: World, agent: Agent, cell: int) -> None:
    """Note that an agent's side has looked at a cell in this turn."""
    world.seen_at[2 * cell + int(agent.is_prey)] = world.turn


def _is_unseen_since(world: World, agent: Agent, cell: int, turn: int) -> bool:
    return world.seen_at[2 * cell + int(agent.is_prey)] < turn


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
        agent.views[key] = cells_in_view(grid, agent)
        agent.view_count += 1
    seen_at = world.seen_at
    side = int(agent.is_prey)
    turn = world.turn
    for cell in agent.views[key]:
        seen_at[2 * cell + side] = turn


def _offsets_from(heading: int, walker: Walker) -> Sequence[int]:
    """Return the offsets of a walker's steps, clockwise from a heading."""
    offsets: list[int] = []
    for step in walker.steps:
        if step >= heading:
            offsets.append(walker.offsets[step])
    for step in walker.steps:
        if step < heading:
            offsets.append(walker.offsets[step])
    return frozen(offsets)


def _spread(world: World, agent: Agent) -> list[int]:
    """Return the cells within a step of an agent's clues at which its side is not looking."""
    grid = world.grid
    walker = grid.walkers[world.agents[agent.clue_quarry].body.walker]
    if not walker.is_prepared:
        prepare(grid, walker)
    landings = walker.landings
    offsets = _offsets_from(FIRST_STEP, walker)
    has_corners = len(walker.corner_steps) > 0
    walk = begin_walk(grid)
    walked = grid.walked
    walked[BLOCKED] = walk
    seen_at = world.seen_at
    side = int(agent.is_prey)
    turn = world.turn
    spread: list[int] = []
    for clue in agent.clues:
        if walked[clue] != walk:
            walked[clue] = walk
            if seen_at[2 * clue + side] < turn:
                spread.append(clue)
        # A quarry may have stood far off the map.
        if landings[clue] != BLOCKED or has_neighbours(grid, clue):
            for offset in offsets:
                cell = landings[clue + offset]
                if walked[cell] != walk and not (
                    has_corners and cuts_corner(grid, walker, clue, offset)
                ):
                    walked[cell] = walk
                    if seen_at[2 * cell + side] < turn:
                        spread.append(cell)
    if len(spread) > MOST_CLUES:
        spread = []
    return spread


def _spread_once(
    world: World, agent: Agent, done: list[Agent], before: list[list[int]]
) -> list[int]:
    """Those who were told of the same clues share them, and so what they spread to."""
    for place in range(len(done)):
        other = done[place]
        is_alike = other.clue_quarry == agent.clue_quarry and other.is_prey == agent.is_prey
        if is_alike and before[place] is agent.clues:
            return other.clues
    return _spread(world, agent)


def update_search_maps(world: World, agents: list[Agent]) -> None:
    """Note what those who see no quarry look at, and then spread their clues by a turn."""
    for agent in agents:
        if agent.traits.keeps_search_map and agent.contact != SEEN:
            _note_view(world, agent)
    done: list[Agent] = []
    before: list[list[int]] = []
    for agent in agents:
        if len(agent.clues) > 0 and agent.clue_turn < world.turn:
            clues = agent.clues
            is_cold = world.turn - agent.clue_turn > COLD_TRAIL
            if is_cold or not world.agents[agent.clue_quarry].is_present:
                agent.clues = []
            else:
                agent.clues = _spread_once(world, agent, done, before)
                done.append(agent)
                before.append(clues)


def _claims(world: World, agent: Agent) -> list[Claim]:
    grid = world.grid
    claims: list[Claim] = []
    for mate in mates_of(world, agent):
        if mate.sought != NONE:
            x = cell_x(grid, mate.sought)
            claims.append(Claim(x, cell_y(grid, mate.sought), 2 * look_range(mate)))
    return claims


def _is_claimed(grid: Grid, claims: list[Claim], cell: int) -> bool:
    x = cell_x(grid, cell)
    y = cell_y(grid, cell)
    for claim in claims:  # noqa: SIM110 (the subset has no generators)
        if manhattan(grid, claim.x - x, claim.y - y) <= claim.radius:
            return True
    return False


def _next_cell(world: World, agent: Agent) -> int:
    """Return the cell of the sweep that is best to look at next, or NONE if it is complete.

    A clue is best, then ground that no teammate is heading for. Without clues, a cell at the limit
    of sight beats a nearer one, so that an agent with a cone strides rather than turns about. Of
    equals the nearest wins, and then the one straight ahead.
    """
    grid = world.grid
    start = cell_index(grid, agent.x, agent.y)
    if not has_neighbours(grid, start):
        return NONE
    walker = grid.walkers[agent.body.walker]
    if not walker.is_prepared:
        prepare(grid, walker)
    landings = walker.landings
    has_corners = len(walker.corner_steps) > 0
    offsets = _offsets_from(agent.heading, walker)
    reach = look_range(agent)
    claims = _claims(world, agent)
    seen_at = world.seen_at
    side = int(agent.is_prey)
    since = agent.swept_since
    is_clue = begin_walk(grid)
    is_queued = begin_walk(grid)
    walked = grid.walked
    has_clues = False
    for clue in agent.clues:
        walked[clue] = is_clue
        has_clues = has_clues or seen_at[2 * clue + side] < since
    walked[BLOCKED] = is_queued
    walked[start] = is_queued
    queue = grid.queue
    queue[0] = start
    head = 0
    tail = 1
    depth = 0
    best = NONE
    most = NONE
    found_at = 0
    while head < tail and (most < CLUE_WORTH or depth < found_at + 2 * reach):
        depth += 1
        stride = STRIDE_WORTH * int(has_clues or depth >= reach)
        first = head
        head = tail
        for place in range(first, head):
            here = queue[place]
            for offset in offsets:
                cell = landings[here + offset]
                noted = walked[cell]
                if noted != is_queued and not (
                    has_corners and cuts_corner(grid, walker, here, offset)
                ):
                    walked[cell] = is_queued
                    queue[tail] = cell
                    tail += 1
                    worth = stride + CLUE_WORTH if noted == is_clue or not has_clues else stride
                    if worth + UNCLAIMED_WORTH > most and seen_at[2 * cell + side] < since:
                        worth += UNCLAIMED_WORTH * int(not _is_claimed(grid, claims, cell))
                        if worth == FULL_WORTH:
                            return cell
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
