"""What agents see and hear, and what they remember of their quarry."""

import math

from xolemas_core.kernels.arrays import Array, PackedRules, Record, Workspace
from xolemas_core.kernels.codes import (
    FAR,
    HUNTER,
    NONE,
    PREY,
    REMEMBERED,
    SEEN,
    STEP_X,
    STEP_Y,
    UNKNOWN,
)
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.orders import signal_of
from xolemas_core.kernels.world.bodies import manhattan, offset, wrapped
from xolemas_core.kernels.world.objectives import item_signals
from xolemas_core.kernels.world.paths import cell_index, path_length, spot_at

MEMORY = 4
"""In turns for each cell of sight."""
STANDING = 5
"""In actions."""
_CONE_UNIT = 2**20


@inline
def is_teammate(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Return whether another agent is free and on the same side."""
    return bool(
        (other != agent)
        & (rules.agents[other].side == rules.agents[agent].side)
        & work.status[other].is_free
    )


def cone_of(arc: int) -> int:
    """Return a cone as a whole number: the signed square of the cosine of half its width."""
    cosine = math.cos(math.radians(arc / 2))
    return math.floor(cosine * abs(cosine) * _CONE_UNIT + 1e-6)


@inline
def _is_solid(rules: PackedRules, x: int, y: int) -> bool:
    column, row = wrapped(rules, x, y)
    return bool(rules.is_opaque[row + rules.margin, column + rules.margin])


@inline
def _passes(rules: PackedRules, x: int, y: int, to_x: int, to_y: int, is_last: bool) -> bool:
    """Whether sight gets from a cell into the next: not between two walls that touch."""
    if not is_last and _is_solid(rules, to_x, to_y):
        return False
    return x == to_x or y == to_y or not (_is_solid(rules, x, to_y) and _is_solid(rules, to_x, y))


@inline
def _carried(whole: int, parts: int, unit: int) -> tuple[int, int]:
    """Bring the parts of a mixed number, which are at most one unit off, back below the unit."""
    carry = (parts >= unit) - (parts < 0)
    return whole + carry, parts - carry * unit


@routine
def can_see(rules: PackedRules, sight: int, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Return whether one cell is within sight of another, with no wall between.

    Where the line passes exactly between two cells, either may let it through. So sight is mutual.
    """
    dx, dy = offset(rules, to_x - x, to_y - y)
    if sight and dx * dx + dy * dy > sight * sight:
        return False
    length = max(abs(dx), abs(dy))
    low_x, low_y, high_x, high_y, is_low_open, is_high_open = x, y, x, y, True, True
    across, down, over_x, over_y = 0, 0, length, length
    for step in range(1, length + 1):
        across, over_x = _carried(across, over_x + 2 * dx, 2 * length)
        down, over_y = _carried(down, over_y + 2 * dy, 2 * length)
        next_x, next_y, is_last = x + across, y + down, step == length
        other_x, other_y = next_x - (over_x == 0), next_y - (over_y == 0)
        is_high_open = is_high_open and _passes(rules, high_x, high_y, next_x, next_y, is_last)
        is_low_open = is_low_open and _passes(rules, low_x, low_y, other_x, other_y, is_last)
        if not (is_low_open or is_high_open):
            return False
        if over_x and over_y:
            is_low_open = is_high_open = True
        low_x, low_y, high_x, high_y = other_x, other_y, next_x, next_y
    return True


@inline
def has_clear_line(
    rules: PackedRules, work: Workspace, x: int, y: int, to_x: int, to_y: int
) -> bool:
    """Return whether no wall is between two cells. On a small map, the answers are kept."""
    if not len(work.lines):
        return can_see(rules, 0, x, y, to_x, to_y)
    own, other = spot_at(rules, x, y), spot_at(rules, to_x, to_y)
    if not (work.lines[other, own] and own and other):
        work.lines[other, own] = 1 + can_see(rules, 0, x, y, to_x, to_y)
    return bool(work.lines[other, own] == 2)


@inline
def is_in_view(rules: PackedRules, agent: int, heading: int, own: Record, x: int, y: int) -> bool:
    """Return whether an agent with limited sight sees a cell, when it looks along a heading."""
    dx, dy = offset(rules, x - own.x, y - own.y)
    ahead = dx * STEP_X[heading] + dy * STEP_Y[heading]
    squares = (dx * dx + dy * dy) * (STEP_X[heading] ** 2 + STEP_Y[heading] ** 2)
    if ahead * abs(ahead) * _CONE_UNIT < rules.agents[agent].cone * squares:
        return False
    return can_see(rules, rules.agents[agent].sight, own.x, own.y, x, y)


@routine
def nearest_opponent(rules: PackedRules, work: Workspace, agent: int, must_notice: bool) -> int:
    """Return the opponent that is nearest by path, of all or of those seen or heard; or NONE."""
    own, traits, nearest, least = work.poses[agent], rules.agents[agent], NONE, FAR
    opponents = rules.hunters if traits.role == PREY else rules.prey
    for other in opponents:
        there = work.poses[other]
        if not work.status[other].is_free:
            continue
        is_seen = not (must_notice and traits.sight) or is_in_view(
            rules, agent, work.minds[agent].heading, own, there.x, there.y
        )
        if is_seen and len(opponents) == 1:
            return int(other)
        if is_seen or traits.hearing:
            steps = path_length(rules, work, agent, own.x, own.y, there.x, there.y)
            if steps < least and (is_seen or is_audible(rules, agent, steps)):
                nearest, least = other, steps
    return nearest


@inline
def is_audible(rules: PackedRules, agent: int, steps: int) -> bool:
    """Return whether an agent hears an opponent that is so many steps away."""
    return bool(steps <= min(rules.agents[agent].hearing, rules.width * rules.height - 1))


@routine
def notices(rules: PackedRules, work: Workspace, agent: int, other: int) -> bool:
    """Return whether an agent sees or hears another that is on the board."""
    traits, own, there = rules.agents[agent], work.poses[agent], work.poses[other]
    if not traits.sight or is_in_view(
        rules, agent, work.minds[agent].heading, own, there.x, there.y
    ):
        return True
    return bool(traits.hearing) and is_audible(
        rules, agent, path_length(rules, work, agent, own.x, own.y, there.x, there.y)
    )


@inline
def is_quarry_standing(work: Workspace, agent: int) -> bool:
    """Return whether an agent sees its quarry, and that has not moved in its last few actions."""
    mind = work.minds[agent]
    return bool(mind.contact == SEEN and work.minds[mind.quarry].idle >= STANDING)


@inline
def _note_clue(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Begin an agent's search map anew, from where it believes its quarry to be."""
    mind = work.minds[agent]
    if rules.agents[agent].keeps_search_map:
        work.clues[agent, 0] = cell_index(rules, mind.x, mind.y)
        mind.clue_quarry, mind.clue_size, mind.sought = mind.quarry, 1, NONE
        mind.clue_turn = mind.swept_since = work.clock[1]


@inline
def look(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Update what an agent knows of its quarry.

    A quarry out of sight is remembered until the agent gets there, or for a while.
    """
    mind, own = work.minds[agent], work.poses[agent]
    opponents = rules.hunters if rules.agents[agent].role == PREY else rules.prey
    quarry = int(opponents[0])
    if len(opponents) > 1 or rules.agents[agent].sight or not work.status[quarry].is_free:
        quarry = nearest_opponent(rules, work, agent, True)
    if quarry != NONE:
        mind.quarry, mind.contact, mind.age = quarry, SEEN, 0
        mind.x, mind.y = work.poses[quarry].x, work.poses[quarry].y
        mind.quarry_heading = work.minds[quarry].heading
        mind.memory = MEMORY * rules.agents[agent].sight
        _note_clue(rules, work, agent)
        return
    mind.age = min(mind.age + 1, rules.oldest_news)
    if mind.contact != UNKNOWN:
        mind.contact, mind.memory = REMEMBERED, mind.memory - 1
        is_there = manhattan(rules, mind.x - own.x, mind.y - own.y) == 0
        if is_there or mind.memory < 0 or not work.status[mind.quarry].is_free:
            mind.quarry, mind.x, mind.y, mind.contact, mind.memory = NONE, 0, 0, UNKNOWN, 0


@inline
def _hear_news(rules: PackedRules, work: Workspace, agent: int, teller: int) -> None:
    """Take over a teammate's belief and clues, and remember it for long enough to get there."""
    mind, own, news = work.minds[agent], work.poses[agent], work.minds[teller]
    mind.quarry, mind.x, mind.y, mind.age = news.quarry, news.x, news.y, news.age
    mind.contact, mind.quarry_heading = REMEMBERED, news.quarry_heading
    steps = path_length(rules, work, agent, own.x, own.y, mind.x, mind.y)
    turns = 100 * steps * rules.agents[agent].quickest // rules.agents[agent].speed
    mind.memory = MEMORY * rules.agents[agent].sight + min(turns, rules.turns)
    _note_clue(rules, work, agent)
    if rules.agents[agent].keeps_search_map and news.clue_size:
        mind.clue_size, mind.clue_turn = news.clue_size, news.clue_turn
        for index in range(news.clue_size):
            work.clues[agent, index] = work.clues[teller, index]


@inline
def listen(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Note the signals of an agent's teammates, and what is newer in what they tell with them.

    A signal stands until whoever raised it chooses again. The hunters' side also hears the items'.
    """
    mind, heard = work.minds[agent], 0
    if rules.watches_prey and rules.agents[agent].side == HUNTER:
        heard = item_signals(work)
    for other in rules.movers:
        signal, news = signal_of(work.status[other].order), work.minds[other]
        if signal and is_teammate(rules, work, agent, other):
            heard |= 1 << signal - 1
            if rules.agents[other].tells and news.contact != UNKNOWN and news.age < mind.age:
                _hear_news(rules, work, agent, other)
    mind.heard = heard


@kernel
def list_visible(
    rules: PackedRules, agent: int, heading: int, poses: Array, is_visible: Array
) -> None:
    """Fill bool[y, x] with the cells that an agent sees from `poses[0]`, along a heading."""
    for row in range(rules.height):
        for column in range(rules.width):
            is_visible[row, column] = is_in_view(rules, agent, heading, poses[0], column, row)
