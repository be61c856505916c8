"""The preview in which a level is imported."""

from xolemas.window.importing.dialog import ImportDialog

__all__ = ["ImportDialog"]
