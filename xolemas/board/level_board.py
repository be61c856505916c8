"""The board on which walls are painted and starts are moved."""

import math
from collections.abc import Iterable
from enum import Enum

from PySide6.QtCore import QPointF, Qt, Signal

from xolemas.board.cursor_board import CursorBoard
from xolemas.board.name_tags import place_radius
from xolemas.board.tools.edit_patrol import PatrolHandles
from xolemas.board.tools.gesture import Gesture
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.board.tools.move_place import MovePlaceTool
from xolemas.board.tools.paint_walls import WallBrushTool, WallRectangleTool
from xolemas.session.document import Document
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.level_edits import (
    Span,
    painted,
    region,
    with_agent_changed,
    with_place_changed,
    without_place,
)
from xolemas.session.level_scene import level_scene, shown_start
from xolemas.session.scene import Scene
from xolemas.theme import Theme
from xolemas_core.model import Agent, Cell, Place, Pose


class LevelEditingTool(Enum):
    """A tool of Level mode. Its value is the name of its command."""

    MOVE = "move_start"
    BRUSH = "brush"
    RECTANGLE = "rectangle"
    FILL = "fill"
    ERASE = "erase"
    PLACE = "mark_place"


_HINTS = {
    LevelEditingTool.MOVE: (
        "Drag an agent to where it should start. By keyboard: "
        "arrows, then Enter, move the chosen one."
    ),
    LevelEditingTool.BRUSH: (
        "Drag to build walls; the right button clears them. By keyboard: Enter, arrows, Enter."
    ),
    LevelEditingTool.RECTANGLE: (
        "Drag out a block of wall; the right button clears one. By keyboard: Enter, arrows, Enter."
    ),
    LevelEditingTool.FILL: (
        "Click floor to fill it with wall as far as it reaches, or click a wall to clear all of it."
    ),
    LevelEditingTool.PLACE: (
        "Click floor to mark a place for errands and for “go to”. Drag one to move it; "
        "right-click removes it."
    ),
    LevelEditingTool.ERASE: "Drag to clear walls. By keyboard: Enter, arrows, Enter.",
}
_PATROL_HINT = (
    "Click the floor to add the next point of the patrol. Drag one to move it; "
    "right-click removes it."
)


