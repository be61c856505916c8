"""Paints the small signs on a board: places, signals, catches, and where a hunter is stuck."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from xolemas.board.camera import Camera, extent
from xolemas.board.pieces import body_box, paint_piece
from xolemas.session.scene import CatchAnimation, Piece
from xolemas.theme import Colours, faded
from xolemas_core.model import Cell, Place
from xolemas_core.model.costumes import Costume

_SPARKLE = tuple(
    QPointF(math.cos(n * math.pi / 4), math.sin(n * math.pi / 4)) * (0.35 if n % 2 else 1)
    for n in range(8)
)
_TIPPED_DEGREES = 35


def place_radius(camera: Camera) -> float:
    """Return the radius of a marked place's diamond, in pixels."""
    return max(camera.scale * 0.5, 4)


def paint_place(painter: QPainter, place: Place, camera: Camera, colours: Colours) -> None:
    """Paint a marked place as a diamond."""
    centre, radius = camera.centre(*place.cell), place_radius(camera)
    painter.setPen(QPen(QColor(colours.place), 1.5))
    painter.setBrush(
        faded(colours.board, 0.7) if colours.is_over_art else faded(colours.place, 0.25)
    )
    painter.drawPolygon(
        [centre + QPointF(x, y) * radius for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    )


def paint_signal(painter: QPainter, piece: Piece, camera: Camera, colours: Colours) -> None:
    """Paint waves to either side of a piece that raises a signal, or hears an item's."""
    box = camera.pixels(extent(piece))
    painter.setPen(QPen(QColor(colours.place), 1.6, c=Qt.PenCapStyle.RoundCap))
    for wave in (1, 2):
        radius = box.width() * 0.6 + wave * min(max(camera.scale * 0.3, 3), 6)
        circle = QRectF(
            box.center() - QPointF(radius, radius), box.center() + QPointF(radius, radius)
        )
        for middle in (0, 180):
            painter.drawArc(circle, 16 * (middle - 32), 16 * 64)


def paint_joy(
    painter: QPainter, piece: Piece, time: float, camera: Camera, colours: Colours
) -> None:
    """Paint sparkles that twinkle round the head of a character that is pleased."""
    box = body_box(piece, camera)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.place))
    for number, (x, y) in enumerate(((-0.45, -0.25), (0, -0.55), (0.45, -0.35))):
        at = box.center() + QPointF(x * box.width(), y * box.height())
        size = min(box.width() * 0.16, 9) * (1 + 0.3 * math.sin(2 * (time + number)))
        painter.drawPolygon([at + point * size for point in _SPARKLE])


def paint_catch(
    painter: QPainter, burst: CatchAnimation, costume: Costume, camera: Camera, colours: Colours
) -> None:
    """Paint rings that spread and fade, and the caught one, which tips over and grows faint."""
    centre, size = camera.centre(*burst.at), min(max(camera.scale * 0.4, 5), 10)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for radius in (size * (1 + 7 * burst.age), size * (1 + 4 * burst.age)) if burst.age < 1 else ():
        painter.setPen(QPen(faded(colours.of(costume), 1 - burst.age), 2.5))
        painter.drawEllipse(centre, radius, radius)
    middle = camera.pixels(extent(burst.caught)).center()
    painter.save()
    painter.setOpacity(1 - 0.35 * burst.age)
    if len(burst.caught.agent.shape.bodies[0]) == 1:  # a larger body keeps to its cells
        painter.translate(middle)
        painter.rotate(_TIPPED_DEGREES * min(3 * burst.age, 1))
        painter.translate(-middle)
    paint_piece(painter, burst.caught, costume, camera, colours)
    painter.restore()


def stuck_place_box(cell: Cell, camera: Camera) -> QRectF:
    """Return the box of the ring where a hunter gets stuck, in pixels."""
    reach = QPointF(1, 1) * max(camera.scale * 2.3, 14)
    return QRectF(camera.centre(*cell) - reach, camera.centre(*cell) + reach)


def paint_stuck_place(painter: QPainter, cell: Cell, camera: Camera, colours: Colours) -> None:
    """Paint a red ring where a hunter gets stuck."""
    painter.setPen(QPen(QColor(colours.danger), 2, Qt.PenStyle.DashLine))
    painter.setBrush(faded(colours.danger, 0.12))
    painter.drawEllipse(stuck_place_box(cell, camera))
