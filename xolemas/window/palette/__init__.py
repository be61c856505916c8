"""The command palette: one search box for every command, setting and example."""

from xolemas.window.palette.popup import CommandPalette

__all__ = ["CommandPalette"]
