"""One set of colour tokens for widgets, boards and plots."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from xolemas_core.model.costumes import Costume
from xolemas_core.pictures.palettes import DARK_PALETTE, LIGHT_PALETTE

_BRIGHT = 0.62
"""A brighter colour is hard to tell from white."""


def _brightness(colour: QColor) -> float:
    return 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()


@dataclass(frozen=True)
class Colours:
    """The colours of one theme as hex strings, by what they are used for."""

    window: str
    panel: str
    raised: str
    hover: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_wash: str
    danger: str
    coached_wash: str
    board: str
    grid: str
    wall: str
    bystander: str
    hunter: str
    prey: str
    place: str
    fog: str
    exit: str
    pen: str
    slow: str
    retreat: str
    on_accent: str
    coached: str
    learned: str
    is_dark: bool
    is_over_art: bool
    """Whether the ground is a level's own art, on which lines need a casing to be seen."""

    def on(self, fill: QColor) -> str:
        """Return a colour for text that can be read on a fill."""
        return DARK.board if _brightness(fill) > _BRIGHT else self.on_accent

    def line_of(self, costume: Costume) -> str:
        """Return the colour of a character's trail or cone, darkened if it is too pale to see."""
        colour = QColor(self.of(costume))
        is_pale = not self.is_dark and _brightness(colour) > _BRIGHT
        return (
            colour.darker(round(100 * _brightness(colour) / _BRIGHT)).name()
            if is_pale
            else self.of(costume)
        )

    def of(self, costume: Costume) -> str:
        """Return the colour of a character in this theme."""
        return costume.on_dark if self.is_dark else costume.on_light


DARK = Colours(**DARK_PALETTE, is_dark=True, is_over_art=False)
LIGHT = Colours(**LIGHT_PALETTE, is_dark=False, is_over_art=False)


def faded(colour: str, opacity: float) -> QColor:
    """Return a colour with an opacity from 0 to 1."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
