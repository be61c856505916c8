"""A few words over a board."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from xolemas.theme import Colours, faded

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


def paint_caption(
    painter: QPainter,
    text: str,
    view: QRectF,
    colours: Colours,
    avoid: list[QRectF],
    *,
    at_top: bool,
    tone: str,
) -> QRectF:
    """Paint a caption clear of the `avoid` boxes, and return its box.

    `tone` colours its outline.
    """
    font = painter.font()
    font.setPixelSize(12)
    font.setBold(tone == "prey")
    painter.setFont(font)
    box = painter.boundingRect(view.adjusted(24, 0, -24, 0), _CENTRED, text).adjusted(
        -11, -5, 11, 5
    )
    top = view.top() + 14
    bottom = view.bottom() - box.height() - 14
    line = box.height() + 6
    heights: tuple[float, ...] = (
        (top, bottom, bottom - line, top + line)
        if at_top
        else (bottom, top, top + line, bottom - line)
    )
    heights += (view.center().y() - line, view.center().y() + line)
    places = [box.translated(0, height - box.top()) for height in heights]
    box = min(places, key=lambda place: sum(map(place.intersects, avoid)))
    painter.setPen(QPen(QColor(getattr(colours, tone)), 1.2))
    painter.setBrush(faded(colours.raised, 0.92))
    painter.drawRoundedRect(box, 12, 12)
    painter.setPen(QColor(colours.text))
    painter.drawText(box.adjusted(10, 0, -10, 0), _CENTRED, text)
    return box
