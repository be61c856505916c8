"""Paints a level's own art as the ground, with what was changed by hand over it."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from xolemas.board.art_image import ArtImage
from xolemas.board.art_store import art_store
from xolemas.board.camera import Camera
from xolemas.board.ground_painting import (
    board_rect,
    paint_border,
    paint_slow_ground,
)
from xolemas.session.scene import Scene
from xolemas.theme import Colours, faded
from xolemas_core.levels.art.changed_cells import changed_cells
from xolemas_core.levels.art.source import LevelLook
from xolemas_core.levels.source_level import Mask
from xolemas_core.model import World
from xolemas_core.model.wall_mask import walls_of

_TINT = 0.34
_SMALLEST_OUTLINED_CELL = 8
_kept_walls = lru_cache(maxsize=8)(walls_of)


def colours_for(scene: Scene, colours: Colours) -> Colours:
    """Return a theme's colours, with a note of whether they will lie over art."""
    return _over_art(colours) if art_store.image(scene.art) else colours


@lru_cache(maxsize=2)
def _over_art(colours: Colours) -> Colours:
    return replace(colours, is_over_art=True)


def paint_picture(
    painter: QPainter, look: LevelLook, image: ArtImage, camera: Camera, colours: Colours
) -> None:
    """Paint a level's picture, toned towards the theme's floor."""
    box = camera.pixels(QRectF(0, 0, look.source.grid.width, look.source.grid.height))
    image.paint(painter, box)
    painter.fillRect(box, faded(colours.board, image.veils[colours.is_dark]))


def paint_changes(
    painter: QPainter,
    look: LevelLook,
    image: ArtImage,
    world: World,
    camera: Camera,
    colours: Colours,
) -> None:
    """Paint plain walls and plain floor where they were changed by hand."""
    added, cleared = changed_cells(world, image.walls_shown(look.walls))
    _paint_cells(painter, cleared, camera, faded(colours.board, 0.88), QColor(colours.muted))
    _paint_cells(painter, added, camera, QColor(colours.wall), QColor(colours.text))


def paint_art(
    painter: QPainter, scene: Scene, image: ArtImage, camera: Camera, colours: Colours, view: QRectF
) -> None:
    """Paint the art, the slow ground, the walls that it does not show, and the border."""
    assert scene.art
    world, floor = scene.world, board_rect(scene.world, camera) & view
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setClipRect(floor, Qt.ClipOperation.IntersectClip)
    painter.fillRect(floor, colours.board)
    paint_picture(painter, scene.art, image, camera, colours)
    paint_changes(painter, scene.art, image, world, camera, colours)
    if world.slowest > 1:
        paint_slow_ground(painter, world, camera, colours, floor)
    if scene.tints_walls and world.terrain:
        tint, edge = faded(colours.accent, _TINT), faded(colours.text, 0.6)
        _paint_cells(painter, _kept_walls(world), camera, tint, edge)
    painter.restore()
    paint_border(painter, world, camera, colours)


def _paint_cells(
    painter: QPainter, cells: Mask, camera: Camera, fill: QColor, edge: QColor
) -> None:
    """Fill some cells as far as they are within the painter's clip, and outline them."""
    seen = camera.cells(painter.clipBoundingRect())
    left, top = (max(math.floor(n) - 1, 0) for n in (seen.left(), seen.top()))
    right, bottom = (max(math.ceil(n) + 1, 0) for n in (seen.right(), seen.bottom()))
    if not (part := cells[top:bottom, left:right]).any():
        return
    (height, width), marks = part.shape, part.astype(np.uint8).tobytes()
    image = QImage(marks, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([0, fill.rgba()])
    box = camera.pixels(QRectF(left, top, width, height))
    painter.drawImage(box, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
    if camera.scale < _SMALLEST_OUTLINED_CELL:
        return
    x, y, padded = box.left(), box.top(), np.pad(part, 1)
    across, upright = (
        (np.argwhere(np.diff(edges, prepend=False, append=False)) * camera.scale)
        .reshape(-1, 4)
        .tolist()
        for edges in (np.diff(padded[:, 1:-1], axis=0), np.diff(padded[1:-1], axis=1).T)
    )
    painter.setPen(QPen(edge, 0))
    painter.drawLines([QLineF(x + start, y + at, x + end, y + at) for at, start, _, end in across])
    painter.drawLines([QLineF(x + at, y + start, x + at, y + end) for at, start, _, end in upright])
