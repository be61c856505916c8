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
from xolemas_core.export.portable.primitives import Array, filled
from xolemas_core.export.portable.state import Grid
from xolemas_core.export.portable.ways import FAR, Search, Shortcuts

CELLS_A_BLOCK = 8
RADIX = 26
FIRST_LEADING_DIGIT = ord("A")
FIRST_LAST_DIGIT = ord("a")
END_OF_CELL = ord(".")


def make_shortcuts(grid: Grid, hierarchy: Hierarchy) -> Shortcuts:
    """Return a hierarchy of which nothing has been read."""
    starts = filled(NONE, grid.columns * grid.rows)
    numbers = filled(0, hierarchy.number_count)
    return Shortcuts(hierarchy, starts, numbers, filled(NONE, hierarchy.level_count))


def _read_cell(shortcuts: Shortcuts, cell: int) -> int:
    """Return where the numbers of a cell begin. The body must fit there."""
    text = shortcuts.hierarchy.blocks[cell // CELLS_A_BLOCK]
    at = 0
    for _passed in range(cell % CELLS_A_BLOCK):
        while ord(text[at]) != END_OF_CELL:
            at += 1
        at += 1
    numbers = shortcuts.numbers
    start = shortcuts.used
    used = start + 1
    number = 0
    letter = ord(text[at])
    while letter != END_OF_CELL:
        if letter < FIRST_LAST_DIGIT:
            number = (number + letter - FIRST_LEADING_DIGIT) * RADIX
        else:
            numbers[used] = number + letter - FIRST_LAST_DIGIT
            used += 1
            number = 0
        at += 1
        letter = ord(text[at])
    link = start + 2
    while link < used:
        half = numbers[link] // 2
        numbers[link] = cell + half if numbers[link] == 2 * half else cell - half - 1
        link += 2
    numbers[start] = used
    shortcuts.used = used
    shortcuts.starts[cell] = start
    return start


def climb(grid: Grid, shortcuts: Shortcuts, search: Search) -> None:
    """Go up all links from a search's ends, level by level.

    A cell that is reached so gets a mark that is too small by the number of cells of the map.
    """
    starts = shortcuts.starts
    numbers = shortcuts.numbers
    waiting = shortcuts.waiting
    climbed = grid.climbed
    # By cell: the next one that waits on its level.
    queue = grid.queue
    marks = search.marks
    zero = search.zero
    too_small = zero - grid.width * grid.height
    for source in search.ends:
        start = starts[source] if starts[source] != NONE else _read_cell(shortcuts, source)
        climbed[source] = search.end_steps
        queue[source] = waiting[numbers[start + 1]]
        waiting[numbers[start + 1]] = source
    for level in range(shortcuts.hierarchy.level_count):
        cell = waiting[level]
        waiting[level] = NONE
        while cell != NONE:
            steps = climbed[cell]
            climbed[cell] = FAR
            if marks[cell] < zero:
                marks[cell] = min(too_small + steps, zero - 1)
            link = starts[cell] + 2
            last = numbers[link - 2]
            while link < last:
                upper = numbers[link]
                total = steps + numbers[link + 1]
                if total < climbed[upper]:
                    if climbed[upper] == FAR:
                        start = starts[upper]
                        if start == NONE:
                            start = _read_cell(shortcuts, upper)
                        queue[upper] = waiting[numbers[start + 1]]
                        waiting[numbers[start + 1]] = upper
                    climbed[upper] = total
                link += 2
            cell = queue[cell]
    search.has_climbed = True


def settle_mark(shortcuts: Shortcuts, marks: Array[int], zero: int, no_way: int, cell: int) -> int:
    """Work out and return the mark of a cell on which the body fits, after a climb."""
    numbers = shortcuts.numbers
    start = shortcuts.starts[cell]
    if start == NONE:
        start = _read_cell(shortcuts, cell)
    least = marks[cell] + no_way
    if least < zero:
        least = zero + no_way
    link = start + 2
    last = numbers[start]
    while link < last:
        mark = marks[numbers[link]]
        if mark < zero:
            mark = settle_mark(shortcuts, marks, zero, no_way, numbers[link])
        mark += numbers[link + 1]
        if mark < least:
            least = mark
        link += 2
    marks[cell] = least
    return least
