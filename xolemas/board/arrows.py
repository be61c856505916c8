"""Paints actions: arrows for steps and tactics, a ring for staying, an arc for a turn."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from xolemas.board.camera import Camera, extent
from xolemas.board.name_tags import paint_tag, tag_box
from xolemas.session.captions import action_phrase
from xolemas.session.scene import Arrow, Piece
from xolemas.theme import Colours
from xolemas_core.model import Action, Tactic
from xolemas_core.model.catalogue import ArrowShape


def arrow_length(camera: Camera) -> float:
    """Return the length of a step's arrow, in pixels."""
    return min(max(camera.scale * 2.6, 17), 46)


def step_line(piece: Piece, action: Action, camera: Camera) -> QLineF:
    """Return the line of a step's arrow, from the edge of the body outwards."""
    box, (dx, dy) = camera.pixels(extent(piece)), action.step
    direction = QPointF(dx, dy) / math.hypot(dx, dy)
    tail = (
        box.center()
        + QPointF(dx * box.width(), dy * box.height()) / 2
        + direction * (0 if dx and dy else 3)
    )
    return QLineF(tail, tail + direction * arrow_length(camera))


def ring(piece: Piece, camera: Camera) -> QRectF:
    """Return the box of a circle round a piece, in pixels."""
    box = camera.pixels(extent(piece))
    radius = math.hypot(box.width(), box.height()) / 2 + 4
    return QRectF(box.center() - QPointF(radius, radius), box.center() + QPointF(radius, radius))


def _tactic_path(arrow: Arrow, camera: Camera) -> QPainterPath:
    """Return the line of a tactic's arrow, in the shape that its catalogue row gives."""
    piece, shape, target = arrow.piece, arrow.shape, arrow.target
    centre, radius = ring(piece, camera).center(), ring(piece, camera).width() / 2 - 2
    line = QLineF(centre, camera.centre(*target) if target else centre)
    length = arrow_length(camera)
    ahead = (line.p2() - centre) / line.length() if line.length() else QPointF(0.7, -0.7)
    gap = max(camera.scale * 0.6, 4) + _head(camera)
    if shape is ArrowShape.AWAY or not line.length():
        ahead *= -1 if line.length() else 1
        path = QPainterPath(centre + ahead * radius)
        path.lineTo(centre + ahead * (radius + length))
    elif shape is ArrowShape.AROUND:
        aside = QPointF(-ahead.y(), ahead.x()) * (1 if ahead.x() * ahead.y() >= 0 else -1)
        rank = _rank(arrow)
        aside *= -1 if rank % 2 else 1
        bulge = aside * (gap + min(line.length() * 0.3, 2 * length)) * (1 + rank // 2 * 0.8)
        path = QPainterPath(centre + (ahead + aside) * radius * 0.7)
        path.cubicTo(
            line.center() + bulge,
            line.p2() + bulge + ahead * gap * 1.6,
            line.p2() + (aside + ahead) * gap * 0.7,
        )
    else:
        path = QPainterPath(centre + ahead * min(radius, max(line.length() - gap - 2, 0)))
        path.lineTo(centre + ahead * max(line.length() - gap, 1))
    return path


def _rank(arrow: Arrow) -> int:
    """Return a tactic's place among those drawn alike, by which one rule's arrows keep apart."""
    if not isinstance(tactic := arrow.action, Tactic):
        return 0
    alike = [one for one in Tactic if (one.arrow, one.subject) == (tactic.arrow, tactic.subject)]
    return alike.index(tactic)


def _head(camera: Camera) -> float:
    return arrow_length(camera) * 0.3 + 3


def _path(arrow: Arrow, camera: Camera) -> QPainterPath:
    path, circle = QPainterPath(), ring(arrow.piece, camera)
    if arrow.shape is ArrowShape.RING:
        path.addEllipse(circle)
    elif isinstance(arrow.action, Tactic):
        return _tactic_path(arrow, camera)
    elif quarters := arrow.action.quarters:
        circle.adjust(-3, -3, 3, 3)
        path.arcMoveTo(circle, 90 + 55 * quarters)
        path.arcTo(circle, 90 + 55 * quarters, -100 * quarters)
    else:
        line = step_line(arrow.piece, arrow.action, camera)
        path.moveTo(line.p1())
        path.lineTo(line.pointAt(1 - _head(camera) / line.length()))
    return path


def paint_arrow(painter: QPainter, arrow: Arrow, camera: Camera, colours: Colours) -> None:
    """Paint the arrow, arc or ring that shows an action."""
    colour = QColor(getattr(colours, arrow.colour))
    head = _head(camera)
    path = _path(arrow, camera)
    is_slim = arrow.action is Action.STAY or isinstance(arrow.action, Tactic)
    pen = QPen(colour, head * (0.2 if is_slim else 0.3), c=Qt.PenCapStyle.FlatCap)
    if arrow.is_dashed:
        pen.setDashPattern([1.4, 0.8])
    painter.strokePath(path, pen)
    if arrow.shape is not ArrowShape.RING:
        head *= 0.8 if is_slim else 1
        painter.save()
        painter.translate(path.currentPosition())
        painter.rotate(-path.angleAtPercent(1))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([QPointF(-1, -head * 0.55), QPointF(head, 0), QPointF(-1, head * 0.55)])
        painter.restore()


def paint_tactic_name(
    painter: QPainter, arrow: Arrow, camera: Camera, colours: Colours, view: QRectF
) -> None:
    """Label an arrow with the name of its tactic, if it shows one."""
    if isinstance(arrow.action, Tactic):
        path = _path(arrow, camera)
        is_short = arrow.shape is ArrowShape.RING or path.length() < 70
        at = path.boundingRect().center() - QPointF(0, path.boundingRect().height() / 2 + 20)
        at -= QPointF(0, 17 * _rank(arrow))
        along = 0.5 if arrow.shape is ArrowShape.AROUND else 0.5 - 0.25 * _rank(arrow)
        text = action_phrase(arrow.action)
        paint_tag(
            painter,
            tag_box(
                painter.fontMetrics(), text, at if is_short else path.pointAtPercent(along), view
            ),
            text,
            colours,
            arrow.colour,
        )
