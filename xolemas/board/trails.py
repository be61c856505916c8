"""Paints where agents have been."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.board.casing import casing
from xolemas.session.scene import PatrolLine, Point, RouteLine, Trail
from xolemas.theme import Colours, faded

_MOST_POINTS = 400
_LONGEST_STEP = 1.5
"""In cells. A longer one wraps round an edge."""
_SHADES = 8
"""The most parts in which a trail fades."""


def _stretches(points: Sequence[Point], camera: Camera) -> list[list[QPointF]]:
    """In pixels, and broken where the trail wraps round an edge."""
    cells = np.asarray(points, float)
    jumps = (
        np.flatnonzero(np.abs(np.diff(cells, axis=0)).max(axis=1, initial=0) > _LONGEST_STEP) + 1
    )
    pixels = (cells + 0.5) * camera.scale + (camera.left, camera.top)
    return [[QPointF(x, y) for x, y in stretch.tolist()] for stretch in np.split(pixels, jumps)]


def _paint_line(
    painter: QPainter, stretches: list[list[QPointF]], pen: QPen, colours: Colours
) -> None:
    for own in (casing(pen.widthF(), colours, 0.85 * pen.color().alphaF()), pen):
        painter.setPen(own)
        for stretch in stretches:
            painter.drawPolyline(stretch)


def paint_trail(
    painter: QPainter, trail: Trail, camera: Camera, colour: str, colours: Colours
) -> None:
    """Paint the way that an agent has walked, thinner and fainter with age. A ghost's is dashed."""
    if trail.is_ghost:
        pen = QPen(faded(colour, 0.8), 1.4, Qt.PenStyle.DashLine)
        _paint_line(painter, _stretches(trail.points[-_MOST_POINTS:], camera), pen, colours)
        return
    scale = camera.scale
    left, top = camera.left + scale / 2, camera.top + scale / 2
    steps = [
        QLineF(left + x * scale, top + y * scale, left + to_x * scale, top + to_y * scale)
        for (x, y), (to_x, to_y) in pairwise(trail.points)
        if max(abs(to_x - x), abs(to_y - y)) <= _LONGEST_STEP
    ]
    widest, count = min(max(scale * 0.2, 2), 5), min(len(steps) // 2 + 1, _SHADES)
    pens = _fading_pens(colour, widest, count, 0.4 if colours.is_over_art else 0.1)
    for shade, pen in enumerate(pens):
        first, last = (len(steps) * n // len(pens) for n in (shade, shade + 1))
        if colours.is_over_art:
            rim = casing(pen.widthF(), colours, pen.color().alphaF())
            rim.setCapStyle(pen.capStyle())
            painter.setPen(rim)
            painter.drawLines(steps[first:last])
        painter.setPen(pen)
        painter.drawLines(steps[first:last])


@lru_cache(maxsize=128)
def _fading_pens(colour: str, widest: float, count: int, faintest: float) -> list[QPen]:
    """From the oldest part of a trail to the newest."""
    return [
        QPen(
            faded(colour, faintest + 0.6 * youth**1.5),
            widest * (0.45 + 0.55 * youth),
            c=Qt.PenCapStyle.FlatCap,
        )
        for youth in ((shade + 1) / count for shade in range(count))
    ]


def paint_path(painter: QPainter, path: RouteLine, camera: Camera, colours: Colours) -> None:
    """Paint a drawn route as a bold line with an arrowhead."""
    colour, width = QColor(getattr(colours, path.colour)), min(max(camera.scale * 0.3, 2), 5)
    style = Qt.PenStyle.DotLine if path.is_dashed else Qt.PenStyle.SolidLine
    pen = QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    stretches = _stretches(path.cells, camera)
    _paint_line(painter, stretches, pen, colours)
    tip = stretches[-1][-1]
    if before := [point for point in stretches[-1] if point != tip]:
        painter.save()
        painter.translate(tip)
        painter.rotate(math.degrees(math.atan2(tip.y() - before[-1].y(), tip.x() - before[-1].x())))
        corners = [QPointF(x, y) * (width + 1) for x, y in ((-1.1, -1.5), (1.5, 0), (-1.1, 1.5))]
        painter.setPen(casing(0, colours))
        painter.drawPolyline(corners)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon(corners)
        painter.restore()


def patrol_point_radius(camera: Camera) -> float:
    """Return the radius of a patrol's point, in pixels."""
    return min(max(camera.scale * 0.24, 2), 7)


def _box_of(cells: Sequence[Point], camera: Camera) -> QRectF:
    xs, ys = zip(*cells, strict=True)
    return camera.pixels(
        QRectF(QPointF(min(xs) - 1, min(ys) - 1), QPointF(max(xs) + 2, max(ys) + 2))
    )


def paint_patrol(
    painter: QPainter, patrol: PatrolLine, camera: Camera, colour: str, colours: Colours
) -> None:
    """Paint a patrol as a dashed loop, with a ring at each point and a chevron on each leg."""
    width, radius = min(max(camera.scale * 0.07, 1), 2), patrol_point_radius(camera)
    ink = faded(colour, 1 if colours.is_over_art else 0.7)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for leg in patrol.legs:
        if painter.hasClipping() and not _box_of(leg, camera).intersects(
            painter.clipBoundingRect()
        ):
            continue
        stretches = _stretches(leg, camera)
        _paint_line(painter, stretches, QPen(ink, width, Qt.PenStyle.DashLine), colours)
        if len(longest := max(stretches, key=len)) > 2:
            middle = len(longest) // 2
            tip, line = longest[middle], QLineF(longest[middle], longest[middle - 1])
            wings = [QLineF.fromPolar(radius, line.angle() + turn).p2() for turn in (-40, 40)]
            painter.setPen(QPen(ink, width))
            painter.drawPolyline([tip + wings[0], tip, tip + wings[1]])
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(QColor(colours.board))
    for point in patrol.points:
        painter.drawEllipse(camera.centre(*point), radius, radius)
