"""A board whose cells can be pointed at with the arrow keys as well as the mouse."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from xolemas.board.art_painting import colours_for
from xolemas.board.casing import casing
from xolemas.board.view import ARROW_KEYS, ENTER_KEYS, BoardView
from xolemas.session.scene import Scene
from xolemas.theme import Theme
from xolemas_core.model import Cell

_LONG_STEP = 5


class CursorBoard(BoardView):
    """A board with a cell cursor that follows the mouse and the arrow keys."""

    pointed = Signal()

    def __init__(self, theme: Theme, scene: Scene) -> None:
        super().__init__(theme, scene)
        self.cell: Cell | None = None

    def enter(self, cell: Cell) -> None:
        """Act on the cell where Enter was pressed. Subclasses say how."""

    def point_at(self, cell: Cell) -> None:
        """Move the cursor to a cell, if that is on the board."""
        if cell != self.cell and self.scene.world.contains(*cell):
            self.cell = cell
            self.pointed.emit()
            self.update()

    def paint_tools(self, painter: QPainter) -> None:
        """Outline the cell under the cursor."""
        if (
            self.cell
            and self.scene.world.contains(*self.cell)
            and (self.hasFocus() or self.underMouse())
        ):
            colours = colours_for(self.scene, self.theme.colours)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for pen in (casing(1.5, colours), QPen(QColor(colours.text), 1.5)):
                painter.setPen(pen)
                painter.drawRect(self.camera.pixels(QRectF(*self.cell, 1, 1)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at(self.camera.cell(event.position()))
        super().mouseMoveEvent(event)

    def claims(self, key: int) -> bool:
        """Keep the arrow keys and Enter for the cursor."""
        return super().claims(key) or key in ARROW_KEYS or key in ENTER_KEYS

    def keyPressEvent(self, event: QKeyEvent) -> None:
        world, (x, y) = self.scene.world, self.cell or (0, 0)
        if event.key() in ARROW_KEYS:
            dx, dy = ARROW_KEYS[event.key()]
            length = _LONG_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            x = min(max(x + dx * length, 0), world.width - 1)
            y = min(max(y + dy * length, 0), world.height - 1)
            self.point_at((x, y))
            self._follow(self.camera.centre(x, y))
        elif event.key() in ENTER_KEYS and not self.gesture:
            self.point_at((x, y))
            self.enter((x, y))
        else:
            super().keyPressEvent(event)

    def _follow(self, point: QPointF) -> None:
        if self.gesture:
            self.gesture.move(point)
        elif not self.rect().contains(point.toPoint()):
            self.look_through(self.camera.panned(QPointF(self.rect().center()) - point))
            return
        self.hinted.emit(self.advice(point)[1])
