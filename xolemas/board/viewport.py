"""Chooses a board's camera: the user's own, one held for a gesture, or the automatic one."""

import time

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtWidgets import QWidget

from xolemas.board.auto_camera import AutoCamera
from xolemas.board.camera import Camera, frame
from xolemas.session.scene import Scene

_MARGIN = 6
_GLIDE_MILLISECONDS = 20
"""A little longer than a frame, so that a game in motion is not painted twice as often."""
_LONGEST_GLIDE_SECONDS = 0.05


def _inside_margin(size: QSize) -> QRectF:
    width, height = (max(side - 2 * _MARGIN, 1) for side in (size.width(), size.height()))
    return QRectF(_MARGIN, _MARGIN, width, height)


def whole_level(scene: Scene, size: QSize) -> Camera:
    """Return the camera that shows all of a scene on a board of some size."""
    return Camera.fitting(frame(scene), _inside_margin(size))


class Viewport:
    """The cameras of one board. It repaints the board for as long as the automatic one glides."""

    def __init__(self, board: QWidget) -> None:
        self._board = board
        self.chosen: Camera | None = None
        """Where the user has zoomed or panned to."""
        self.held: Camera | None = None
        """Where it was looking when the gesture under way began."""
        self.follows = True
        self.part: QRectF | None = None
        """The cells to show in place of the whole level."""
        self._auto = AutoCamera()
        self._glided_at = 0.0
        self._timer = QTimer(board, singleShot=True, interval=_GLIDE_MILLISECONDS)
        self._timer.timeout.connect(board.update)

    def choose(self, camera: Camera | None) -> None:
        """Fix the view to a camera, or with None make it automatic."""
        self.chosen = camera
        self._auto.reset()

    def camera(self, scene: Scene, may_move_in: bool, is_compact: bool) -> Camera:
        """Return the camera for a scene."""
        if fixed := self.chosen or self.held:
            return fixed
        if self.follows and may_move_in:
            return self._auto.camera(scene, _inside_margin(self._board.size()), is_compact)
        return Camera.fitting(self.part or frame(scene), _inside_margin(self._board.size()))

    def glide(self, scene: Scene) -> None:
        """Move a following camera on by the time since the last frame."""
        last, self._glided_at = self._glided_at, time.monotonic()
        seconds = min(self._glided_at - last, _LONGEST_GLIDE_SECONDS)
        is_free = self.follows and not (self.chosen or self.held)
        if is_free and self._auto.advance(scene, _inside_margin(self._board.size()), seconds):
            self._timer.start()
