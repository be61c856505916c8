"""Shows where to press and where to drag: a pulsing ring, and a dot along a dashed line."""

import time
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from xolemas.board.piece_handles import PieceHandle
from xolemas.board.tools.draw_action import paint_handle
from xolemas.theme import Theme, faded

_FRAME_MILLISECONDS = 33
_PULSE_SECONDS, _PULSE_PIXELS = 1.2, 10
_DRAG_SECONDS = 2.4
_DASHES_A_SECOND = 10


class Cue(NamedTuple):
    """What to point at on a widget, in its own pixels."""

    widget: QWidget
    ring: QRectF | None
    """Round what to press, or to let go on."""
    line: tuple[QPointF, ...] = ()
    """The corners of the drag."""
    handle: PieceHandle | None = None
    """The one to drag. The live game shows its handles only under the pointer."""
    is_button: bool = False
    """The ring of a button keeps inside it, clear of its neighbours."""


class Pointer(QWidget):
    """A clear sheet over one widget. It asks for its cue in each frame, so it follows the board."""

    def __init__(self, theme: Theme, window: QWidget, find_cue: Callable[[], Cue | None]) -> None:
        super().__init__(window)
        self._theme, self._find_cue = theme, find_cue
        self.cue: Cue | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self.timer.timeout.connect(self._follow)
        self.hide()

    def stop(self) -> None:
        """Point at nothing, until the timer is started again."""
        self.timer.stop()
        self.cue = None
        self.hide()

    def _follow(self) -> None:
        cue = self._find_cue()
        self.cue = cue if cue and cue.widget.isVisible() else None
        self.setVisible(self.cue is not None)
        if self.cue:
            corner, spill = self.cue.widget.mapTo(self.window(), QPoint()), 2 * _PULSE_PIXELS
            self.setGeometry(
                QRect(corner, self.cue.widget.size()).adjusted(-spill, -spill, spill, spill)
            )
            self.raise_()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (cue := self.cue):
            return
        colour, now = self._theme.colours.text, time.monotonic()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(2 * _PULSE_PIXELS, 2 * _PULSE_PIXELS)
            if cue.line:
                _paint_drag(painter, cue.line, colour, now)
            if cue.handle:
                paint_handle(painter, cue.handle.step, cue.handle.centre, self._theme.colours)
            phase = now / _PULSE_SECONDS % 1
            if cue.ring and cue.is_button:
                _paint_frame(painter, cue.ring, colour, phase)
            elif cue.ring:
                _paint_ring(painter, cue.ring, colour, phase)


def _paint_drag(painter: QPainter, line: tuple[QPointF, ...], colour: str, now: float) -> None:
    path = QPainterPath()
    path.addPolygon(QPolygonF(line))
    pen = QPen(faded(colour, 0.7), 3, c=Qt.PenCapStyle.RoundCap)
    pen.setDashPattern([2, 3])
    pen.setDashOffset(-now * _DASHES_A_SECOND % 5)
    painter.strokePath(path, pen)
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(faded(colour, 0.35))
    painter.drawEllipse(path.pointAtPercent(now / _DRAG_SECONDS % 1), 8, 8)


def _paint_frame(painter: QPainter, box: QRectF, colour: str, phase: float) -> None:
    painter.setPen(QPen(QColor(colour), 3))
    painter.setBrush(faded(colour, 0.6 * min(phase, 1 - phase)))
    painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)


def _paint_ring(painter: QPainter, box: QRectF, colour: str, phase: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for growth, opacity in ((3, 1.0), (3 + _PULSE_PIXELS * phase, 1 - phase)):
        grown = box.adjusted(-growth, -growth, growth, growth)
        painter.setPen(QPen(faded(colour, opacity), 2))
        painter.drawRoundedRect(grown, grown.height() / 2, grown.height() / 2)
