"""The rim in the floor's colour that keeps a line readable on a level's own art."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from xolemas.theme import Colours, faded

_RIM = 1.5
"""In pixels, on each side."""


def casing(width: float, colours: Colours, opacity: float = 0.85) -> QPen:
    """Return the pen to draw beneath a line of some width. On the plain floor it draws nothing."""
    if not colours.is_over_art:
        return QPen(Qt.PenStyle.NoPen)
    ink = faded(colours.board, opacity)
    return QPen(ink, width + 2 * _RIM, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
