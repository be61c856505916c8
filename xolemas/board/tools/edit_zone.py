"""Dragging out, moving and resizing zones."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture
from xolemas.board.zone_painting import zone_box
from xolemas.theme import Colours, faded
from xolemas_core.model import Area, Cell, World, Zone

_GRAB = 5
_HANDLE = 3


class ZoneGrip(NamedTuple):
    """Where a zone is held."""

    zone: Zone
    sides: Cell = 0, 0
    """For x and y: -1 for its lower edge, 1 for its higher, 0 for neither. With none it moves."""

    @property
    def cursor(self) -> Qt.CursorShape:
        """The pointer that shows what a drag would do."""
        shapes, (x, y) = Qt.CursorShape, self.sides
        if x and y:
            return shapes.SizeFDiagCursor if x == y else shapes.SizeBDiagCursor
        return shapes.SizeHorCursor if x else shapes.SizeVerCursor if y else shapes.SizeAllCursor


def grip_at(
    zones: Sequence[Zone], chosen: Zone | None, camera: Camera, point: QPointF
) -> ZoneGrip | None:
    """Return an edge of the chosen zone under a pixel, or else the smallest zone there."""
    if chosen:
        box = zone_box(chosen.area, camera)
        inward = min(_GRAB, box.width() / 4, box.height() / 4)
        x = (point.x() > box.right() - inward) - (point.x() < box.left() + inward)
        y = (point.y() > box.bottom() - inward) - (point.y() < box.top() + inward)
        outward = min(_GRAB, camera.scale / 3)
        if (x or y) and box.adjusted(-outward, -outward, outward, outward).contains(point):
            return ZoneGrip(chosen, (x, y))
    under = (zone for zone in zones if zone_box(zone.area, camera).contains(point))
    zone = min(under, key=lambda zone: zone.area.width * zone.area.height, default=None)
    return ZoneGrip(zone) if zone else None


def paint_zone_handles(painter: QPainter, area: Area, camera: Camera, colours: Colours) -> None:
    """Outline the chosen zone, with a handle at each corner."""
    box, half = zone_box(area, camera), QPointF(_HANDLE, _HANDLE)
    painter.setPen(QPen(QColor(colours.accent), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    painter.setBrush(QColor(colours.on_accent))
    for corner in (box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()):
        painter.drawRect(QRectF(corner - half, corner + half))


class ZoneTool(Gesture):
    """The gesture that moves or resizes a zone or, without a grip, drags out a new one."""

    def __init__(
        self,
        world: World,
        camera: Camera,
        start: QPointF,
        grip: ZoneGrip | None,
        put: Callable[[Zone | None, Area], None],
    ) -> None:
        self._world, self._camera, self._start = world, camera, start
        self._grip, self._put = grip, put
        self.move(start)

    def move(self, point: QPointF) -> None:
        """Follow the pointer in whole cells, and stay on the board."""
        first, last = self._camera.cell(self._start), self._camera.cell(point)
        by = ((point - self._start) / self._camera.scale).toPoint().toTuple()
        (x, width), (y, height) = (
            self._along(axis, size, first[axis], last[axis], by[axis])
            for axis, size in enumerate((self._world.width, self._world.height))
        )
        self._area = Area(x, y, width, height)

    def _along(self, axis: int, size: int, first: int, last: int, by: int) -> tuple[int, int]:
        """Return where the zone begins along one axis, and its length."""
        if not self._grip:
            low, high = sorted(min(max(end, 0), size - 1) for end in (first, last))
            return low, high - low + 1
        (zone, sides), low = self._grip, self._grip.zone.area[axis]
        high = low + zone.area[axis + 2]
        if not any(sides):
            return min(max(low + by, 0), size - high + low), high - low
        if sides[axis] < 0:
            low = min(max(low + by, 0), high - 1)
        elif sides[axis] > 0:
            high = max(min(high + by, size), low + 1)
        return low, high - low

    def end(self) -> None:
        """Make the edit, unless the zone is as it was."""
        zone = self._grip.zone if self._grip else None
        if not zone or zone.area != self._area:
            self._put(zone, self._area)

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Show the area as it would be."""
        painter.fillRect(zone_box(self._area, self._camera), faded(colours.accent, 0.25))
        paint_zone_handles(painter, self._area, self._camera, colours)
