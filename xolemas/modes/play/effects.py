"""How the moments of a game are painted over its board."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.session.play.moments import Moment, MomentKind
from xolemas.theme import Colours, faded

SECONDS = {
    MomentKind.ITEM: 0.35,
    MomentKind.MILESTONE: 1.5,
    MomentKind.DANGER: 1.3,
    MomentKind.WIN: 1.6,
    MomentKind.LOSS: 1.2,
}
MARKER_HEIGHT = 50
"""The pixels beyond a piece that its marker takes, with room between them for a name."""
_WORDS_SECONDS = 1.1
_SPARKS = 40
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def seconds_of(moment: Moment) -> float:
    """Return how long a moment is on show. Words stay until they can have been read."""
    return max(SECONDS[moment.kind], _WORDS_SECONDS * bool(moment.words))


def paint_moment(
    painter: QPainter, moment: Moment, age: float, camera: Camera, colours: Colours, board: QRectF
) -> None:
    """Paint a moment whose age goes from 0 to 1. `board` is the level's box in pixels."""
    centre, kind, cell = camera.centre(*moment.cell), moment.kind, max(camera.scale, 14)
    colour = {
        MomentKind.DANGER: colours.danger,
        MomentKind.LOSS: colours.danger,
        MomentKind.WIN: colours.coached,
    }.get(kind, colours.place)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if kind is not MomentKind.ITEM:
        _paint_glow(painter, board, faded(colour, 0.55 * (1 - age) ** 2))
    spread = 1 - (1 - age) ** 3
    radius = cell * (0.3 + spread * (0.5 if kind is MomentKind.ITEM else 2.4))
    painter.setPen(QPen(faded(colour, 0.9 * (1 - spread)), 2 if kind is MomentKind.ITEM else 4))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(centre, radius, radius)
    if kind is MomentKind.WIN:
        _paint_sparks(painter, centre, cell, age, colours)
    if moment.words:
        painter.setOpacity(min(4 * (1 - age), 1))
        above = centre - QPointF(0, cell * (1.5 + 0.6 * spread))
        _paint_words(painter, moment.words, above, colour, colours)
    painter.restore()


def paint_marker(painter: QPainter, centre: QPointF, cell: float, colours: Colours) -> None:
    """Paint a tag that points at a player's agent, from above if there is room."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    away = QPointF(0, -1 if centre.y() - cell / 2 > MARKER_HEIGHT else 1)
    tip, wing = centre + away * (cell / 2 + 16), QPointF(6, 0)
    painter.setPen(QColor(colours.accent))
    painter.setBrush(QColor(colours.accent))
    painter.drawPolygon([tip, tip + away * 8 - wing, tip + away * 8 + wing])
    _paint_words(painter, "You", tip + away * 20, colours.accent, colours)
    painter.restore()


def _paint_glow(painter: QPainter, box: QRectF, colour: QColor) -> None:
    """Light the edges of a box from within."""
    depth, clear = min(box.width(), box.height()) / 7, QColor(colour)
    clear.setAlpha(0)
    for corner, inward, size in (
        (box.topLeft(), QPointF(depth, 0), QPointF(0, box.height())),
        (box.topLeft(), QPointF(0, depth), QPointF(box.width(), 0)),
        (box.topRight(), QPointF(-depth, 0), QPointF(0, box.height())),
        (box.bottomLeft(), QPointF(0, -depth), QPointF(box.width(), 0)),
    ):
        gradient = QLinearGradient(corner, corner + inward)
        gradient.setStops([(0, colour), (1, clear)])
        painter.fillRect(QRectF(corner, corner + inward + size).normalized(), gradient)


def _paint_sparks(
    painter: QPainter, centre: QPointF, cell: float, age: float, colours: Colours
) -> None:
    palette = colours.coached, colours.place, colours.hunter, colours.prey, colours.learned
    painter.setPen(Qt.PenStyle.NoPen)
    for number in range(_SPARKS):
        angle = number * _GOLDEN_ANGLE
        reach = cell * (1 + 5 * math.sqrt(number / _SPARKS)) * (1 - (1 - age) ** 3)
        fall = 2 * cell * age**2
        painter.setBrush(faded(palette[number % len(palette)], 1 - age**2))
        at = centre + QPointF(reach * math.cos(angle), reach * math.sin(angle) + fall)
        painter.drawEllipse(at, 0.13 * cell, 0.13 * cell)


def _paint_words(
    painter: QPainter, words: str, centre: QPointF, colour: str, colours: Colours
) -> None:
    font, view = painter.font(), QRectF(painter.window())
    font.setPixelSize(15)
    font.setBold(True)
    painter.setFont(font)
    box = painter.boundingRect(view, Qt.AlignmentFlag.AlignCenter, words).adjusted(-10, -4, 10, 4)
    box.moveCenter(centre)
    box.moveLeft(max(min(box.left(), view.right() - box.width() - 2), 2))
    box.moveTop(max(box.top(), 2))
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(faded(colours.raised, 0.9))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setPen(QColor(colours.text))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
