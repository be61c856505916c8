"""Dragging the view."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture


class PanTool(Gesture):
    """The gesture that drags the view across the board."""

    def __init__(
        self, camera: Camera, start: QPointF, look_through: Callable[[Camera], None]
    ) -> None:
        self._camera = camera
        self._start = start
        self._look_through = look_through

    def move(self, point: QPointF) -> None:
        """Shift the camera by as much as the pointer has moved."""
        self._look_through(self._camera.panned(point - self._start))
