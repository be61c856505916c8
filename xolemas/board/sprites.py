"""Paints an agent's sprite: a built-in figure, or the designer's own image."""

import stat
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPolygonF

from xolemas_core.files.file_value import suggestion
from xolemas_core.model import Cell, Scenario
from xolemas_core.model.appearance import Appearance, Figure
from xolemas_core.pictures.figures import FIGURES, SIDE

_LARGEST_IMAGE = 256
_PIXEL_ART = 64
"""An image of no more pixels a side is enlarged without smoothing."""


def _image(path: str) -> QImage | None:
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
    if _image(appearance.image):
        return ""
    return f"{appearance.image} is missing, or is not an image that can be read"


def sprite_problems(scenario: Scenario) -> list[str]:
    """Return a sentence for each agent whose sprite cannot be drawn."""
    return [
        f"“{name}” has its usual figure for now: {problem}"
        for name, appearance in scenario.attachments.appearances.items()
        if (problem := sprite_problem(appearance))
    ]


@lru_cache(maxsize=512)
def _polygons(figure: Figure, colour: str, gaze: Cell) -> list[tuple[QPolygonF, QColor]]:
    drawing = FIGURES[figure]
    return [
        (QPolygonF([QPointF(*point) / SIDE for point in part.outline]), QColor(part.colour(colour)))
        for part in (*drawing.parts, *drawing.eyes(gaze))
    ]


def sprite_of(appearance: Appearance) -> Figure | QImage | None:
    """Return what an appearance is drawn with, or None for the plain body."""
    return _image(appearance.image) if appearance.image else appearance.figure


def paint_sprite(painter: QPainter, sprite: Figure | QImage, colour: str, gaze: Cell) -> None:
    """Paint a sprite in the square of side 1 about the origin."""
    if isinstance(sprite, QImage):
        side = max(sprite.width(), sprite.height())
        box = QRectF(0, 0, sprite.width() / side, sprite.height() / side)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, side > _PIXEL_ART)
        painter.drawImage(box.translated(-box.center()), sprite)
        return
    painter.setPen(Qt.PenStyle.NoPen)
    for polygon, fill in _polygons(sprite, colour, gaze):
        painter.setBrush(fill)
        painter.drawPolygon(polygon)
