"""How the designer wants an agent drawn. It has no effect on play."""

import re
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


_PART = re.compile(r"#xywh=(\d{1,6}),(\d{1,6}),(\d{1,6}),(\d{1,6})(?:&clear=([0-9a-fA-F]{6}))?$")


class ImagePart(NamedTuple):
    """An image file, or a rectangle of one. As text it is like `sheet.png#xywh=16,0,16,16`."""

    path: str
    box: tuple[int, int, int, int] | None = None
    """Its left, top, width and height in pixels. None is the whole image."""
    clear: str = ""
    """A colour that stands for transparent, as `rrggbb`."""

    @classmethod
    def parse(cls, text: str) -> "ImagePart":
        """Read a path, which may end in a rectangle."""
        if not (found := _PART.search(text)):
            return cls(text)
        left, top, width, height = map(int, found.groups()[:4])
        return cls(text[: found.start()], (left, top, width, height), found[5] or "")

    def __str__(self) -> str:
        if not self.box:
            return self.path
        clear = self.clear and f"&clear={self.clear}"
        return f"{self.path}#xywh={','.join(map(str, self.box))}{clear}"


class Appearance(NamedTuple):
    """An agent's `colour` and `sprite`. What is empty is left to the default."""

    colour: str = ""
    """As `#rrggbb`."""
    sprite: str = ""
    """The name of a figure, or an `ImagePart` as text. Loading makes its path absolute."""

    @property
    def figure(self) -> Figure | None:
        """The built-in figure that the sprite names, if it names one."""
        return _FIGURES.get(self.sprite.lower())

    @property
    def image(self) -> str:
        """The sprite, if it is an image or a part of one, or nothing if it is a bare word."""
        return self.sprite if set(self.sprite) & set("./\\") else ""
