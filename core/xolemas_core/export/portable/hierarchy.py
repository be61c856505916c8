"""Exact distances on a large map, from a contraction hierarchy that the export has worked out.

Every cell has a level, and links of so many steps to some cells on higher levels. Between any two
cells there is a shortest path that first goes up links and then down. So a search climbs from its
target once. A cell's distance is then that of the climb or, if less, a link plus the distance of
the cell that it leads to. Only a few hundred cells lie above any one.

A cell's links are read from the data when first needed. They are written in letters: its level,
and then the offset and the steps of each link. Each number has capital letters for its leading
digits, and a small one for its last. Offsets run 0, -1, 1, -2 and so on.
"""

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.data import Hierarchy
from xolemas_core.export.portable.primitives import filled
from xolemas_core.export.portable.state import Grid
from xolemas_core.export.portable.ways import FAR, Search, Shortcuts

CELLS_A_BLOCK = 8
RADIX = 26
FIRST_LEADING_DIGIT = ord("A")
FIRST_LAST_DIGIT = ord("a")
END_OF_CELL = ord(".")


def make_shortcuts(grid: Grid, hierarchy: Hierarchy) -> Shortcuts:
    """Return a hierarchy of which nothing has been read."""
    return Shortcuts(
        hierarchy,
        filled(NONE, grid.columns * grid.rows),
        filled(0, hierarchy.size),
        filled(0, hierarchy.size),
        filled(NONE, hierarchy.level_count),
        filled(0, 3 * hierarchy.level_count),
    )


def _read_cell(shortcuts: Shortcuts, cell: int) -> int:
    """Return the place of a cell's heading. The body must fit there."""
    text = shortcuts.hierarchy.blocks[cell // CELLS_A_BLOCK]
    at = 0
    for _passed in range(cell % CELLS_A_BLOCK):
        while ord(text[at]) != END_OF_CELL:
            at += 1
        at += 1
    uppers = shortcuts.uppers
    lengths = shortcuts.lengths
    start = shortcuts.used
    place = start
    is_offset = False
    number = 0
    letter = ord(text[at])
    while letter != END_OF_CELL:
        if letter < FIRST_LAST_DIGIT:
            number = (number + letter - FIRST_LEADING_DIGIT) * RADIX
        else:
            number += letter - FIRST_LAST_DIGIT
            if is_offset:
                uppers[place] = cell + (number if number % 2 == 0 else -number) // 2
            else:
                lengths[place] = number
                place += 1
            is_offset = not is_offset
            number = 0
        at += 1
        letter = ord(text[at])
    uppers[start] = place
    shortcuts.used = place
    shortcuts.starts[cell] = start
    return start


def read_top(shortcuts: Shortcuts) -> None:
    """Read the cells that most searches come by."""
    if shortcuts.used == 0:
        for cell in shortcuts.hierarchy.top:
            _read_cell(shortcuts, cell)


def add_source(grid: Grid, shortcuts: Shortcuts, cell: int, steps: int) -> None:
    """Let the next climb begin on a cell that is so many steps from the target."""
    if grid.climbed[cell] == FAR:
        start = shortcuts.starts[cell]
        level = shortcuts.lengths[start if start != NONE else _read_cell(shortcuts, cell)]
        grid.queue[cell] = shortcuts.waiting[level]
        shortcuts.waiting[level] = cell
    grid.climbed[cell] = min(grid.climbed[cell], steps)


def climb(grid: Grid, shortcuts: Shortcuts, search: Search) -> None:
    """Go up all links from the sources, level by level.

    A cell that is reached so gets a mark that is too small by twice the cells of the map.
    """
    starts = shortcuts.starts
    uppers = shortcuts.uppers
    lengths = shortcuts.lengths
    waiting = shortcuts.waiting
    climbed = grid.climbed
    # By cell: the next one that waits on its level.
    queue = grid.queue
    marks = search.marks
    zero = search.zero
    no_way = grid.area
    for level in range(shortcuts.hierarchy.level_count):
        cell = waiting[level]
        while cell != NONE:
            steps = climbed[cell]
            climbed[cell] = FAR
            start = starts[cell]
            last = uppers[start]
            # If it is quicker to come down to the cell, no shortest path goes up from there.
            for link in range(start + 1, last):
                if climbed[uppers[link]] + lengths[link] < steps:
                    last = start
                    break
            if marks[cell] < zero:
                marks[cell] = zero - 2 * no_way + min(steps, no_way)
            for link in range(start + 1, last):
                if steps + lengths[link] < climbed[uppers[link]]:
                    upper = uppers[link]
                    if climbed[upper] == FAR:
                        heading = starts[upper]
                        if heading == NONE:
                            heading = _read_cell(shortcuts, upper)
                        queue[upper] = waiting[lengths[heading]]
                        waiting[lengths[heading]] = upper
                    climbed[upper] = steps + lengths[link]
            cell = queue[cell]
        waiting[level] = NONE
    search.has_climbed = True
    search.can_flood = False


def settle_mark(grid: Grid, search: Search, cell: int) -> None:
    """After a climb, work out the mark of a cell on which the body fits.

    That takes the marks of the cells above it, but for those that lie too far from the target.
    """
    walker = search.walker
    shortcuts = walker.shortcuts[0]
    no_way = grid.area
    columns = grid.columns
    column = search.target % columns
    row = search.target // columns
    has_diagonals = walker.has_diagonals
    # Over an edge that wraps, any cell may be near.
    slack = no_way if grid.wraps else walker.body.span
    starts = shortcuts.starts
    uppers = shortcuts.uppers
    lengths = shortcuts.lengths
    trail = shortcuts.trail
    marks = search.marks
    zero = search.zero
    depth = 0
    first = NONE
    least = 0
    while depth >= 0:
        start = starts[cell]
        if first == NONE:
            if start == NONE:
                start = _read_cell(shortcuts, cell)
            first = start + 1
            least = marks[cell] + 2 * no_way
            if least < zero:
                least = zero + no_way
        unknown = NONE
        for link in range(first, uppers[start]):
            # A mark that is not known yet is small enough to get past this too.
            if marks[uppers[link]] + lengths[link] < least:
                upper = uppers[link]
                if marks[upper] >= zero:
                    least = marks[upper] + lengths[link]
                else:
                    across = abs(upper % columns - column)
                    down = abs(upper // columns - row)
                    fewest = max(across, down) if has_diagonals else across + down
                    if zero + fewest - slack + lengths[link] < least:
                        unknown = link
                        break
        if unknown == NONE:
            marks[cell] = least
            depth -= 3
            if depth >= 0:
                cell = trail[depth]
                first = trail[depth + 1]
                least = trail[depth + 2]
        else:
            trail[depth] = cell
            trail[depth + 1] = unknown
            trail[depth + 2] = least
            depth += 3
            cell = uppers[unknown]
            first = NONE
