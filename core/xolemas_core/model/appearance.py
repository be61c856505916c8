"""How the designer wants an agent drawn. It has no effect on play."""

from enum import StrEnum
from typing import NamedTuple


class Figure(StrEnum):
    """The built-in figures."""

    GHOST = "ghost"
    GUARD = "guard"
    THIEF = "thief"
    ROBOT = "robot"
    DOG = "dog"
    CAT = "cat"
    SHEEP = "sheep"
    RABBIT = "rabbit"


_FIGURES = {figure.value: figure for figure in Figure}


class Reaction(StrEnum):
    """What has just happened to a character, which its face shows."""

    NONE = ""
    NOTICED = "noticed"
    """It has caught sight of its quarry."""
    LOST = "lost"
    """Its quarry has gone out of sight."""
    PLEASED = "pleased"
    CAUGHT = "caught"


class Appearance(NamedTuple):
    """An agent's `colour` and `sprite`. What is empty is left to the default."""

    colour: str = ""
    """As `#rrggbb`."""
    sprite: str = ""
    """The name of a figure, or the path of an image. Loading a scenario makes that absolute."""

    @property
    def figure(self) -> Figure | None:
        """The built-in figure that the sprite names, if it names one."""
        return _FIGURES.get(self.sprite.lower())

    @property
    def image(self) -> str:
        """The path of the sprite's image, or nothing if the sprite is a bare word."""
        return self.sprite if set(self.sprite) & set("./\\") else ""
