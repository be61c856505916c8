"""An agent's body, cell by cell."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from xolemas.board.camera import Camera
from xolemas.board.view import ARROW_KEYS
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import claims, tip
from xolemas_core.model import Agent, Cell, Role, Shape
from xolemas_core.model.costumes import DEFAULT_COSTUMES, Costume

_LARGEST_CELL = 24
_HOW = (
    "Click or drag over cells to add or remove them; right-click sets the anchor. Keys: "
    "arrows, Space, and A."
)


class ShapeEditor(QWidget):
    """A small grid on which an agent's body and anchor are drawn."""

    drawn = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._costume = theme, DEFAULT_COSTUMES[Role.HUNTER][0]
        self._shape = self._given = Shape()
        self._cursor, self._mark = (0, 0), ""
        self.setFixedHeight(84)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Shape")
        self.setToolTip(tip(_HOW))

    @property
    def camera(self) -> Camera:
        """The mapping from the body's cells to this widget's pixels."""
        width, height = len(self._shape.rows[0]), len(self._shape.rows)
        return Camera(
            min((self.width() - 2) / width, (self.height() - 2) / height, _LARGEST_CELL), 1, 1
        )

    def show_agent(self, agent: Agent, costume: Costume) -> None:
        """Show an agent's body, in its colour."""
        self._shape = self._given = agent.shape
        self._costume = costume
        self._cursor = self._cursor if self._holds(self._cursor) else (0, 0)
        self.setAccessibleDescription(" / ".join(agent.shape.rows))
        self.update()

    def _holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self._shape.rows[0]) and 0 <= cell[1] < len(self._shape.rows)

    def _begin(self, cell: Cell) -> None:
        self._mark = "." if self._shape.rows[cell[1]][cell[0]] == "#" else "#"
        self._put(cell)

    def _put(self, cell: Cell) -> None:
        """The last cell of a body stays."""
        (x, y), rows = cell, list(self._shape.rows)
        rows[y] = rows[y][:x] + self._mark + rows[y][x + 1 :]
        if any("#" in row for row in rows):
            self._shape = Shape(tuple(rows), self._shape.anchor)
        self.update()

    def _end(self) -> None:
        self._mark = ""
        if self._shape != self._given:
            self.drawn.emit(self._shape)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._holds(cell := self.camera.cell(event.position())):
            self._cursor = cell
            if event.button() is Qt.MouseButton.RightButton:
                self._shape = Shape(self._shape.rows, cell)
            else:
                self._begin(cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._mark and self._holds(cell := self.camera.cell(event.position())):
            self._put(cell)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._end()

    def event(self, event: QEvent) -> bool:
        return claims(event, *ARROW_KEYS, Qt.Key.Key_A) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROW_KEYS.get(event.key()):
            cell = self._cursor[0] + step[0], self._cursor[1] + step[1]
            self._cursor = cell if self._holds(cell) else self._cursor
        elif event.key() == Qt.Key.Key_Space:
            self._begin(self._cursor)
        elif event.key() == Qt.Key.Key_A:
            self._shape = Shape(self._shape.rows, self._cursor)
        else:
            super().keyPressEvent(event)
        self._end()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        camera = self.camera
        colours = self._theme.colours
        rows = self._shape.rows
        with QPainter(self) as painter:
            painter.fillRect(camera.pixels(QRectF(0, 0, len(rows[0]), len(rows))), colours.line)
            gap = 0.5 if camera.scale >= 4 else 0
            for y, row in enumerate(rows):
                for x, mark in enumerate(row):
                    cell = camera.pixels(QRectF(x, y, 1, 1)).adjusted(gap, gap, -gap, -gap)
                    painter.fillRect(
                        cell, colours.of(self._costume) if mark == "#" else colours.board
                    )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.text), 1.5))
            if self.hasFocus():
                painter.drawRect(camera.pixels(QRectF(*self._cursor, 1, 1)))
            painter.setBrush(QColor(colours.board))
            painter.drawEllipse(camera.centre(*self._shape.anchor), 3, 3)
