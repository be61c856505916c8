"""Paints items. A kind with many is part of the ground, so that thousands cost a frame nothing."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QRadialGradient

from xolemas.board.camera import Camera
from xolemas.session.shown_objectives import ShownObjectives
from xolemas.theme import Colours, faded
from xolemas_core.pictures.item_looks import ItemLook
from xolemas_core.pictures.polygons import SIDE

_SMALLEST_PIXELS = 9
"""For an item of which there are few, however far the view is zoomed out."""
_SMALLEST_SHARE = 1 / 25
"""Of the width of a picture that is too small for that."""
_SMALLEST_DOT = 1.5
_GLOW = 2.1
"""Its width, as a multiple of the item's."""


@lru_cache(maxsize=128)
def item_image(look: ItemLook, is_dark: bool, size: float, side: float, ratio: float) -> QImage:
    """Return an item of some size in pixels, in the middle of a square that its glow fills."""
    pixels, colour = max(math.ceil(side * ratio), 1), look.on_dark if is_dark else look.on_light
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(pixels / 2, pixels / 2)
        if look.glows:
            glow = QRadialGradient(QPointF(), pixels / 2)
            for at, opacity in ((0.3, 0.6), (0.65, 0.18), (1, 0)):
                glow.setColorAt(at, faded(colour, opacity))
            painter.fillRect(QRectF(-pixels / 2, -pixels / 2, pixels, pixels), glow)
        painter.scale(size * ratio / SIDE, size * ratio / SIDE)
        painter.setPen(QPen(Qt.PenStyle.NoPen))
        for part in look.parts:
            # On a light board, a pale facet would leave a hole in the figure.
            is_pale = not is_dark and isinstance(part.ink, float) and part.ink > 0
            shown = part._replace(ink=float(part.ink) * 0.7) if is_pale else part
            painter.setBrush(QColor(shown.colour(colour)))
            painter.drawPolygon(QPolygonF([QPointF(*point) for point in part.outline]))
    image.setDevicePixelRatio(ratio)
    return image


def _stamp(painter: QPainter, image: QImage, centre: QPointF) -> None:
    """On whole pixels, since Qt rounds differently to the left of the origin and under a clip."""
    ratio, half = image.devicePixelRatio(), image.width() / 2
    x, y = (math.floor(at * ratio - half + 0.5) / ratio for at in (centre.x(), centre.y()))
    painter.drawImage(QPointF(x, y), image)


def paint_few_items(
    painter: QPainter, shown: ShownObjectives, camera: Camera, colours: Colours
) -> None:
    """Paint the items that are left of the kinds with few, large enough to find."""
    ratio = painter.device().devicePixelRatioF()
    smallest = min(_SMALLEST_PIXELS, painter.window().width() * _SMALLEST_SHARE)
    for number, cell, look, _ in shown.layout.few:
        if number not in shown.taken:
            size = max(round(max(camera.scale, smallest) * look.size), 1)
            side = size * _GLOW if look.glows else size + 2
            image = item_image(look, colours.is_dark, size, side, ratio)
            if colours.is_over_art:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(colours.board, 0.7))
                painter.drawEllipse(camera.centre(*cell), size * 0.66, size * 0.66)
            _stamp(painter, image, camera.centre(*cell))


def paint_many_items(
    painter: QPainter,
    shown: ShownObjectives,
    camera: Camera,
    colours: Colours,
    view: QRectF,
) -> None:
    """Paint what is left of the kinds with many, each within its cell, as far as it is in view."""
    ratio, many = painter.device().devicePixelRatioF(), shown.layout.many
    (left, top), (right, bottom) = camera.cell(view.topLeft()), camera.cell(view.bottomRight())
    side, last, image = max(math.floor(camera.scale) - 1, 1), None, QImage()
    numbers: Iterable[int] = many
    if (right - left + 1) * (bottom - top + 1) < len(many):
        cells = product(range(left, right + 1), range(top, bottom + 1))
        numbers = sorted(n for cell in cells for n in shown.layout.many_on.get(cell, ()))
    for number in numbers:
        _, (x, y), look, _ = many[number]
        if number not in shown.taken and left <= x <= right and top <= y <= bottom:
            if look is not last:
                size = max(camera.scale * look.size, _SMALLEST_DOT)
                last, image = look, item_image(look, colours.is_dark, size, side, ratio)
            _stamp(painter, image, camera.centre(x, y))
