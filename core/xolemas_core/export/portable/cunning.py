"""The brain `cunning`: a prey that flees to where it has the most room left."""

from collections.abc import Sequence
from dataclasses import dataclass

from xolemas_core.export.portable.actions import DX, DY, STAY
from xolemas_core.export.portable.boards import steps_or_stay
from xolemas_core.export.portable.ground import open_steps
from xolemas_core.export.portable.perception import steps_to_known
from xolemas_core.export.portable.prey_brains import SAFE_STEPS, hunters_on_board
from xolemas_core.export.portable.primitives import filled, frozen
from xolemas_core.export.portable.state import Agent, World
from xolemas_core.export.portable.ways import FAR

# How many steps ahead it thinks, and of how many cells.
DEEPEST_ESCAPE = 14
ESCAPES_WEIGHED = 72
ESCAPE_SPAN = 2 * DEEPEST_ESCAPE + 1
# In steps: how much nearer to the hunters a dead end seems.
TRAP_PRICE = 4 * DEEPEST_ESCAPE
# The ways out of a cell that lies beyond what it thinks of.
UNCOUNTED_WAYS = 8


@dataclass(eq=False, slots=True)
class Escape:
    """A cell that a prey can reach before any hunter can strike."""

    # Its offset from the prey, and the steps there.
    across: int
    down: int
    depth: int
    # The first of those steps, and the place in the list of the cell before.
    first: int
    parent: int
    # The steps to the nearest hunter.
    apart: int
    # The ways out of it that lead into no dead end.
    ways: int = UNCOUNTED_WAYS


def _escape_index(across: int, down: int) -> int:
    return (down + DEEPEST_ESCAPE) * ESCAPE_SPAN + across + DEEPEST_ESCAPE


def _steps_from_escape(world: World, agent: Agent, escape: Escape) -> Sequence[int]:
    """Other bodies stand only in the way of the first step."""
    if escape.depth == 0:
        return frozen(steps_or_stay(world, agent))
    return open_steps(world.grid, agent, agent.body, agent.x + escape.across, agent.y + escape.down)


def _list_escapes(world: World, agent: Agent) -> list[Escape]:
    """Return the agent's own cell and its escapes, breadth first."""
    grid = world.grid
    hunters = hunters_on_board(world)
    escapes: list[Escape] = []
    escapes.append(Escape(0, 0, 0, STAY, 0, steps_to_known(grid, agent, agent.x, agent.y, hunters)))
    is_reached = filled(False, ESCAPE_SPAN * ESCAPE_SPAN)
    is_reached[_escape_index(0, 0)] = True
    index = 0
    while index < len(escapes) and len(escapes) <= ESCAPES_WEIGHED:
        here = escapes[index]
        if here.depth == DEEPEST_ESCAPE:
            break
        steps = _steps_from_escape(world, agent, here)
        here.ways = len(steps)
        depth = here.depth + 1
        for step in steps:
            across = here.across + DX[step]
            down = here.down + DY[step]
            if not is_reached[_escape_index(across, down)]:
                apart = steps_to_known(grid, agent, agent.x + across, agent.y + down, hunters)
                if apart > depth + min(index, 1):
                    is_reached[_escape_index(across, down)] = True
                    first = step if index == 0 else here.first
                    escapes.append(Escape(across, down, depth, first, index, apart))
        index += 1
    return escapes


def run_cunningly(world: World, agent: Agent) -> int:
    """Return a step towards the escape that is farthest from the hunters.

    It leads into a dead end only if there is no other way.
    """
    escapes = _list_escapes(world, agent)
    best = STAY
    most = -FAR
    index = len(escapes)
    while index > 0:
        index -= 1
        escape = escapes[index]
        is_trap = escape.ways <= 1
        if index == 0:
            is_trap = escape.apart < SAFE_STEPS
        elif is_trap:
            escapes[escape.parent].ways -= 1
        worth = escape.apart - (TRAP_PRICE if is_trap else 0)
        if worth >= most:
            best = escape.first
            most = worth
    return best
