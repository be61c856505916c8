"""Dragging the view."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture


class PanView(Gesture):
    def __init__(
        self, camera: Camera, start: QPointF, look_through: Callable[[Camera], None]
    ) -> None:
        self._camera, self._start, self._look_through = camera, start, look_through

    def move(self, point: QPointF) -> None:
        self._look_through(self._camera.panned(point - self._start))
