"""The small curve of the learning strip."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from xolemas.session.training.run_figures import progress
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.theme import Theme, faded
from xolemas.widgets.basic_widgets import tip

_MOST_POINTS = 48
_DOT = 3.0
_MEANING = "How well the best team does, from the first try to now. Up is better."


class Sparkline(QWidget):
    """Draws a run's progress without axes, with its breakthroughs and edits marked."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.points: list[QPointF] = []
        self.breakthroughs: list[QPointF] = []
        self._edits: list[float] = []
        self.setFixedSize(104, 32)
        self.setAccessibleName("Progress of learning")
        self.show_run(None)

    def show_run(self, snapshot: RunSnapshot | None) -> None:
        """Draw a run, or an empty frame."""
        self.points, self.breakthroughs, self._edits = [], [], []
        lines = [_MEANING]
        if snapshot and snapshot.generation:
            generations, heights = progress(snapshot).T
            box = QRectF(self.rect()).adjusted(_DOT + 2, _DOT + 2, -_DOT - 2, -_DOT - 2)
            # Most is learned early, so the first generations get more of the width.
            stretch = box.width() / np.sqrt(max(generations[-1], 16))
            xs, ys = (
                box.left() + stretch * np.sqrt(generations),
                box.bottom() - box.height() * heights,
            )
            kept = np.unique(xs.searchsorted(np.linspace(xs[0], xs[-1], _MOST_POINTS)))
            self.points = list(map(QPointF, xs[kept].tolist(), ys[kept].tolist()))
            for one in snapshot.breakthroughs:
                x = box.left() + stretch * one.generation**0.5
                self.breakthroughs.append(QPointF(x, float(np.interp(x, xs, ys))))
                lines.append(f"● {one.line}")
            self._edits = [box.left() + stretch * mark**0.5 for mark in snapshot.marks]
        self.setToolTip("<br>".join(map(tip, lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.board))
            painter.drawRoundedRect(self.rect(), 5, 5)
            if not self.points:
                painter.setPen(QPen(QColor(colours.faint), 1.5, Qt.PenStyle.DotLine))
                painter.drawLine(8, self.height() - 8, self.width() - 8, self.height() - 8)
                return
            feet = [QPointF(self.points[end].x(), self.height()) for end in (-1, 0)]
            painter.setBrush(faded(colours.hunter, 0.18))
            painter.drawPolygon(QPolygonF([*self.points, *feet]))
            painter.setPen(QPen(QColor(colours.coached), 1, Qt.PenStyle.DotLine))
            for x in self._edits:
                painter.drawLine(QPointF(x, 2), QPointF(x, self.height() - 2))
            painter.setPen(QPen(QColor(colours.hunter), 1.6))
            painter.drawPolyline(self.points)
            painter.setPen(QPen(QColor(colours.board), 1))
            painter.setBrush(QColor(colours.prey))
            for point in self.breakthroughs:
                painter.drawEllipse(point, _DOT, _DOT)
