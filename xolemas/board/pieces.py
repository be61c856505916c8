"""Paints agents. Hunters are square and prey round, so that a role shows without colour."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QRegion,
    QTransform,
)

from xolemas.board.camera import Camera, extent
from xolemas.board.sprites import paint_sprite, sprite_of
from xolemas.session.scene import Piece, PieceStyle
from xolemas.theme import Colours, faded
from xolemas_core.model import Cell, Facing, Role
from xolemas_core.model.costumes import Costume

_SMALLEST_PIXELS = 7
_SMALLEST_FACE = 9
_DARKEST, _PALEST = 0.45, 0.85


@lru_cache(maxsize=256)
def _outline(body: frozenset[Cell], is_round: bool) -> QPainterPath:
    """A body with rounded corners, in cells about the centre of its anchor."""
    unit, path = 100, QPainterPath()
    if len(body) == 1:
        ((x, y),) = body
        radius = 0.5 if is_round else 0.2
        path.addRoundedRect(QRectF(x - 0.47, y - 0.47, 0.94, 0.94), radius, radius)
        return path
    region = QRegion()
    for x, y in sorted(body):
        region += QRegion(x * unit - unit // 2, y * unit - unit // 2, unit, unit)
    path.addRegion(region)
    path, stroker = path.simplified(), QPainterPathStroker()
    stroker.setWidth(unit * (0.94 if is_round else 0.7))
    stroker.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    core = path.subtracted(stroker.createStroke(path))
    stroker.setWidth(stroker.width() - unit * 0.1)
    stroker.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return QTransform.fromScale(1 / unit, 1 / unit).map(core.united(stroker.createStroke(core)))


def paint_piece(
    painter: QPainter, piece: Piece, costume: Costume, camera: Camera, colours: Colours
) -> None:
    """Paint an agent. However far the view is zoomed out, it stays large enough to find."""
    agent, box = piece.agent, extent(piece)
    scale = max(camera.scale, _SMALLEST_PIXELS / max(box.width(), box.height()))
    tint = "danger" if piece.look is PieceStyle.BLOCKED else piece.tint
    colour = getattr(colours, tint) if tint else colours.of(costume)
    outline = _outline(agent.shape.bodies[piece.facing], agent.role is Role.PREY)
    has_detail = scale * min(box.width(), box.height()) >= _SMALLEST_FACE
    is_selected = piece.look is PieceStyle.SELECTED
    is_dim = not agent.is_obstacle and _is_like_the_floor(QColor(colour), colours)
    painter.save()
    painter.translate(camera.centre(piece.x, piece.y))
    painter.scale(scale, scale)
    if piece.look in (PieceStyle.GHOST, PieceStyle.BLOCKED):
        painter.setPen(QPen(faded(colour, 0.8), 1.2 / scale, Qt.PenStyle.DashLine))
        painter.setBrush(faded(colour, 0.12 if piece.look is PieceStyle.GHOST else 0.45))
        painter.drawPath(outline)
    elif has_detail and (sprite := sprite_of(costume.appearance)):
        # The body shows behind the sprite where it says more: a prey, a large or a dim one.
        has_body = agent.role is Role.PREY or box.width() * box.height() > 1 or is_selected
        if has_body := has_body or is_dim:
            rim = colours.text if is_selected or is_dim else colour
            painter.setPen(QPen(QColor(rim), 1.5 / scale))
            painter.setBrush(faded(colours.text, 0.7) if is_dim else faded(colour, 0.25))
            painter.drawPath(outline)
        painter.save()
        _move_to_face(painter, piece, 0.86 if has_body else 1.04)
        paint_sprite(painter, sprite, colour, piece.action.step)
        painter.restore()
        if agent.can_turn:
            _move_to_face(painter, piece)
            _paint_chevron(painter, piece, colours.text)
    else:
        if is_selected or is_dim:
            width = 3.5 if is_selected else 2
            painter.strokePath(outline, QPen(QColor(colours.text), width / scale))
        painter.fillPath(outline, QColor(colour))
        if has_detail and not agent.is_obstacle:
            _move_to_face(painter, piece)
            _paint_face(painter, piece, colours)
    painter.restore()


def _is_like_the_floor(colour: QColor, colours: Colours) -> bool:
    """Return whether a character of a colour needs an outline to be seen in a theme."""
    return colour.valueF() < _DARKEST if colours.is_dark else colour.lightnessF() > _PALEST


def _move_to_face(painter: QPainter, piece: Piece, zoom: float = 1) -> None:
    """Make the square of side 1 about the origin the part of the body that has the face."""
    body = piece.agent.shape.bodies[piece.facing]
    box = extent(piece).translated(-piece.x - 0.5, -piece.y - 0.5)
    is_solid = len(body) == box.width() * box.height()
    size = min(box.width(), box.height(), 4) if is_solid else 1
    painter.translate(
        box.center()
        if is_solid
        else QPointF(*min(body, key=lambda cell: abs(cell[0]) + abs(cell[1])))
    )
    painter.scale(size * zoom, size * zoom)


def _paint_face(painter: QPainter, piece: Piece, colours: Colours) -> None:
    """Eyes that look where it is going, and a chevron where its facing matters."""
    gaze = QPointF(*piece.action.step)
    painter.setPen(Qt.PenStyle.NoPen)
    for side in (-1, 1):
        eye = QPointF(0.18 * side, -0.02) + gaze * 0.06
        painter.setBrush(QColor("#ffffff"))
        painter.drawEllipse(eye, 0.135, 0.155)
        painter.setBrush(QColor("#12161d"))
        painter.drawEllipse(eye + gaze * 0.05, 0.078, 0.085)
    if piece.agent.can_turn or piece.facing is not Facing.N:
        _paint_chevron(painter, piece, colours.board)


def _paint_chevron(painter: QPainter, piece: Piece, colour: str) -> None:
    painter.rotate(90 * piece.facing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon([QPointF(-0.14, -0.31), QPointF(0, -0.46), QPointF(0.14, -0.31)])


def paint_name(
    painter: QPainter,
    piece: Piece,
    text: str,
    camera: Camera,
    colours: Colours,
    view: QRectF,
    gap: float,
    taken: list[QRectF],
) -> None:
    """Write an agent's name beside its piece.

    Below the piece, or else on the side where it covers the least. Its place is added to those that
    are taken.
    """
    box, metrics = camera.pixels(extent(piece)).adjusted(0, -gap, 0, gap), painter.fontMetrics()
    name = metrics.elidedText(text, Qt.TextElideMode.ElideRight, 110)
    size = QRectF(0, 0, metrics.horizontalAdvance(name) + 8, metrics.height())
    across, down = (box.width() + size.width()) / 2 + 2, (box.height() + size.height()) / 2 + 2
    if piece.action.step[1] > 0 and not (piece.signal or piece.mood):
        down = -down  # or its arrow would cover the name
    sides = (0, down), (0, -down), (across, 0), (-across, 0), (0, 2 * down), (0, -2 * down)
    spots = [size.translated(box.center() - size.center() + QPointF(*side)) for side in sides]
    for spot in spots if view.intersects(box) else ():
        spot.moveLeft(min(max(spot.left(), view.left()), view.right() - spot.width()))
    label = min(
        spots, key=lambda spot: sum(map(spot.intersects, taken)) + (not view.contains(spot))
    )
    taken.append(label)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colours.board, 0.7))
    painter.drawRoundedRect(label, 4, 4)
    painter.setPen(QColor(colours.muted if piece.agent.role is Role.BYSTANDER else colours.text))
    painter.drawText(label, Qt.AlignmentFlag.AlignCenter, name)
