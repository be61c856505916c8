"""Paints the world: floor, slow ground, grid, walls and edges."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QRegion

from xolemas.board.camera import Camera
from xolemas.theme import Colours, faded
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Edges, World
from xolemas_core.model.world import SLOW_MARKS
from xolemas_core.pictures.item_looks import slow_opacity

_SMALLEST_GRID = 6
_SMALLEST_RIPPLE = 12
_SMALLEST_RELIEF = 7
_LIT, _FRONT, _SHADOW = 0.08, 0.25, 0.17
"""The heights of a wall's top edge, its front and its shadow, in cells."""
_BLOCK = 16
"""Walls are worked out for whole blocks of so many cells a side, which serve for many frames."""
_Area = tuple[int, int, int, int]
"""Left, top, right and bottom, in cells."""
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
        paint_slow_ground(painter, world, camera, colours, floor)
    paint_walls(painter, world, camera, colours, with_shadows=True)
    paint_border(painter, world, camera, colours)


def paint_border(painter: QPainter, world: World, camera: Camera, colours: Colours) -> None:
    """Paint the line round the world, in the style of its edges."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colours.wall), 1.5, _BORDERS[world.edges]))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(board_rect(world, camera), 2, 2)


def paint_walls(
    painter: QPainter, world: World, camera: Camera, colours: Colours, with_shadows: bool = False
) -> None:
    """Paint the walls. Unless they are tiny, they have a lit top edge and a darker front.

    A level's own art has its walls in it.
    """
    if not world.terrain or colours.is_over_art:
        return
    if camera.scale < _SMALLEST_RELIEF:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, camera.scale < 1)
        painter.drawImage(board_rect(world, camera), flat_walls(world, colours.wall))
        return
    seen = painter.clipBoundingRect() if painter.hasClipping() else QRectF(painter.window())
    if not (area := _blocks_round(world, camera.cells(seen))):
        return
    wall, is_dark = QColor(colours.wall), colours.is_dark
    inks = [wall, wall.lighter(128 if is_dark else 108), wall.darker(145 if is_dark else 122)]
    inks += [faded(colours.fog, 0.4 if is_dark else 0.13)] * with_shadows
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.translate(camera.left, camera.top)
    painter.scale(camera.scale, camera.scale)
    painter.setPen(Qt.PenStyle.NoPen)
    for ink, boxes in zip(inks, _wall_boxes(world, *area), strict=False):
        painter.setBrush(ink)
        painter.drawRects(boxes)
    painter.restore()


def clip_to_floor(painter: QPainter, world: World, camera: Camera, box: QRectF) -> None:
    """Keep what is painted in a box of pixels off the walls, unless those are tiny."""
    area = _blocks_round(world, camera.cells(box & QRectF(painter.window())))
    if area and world.terrain and camera.scale >= _SMALLEST_RELIEF:
        floor = QRegion(box.toAlignedRect()) - _wall_region(world, camera, area)
        painter.setClipRegion(floor, Qt.ClipOperation.IntersectClip)


def _blocks_round(world: World, cells: QRectF) -> _Area | None:
    left, top = (max(math.floor(n / _BLOCK) * _BLOCK, 0) for n in (cells.left(), cells.top()))
    right = min(math.ceil(cells.right() / _BLOCK) * _BLOCK, world.width)
    bottom = min(math.ceil(cells.bottom() / _BLOCK) * _BLOCK, world.height)
    return (left, top, right, bottom) if left < right and top < bottom else None


@lru_cache(maxsize=32)
def _wall_region(world: World, camera: Camera, area: _Area) -> QRegion:
    region = QRegion()
    for box in _wall_boxes(world, *area)[0]:
        region += camera.pixels(box).toAlignedRect()
    return region


@lru_cache(maxsize=32)
def _wall_boxes(world: World, left: int, top: int, right: int, bottom: int) -> list[list[QRectF]]:
    """The walls of an area, their top edges, their fronts and their shadows, in cells."""
    rows = (
        world.terrain[y][left:right] if 0 <= y < world.height else "." * (right - left)
        for y in range(top - 1, bottom + 1)
    )
    is_wall = np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, right - left) == ord("#")
    above, here, below = is_wall[:-2], is_wall[1:-1], is_wall[2:]

    def runs(cells: Array, down: float, height: float) -> list[QRectF]:
        ends = np.argwhere(np.diff(cells, prepend=False, append=False)).reshape(-1, 4).tolist()
        return [QRectF(left + x, top + y + down, end - x, height) for y, x, _, end in ends]

    return [
        runs(here, 0, 1),
        runs(here & ~above, 0, _LIT),
        runs(here & ~below, 1 - _FRONT, _FRONT),
        runs(above & ~here, 0, _SHADOW),
    ]


def paint_slow_ground(
    painter: QPainter, world: World, camera: Camera, colours: Colours, view: QRectF
) -> None:
    """Paint slow ground. The slower it is, the deeper its tint and the more ripples it has."""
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
