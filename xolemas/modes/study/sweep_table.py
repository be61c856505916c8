"""The results of a sweep: a line for each choice of settings, with a small bar for each arm."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from xolemas.theme import Theme
from xolemas.widgets.bar_chart import FIGURE, Bar, paint_share, write
from xolemas.widgets.basic_widgets import tip

_LINE = 24
_BAR = 14
_GAP = 6


class SweepTable(QWidget):
    """A table of small bars, with a line for each choice of settings."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._heading = theme, ""
        self.lines: Mapping[str, Sequence[Bar]] = {}
        self.setAccessibleName("Results by setting")

    def show_lines(self, heading: str, lines: Mapping[str, Sequence[Bar]]) -> None:
        """Show the bars of each line, under a heading that names the varied settings."""
        self._heading, self.lines = heading, lines
        self.setAccessibleDescription(" ".join(map(self._describe, lines)))
        self.setMinimumHeight(_LINE * (len(lines) + 1))
        self.update()

    def event(self, event: QEvent) -> bool:
        index = event.y() // _LINE - 1 if isinstance(event, QHelpEvent) else -1
        if isinstance(event, QHelpEvent) and 0 <= index < len(self.lines):
            QToolTip.showText(event.globalPos(), tip(self._describe(list(self.lines)[index])), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, longest = self._theme.colours, max([self._heading, *self.lines], key=len)
        margin = min(self.fontMetrics().horizontalAdvance(longest) + 3 * _GAP, self.width() / 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            write(painter, QRectF(0, 0, margin - _GAP, _LINE), self._heading, 11, colours.muted)
            for number, (title, bars) in enumerate(self.lines.items(), 1):
                top, width = number * _LINE, (self.width() - margin) / len(bars)
                write(painter, QRectF(0, top, margin - _GAP, _LINE), title, 12, colours.text)
                for index, bar in enumerate(bars):
                    left = margin + index * width
                    if number == 1:
                        write(painter, QRectF(left, 0, width, _LINE), bar.title, 11, colours.muted)
                    track = QRectF(left, top + (_LINE - _BAR) / 2, width - FIGURE - _GAP, _BAR)
                    paint_share(painter, colours, track, bar)

    def _describe(self, title: str) -> str:
        return " ".join([f"{self._heading} {title}.", *map(str, self.lines[title])])
