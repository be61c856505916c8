"""The board that shows a level before it is imported, and on which its starts are placed."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter

from xolemas.board.camera import Camera
from xolemas.board.cursor_board import CursorBoard
from xolemas.board.tools.gesture import Gesture
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.scene import PieceStyle, Scene
from xolemas.theme import Colours, Theme, faded
from xolemas_core.levels.source_level import Mask
from xolemas_core.model import Cell, Pose, Scenario, World

DELETE_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


@dataclass(frozen=True, eq=False)
class PreviewOverlay:
    """Floor that cannot be reached, and the cells of the layer that is pointed at."""

    unreachable: Mask
    lit: Mask | None

    def paint(self, painter: QPainter, camera: Camera, colours: Colours, view: QRectF) -> None:
        """Tint unreachable floor red, and the cells that are pointed at in the accent colour."""
        kinds = (
            np.where(self.lit, 2, self.unreachable) if self.lit is not None else self.unreachable
        )
        (height, width), pixels = kinds.shape, kinds.astype(np.uint8).tobytes()
        image = QImage(pixels, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable(
            [0, faded(colours.danger, 0.2).rgba(), faded(colours.accent, 0.6).rgba()]
        )
        painter.drawImage(camera.pixels(QRectF(0, 0, width, height)), image)


class PreviewBoard(CursorBoard):
    """The board of the import dialog, on which the agents' starts are placed."""

    agent_picked = Signal(str)
    placed = Signal(str, object)
    """An agent, and the cell where it should start; None for anywhere."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, Scene(World(1, 1)))
        self._scenario: Scenario | None = None
        self._selected = ""
        self.setAccessibleName("Preview of the level")

    def show_starts(self, scenario: Scenario, selected: str) -> None:
        """Show a scenario at its start, with one agent highlighted."""
        if (scenario.world.width, scenario.world.height) != (
            self.scene.world.width,
            self.scene.world.height,
        ):
            self.fit()
        self._scenario, self._selected = scenario, selected
        self.show_scene(
            Scene.of(scenario, scenario.level.start).restyled(selected, look=PieceStyle.SELECTED)
        )

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Drag a piece or place the chosen agent. A right click makes a start random."""
        piece, (x, y) = self.piece_at(point), self.camera.cell(point)
        if button is Qt.MouseButton.RightButton:
            if piece:
                self.placed.emit(piece.agent.name, None)
        elif piece and self._scenario:
            self.agent_picked.emit(piece.agent.name)
            grip = x - int(piece.x), y - int(piece.y)
            return MovePieceTool(
                EditorState(self._scenario, self._scenario.level.start, None),
                piece.agent.name,
                self.camera,
                grip,
                self._place,
            )
        elif self.scene.world.contains(x, y):
            self.enter((x, y))
        return None

    def enter(self, cell: Cell) -> None:
        """Place the chosen agent on a cell."""
        self._place(self._selected, Pose(*cell))

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Name the cell under the pointer."""
        cell = self.camera.cell(point)
        cursor = (
            Qt.CursorShape.OpenHandCursor if self.piece_at(point) else Qt.CursorShape.CrossCursor
        )
        return cursor, str(list(cell)) if self.scene.world.contains(*cell) else " "

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETE_KEYS and not self.gesture:
            self.placed.emit(self._selected, None)
        else:
            super().keyPressEvent(event)

    def _place(self, name: str, pose: Pose) -> None:
        if self._scenario and (
            problem := self._scenario.level.obstruction(name, pose, self._scenario.level.start)
        ):
            self.flash(f"There, {name} {problem}.", "danger")
        else:
            self.flash("")
            self.placed.emit(name, pose[:2])
