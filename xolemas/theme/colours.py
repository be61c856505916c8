"""One set of colour tokens for widgets, boards and plots.

The meaningful ones are Okabe and Ito's.
"""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from xolemas_core.model.costumes import Costume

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
    is_dark: bool
    on_accent: str = "#ffffff"
    coached: str = "#009E73"
    learned: str = "#CC79A7"
    is_over_art: bool = False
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


DARK = Colours(
    window="#12151b",
    panel="#1b1f28",
    raised="#252b37",
    hover="#303848",
    line="#2e3543",
    text="#e6eaf1",
    muted="#9ba6b8",
    faint="#5d6879",
    accent="#2b74d9",
    accent_wash="#203553",
    danger="#f0616d",
    coached_wash="#15352f",
    board="#121722",
    grid="#1a2130",
    wall="#3a4763",
    bystander="#5b6880",
    hunter="#56B4E9",
    prey="#E69F00",
    place="#F0E442",
    fog="#000000",
    exit="#3ddc97",
    pen="#d9a566",
    slow="#b0834a",
    retreat="#4257ff",
    is_dark=True,
)

LIGHT = Colours(
    window="#e9ecf1",
    panel="#ffffff",
    raised="#f4f6f9",
    hover="#e2e7ef",
    line="#d3d9e3",
    text="#1b2230",
    muted="#566175",
    faint="#9aa4b5",
    accent="#1f66c9",
    accent_wash="#dfebfc",
    danger="#c82b3a",
    coached_wash="#e0f5ee",
    board="#f6f8fb",
    grid="#e6eaf2",
    wall="#b1bdd3",
    bystander="#8793a8",
    hunter="#0072B2",
    prey="#D55E00",
    place="#8a6d00",
    fog="#566175",
    exit="#0b8f5a",
    pen="#96601c",
    slow="#a8763a",
    retreat="#2b3be0",
    is_dark=False,
)


def faded(colour: str, opacity: float) -> QColor:
    """Return a colour with an opacity from 0 to 1."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
