"""Where the agents of an imported level start."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

import numpy as np

from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Agent, Cell, Role

_FARTHEST_MOVE = 8


class StartPositions(Enum):
    """Where the user wants the agents of an import to start."""

    USUAL = auto()
    """On the marks in a new scenario; where they were in one that is imported again."""
    MARKS = auto()
    RANDOM = auto()


def marked(layout: WallLayout, agents: Sequence[Agent]) -> dict[str, Cell]:
    """Deal the level's marks out to the agents in order.

    The prey comes first, so that it keeps a cell that is marked twice.
    """
    return {
        agent.name: cell
        for role in (Role.PREY, Role.HUNTER)
        for agent, cell in zip(
            (agent for agent in agents if agent.role is role), layout.marks[role], strict=False
        )
    }


def playable(layout: WallLayout, wishes: Mapping[str, Cell]) -> tuple[dict[str, Cell], list[str]]:
    """Fit the wished starts into the largest region, with a note on each that had to move.

    An agent that gets no cell starts at random.
    """
    free, starts, notes = layout.region.copy(), {}, []
    for name, (x, y) in wishes.items():
        if layout.world.contains(x, y) and free[y, x]:
            starts[name], free[y, x] = (x, y), False
    for name, wish in wishes.items():
        if name not in starts:
            left, top = (max(own - _FARTHEST_MOVE, 0) for own in wish)
            right, bottom = (max(own + _FARTHEST_MOVE + 1, 0) for own in wish)
            near = [
                (left + x, top + y) for y, x in np.argwhere(free[top:bottom, left:right]).tolist()
            ]
            if cell := min(
                near,
                key=lambda cell: (cell[0] - wish[0]) ** 2 + (cell[1] - wish[1]) ** 2,
                default=None,
            ):
                starts[name], free[cell[1], cell[0]] = cell, False
            outcome = f"at {list(cell)}" if cell else "at random"
            notes.append(
                f"The mark of {name} at {list(wish)} {_fault(layout, wish)}, "
                f"so it starts {outcome}."
            )
    return starts, notes


def _fault(layout: WallLayout, cell: Cell) -> str:
    if problem := layout.world.misplacement(cell):
        return problem
    return (
        "is on another mark"
        if layout.region[cell[1], cell[0]]
        else "is walled off from the rest of the level"
    )


def crowding(layout: WallLayout, agents: Sequence[Agent]) -> list[str]:
    """Return a warning if the floor is too small for the agents, and otherwise nothing."""
    if (room := int(layout.region.sum())) >= len(agents):
        return []
    floor = f"only {room} joined cell{'s' * (room != 1)} of floor" if room else "no floor"
    return [
        f"There is no room to play: the walls leave {floor} for {len(agents)} characters. "
        "Choose other walls."
    ]
