"""Which items were taken in a game. Its boards tell, so recordings need not hold that."""

from collections import defaultdict
from typing import NamedTuple

from xolemas_core.model.agent import Role
from xolemas_core.model.level import Goal, Level
from xolemas_core.model.pose import Cell, Pose
from xolemas_core.model.recording import Recording


class Pickup(NamedTuple):
    """When an item was taken, and by whom."""

    turn: int
    """The item is gone from the board after so many turns."""
    prey: str
    item: int
    """Its place in `Level.all_items`."""


def pickups(level: Level, game: Recording) -> list[Pickup]:
    """Return the pickups of a game, in order."""
    left = defaultdict[Cell, list[int]](list)
    for number, item in enumerate(level.all_items):
        left[item.cell].append(number)
    names = [agent.name for agent in level.agents_with_role(Role.PREY)]
    found = []
    for turn in range(1, len(game.trace) if left else 0):
        for name in filter(game.trace[turn - 1].__contains__, names):
            pose = game.trace[turn].get(name) or _last_pose(level, game, name, turn)
            if pose and pose != game.trace[turn - 1][name]:
                numbers = (n for cell in level.covered(name, pose) for n in left.pop(cell, ()))
                found += [Pickup(turn, name, number) for number in sorted(numbers)]
    return found


def signals_up(level: Level, taken: list[Pickup], turn: int) -> dict[str, int | None]:
    """Return the items' signals that are up after a turn, each with the turns that it has left.

    None stands for the rest of the game.
    """
    left: dict[str, int | None] = {}
    for pickup in taken:
        group = level.all_items[pickup.item].group
        if not group.signal or pickup.turn > turn or (known := left.get(group.signal, 0)) is None:
            continue
        if group.lasts is None:
            left[group.signal] = None
        elif pickup.turn + group.lasts - turn > known:
            left[group.signal] = pickup.turn + group.lasts - turn
    return left


def _last_pose(level: Level, game: Recording, name: str, turn: int) -> Pose | None:
    """Where a prey was caught in a turn, or None if it ran into a hunter, which takes nothing."""
    pose = game.picture(turn)[name]
    cells, board = level.covered(name, pose), game.trace[turn]
    for agent in level.agents if level.goal is Goal.KILL else ():
        if agent.name == name:
            board = game.trace[turn - 1]  # those later in the file had yet to move
        there = board.get(agent.name) if agent.role is Role.HUNTER else None
        if there and cells & level.covered(agent.name, there):
            return None
    return pose
