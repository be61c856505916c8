"""Maps cells to pixels."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF

from xolemas.session.scene import Piece, Scene
from xolemas_core.model import Cell, Edges, World

_LARGEST_CELL = 120.0


@dataclass(frozen=True)
class Camera:
    """A zoom and a position, which map cells to pixels and back."""

    scale: float
    """Pixels a cell."""
    left: float
    top: float
    """Where the top left corner of cell [0, 0] is."""

    @classmethod
    def fitting(cls, cells: QRectF, pixels: QRectF) -> "Camera":
        """Return the camera that centres some cells in a rectangle of pixels."""
        scale = max(
            min(pixels.width() / cells.width(), pixels.height() / cells.height(), _LARGEST_CELL),
            1e-4,
        )
        return cls.centred(cells.center(), scale, pixels)

    @classmethod
    def centred(cls, centre: QPointF, scale: float, pixels: QRectF) -> "Camera":
        """Return the camera that has a point, in cells, in the middle of a rectangle of pixels."""
        corner = pixels.center() - centre * scale
        return cls(scale, round(corner.x()), round(corner.y()))

    def centre(self, x: float, y: float) -> QPointF:
        """Return the pixel at the centre of a cell."""
        return QPointF(self.left + (x + 0.5) * self.scale, self.top + (y + 0.5) * self.scale)

    def cell(self, point: QPointF) -> Cell:
        """Return the cell under a pixel."""
        x = math.floor((point.x() - self.left) / self.scale)
        y = math.floor((point.y() - self.top) / self.scale)
        return x, y

    def pixels(self, cells: QRectF) -> QRectF:
        """Convert a rectangle of cells to pixels."""
        scale, left, top = self.scale, cells.x(), cells.y()
        return QRectF(
            self.left + left * scale,
            self.top + top * scale,
            cells.width() * scale,
            cells.height() * scale,
        )

    def cells(self, pixels: QRectF) -> QRectF:
        """Convert a rectangle of pixels to cells."""
        corner = pixels.topLeft() - QPointF(self.left, self.top)
        return QRectF(corner / self.scale, pixels.size() / self.scale)

    def panned(self, by: QPointF) -> "Camera":
        """Return a copy that is shifted by so many pixels."""
        return Camera(self.scale, self.left + by.x(), self.top + by.y())

    def zoomed(self, factor: float, about: QPointF, smallest: float) -> "Camera":
        """Return a copy that is zoomed about a pixel, to no less than the `smallest` scale."""
        factor = min(max(self.scale * factor, smallest), _LARGEST_CELL) / self.scale
        left = about.x() + (self.left - about.x()) * factor
        top = about.y() + (self.top - about.y()) * factor
        return Camera(self.scale * factor, left, top)


def extent(piece: Piece) -> QRectF:
    """Return a piece's bounding box, in cells."""
    left, top, width, height = piece.agent.shape.boxes[piece.facing]
    return QRectF(piece.x + left, piece.y + top, width, height)


def frame(scene: Scene) -> QRectF:
    """Return the cells that must be in view: the board and whoever has left an open world."""
    cells = QRectF(0, 0, scene.world.width, scene.world.height)
    if scene.world.edges is Edges.OPEN:
        for piece in scene.pieces:
            cells = cells.united(extent(piece))
        return cells.adjusted(-2, -2, 2, 2)
    return cells


def images(piece: Piece, world: World) -> list[Piece]:
    """Return a piece, and its copy on the other side if it is crossing the edge of a torus."""
    if world.edges is not Edges.WRAP:
        return [piece]
    board, box = QRectF(0, 0, world.width, world.height), extent(piece)
    if board.contains(box):
        return [piece]
    shifts = [
        (across * world.width, down * world.height) for across in (-1, 0, 1) for down in (-1, 0, 1)
    ]
    return [
        replace(piece, x=piece.x + x, y=piece.y + y)
        for x, y in shifts
        if board.intersects(box.translated(x, y))
    ]


def near(point: QPointF, other: QPointF, reach: QPointF) -> QPointF:
    """Move a point by as little as brings it within reach of another, along each axis."""
    return QPointF(
        min(max(point.x(), other.x() - reach.x()), other.x() + reach.x()),
        min(max(point.y(), other.y() - reach.y()), other.y() + reach.y()),
    )
