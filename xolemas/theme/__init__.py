"""Colours and icons."""

from xolemas.theme.colours import DARK, LIGHT, Colours, faded
from xolemas.theme.theme import Theme

__all__ = ["DARK", "LIGHT", "Colours", "Theme", "faded"]
