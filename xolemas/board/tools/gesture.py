"""What every drag on a board has in common."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QPainter

from xolemas.board.labels import Label
from xolemas.session.scene import Scene
from xolemas.theme import Colours


def is_shift_down() -> bool:
    """Return whether Shift is held, which varies some gestures."""
    return bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)


class Gesture:
    """One drag on a board.

    It starts when it is made. To cancel it, drop it: nothing is edited before `end`.
    """

    has_tags = False
    """Whether it writes on the board, so that the names must make way."""

    @property
    def words(self) -> str:
        """What it would do if it ended now, where its preview does not say."""
        return ""

    def move(self, point: QPointF) -> None:
        """Follow the pointer to a point, in pixels."""
        raise NotImplementedError

    def end(self) -> None:
        """Make the edit, now that the button is released."""

    def preview(self, scene: Scene) -> Scene:
        """Return the scene as it would be if the gesture ended now."""
        return scene

    def labels(self) -> list[Label]:
        """Return its own words, which are placed before any others."""
        return []

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Paint any guides that the preview does not hold."""
