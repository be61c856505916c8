"""Play mode."""

from xolemas.panels.play.mode import PlayMode

__all__ = ["PlayMode"]
