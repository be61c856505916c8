"""Paints what carries a name on the board: marked places, signals, and the tags for their names."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from xolemas.board.camera import Camera, extent
from xolemas.session.scene import Piece
from xolemas.theme import Colours, faded
from xolemas_core.model import Place

_WIDEST = 120


def tag_box(metrics: QFontMetrics, text: str, centre: QPointF, view: QRectF) -> QRectF:
    """Return the box for a tag. It stays in view for as long as its centre nearly is."""
    box = QRectF(0, 0, min(metrics.horizontalAdvance(text), _WIDEST) + 12, metrics.height() + 3)
    box.moveCenter(centre)
    if view.adjusted(-40, -40, 40, 40).contains(centre):
        box.moveLeft(min(max(box.left(), view.left() + 1), view.right() - box.width() - 1))
        box.moveTop(min(max(box.top(), view.top() + 1), view.bottom() - box.height() - 1))
    return box


def free_spot(body: QRectF, size: QSizeF, view: QRectF, taken: Sequence[QRectF]) -> QRectF | None:
    """Return a box for a tag that is beside a body, in view, and clear of all that is taken.

    Over its head if possible. None if there is no room.
    """
    across, down = (body.width() + size.width()) / 2 + 1, (body.height() + size.height()) / 2 + 1
    aside = max(size.width() - body.width(), 0) / 2
    rows = [(x, y) for y in (-down, down) for x in (0, -aside, aside)]
    for x, y in (
        *rows[:3],
        (across, 0),
        (-across, 0),
        *rows[3:],
        (across, -down),
        (-across, -down),
    ):
        box = QRectF(QPointF(), size)
        box.moveCenter(body.center() + QPointF(x, y))
        if view.contains(box) and not any(map(box.intersects, taken)):
            return box
    return None


def paint_tag(
    painter: QPainter, box: QRectF, text: str, colours: Colours, tone: str, is_lit: bool = False
) -> None:
    """Paint a rounded label in a box, filled with its tone if it is lit."""
    painter.setPen(QPen(QColor(getattr(colours, tone)), 1))
    painter.setBrush(QColor(getattr(colours, tone)) if is_lit else faded(colours.panel, 0.92))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setPen(QColor(colours.on_accent if is_lit else colours.text))
    painter.drawText(
        box,
        Qt.AlignmentFlag.AlignCenter,
        painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST + 2),
    )


def place_radius(camera: Camera) -> float:
    """Return the radius of a marked place's diamond, in pixels."""
    return max(camera.scale * 0.5, 4)


def paint_place(painter: QPainter, place: Place, camera: Camera, colours: Colours) -> None:
    """Paint a marked place as a diamond."""
    centre, radius = camera.centre(*place.cell), place_radius(camera)
    painter.setPen(QPen(QColor(colours.place), 1.5))
    painter.setBrush(faded(colours.place, 0.25))
    painter.drawPolygon(
        [centre + QPointF(x, y) * radius for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    )


def paint_place_name(
    painter: QPainter, place: Place, camera: Camera, colours: Colours, view: QRectF
) -> QRectF:
    """Write the name of a marked place above it, and return the box of the words."""
    box = tag_box(
        painter.fontMetrics(),
        place.name,
        camera.centre(*place.cell) - QPointF(0, place_radius(camera) + 7),
        view,
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colours.board, 0.6))
    painter.drawRoundedRect(box.adjusted(3, 2, -3, -2), 4, 4)
    painter.setPen(QColor(colours.place))
    painter.drawText(
        box,
        Qt.AlignmentFlag.AlignCenter,
        painter.fontMetrics().elidedText(place.name, Qt.TextElideMode.ElideRight, _WIDEST + 2),
    )
    return box.adjusted(3, 2, -3, -2)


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
