"""Paints an agent's sprite: a built-in figure, or the designer's own image."""

import math
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPolygonF

from xolemas_core.files.file_value import suggestion
from xolemas_core.levels.local_paths import file_state
from xolemas_core.model import InputError, Scenario
from xolemas_core.model.appearance import Appearance, Figure, ImagePart
from xolemas_core.pictures.figure_poses import CANVAS, RIM, FigurePose
from xolemas_core.pictures.polygons import SIDE, Outline

_LARGEST_IMAGE = 256
_LARGEST_FIGURE = 384
_PIXEL_ART = 64
"""An image of no more pixels a side is enlarged without smoothing."""


def own_image(sprite: str) -> QImage | None:
    """Return a sprite's image, which is read again only when its file has changed."""
    part = ImagePart.parse(sprite)
    state = file_state(Path(part.path))
    return _read_image(part, state) if state else None


@lru_cache(maxsize=128)
def _read_image(part: ImagePart, _state: object) -> QImage | None:
    image = _read_part(part) if part.box else QImageReader(part.path).read()
    if max(image.width(), image.height()) > _LARGEST_IMAGE:
        image = image.scaled(
            _LARGEST_IMAGE,
            _LARGEST_IMAGE,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
    return None if image.isNull() else image


def _read_part(part: ImagePart) -> QImage:
    """A tile is read like the art of its level, within the same limits. Its margin is cut off."""
    from xolemas_core.levels.art.images import ImageFiles

    try:
        tile = ImageFiles().part(part)
    except InputError:
        return QImage()
    tile = tile.crop(tile.getbbox())
    return QImage(tile.tobytes(), *tile.size, QImage.Format.Format_RGBA8888).copy()


def sprite_problem(appearance: Appearance) -> str:
    """Return in words why a sprite cannot be drawn, or nothing if it can."""
    if not appearance.sprite or appearance.figure:
        return ""
    if not appearance.image:
        return f"there is no figure “{appearance.sprite}”; {suggestion(appearance.sprite, Figure)}"
    if own_image(appearance.image):
        return ""
    return (
        f"{ImagePart.parse(appearance.image).path} is missing, or is not an image that can be read"
    )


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
    transform = painter.deviceTransform()
    is_smooth = side > min(_PIXEL_ART, math.hypot(transform.m11(), transform.m12()))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_smooth)
    painter.drawImage(box.translated(-box.center()), image)


def paint_figure(painter: QPainter, pose: FigurePose, colour: str, rim: str) -> None:
    """Paint a built-in figure in the square of side 1 about the origin, from a kept image."""
    side, transform = CANVAS / SIDE, painter.deviceTransform()
    pixels = side * math.hypot(transform.m11(), transform.m12())
    # The image is larger than it is shown, so that it stays sharp between pixels and at a slant.
    size = min(math.ceil(pixels * 1.5 / 8) * 8, _LARGEST_FIGURE)
    image = _figure_image(pose._replace(faces_left=False), colour, rim, size)
    painter.scale(-1 if pose.faces_left else 1, 1)
    # Faint figures come in crowds, and smoothing them would take much of a frame.
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, painter.opacity() > 0.25)
    painter.drawImage(QRectF(-side / 2, -side / 2, side, side), image)


@lru_cache(maxsize=512)
def _figure_image(pose: FigurePose, colour: str, rim: str, pixels: int) -> QImage:
    """The rim is the silhouette, stamped all round. That is far quicker than stroking each part."""
    figure = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    figure.fill(Qt.GlobalColor.transparent)
    image = figure.copy()
    with QPainter(figure) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(pixels / CANVAS, pixels / CANVAS)
        painter.setPen(Qt.PenStyle.NoPen)
        for part in pose.parts():
            painter.setBrush(QColor(part.colour(colour)))
            painter.drawPolygon(_polygon(part.outline))
    with QPainter(image) as painter:
        width = max(RIM * pixels / CANVAS, 1)
        for angle in (math.tau * step / 8 for step in range(8)):
            painter.drawImage(
                round(width * math.cos(angle)), round(width * math.sin(angle)), figure
            )
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(rim))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.drawImage(0, 0, figure)
    return image


@lru_cache(maxsize=1024)
def _polygon(outline: Outline) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in outline])
