"""Says what the faint things on the live board are."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from xolemas.theme import Theme, faded

_LINE = 16


class Legend(QWidget):
    """The key to the faint lines and tints on the live board."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.entries: list[tuple[str, str, Qt.PenStyle]] = []
        self.setFixedHeight(0)

    def explain(self, has_other_teams: bool, ghost: str, has_search_map: bool) -> None:
        """List the other teams' trails and the search map if they show, and a titled ghost."""
        self.entries = (
            [("Other teams", "learned", Qt.PenStyle.SolidLine)] if has_other_teams else []
        )
        self.entries += [(ghost, "muted", Qt.PenStyle.DashLine)] if ghost else []
        self.entries += [("Where it may be", "prey", Qt.PenStyle.NoPen)] if has_search_map else []
        self.setFixedHeight(_LINE * len(self.entries))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font = self._theme.colours, self.font()
        font.setPixelSize(11)
        with QPainter(self) as painter:
            painter.setFont(font)
            for index, (text, token, style) in enumerate(self.entries):
                line = QRect(22, index * _LINE, self.width() - 22, _LINE)
                painter.setPen(QPen(QColor(getattr(colours, token)), 1.5, style))
                painter.drawLine(0, line.center().y(), 16, line.center().y())
                if style is Qt.PenStyle.NoPen:
                    painter.fillRect(3, line.top() + 3, 10, 10, faded(getattr(colours, token), 0.6))
                painter.setPen(QColor(colours.muted))
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
