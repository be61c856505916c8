"""The board that shows a level before it is imported, to put its walls and starts right."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.board.cursor_board import CursorBoard
from xolemas.board.tools.gesture import Gesture
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.scene import Piece, Scene
from xolemas.theme import Colours, Theme, faded
from xolemas_core.levels.source_level import Mask
from xolemas_core.model import Cell, Pose, Scenario, World

DELETE_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace
_HIGHLIGHT = "#ff2fc8"
"""A colour that levels' art seldom has. It is the same in both themes."""
_MOST_RINGED = 60
_SMALLEST_RING = 9


@dataclass(frozen=True, eq=False)
class CellTint:
    """A wash of colour over some cells."""

    cells: Mask
    colour: str
    opacity: float

    @cached_property
    def _pixels(self) -> bytes:
        return self.cells.astype(np.uint8).tobytes()

    def paint(self, painter: QPainter, camera: Camera, colours: Colours, view: QRectF) -> None:
        """Tint the cells."""
        height, width = self.cells.shape
        image = QImage(self._pixels, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable([0, faded(self.colour, self.opacity).rgba()])
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(camera.pixels(QRectF(0, 0, width, height)), image)
        painter.restore()


def _built_part(unreachable: Mask) -> QRectF | None:
    """Return the walls and the floor in play, if most of the level lies empty around them."""
    columns, rows = (np.flatnonzero(~unreachable.all(axis)) for axis in (0, 1))
    if not len(rows):
        return None
    part = QRectF(QPointF(columns[0], rows[0]), QPointF(columns[-1] + 1, rows[-1] + 1))
    is_small = part.width() * part.height() < unreachable.size / 2
    return part.adjusted(-1, -1, 1, 1) if is_small else None


class PreviewBoard(CursorBoard):
    """The board of the import dialog. A click flips a tile, and a drag moves a character."""

    placed = Signal(str, object)
    """An agent, and the cell where it should start; None for anywhere."""
    flipped = Signal(object)
    """A cell whose tile should change between wall and floor."""
    left = Signal()
    """The cursor is on no cell any more."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, Scene(World(1, 1)))
        self._scenario: Scenario | None = None
        self._lit: CellTint | None = None
        self._ringed: tuple[Cell, ...] = ()
        self._carried: Gesture | None = None
        self.setAccessibleName("Preview of the level")

    @property
    def lit(self) -> Mask | None:
        """The cells that are highlighted."""
        return self._lit.cells if self._lit else None

    @property
    def pointed_piece(self) -> Piece | None:
        """The character under the cursor."""
        return self.piece_at(self.camera.centre(*self.cell)) if self.cell else None

    def show_scenario(self, scenario: Scenario, unreachable: Mask) -> None:
        """Show a scenario at its start, with walls tinted and unreachable floor faded."""
        old, new = self.scene.world, scenario.world
        if (old.width, old.height) != (new.width, new.height):
            self.fit()
        self._scenario = scenario
        self._viewport.part = _built_part(unreachable)
        scene = Scene.of(scenario, scenario.level.start)
        self.show_scene(replace(scene, tints_walls=True), self.note)
        self.show_overlay(CellTint(unreachable, self.theme.colours.board, 0.55))

    def highlight(
        self, note: str, cells: Mask | None = None, ringed: tuple[Cell, ...] = ()
    ) -> None:
        """Tint some cells and ring others, with words on them for the caption line."""
        self._lit = None if cells is None else CellTint(cells, _HIGHLIGHT, 0.45)
        self._ringed = ringed[:_MOST_RINGED]
        self.show_scene(self.scene, note)

    def carry(self, name: str, grip: Cell = (0, 0)) -> None:
        """Pick a character up. It follows the cursor until a click or Enter puts it down."""
        self.setFocus()
        self._carried = self._move_tool(name, grip)
        self.begin(self._carried)
        self.flash(f"Click where {name} starts, or use the arrow keys and Enter.")

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Drag a character or flip a tile. A right click makes a start random."""
        piece, cell = self.piece_at(point), self.camera.cell(point)
        if button is Qt.MouseButton.RightButton:
            if piece:
                self.placed.emit(piece.agent.name, None)
        elif piece:
            return self._move_tool(piece.agent.name, _grip(piece, cell))
        elif self.scene.world.contains(*cell):
            self.point_at(cell)
            self.flipped.emit(cell)
        return None

    def enter(self, cell: Cell) -> None:
        """Pick up the character on a cell, or else flip its tile."""
        if piece := self.pointed_piece:
            self.carry(piece.agent.name, _grip(piece, cell))
        else:
            self.flipped.emit(cell)

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Name the cell under the pointer."""
        cell = self.camera.cell(point)
        if not self.scene.world.contains(*cell):
            return Qt.CursorShape.ArrowCursor, " "
        shapes = Qt.CursorShape
        cursor = shapes.OpenHandCursor if self.piece_at(point) else shapes.PointingHandCursor
        return cursor, str(list(cell))

    def paint_beneath(self, painter: QPainter) -> None:
        """Tint the highlighted cells."""
        if self._lit and not self.gesture:
            self._lit.paint(painter, self.camera, self.theme.colours, QRectF(self.rect()))

    def paint_tools(self, painter: QPainter) -> None:
        """Ring what is pointed at in the list, large enough to be found on any level."""
        super().paint_tools(painter)
        camera = self.camera
        radius = max(camera.scale * 0.8, _SMALLEST_RING)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in (self.theme.colours.on_accent, 6), (_HIGHLIGHT, 3):
            painter.setPen(QPen(QColor(colour), width))
            for cell in self._ringed:
                painter.drawEllipse(camera.centre(*cell), radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The release puts down a character that is carried."""
        is_carrying = self.gesture and self.gesture is self._carried
        if not (is_carrying and event.button() is Qt.MouseButton.LeftButton):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not self.scene.world.contains(*self.camera.cell(event.position())):
            self._leave()

    def leaveEvent(self, event: QEvent) -> None:
        self._leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETE_KEYS and not self.gesture and (piece := self.pointed_piece):
            self.placed.emit(piece.agent.name, None)
        else:
            super().keyPressEvent(event)

    def _leave(self) -> None:
        if self.cell and not self.gesture:
            self.cell = None
            self.left.emit()

    def _move_tool(self, name: str, grip: Cell) -> Gesture | None:
        if not self._scenario:
            return None
        state = EditorState(self._scenario, self._scenario.level.start, None)
        return MovePieceTool(state, name, self.camera, grip, self._place)

    def _place(self, name: str, pose: Pose) -> None:
        if self._scenario and (
            problem := self._scenario.level.obstruction(name, pose, self._scenario.level.start)
        ):
            self.flash(f"There, {name} {problem}.", "danger")
        else:
            self.flash("")
            self.placed.emit(name, pose[:2])


def _grip(piece: Piece, cell: Cell) -> Cell:
    return cell[0] - int(piece.x), cell[1] - int(piece.y)
