"""Paints an agent's sprite: a built-in figure, or the designer's own image."""

import math
import stat
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPen, QPolygonF

from xolemas_core.files.file_value import suggestion
from xolemas_core.model import Scenario
from xolemas_core.model.appearance import Appearance, Figure
from xolemas_core.pictures.figure_poses import CANVAS, RIM, FigurePose
from xolemas_core.pictures.polygons import SIDE, Outline

_LARGEST_IMAGE = 256
_LARGEST_FIGURE = 384
_PIXEL_ART = 64
"""An image of no more pixels a side is enlarged without smoothing."""


def own_image(path: str) -> QImage | None:
    """Return the image in a file, which is read again only when it has changed."""
    try:
        found = Path(path).stat()
    except (OSError, ValueError):
        return None
    return _read_image(path, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else None


@lru_cache(maxsize=128)
def _read_image(path: str, _modified: int) -> QImage | None:
    image = QImageReader(path).read()
    if max(image.width(), image.height()) > _LARGEST_IMAGE:
        image = image.scaled(
            _LARGEST_IMAGE,
            _LARGEST_IMAGE,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
    return None if image.isNull() else image


def sprite_problem(appearance: Appearance) -> str:
    """Return in words why a sprite cannot be drawn, or nothing if it can."""
    if not appearance.sprite or appearance.figure:
        return ""
    if not appearance.image:
        return f"there is no figure “{appearance.sprite}”; {suggestion(appearance.sprite, Figure)}"
    if own_image(appearance.image):
        return ""
    return f"{appearance.image} is missing, or is not an image that can be read"


def sprite_problems(scenario: Scenario) -> list[str]:
    """Return a sentence for each agent whose sprite cannot be drawn."""
    return [
        f"“{name}” has its usual figure for now: {problem}"
        for name, appearance in scenario.attachments.appearances.items()
        if (problem := sprite_problem(appearance))
    ]


def paint_own_image(painter: QPainter, image: QImage, is_mirrored: bool) -> None:
    """Paint a designer's image in the square of side 1 about the origin."""
    side = max(image.width(), image.height())
    box = QRectF(0, 0, image.width() / side, image.height() / side)
    painter.scale(-1 if is_mirrored else 1, 1)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, side > _PIXEL_ART)
    painter.drawImage(box.translated(-box.center()), image)


def paint_figure(painter: QPainter, pose: FigurePose, colour: str, rim: str) -> None:
    """Paint a built-in figure in the square of side 1 about the origin, from a kept image."""
    side, transform = CANVAS / SIDE, painter.deviceTransform()
    pixels = side * math.hypot(transform.m11(), transform.m12())
    # The image is larger than it is shown, so that it stays sharp between pixels and at a slant.
    image = _figure_image(pose, colour, rim, min(math.ceil(pixels * 1.5 / 8) * 8, _LARGEST_FIGURE))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(-side / 2, -side / 2, side, side), image)


@lru_cache(maxsize=512)
def _figure_image(pose: FigurePose, colour: str, rim: str, pixels: int) -> QImage:
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    parts = [(_polygon(part.outline), part.colour(colour)) for part in pose.parts()]
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(pixels / CANVAS, pixels / CANVAS)
        painter.setPen(QPen(QColor(rim), 2 * RIM, j=Qt.PenJoinStyle.RoundJoin))
        for polygon, _ in parts:
            painter.drawPolygon(polygon)
        painter.setPen(Qt.PenStyle.NoPen)
        for polygon, fill in parts:
            painter.setBrush(QColor(fill))
            painter.drawPolygon(polygon)
    return image


@lru_cache(maxsize=1024)
def _polygon(outline: Outline) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in outline])
