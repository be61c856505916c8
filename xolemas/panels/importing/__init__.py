"""The preview in which a level is imported."""

from xolemas.panels.importing.dialog import ImportDialog

__all__ = ["ImportDialog"]
