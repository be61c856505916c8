"""The rows of the table of commands."""

from typing import NamedTuple


class MenuCommand(NamedTuple):
    """One entry of a menu, with its shortcut, icon and tooltip."""

    name: str
    text: str
    keys: str = ""
    """Shortcuts, parted by semicolons."""
    icon: str = ""
    hint: str = ""
    is_on: bool | None = None
    """For a switch, how it begins."""
    short: str = ""
    """Its text on a button."""
    is_kept: bool = False
    """For a switch, whether it is remembered from one start to the next."""


class Menu(NamedTuple):
    """The commands of one menu. None stands for a separating line."""

    commands: list[MenuCommand | None]
    mode: str = ""
    """The mode in which its commands apply; all, if none is named."""


LINE = None