class LevelBoard(CursorBoard):
    """The board of Level mode, which turns gestures into proposed edits."""

    proposed = Signal(str, object)
    """The name of an edit, and the level that it gives."""
    agent_picked = Signal(str)
    place_picked = Signal(object)
    """The cell of a place, or of one that is wanted."""
    patrol_proposed = Signal(str, object)
    """An agent's name, and the points of its patrol."""

    def __init__(self, theme: Theme, document: Document) -> None:
        super().__init__(theme, Scene(document.scenario.world))
        self._document, self.tool = document, LevelEditingTool.MOVE
        self._selected: str | None = None
        self._marks_patrol = False
        self._patrols = PatrolHandles(
            self, lambda: document.scenario.level, self.patrol_proposed.emit
        )
        self.setAccessibleName("Level board")
        document.opened.connect(self.fit)

    def show_level(self, selected: str | None) -> None:
        """Show the document's level at its start, with one agent highlighted."""
        self._selected = selected
        self.show_scene(*level_scene(self._document.scenario, selected))

    def preview_agent(self, agent: Agent) -> None:
        """Show an agent as it would be after an edit that is still being made."""
        self.show_scene(self.scene.restyled(agent.name, agent=agent), self.note)

    def mark_patrol(self, is_on: bool) -> None:
        """Let clicks add points to the chosen agent's patrol, in place of the current tool."""
        self._marks_patrol = is_on
        self.begin(None)
        self.hinted.emit(_PATROL_HINT if is_on else _HINTS[self.tool])

    def use(self, tool: LevelEditingTool) -> None:
        """Switch to a tool, and cancel any gesture."""
        self.tool = tool
        self.begin(None)
        self.hinted.emit(_HINTS[tool])

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Begin what the current tool does at a point."""
        if self._marks_patrol:
            return (
                self._patrols.gesture_at(point, button)
                if button is Qt.MouseButton.RightButton
                else self._patrol_from(point)
            )
        if self.tool is LevelEditingTool.PLACE:
            return self._mark(self.camera.cell(point), button is Qt.MouseButton.RightButton)
        if self.tool is not LevelEditingTool.MOVE:
            return self._paint_from(
                self.camera.cell(point), button is not Qt.MouseButton.RightButton
            )
        if not (piece := self.piece_at(point)):
            return self._patrols.gesture_at(point, button)
        self.agent_picked.emit(piece.agent.name)
        scenario = self._document.scenario
        x, y = self.camera.cell(point)
        grip = x - int(piece.x), y - int(piece.y)
        return MovePieceTool(
            EditorState(scenario, shown_start(scenario.level, self._selected), None),
            piece.agent.name,
            self.camera,
            grip,
            self._place,
        )

    def enter(self, cell: Cell) -> None:
        """Use the current tool on the cell under the cursor."""
        if self._marks_patrol:
            self.begin(self._patrol_from(self.camera.centre(*cell)))
        elif self.tool is LevelEditingTool.PLACE:
            self.begin(self._mark(cell, removes=False))
        elif self.tool is not LevelEditingTool.MOVE:
            self.begin(self._paint_from(cell, as_wall=True))
        elif self._selected:
            start = self._document.scenario.agent(self._selected).start or Pose(0, 0)
            self._place(self._selected, Pose(*cell, start.facing))

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Name the cell under the pointer, and say how the current tool works."""
        how = _PATROL_HINT if self._marks_patrol else _HINTS[self.tool]
        hint = "[{}, {}]  {}".format(*self.camera.cell(point), how)
        if self._marks_patrol or self.tool is not LevelEditingTool.MOVE:
            return Qt.CursorShape.CrossCursor, hint
        if self.piece_at(point):
            return Qt.CursorShape.OpenHandCursor, hint
        return self._patrols.advice(point) or (Qt.CursorShape.ArrowCursor, hint)

    def _patrol_from(self, point: QPointF) -> Gesture | None:
        cell = self.camera.cell(point)
        if not self._selected or self.scene.world.misplacement(cell):
            return None
        return self._patrols.grasp(self._document.scenario.agent(self._selected), cell)

    def _mark(self, cell: Cell, removes: bool) -> Gesture | None:
        scenario, reach = self._document.scenario, place_radius(self.camera) / self.camera.scale
        place = next(
            (place for place in scenario.level.places if math.dist(place.cell, cell) <= reach), None
        )
        if not removes:
            self.place_picked.emit(place.cell if place else cell)
        elif place:
            self.proposed.emit(f"remove {place.name}", without_place(scenario, place))
        return (
            MovePlaceTool(scenario.world, place, self.camera, self._move_place)
            if place and not removes
            else None
        )

    def _move_place(self, place: Place, cell: Cell) -> None:
        self.proposed.emit(
            f"move {place.name}", with_place_changed(self._document.scenario, place, cell=cell)
        )

    def _paint_from(self, cell: Cell, as_wall: bool) -> Gesture | None:
        world = self.scene.world
        if self.tool is not LevelEditingTool.FILL:
            kind = WallRectangleTool if self.tool is LevelEditingTool.RECTANGLE else WallBrushTool
            return kind(
                world,
                self.camera,
                cell,
                as_wall and self.tool is not LevelEditingTool.ERASE,
                self._paint,
            )
        if world.contains(*cell):
            self._paint(region(world, cell), as_wall and not world.is_wall(*cell))
        return None

    def _paint(self, spans: Iterable[Span], as_wall: bool) -> None:
        self.proposed.emit(
            "build walls" if as_wall else "clear walls",
            painted(self._document.scenario, spans, as_wall),
        )

    def _place(self, name: str, pose: Pose) -> None:
        scenario = self._document.scenario
        if problem := scenario.level.obstruction(name, pose, scenario.level.start):
            self.flash(f"It does not fit there: {name} {problem}.", "danger")
        else:
            self.proposed.emit(
                f"move the start of {name}",
                with_agent_changed(scenario, scenario.agent(name), start=pose),
            )
