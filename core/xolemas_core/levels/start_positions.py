"""Where the agents of an imported level start."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

import numpy as np

from xolemas_core.levels.regions import region_labels, region_of
from xolemas_core.levels.source_level import Mask
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Agent, Cell, Edges, World

_FARTHEST_MOVE = 8
_SMALLEST_ROOM = 20
"""In cells. A lone mark in less floor than this is walled in by mistake."""


class StartPositions(Enum):
    """Where the user wants the agents of an import to start."""

    USUAL = auto()
    """On the marks in a new scenario; where they were in one that is imported again."""
    MARKS = auto()
    RANDOM = auto()


def marked_region(layout: WallLayout, prey: Cell | None, marks: Sequence[Cell]) -> Mask:
    """Return the floor that the prey's mark is on, or else most of the marks, or else the largest.

    `marks` are those of all characters and items.
    """
    marks = [cell for cell in dict.fromkeys(marks) if not layout.world.misplacement(cell)]
    if marks:
        labels = region_labels(~layout.walls, layout.edges is Edges.WRAP)
        votes = Counter(labels[y, x] for x, y in marks)
        chosen = (
            prey
            if prey and prey in marks
            else max(marks, key=lambda cell: votes[labels[cell[::-1]]])
        )
        region = region_of(layout.walls, layout.edges, [chosen])
        if region.sum() >= _SMALLEST_ROOM or (chosen == prey and votes[labels[chosen[::-1]]] > 1):
            return region
    return region_of(layout.walls, layout.edges)


def nearest_cell(mask: Mask, wish: Cell, reach: int = _FARTHEST_MOVE) -> Cell | None:
    """Return the cell of a mask that is nearest to a wished one, if any is within reach."""
    left, top = (max(own - reach, 0) for own in wish)
    right, bottom = (max(own + reach + 1, 0) for own in wish)
    near = ((left + x, top + y) for y, x in np.argwhere(mask[top:bottom, left:right]).tolist())
    return min(near, key=lambda at: (at[0] - wish[0]) ** 2 + (at[1] - wish[1]) ** 2, default=None)


def playable(
    world: World, region: Mask, wishes: Mapping[str, Cell]
) -> tuple[dict[str, Cell], list[str]]:
    """Fit the wished starts into a region, with a note on each that had to move.

    An agent that gets no cell starts at random.
    """
    free, starts, notes = region.copy(), {}, []
    for name, (x, y) in wishes.items():
        if world.contains(x, y) and free[y, x]:
            starts[name], free[y, x] = (x, y), False
    for name, wish in wishes.items():
        if name not in starts:
            if cell := nearest_cell(free, wish):
                starts[name], free[cell[1], cell[0]] = cell, False
            outcome = f"at {list(cell)}" if cell else "at random"
            notes.append(
                f"The mark of {name} at {list(wish)} {_fault(world, region, wish)}, "
                f"so it starts {outcome}."
            )
    return starts, notes


def _fault(world: World, region: Mask, cell: Cell) -> str:
    if problem := world.misplacement(cell):
        return problem
    if region[cell[1], cell[0]]:
        return "is on another mark"
    return "is walled off from the rest of the level"


def crowding(region: Mask, agents: Sequence[Agent]) -> list[str]:
    """Return a warning if the floor is too small for the agents, and otherwise nothing."""
    if (room := int(region.sum())) >= len(agents):
        return []
    floor = f"only {room} joined cell{'s' * (room != 1)} of floor" if room else "no floor"
    return [
        f"There is no room to play: the walls leave {floor} for {len(agents)} characters. "
        "Choose other walls."
    ]
