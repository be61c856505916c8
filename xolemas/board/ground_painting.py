"""Paints the world: floor, grid, walls and edges."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.theme import Colours
from xolemas_core.model import Edges, World

_SMALLEST_GRID = 6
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
    paint_walls(painter, world, camera, colours)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colours.wall), 1.5, _BORDERS[world.edges]))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(board, 2, 2)


def paint_walls(painter: QPainter, world: World, camera: Camera, colours: Colours) -> None:
    """Paint the world's walls alone, as one scaled image."""
    if world.terrain:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, camera.scale < 1)
        painter.drawImage(board_rect(world, camera), _walls(world, colours.wall))


def _lines(first: float, last: float, origin: float, spacing: float) -> list[float]:
    indices = range(math.ceil((first - origin) / spacing), math.ceil((last - origin) / spacing))
    return [origin + index * spacing for index in indices]


@lru_cache(maxsize=16)
def _walls(world: World, colour: str) -> QImage:
    """One pixel a cell."""
    marks = "".join(world.terrain).encode()
    image = QImage(marks, world.width, world.height, world.width, QImage.Format.Format_Indexed8)
    image.setColorTable([QColor(colour).rgba() if chr(code) == "#" else 0 for code in range(256)])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
