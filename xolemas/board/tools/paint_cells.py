"""Painting and erasing cells, with a brush or by the rectangle."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture
from xolemas.session.editing.level_edits import Span
from xolemas.theme import Colours, faded
from xolemas_core.model import Cell, World

Apply = Callable[[Iterable[Span]], None]
Ink = QColor | QImage
"""What stands in for the paint while the gesture lasts: a colour, or a picture for each cell."""


class PaintGesture(Gesture):
    """Gathers the cells that a tool paints."""

    def __init__(self, world: World, camera: Camera, start: Cell, ink: Ink, apply: Apply) -> None:
        self._world = world
        self._camera = camera
        self._ink = ink
        self._apply = apply
        self._first = self._last = start

    def move(self, point: QPointF) -> None:
        """Extend the gesture to the cell under the pointer."""
        self.reach(self._camera.cell(point))

    def reach(self, cell: Cell) -> None:
        """Extend the gesture to a cell."""
        self._last = cell

    def _fill(self, painter: QPainter, cells: QRectF) -> None:
        inside = cells.intersected(QRectF(0, 0, self._world.width, self._world.height))
        box = self._camera.pixels(inside)
        if isinstance(self._ink, QColor):
            painter.fillRect(box, self._ink)
            return
        brush, zoom = QBrush(self._ink), self._camera.scale / self._ink.width()
        brush.setTransform(QTransform(zoom, 0, 0, zoom, self._camera.left, self._camera.top))
        painter.fillRect(box, brush)


class BrushTool(PaintGesture):
    """The gesture that paints every cell along the pointer's path."""

    def __init__(self, world: World, camera: Camera, start: Cell, ink: Ink, apply: Apply) -> None:
        super().__init__(world, camera, start, ink, apply)
        self._cells = {start}

    def reach(self, cell: Cell) -> None:
        """Add the cells on the line from the last one to this.

        Cells join side by side, because agents slip through a wall that only touches at its
        corners.
        """
        (x, y), (dx, dy) = self._last, (cell[0] - self._last[0], cell[1] - self._last[1])
        across = down = 0
        for _ in range(abs(dx) + abs(dy)):
            is_across = (2 * across + 1) * abs(dy) < (2 * down + 1) * abs(dx)
            across, down = across + is_across, down + (not is_across)
            self._cells.add((x + across * (1 if dx > 0 else -1), y + down * (1 if dy > 0 else -1)))
        self._last = cell

    def end(self) -> None:
        """Paint the cells that were brushed."""
        self._apply([(y, range(x, x + 1)) for x, y in self._cells])

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Show the cells that were brushed so far."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for x, y in self._cells:
            self._fill(painter, QRectF(x, y, 1, 1))


class RectangleTool(PaintGesture):
    """The gesture that paints a block between two corners."""

    def _sides(self) -> tuple[range, range]:
        """Its columns and rows on the board."""
        (left, right), (top, bottom) = (
            sorted(pair) for pair in zip(self._first, self._last, strict=True)
        )
        columns = range(max(left, 0), min(right + 1, self._world.width))
        rows = range(max(top, 0), min(bottom + 1, self._world.height))
        return columns, rows

    def end(self) -> None:
        """Paint the block."""
        columns, rows = self._sides()
        self._apply([(y, columns) for y in rows])

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Show the block, with an outline."""
        columns, rows = self._sides()
        cells = QRectF(columns.start, rows.start, len(columns), len(rows))
        self._fill(painter, cells)
        painter.setPen(QPen(QColor(colours.accent), 1.5))
        painter.setBrush(faded(colours.accent, 0))
        painter.drawRect(self._camera.pixels(cells))
