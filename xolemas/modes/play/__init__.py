"""Play mode."""

from xolemas.modes.play.mode import PlayMode

__all__ = ["PlayMode"]
