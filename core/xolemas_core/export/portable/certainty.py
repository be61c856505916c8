"""Telling how a plan begins long before A* has reached the goal.

Once a way has gained a step, and nothing on some shortest path from there delays the agent, the
goal is reached without a higher estimate. Only a rival could come first: a way with the same
estimate that goes otherwise. It cannot if its tie break is worse than all those on that path.
"""

from xolemas_core.export.portable.actions import DX, DY, NONE
from xolemas_core.export.portable.drafts import DONE, STATES_A_CELL, TIE_BREAK, Draft, turns_onto
from xolemas_core.export.portable.ground import exits_of
from xolemas_core.export.portable.paths import is_path, steps_from
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import Agent, Grid
from xolemas_core.export.portable.terrain import cell_x, cell_y, manhattan
from xolemas_core.export.portable.ways import BLOCKED, FAR, Search


def is_ground_plain(grid: Grid, agent: Agent, search: Search) -> bool:
    """Return whether, but for other bodies, the quickest ways are just the shortest paths."""
    traits = agent.traits
    if grid.has_slow_ground or traits.turns_to_fit:
        return False
    takes = traits.takes
    quickest = traits.quickest
    for step in traits.steps:
        if takes[step] != quickest:
            return False
    is_own = search.walker is grid.walkers[agent.body.walker]
    return is_own and search.walker.landings[search.target] != BLOCKED


def _next_gain(grid: Grid, search: Search, cell: int, left: int, barred: int, rival: int) -> int:
    """Return the first step that gains on the goal with the least tie break, if below a rival's."""
    walker = search.walker
    dx = search.x - cell_x(grid, cell)
    dy = search.y - cell_y(grid, cell)
    best = NONE
    for step in exits_of(grid, walker, cell):
        apart = min(manhattan(grid, dx - DX[step], dy - DY[step]), TIE_BREAK - 1)
        if apart < rival and step != barred:
            ahead = walker.landings[cell + walker.offsets[step]]
            if steps_from(grid, search, ahead, left - 1) < left:
                best = step
                rival = apart
    return best


def _stays_below(grid: Grid, search: Search, cell: int, left: int, rival: int) -> bool:
    """Return whether some shortest path from a cell has only tie breaks below a rival's."""
    walker = search.walker
    stride = 2 if walker.has_diagonals else 1
    while left > 0:
        apart = manhattan(grid, search.x - cell_x(grid, cell), search.y - cell_y(grid, cell))
        # Any such path must turn back to the goal halfway.
        if (apart + stride * left + walker.body.span) // 2 < rival:
            break
        step = _next_gain(grid, search, cell, left, NONE, rival)
        if step == NONE:
            return False
        cell = walker.landings[cell + walker.offsets[step]]
        left -= 1
    return True


def sure_first_step(grid: Grid, search: Search, start: int, back: int) -> int:
    """On plain ground, return the step that a plan tries first if it must end with it; or NONE."""
    walker = search.walker
    left = steps_from(grid, search, start, FAR)
    first = _next_gain(grid, search, start, left, back, FAR) if is_path(grid, left) else NONE
    if first == NONE:
        return NONE
    rival = FAR
    for step in exits_of(grid, walker, start):
        ahead = walker.landings[start + walker.offsets[step]]
        if step != first and step != back and steps_from(grid, search, ahead, left - 1) < left:
            apart = manhattan(grid, search.x - cell_x(grid, ahead), search.y - cell_y(grid, ahead))
            rival = min(rival, min(apart, TIE_BREAK - 1))
    cell = walker.landings[start + walker.offsets[first]]
    return first if rival == FAR or _stays_below(grid, search, cell, left - 1, rival) else NONE


def _nearest_rival(draft: Draft, first_action: int, estimate: Long) -> int:
    """Return the least tie break of the ways with an estimate and another first action, or FAR."""
    keys = draft.frontier.keys
    nearest = FAR
    for place in range(draft.frontier.size):
        apart = keys[place] - estimate * TIE_BREAK
        if apart < TIE_BREAK and apart < nearest:
            visit = draft.visits[draft.frontier.values[place]]
            if draft.costs[visit] != DONE and draft.first_actions[visit] != first_action:
                nearest = int(apart)
    return nearest


def is_sure(grid: Grid, draft: Draft, here: int, first_action: int) -> bool:
    """Return whether a plan must lead through a visit that has gained a step.

    It will also do if it leads through another way with some first action, unless that is NONE.
    """
    agent = draft.agent
    walker = draft.search.walker
    left = draft.steps_left[here]
    cell = draft.states[here] // STATES_A_CELL
    estimate = draft.costs[here] + Long(left) * agent.traits.quickest
    rival = _nearest_rival(draft, first_action, estimate)
    if agent.traits.turns_to_fit or walker is not grid.walkers[agent.body.walker]:
        return False
    while left > draft.clear_steps:
        step = _next_gain(grid, draft.search, cell, left, NONE, rival)
        if step == NONE:
            return False
        cell = walker.landings[cell + walker.offsets[step]]
        if turns_onto(grid, agent, draft, step, cell, agent.facing) != agent.traits.quickest:
            return False
        left -= 1
    return _stays_below(grid, draft.search, cell, left, rival)
