"""Actions and facings. A facing is 0 to 3, from north clockwise."""

from xolemas_core.export.codes import order_code
from xolemas_core.model import Action, Facing

NONE = -1
ACTION_NAMES = tuple(action.value for action in Action)
FACING_NAMES = tuple(facing.name for facing in Facing)
ACTION_COUNT = len(Action)
STAY = order_code("stay")
# The compass steps run clockwise from north.
FIRST_STEP = order_code("N")
LAST_STEP = order_code("NW")
# By action: the cells that it moves an agent, and its clockwise quarter turns.
DX = tuple(action.step[0] for action in Action)
DY = tuple(action.step[1] for action in Action)
QUARTERS = tuple(action.quarters for action in Action)


def facing_after(facing: int, action: int) -> int:
    """Return the facing that an action leads to."""
    return (facing + QUARTERS[action]) % 4


def turned_step(step: int, eighths: int) -> int:
    """Return the compass step that lies so many eighths of a turn clockwise from another."""
    return (step - FIRST_STEP + eighths) % 8 + FIRST_STEP


def step_back(step: int) -> int:
    """Return the compass step that undoes another."""
    return turned_step(step, 4)


def first_of_steps(actions: list[int]) -> int:
    """Return the first compass step among some actions, or STAY."""
    for action in actions:
        if action >= FIRST_STEP and action <= LAST_STEP:
            return action
    return STAY


def turned_action(action: int, quarters: int) -> int:
    """Return an action as it would be with the board turned clockwise."""
    if action < FIRST_STEP or action > LAST_STEP:
        return action
    return turned_step(action, 2 * quarters)
