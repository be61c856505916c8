"""The slider of a replay, with marks for coached moves, the loop and the captures."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QStyle

from xolemas.session.playback.replay import TimelineMarks
from xolemas.theme import Theme, faded
from xolemas.widgets.basic_widgets import tip
from xolemas_core.model.wording import counted

_HANDLE = 12


class Timeline(QSlider):
    """The slider of a replay. A press goes straight to that turn, and drags on from there."""

    def __init__(self, theme: Theme, meaning: str) -> None:
        """`meaning` is that of the green bars."""
        super().__init__(Qt.Orientation.Horizontal)
        self._theme = theme
        self._meaning = meaning
        self.marks = TimelineMarks()
        self.setAccessibleName("Turn")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_marks(self, marks: TimelineMarks) -> None:
        """Draw marks along the slider, and describe them in its tooltip."""
        self.marks = marks
        coached = counted(sum(len(turns) for turns in marks.coached), "turn")
        words = [f"Green bars: {coached} with {self._meaning}."]
        if marks.stretch:
            words.append(f"Marked: turns {marks.stretch.start} to {marks.stretch.stop}.")
        if marks.loop is not None:
            words.append(f"Red hatching: it repeats itself from turn {marks.loop}.")
        words += [f"Orange diamond: a catch on turn {turn}." for turn in marks.captures]
        self.setToolTip(tip(" ".join(words)))
        self.setAccessibleDescription(" ".join(words))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, span = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), position, span))
        self.sliderPressed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = self._theme.colours
        middle = self.height() / 2
        marks = self.marks
        with QPainter(self) as painter:
            for turns in marks.coached:
                painter.fillRect(
                    self._stretch(turns.start, turns.stop, middle - 10), QColor(colours.coached)
                )
            if marks.loop is not None:
                band = self._stretch(marks.loop, self.maximum(), middle + 6)
                painter.fillRect(band, QBrush(QColor(colours.danger), Qt.BrushStyle.Dense4Pattern))
            if marks.stretch:
                band = self._stretch(marks.stretch.start, marks.stretch.stop, 0)
                painter.fillRect(
                    QRectF(band.left(), middle - 9, band.width(), 18), faded(colours.coached, 0.35)
                )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.prey))
            for turn in marks.captures:
                centre = QPointF(self._x(turn), middle - 9)
                painter.drawPolygon(
                    [centre + QPointF(x, y) for x, y in ((4.5, 0), (0, 4.5), (-4.5, 0), (0, -4.5))]
                )

    def _x(self, turn: int) -> float:
        return _HANDLE / 2 + (self.width() - _HANDLE) * turn / max(self.maximum(), 1)

    def _stretch(self, first: int, last: int, top: float) -> QRectF:
        return QRectF(self._x(first), top, max(self._x(last) - self._x(first), 1.5), 4)
