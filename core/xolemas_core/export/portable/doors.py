"""Using a hierarchy although a few of the walls that it counts on have been opened.

Where such a door gives a cell beside it a shorter way than the hierarchy has, the search climbs
again, from that cell too. It is exact once no door shortens any more.
"""

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.floods import forget_marks
from xolemas_core.export.portable.hierarchy import add_source, climb, settle_mark
from xolemas_core.export.portable.state import Grid
from xolemas_core.export.portable.ways import BLOCKED, Search, Shortcuts

# With more opened cells, a flood is quicker.
MOST_DOORS = 8


def _note_doors(grid: Grid) -> None:
    grid.doors_version = grid.ground_version
    grid.doors = []
    for cell in grid.changed_cells:
        if grid.changes[cell] < 0 and grid.footing[cell] != BLOCKED:
            grid.doors.append(cell)


def can_pass_doors(grid: Grid, search: Search) -> bool:
    """Return whether only a few cells have opened, and a search can allow for them."""
    walker = search.walker
    is_simple = walker.body.span == 0 and len(walker.corner_steps) == 0 and len(grid.loose) == 0
    if not is_simple or grid.changed_count > MOST_DOORS or grid.footing[search.target] == BLOCKED:
        return False
    if grid.doors_version != grid.ground_version:
        _note_doors(grid)
    return len(grid.doors) == grid.changed_count


def _steps_of_mark(grid: Grid, search: Search, cell: int) -> int:
    if search.marks[cell] < search.zero:
        settle_mark(grid, search, cell)
    return search.marks[cell] - search.zero


def _mark_doors(grid: Grid, search: Search) -> None:
    """Give each door the mark of its best neighbour, and one more. That may be another door."""
    marks = search.marks
    marks[BLOCKED] = search.zero + grid.area
    for door in grid.doors:
        marks[door] = search.zero if door == search.target else search.zero + grid.area
    has_gained = True
    while has_gained:
        has_gained = False
        for door in grid.doors:
            for offset in search.walker.plain_offsets:
                steps = _steps_of_mark(grid, search, grid.footing[door + offset]) + 1
                if search.zero + steps < marks[door]:
                    marks[door] = search.zero + steps
                    has_gained = True


def climb_past_doors(grid: Grid, shortcuts: Shortcuts, search: Search) -> None:
    """Climb from a search's target, and from each cell that a door brings nearer to it."""
    sources: list[int] = []
    distances: list[int] = []
    if search.target not in grid.changes or grid.changes[search.target] == 0:
        sources.append(search.target)
        distances.append(0)
    used = NONE
    while used < len(sources):
        used = len(sources)
        forget_marks(grid, search)
        for place in range(used):
            add_source(grid, shortcuts, sources[place], distances[place])
        climb(grid, shortcuts, search)
        _mark_doors(grid, search)
        for door in grid.doors:
            steps = search.marks[door] - search.zero + 1
            for offset in search.walker.plain_offsets:
                beside = grid.footing[door + offset]
                if beside != BLOCKED and steps < _steps_of_mark(grid, search, beside):
                    sources.append(beside)
                    distances.append(steps)
