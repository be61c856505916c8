"""A chart of shares, each with its 95% interval and a line of facts."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from xolemas.theme import Colours, Theme
from xolemas.widgets.basic_widgets import tip
from xolemas_core.model.wording import percent

_LINE, _BAR = 17, 14
_SHORTEST, _TALLEST = 2 * _LINE + _BAR + 6, 84
FIGURE = 56


class Bar(NamedTuple):
    """One share to chart, with its 95% interval and its words."""

    title: str
    share: float
    interval: tuple[float, float]
    facts: str
    tone: str

    def __str__(self) -> str:
        share, low, high = map(percent, (self.share, *self.interval))
        return f"{self.title}: {share} ({low} to {high}); {self.facts}."


def write(painter: QPainter, line: QRectF, text: str, size: int, colour: str) -> None:
    """Draw one line of text, shortened to fit. Sizes above 11 pixels are bold."""
    font = painter.font()
    font.setPixelSize(size)
    font.setBold(size > 11)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(line.width()))
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)


def paint_share(painter: QPainter, colours: Colours, track: QRectF, bar: Bar) -> None:
    """Paint a bar and its interval on a track, with `FIGURE` pixels of percentage after it."""
    painter.setPen(Qt.PenStyle.NoPen)
    for share, token in ((1, "hover"), (bar.share, bar.tone)):
        painter.setBrush(QColor(getattr(colours, token)))
        painter.drawRoundedRect(
            QRectF(track.left(), track.top(), share * track.width(), track.height()), 3, 3
        )
    (low, high) = (track.left() + 1 + end * (track.width() - 2) for end in bar.interval)
    middle = track.center().y()
    painter.setPen(QPen(QColor(colours.text), 1.3))
    painter.drawLines(
        [
            QLineF(low, middle, high, middle),
            *(QLineF(x, middle - 4, x, middle + 4) for x in (low, high)),
        ]
    )
    write(
        painter,
        QRectF(track.right() + 7, track.top() - 2, FIGURE, _LINE),
        f"{percent(bar.share)}",
        12,
        colours.text,
    )


class BarChart(QWidget):
    """A column of horizontal bars, each with a title and a line of facts."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self.bars: Sequence[Bar] = ()
        self._invitation = ""
        self.setAccessibleName(name)

    def show_bars(self, bars: Sequence[Bar], invitation: str = "") -> None:
        """Chart some bars, or show the invitation if there are none."""
        self.bars, self._invitation = bars, invitation
        lines = list(map(str, bars))
        self.setAccessibleDescription(" ".join(lines) or invitation)
        self.setToolTip(tip(" ".join(lines)) if lines else "")
        self.setMinimumHeight(_SHORTEST * len(bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.bars:
                painter.setPen(QColor(self._theme.colours.muted))
                painter.drawText(
                    self.rect(),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self._invitation,
                )
            for index, bar in enumerate(self.bars):
                self._paint_bar(painter, bar, index * min(self.height() / len(self.bars), _TALLEST))

    def _paint_bar(self, painter: QPainter, bar: Bar, top: float) -> None:
        colours = self._theme.colours
        track = QRectF(0, top + _LINE + 1, self.width() - FIGURE, _BAR)
        paint_share(painter, colours, track, bar)
        write(painter, QRectF(0, top, self.width(), _LINE), bar.title, 12, colours.text)
        write(
            painter,
            QRectF(0, track.bottom() + 1, self.width(), _LINE),
            bar.facts,
            11,
            colours.muted,
        )
