"""Level mode: everything in a scenario but its coaching."""

from xolemas.modes.level.mode import LevelMode

__all__ = ["LevelMode"]
