"""What an agent can do in a turn."""

from enum import StrEnum

from xolemas_core.model.pose import Cell


class Action(StrEnum):
    """The actions, in the order that breaks ties."""

    STAY = "stay"
    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"
    LEFT = "left"
    RIGHT = "right"

    @property
    def step(self) -> Cell:
        """How far the action moves an agent, in x and y."""
        return ("E" in self) - ("W" in self), ("S" in self) - ("N" in self)

    @property
    def quarters(self) -> int:
        """How many quarter turns clockwise the action turns an agent."""
        return (self is Action.RIGHT) - (self is Action.LEFT)


COMPASS = tuple(action for action in Action if action.step != (0, 0))
ACTION_SETS = {"8-way": (Action.STAY, *COMPASS), "4-way": (Action.STAY, *COMPASS[::2])}
