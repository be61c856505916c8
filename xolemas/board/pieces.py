"""Paints agents: a figure that walks and faces its way, on a plate if its body is large."""

import math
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
from xolemas.board.sprites import own_image, paint_figure, paint_own_image
from xolemas.session.scene import Piece, PieceStyle
from xolemas.theme import Colours, faded
from xolemas_core.model import COMPASS, Cell, Facing, Role
from xolemas_core.model.appearance import ImagePart, Reaction
from xolemas_core.model.costumes import Costume
from xolemas_core.pictures.figure_poses import FigurePose

_SMALLEST_FIGURE = 13
"""In pixels, however far the view is zoomed out."""
_SMALLEST_OBSTACLE = 7
_LARGEST_FIGURE = 4
"""In cells."""
_ALONE, _ON_A_PLATE = 1.08, 0.84
"""A figure's size, as a share of the room that it has."""
_OVERHANG = 0.16
"""How far headgear and a hop reach beyond that room, as a share of it."""
_HOP, _LEAN_DEGREES = 0.07, 7
_DARKEST = 0.5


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


def body_box(piece: Piece, camera: Camera) -> QRectF:
    """Return the pixels that a piece may cover as it is painted, which labels keep clear of."""
    body = camera.pixels(extent(piece))
    centre, side = _figure_place(piece, camera)
    reach = QPointF(side, side) * (0.5 + _OVERHANG)
    return body | QRectF(centre - reach, centre + reach)


def paint_piece(
    painter: QPainter, piece: Piece, costume: Costume, camera: Camera, colours: Colours
) -> None:
    """Paint an agent. However far the view is zoomed out, it stays large enough to find."""
    agent, look = piece.agent, piece.look
    tint = "danger" if look is PieceStyle.BLOCKED else piece.tint
    colour = getattr(colours, tint) if tint else colours.of(costume)
    image = own_image(costume.appearance.image) if costume.appearance.image else None
    has_figure = bool(image or costume.appearance.figure or not agent.is_obstacle)
    is_faint = look in (PieceStyle.GHOST, PieceStyle.BLOCKED)
    if is_faint or not has_figure or _is_large(piece):
        _paint_plate(painter, piece, colour, camera, colours, has_figure)
    if not has_figure:
        return
    centre, side = _figure_place(piece, camera)
    pose = _pose(piece, costume)
    painter.save()
    painter.translate(centre)
    painter.scale(side, side)
    if is_faint:
        painter.setOpacity(painter.opacity() * (0.3 if look is PieceStyle.GHOST else 0.7))
    elif look is PieceStyle.SELECTED and not _is_large(piece):
        painter.setPen(QPen(QColor(colours.text), 1.5 / side))
        painter.setBrush(faded(colour, 0.22))
        painter.drawEllipse(QPointF(), 0.62, 0.62)
    has_base = colours.is_over_art or (image and ImagePart.parse(costume.appearance.image).box)
    if has_base and not (is_faint or _is_large(piece) or agent.is_obstacle):
        _paint_base(painter, colour, side, colours)
    upright = painter.transform()
    swing = math.sin(math.pi * _through_step(piece))
    painter.translate(0, -_HOP * swing)
    painter.rotate(_LEAN_DEGREES * swing * (piece.action.step[0] or pose.stride / 2))
    if image:
        paint_own_image(painter, image, pose.faces_left)
    else:
        paint_figure(painter, pose, colour, _rim(colour, colours))
    if agent.can_turn:
        painter.setTransform(upright)
        _paint_chevron(painter, piece.facing, colours)
    painter.restore()


def _paint_base(painter: QPainter, colour: str, side: float, colours: Colours) -> None:
    """A disc in its own colour tells a character from the art, and from others with its tile."""
    painter.setPen(QPen(QColor(colour), min(max(side / 14, 1.5), 3) / side))
    painter.setBrush(faded(colours.board, 0.6))
    painter.drawEllipse(QPointF(), 0.54, 0.54)


def _is_large(piece: Piece) -> bool:
    return len(piece.agent.shape.bodies[piece.facing]) > 1


def _through_step(piece: Piece) -> float:
    """How far it is between two cells, from 0 to 1."""
    return piece.x % 1 or piece.y % 1


def _pose(piece: Piece, costume: Costume) -> FigurePose:
    """It looks along its cone if it has one, and else the way that it goes."""
    across, down = piece.action.step
    if piece.heading is not None:
        across, down = COMPASS[round(piece.heading / 45) % len(COMPASS)].step
    elif piece.agent.can_turn and not (across or down):
        across, down = COMPASS[2 * piece.facing].step
    is_striding = 0.15 < _through_step(piece) < 0.85
    return FigurePose.of(costume, piece.agent.side)._replace(
        faces_left=across < 0 if across else piece.faces_left,
        glance=0 if across or piece.reaction is not Reaction.NONE else down,
        stride=is_striding * (1 if (math.floor(piece.x) + math.floor(piece.y)) % 2 else -1),
        reaction=piece.reaction,
    )


def _rim(colour: str, colours: Colours) -> str:
    """A dark line sets a figure off from trails and cones, and a pale one from a dark floor."""
    if not colours.is_dark:
        return QColor(colour).darker(260).name()
    return colours.muted if QColor(colour).valueF() < _DARKEST else colours.fog


def _figure_place(piece: Piece, camera: Camera) -> tuple[QPointF, float]:
    """The centre and side of a figure in pixels: mid-body, or at the anchor of an odd shape."""
    body, box = piece.agent.shape.bodies[piece.facing], extent(piece)
    if len(body) == box.width() * box.height():
        centre, room = camera.pixels(box).center(), min(box.width(), box.height(), _LARGEST_FIGURE)
    else:
        x, y = min(body, key=lambda cell: abs(cell[0]) + abs(cell[1]))
        centre, room = camera.centre(piece.x + x, piece.y + y), 1
    share = _ON_A_PLATE if _is_large(piece) else _ALONE
    return centre, max(room * share * camera.scale, _SMALLEST_FIGURE)


def _paint_plate(
    painter: QPainter, piece: Piece, colour: str, camera: Camera, colours: Colours, is_pale: bool
) -> None:
    """Paint the cells that a body covers."""
    box = extent(piece)
    scale = max(camera.scale, _SMALLEST_OBSTACLE / max(box.width(), box.height()))
    if piece.look in (PieceStyle.GHOST, PieceStyle.BLOCKED):
        pen = QPen(faded(colour, 0.8), 1.2 / scale, Qt.PenStyle.DashLine)
        opacity = 0.08 if piece.look is PieceStyle.GHOST else 0.45
    else:
        is_selected = piece.look is PieceStyle.SELECTED
        pen = QPen(QColor(colours.text if is_selected else colour), 1.5 / scale)
        opacity = 0.28 if is_pale else 0.85
    painter.save()
    painter.translate(camera.centre(piece.x, piece.y))
    painter.scale(scale, scale)
    painter.setPen(pen)
    painter.setBrush(faded(colour, opacity))
    painter.drawPath(
        _outline(piece.agent.shape.bodies[piece.facing], piece.agent.role is Role.PREY)
    )
    painter.restore()


def _paint_chevron(painter: QPainter, facing: Facing, colours: Colours) -> None:
    """Point out the front of an agent that can turn."""
    painter.save()
    painter.rotate(90 * facing)
    painter.setPen(QPen(QColor(colours.board), 0.04))
    painter.setBrush(QColor(colours.text))
    painter.drawPolygon([QPointF(-0.22, -0.52), QPointF(0, -0.8), QPointF(0.22, -0.52)])
    painter.restore()
