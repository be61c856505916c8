"""Says what the faint things on the live board are."""

from enum import Enum, auto

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from xolemas.theme import Theme, faded
from xolemas_core.model import Agent, Role

_LINE = 16


class LegendMark(Enum):
    """How the sample beside an entry's words is drawn."""

    LINE = auto()
    DASHES = auto()
    SEEN_CELL = auto()
    LIKELY_CELL = auto()
    GHOST = auto()


_CELL_OPACITIES = {LegendMark.SEEN_CELL: 0.25, LegendMark.LIKELY_CELL: 0.6}


class Legend(QWidget):
    """The key to the faint lines and tints on the live board."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.entries: list[tuple[str, str, LegendMark]] = []
        self.setFixedHeight(0)

    def explain(self, has_other_teams: bool, ghost: str, fogged: Agent | None) -> None:
        """List the other teams' trails if they show, a titled ghost, and an agent's fog."""
        self.entries = [("Other teams", "learned", LegendMark.LINE)] if has_other_teams else []
        self.entries += [(ghost, "muted", LegendMark.DASHES)] if ghost else []
        if fogged:
            quarry = "hunter" if fogged.role is Role.PREY else "prey"
            self.entries += [
                ("In sight", "place", LegendMark.SEEN_CELL),
                (f"{quarry.capitalize()} last known", quarry, LegendMark.GHOST),
            ]
            if fogged.tactics:
                self.entries.append(("Where it may be", "prey", LegendMark.LIKELY_CELL))
        self.setFixedHeight(_LINE * len(self.entries))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font = self._theme.colours, self.font()
        font.setPixelSize(11)
        with QPainter(self) as painter:
            painter.setFont(font)
            for index, (text, token, mark) in enumerate(self.entries):
                line = QRect(22, index * _LINE, self.width() - 22, _LINE)
                _paint_mark(painter, mark, getattr(colours, token), line.center().y())
                painter.setPen(QColor(colours.muted))
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)


def _paint_mark(painter: QPainter, mark: LegendMark, colour: str, middle: int) -> None:
    cell = QRect(2, middle - 5, 12, 12)
    style = Qt.PenStyle.SolidLine if mark is LegendMark.LINE else Qt.PenStyle.DashLine
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, mark is LegendMark.GHOST)
    if mark in _CELL_OPACITIES:
        painter.fillRect(cell, faded(colour, _CELL_OPACITIES[mark]))
    elif mark is LegendMark.GHOST:
        painter.setPen(QPen(QColor(colour), 1, style))
        painter.drawEllipse(cell)
    else:
        painter.setPen(QPen(QColor(colour), 1.5, style))
        painter.drawLine(0, middle, 16, middle)
