"""Paints actions: an arrow for a step, a ring for staying, an arc for a turn."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from xolemas.board.camera import Camera, extent
from xolemas.board.scene import Arrow, Piece
from xolemas.theme import Colours
from xolemas_core.model import Action


def arrow_length(camera: Camera) -> float:
    return min(max(camera.scale * 2.6, 17), 46)


def step_line(piece: Piece, action: Action, camera: Camera) -> QLineF:
    """From the edge of the body outwards."""
    box, (dx, dy) = camera.pixels(extent(piece)), action.step
    direction = QPointF(dx, dy) / math.hypot(dx, dy)
    tail = box.center() + QPointF(dx * box.width(), dy * box.height()) / 2 + direction * (0 if dx and dy else 3)
    return QLineF(tail, tail + direction * arrow_length(camera))


def ring(piece: Piece, camera: Camera) -> QRectF:
    box = camera.pixels(extent(piece))
    radius = math.hypot(box.width(), box.height()) / 2 + 4
    return QRectF(box.center() - QPointF(radius, radius), box.center() + QPointF(radius, radius))


def paint_arrow(painter: QPainter, arrow: Arrow, camera: Camera, colours: Colours) -> None:
    colour, head = QColor(getattr(colours, arrow.colour)), arrow_length(camera) * 0.3 + 3
    path, circle = QPainterPath(), ring(arrow.piece, camera)
    if arrow.action is Action.STAY:
        path.addEllipse(circle)
    elif quarters := arrow.action.quarters:
        circle.adjust(-3, -3, 3, 3)
        path.arcMoveTo(circle, 90 + 55 * quarters)
        path.arcTo(circle, 90 + 55 * quarters, -100 * quarters)
    else:
        line = step_line(arrow.piece, arrow.action, camera)
        path.moveTo(line.p1())
        path.lineTo(line.pointAt(1 - head / line.length()))
    pen = QPen(colour, head * (0.2 if arrow.action is Action.STAY else 0.3), c=Qt.PenCapStyle.FlatCap)
    if arrow.is_dashed:
        pen.setDashPattern([1.4, 0.8])
    painter.strokePath(path, pen)
    if arrow.action is not Action.STAY:
        painter.save()
        painter.translate(path.currentPosition())
        painter.rotate(-path.angleAtPercent(1))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([QPointF(-1, -head * 0.55), QPointF(head, 0), QPointF(-1, head * 0.55)])
        painter.restore()
