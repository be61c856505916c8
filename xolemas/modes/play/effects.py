"""How the moments of a game are painted over its board."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.board.labels import Label, LabelStyle
from xolemas.session.play.moments import Moment, MomentKind
from xolemas.theme import Colours, faded

SECONDS = {
    MomentKind.ITEM: 0.35,
    MomentKind.MILESTONE: 1.5,
    MomentKind.DANGER: 1.3,
    MomentKind.WIN: 1.6,
    MomentKind.LOSS: 1.2,
}
_TONES = {MomentKind.DANGER: "danger", MomentKind.LOSS: "danger", MomentKind.WIN: "coached"}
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
    colour = getattr(colours, _TONES.get(kind, "place"))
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
    painter.restore()


def moment_label(moment: Moment, age: float, camera: Camera) -> Label:
    """Return the words of a moment, which fade at the end of its age."""
    cells = camera.pixels(QRectF(*moment.cell, 1, 1).adjusted(-0.7, -0.7, 0.7, 0.7))
    tone, opacity = _TONES.get(moment.kind, "place"), min(4 * (1 - age), 1)
    return Label(moment, moment.words, cells, tone, LabelStyle.BOLD, opacity=opacity)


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
