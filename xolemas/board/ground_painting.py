"""Paints the world: floor, slow ground, grid, walls and edges."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.theme import Colours, faded
from xolemas_core.model import Edges, World
from xolemas_core.model.world import SLOW_MARKS
from xolemas_core.pictures.item_looks import slow_opacity

_SMALLEST_GRID = 6
_SMALLEST_RIPPLE = 12
_SMALLEST_RELIEF = 7
_BANDS = 12
"""The rows of pixels that a cell has in the image of walls with depth."""
_FRONT_BANDS, _SHADOW_BANDS = 3, 2
_BLOCK = 16
"""That image covers whole blocks of so many cells a side, so that it serves for many frames."""
_BORDERS = {
    Edges.WALLS: Qt.PenStyle.SolidLine,
    Edges.WRAP: Qt.PenStyle.DashLine,
    Edges.OPEN: Qt.PenStyle.DotLine,
}


def board_rect(world: World, camera: Camera) -> QRectF:
    """Return the rectangle that the world covers, in pixels."""
    return camera.pixels(QRectF(0, 0, world.width, world.height))


def paint_ground(
    painter: QPainter, world: World, camera: Camera, colours: Colours, view: QRectF
) -> None:
    """Paint the floor, the grid, the walls and the border."""
    board = board_rect(world, camera)
    floor = view if world.edges is Edges.OPEN else board.intersected(view)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(floor, colours.board)
    if camera.scale >= _SMALLEST_GRID:
        painter.setPen(QPen(QColor(colours.grid), 0))
        columns = _lines(floor.left(), floor.right(), camera.left, camera.scale)
        rows = _lines(floor.top(), floor.bottom(), camera.top, camera.scale)
        painter.drawLines([QLineF(x, floor.top(), x, floor.bottom()) for x in columns])
        painter.drawLines([QLineF(floor.left(), y, floor.right(), y) for y in rows])
    if world.slowest > 1:
        _paint_slow_ground(painter, world, camera, colours, floor)
    paint_walls(painter, world, camera, colours, with_shadows=True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colours.wall), 1.5, _BORDERS[world.edges]))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(board, 2, 2)


def paint_walls(
    painter: QPainter, world: World, camera: Camera, colours: Colours, with_shadows: bool = False
) -> None:
    """Paint the walls as one scaled image. Large ones have a lit top edge and a darker front."""
    if not world.terrain:
        return
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, camera.scale < 1)
    if camera.scale < _SMALLEST_RELIEF:
        painter.drawImage(board_rect(world, camera), flat_walls(world, colours.wall))
        return
    seen = camera.cells(
        painter.clipBoundingRect() if painter.hasClipping() else QRectF(painter.window())
    )
    left, top = (max(math.floor(n / _BLOCK) * _BLOCK, 0) for n in (seen.left(), seen.top()))
    right = min(math.ceil(seen.right() / _BLOCK) * _BLOCK, world.width)
    bottom = min(math.ceil(seen.bottom() / _BLOCK) * _BLOCK, world.height)
    if left < right and top < bottom:
        area = left, top, right - left, bottom - top
        image = _walls_in_relief(world, area, colours, with_shadows)
        painter.drawImage(camera.pixels(QRectF(*area)), image)


@lru_cache(maxsize=32)
def _walls_in_relief(
    world: World, area: tuple[int, int, int, int], colours: Colours, with_shadows: bool
) -> QImage:
    left, top, width, height = area
    rows = (
        world.terrain[y][left : left + width] if 0 <= y < world.height else "." * width
        for y in range(top - 1, top + height + 1)
    )
    is_wall = np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, width) == ord("#")
    above, here, below = is_wall[:-2], is_wall[1:-1], is_wall[2:]
    wall, shadow = QColor(colours.wall), faded(colours.fog, 0.4 if colours.is_dark else 0.13)
    inks = np.zeros((height, _BANDS, width), np.uint32)
    for bands, cells, colour in (
        (slice(None), here, wall),
        (slice(1), here & ~above, wall.lighter(128 if colours.is_dark else 108)),
        (slice(-_FRONT_BANDS, None), here & ~below, wall.darker(145 if colours.is_dark else 122)),
        (slice(_SHADOW_BANDS * with_shadows), above & ~here, shadow),
    ):
        np.copyto(inks[:, bands], np.uint32(colour.rgba()), where=cells[:, None])
    pixels = inks.tobytes()
    image = QImage(pixels, width, height * _BANDS, 4 * width, QImage.Format.Format_ARGB32)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _paint_slow_ground(
    painter: QPainter, world: World, camera: Camera, colours: Colours, view: QRectF
) -> None:
    """The slower it is, the deeper its tint and the more ripples it has."""
    tints = {mark: faded(colours.slow, slow_opacity(int(mark))).rgba() for mark in SLOW_MARKS}
    painter.drawImage(board_rect(world, camera), _cells_image(world, tints))
    if camera.scale < _SMALLEST_RIPPLE:
        return
    (left, top), (right, bottom) = camera.cell(view.topLeft()), camera.cell(view.bottomRight())
    ripples, half = [], QPointF(camera.scale * 0.13, 0)
    for y in range(max(top, 0), min(bottom + 1, world.height)):
        for x in range(max(left, 0), min(right + 1, world.width)):
            count = min(world.slowness(x, y) // 2 + 1, 4) if world.slowness(x, y) > 1 else 0
            for n in range(count):
                middle = camera.centre(x + 0.36 * (n % 2 - 0.5), y + (n + 0.5) / count - 0.5)
                ripples.append(QLineF(middle - half, middle + half))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pen = QPen(faded(colours.slow, 0.65), max(camera.scale * 0.05, 1), c=Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.drawLines(ripples)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _lines(first: float, last: float, origin: float, spacing: float) -> list[float]:
    indices = range(math.ceil((first - origin) / spacing), math.ceil((last - origin) / spacing))
    return [origin + index * spacing for index in indices]


@lru_cache(maxsize=16)
def flat_walls(world: World, colour: str) -> QImage:
    """Return an image of the walls, with one pixel a cell."""
    return _cells_image(world, {"#": QColor(colour).rgba()})


def _cells_image(world: World, inks: dict[str, int]) -> QImage:
    """One pixel a cell, in the colour of its mark."""
    marks = "".join(world.terrain).encode()
    image = QImage(marks, world.width, world.height, world.width, QImage.Format.Format_Indexed8)
    image.setColorTable([inks.get(chr(code), 0) for code in range(256)])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
