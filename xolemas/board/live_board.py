"""The board of the live game, on which a character is clicked to ask why, or grabbed to coach."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from xolemas.board.camera import Camera, extent
from xolemas.board.piece_handles import PieceHandle, placed_handles
from xolemas.board.tools.draw_action import HANDLE_RADIUS, handle_box, paint_handle
from xolemas.board.tools.gesture import Gesture
from xolemas.board.view import BoardView
from xolemas.session.scene import Piece, Scene
from xolemas.theme import Theme

_MOVING_CELLS, _MOVING_PIXELS = 1.5, 24
"""A character that is moving is caught from so far off, whichever is more."""


class Grab(NamedTuple):
    """A press on a character of the live game."""

    name: str
    by_handle: bool
    button: Qt.MouseButton
    point: QPointF


class LiveBoard(BoardView):
    """Reports clicks on characters, and drags from them, which another board carries out."""

    held = Signal()
    """A character is pressed on, so the game should stop."""
    grabbed = Signal(object)
    """The `Grab` that has become a drag."""
    dragged = Signal(QPointF)
    """Where the pointer is on the screen."""
    dropped = Signal()

    def __init__(self, theme: Theme, scene: Scene) -> None:
        super().__init__(theme, scene)
        self.is_moving = False
        self.is_paused = False
        """By the viewer, and not only between two games."""
        self._grab: Grab | None = None
        self._is_dragging = False
        self._placed: tuple[Scene, Camera, list[PieceHandle]] | None = None

    def _handles(self) -> list[PieceHandle]:
        """They are placed once a frame, for its labels and its painting both."""
        if self.is_compact or not self.is_paused:
            return []
        scene, camera = self.scene, self.camera
        if not (self._placed and self._placed[0] is scene and self._placed[1] == camera):
            self._placed = scene, camera, placed_handles(scene, camera, None)
        return self._placed[2]

    def _target_at(self, point: QPointF) -> tuple[Piece | None, bool]:
        """Return the piece that a press would take, and whether by a handle."""
        if (piece := self.piece_at(point)) and not piece.agent.is_fixed:
            return piece, False
        for handle in self._handles():
            if QLineF(handle.centre, point).length() <= HANDLE_RADIUS:
                return handle.piece, True

        def distance(other: Piece) -> float:
            return QLineF(self.camera.pixels(extent(other)).center(), point).length()

        reach = max(_MOVING_CELLS * self.camera.scale, _MOVING_PIXELS) * self.is_moving
        near = (other for other in self.scene.characters if distance(other) < reach)
        return min(near, key=distance, default=piece), False

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Hold the character under the pointer, until a drag or a release says what for."""
        piece, by_handle = self._target_at(point)
        if piece:
            self._grab = Grab(piece.agent.name, by_handle, button, point)
            self.held.emit()
        else:
            self.piece_clicked.emit("")
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (grab := self._grab):
            super().mouseMoveEvent(event)
            return
        moved = (event.position() - grab.point).manhattanLength()
        if not self._is_dragging and moved >= QApplication.startDragDistance():
            self._is_dragging = True
            self.grabbed.emit(grab)
        if self._is_dragging:
            self.dragged.emit(event.globalPosition())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grab, was_dragging = self._grab, self._is_dragging
        self._grab, self._is_dragging = None, False
        if was_dragging:
            self.dragged.emit(event.globalPosition())
            self.dropped.emit()
        elif grab:
            self.piece_clicked.emit(grab.name)
        else:
            super().mouseReleaseEvent(event)

    def handle_boxes(self) -> list[QRectF]:
        """Return the boxes of the handles, which names must keep clear of."""
        return [handle_box(handle.centre) for handle in self._handles()]

    def paint_tools(self, painter: QPainter) -> None:
        """Paint the handles from which actions are drawn, while the game is paused."""
        for _, step, centre in self._handles():
            paint_handle(painter, step, centre, self.theme.colours)

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Say how to coach from this moment, and how to ask why a character moves."""
        piece, by_handle = self._target_at(point)
        if piece and by_handle:
            advice = f"Drag this handle to show {piece.agent.name} what to do at this moment."
            return Qt.CursorShape.CrossCursor, advice
        return (
            Qt.CursorShape.OpenHandCursor if piece else Qt.CursorShape.ArrowCursor,
            "Drag a character to coach from this moment. Click one to see why it moves.",
        )
