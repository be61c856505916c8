"""What every drag on a board has in common."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from xolemas.session.scene import Scene
from xolemas.theme import Colours


class Gesture:
    """It starts when it is made. To cancel it, drop it: nothing is edited before `end`."""

    has_tags = False
    """Whether it writes on the board, so that the names must make way."""

    def move(self, point: QPointF) -> None:
        raise NotImplementedError

    def end(self) -> None:
        """The button was released."""

    def preview(self, scene: Scene) -> Scene:
        """The scene as it would be."""
        return scene

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Whatever else guides the hand."""
