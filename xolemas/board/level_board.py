"""The board on which a level is built: walls, slow ground, items, zones, places and starts."""

import math
from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from xolemas.board.cursor_board import CursorBoard
from xolemas.board.item_painting import item_image
from xolemas.board.marks import place_radius
from xolemas.board.preview_board import DELETE_KEYS
from xolemas.board.tools.edit_patrol import PatrolHandles
from xolemas.board.tools.edit_zone import ZoneGrip, ZoneTool, grip_at, paint_zone_handles
from xolemas.board.tools.gesture import Gesture, is_shift_down
from xolemas.board.tools.move_item import MoveItemTool
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.board.tools.move_place import MovePlaceTool
from xolemas.board.tools.paint_cells import BrushTool, Ink, RectangleTool
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.item_edits import offered_kinds, with_item_moved
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import (
    with_agent_changed,
    with_place_changed,
    without_place,
)
from xolemas.session.editing.level_tools import LevelTool, LevelTools, Stroke
from xolemas.session.level_scene import level_scene, shown_start
from xolemas.session.scene import Scene
from xolemas.theme import Theme, faded
from xolemas_core.model import Agent, Cell, Place, Pose
from xolemas_core.pictures.item_looks import item_looks, slow_opacity

_HINTS = {
    LevelTool.MOVE: (
        "Drag a character to where it should start, or an item to another cell. By keyboard: "
        "arrows, then Enter, move the chosen character."
    ),
    LevelTool.ZONES: (
        "Drag out a zone, with Shift inside another. Drag one to move it, or its edge to resize "
        "it; right-click removes it."
    ),
    LevelTool.PLACES: (
        "Click floor to mark a place for errands and for “go to”. Drag one to move it; "
        "right-click removes it."
    ),
}
_PAINTS = {LevelTool.WALLS: "walls", LevelTool.SLOW: "slow ground", LevelTool.ITEMS: "items"}
_STROKE_HINTS = {
    Stroke.BRUSH: "Drag to paint {}; the right button erases. By keyboard: Enter, arrows, Enter.",
    Stroke.RECTANGLE: (
        "Drag out a block of {}; the right button erases one. By keyboard: Enter, arrows, Enter."
    ),
    Stroke.FILL: "Click floor to fill it with {} as far as it reaches; the right button erases.",
    Stroke.ERASE: "Drag to erase {}. By keyboard: Enter, arrows, Enter.",
}
_PATROL_HINT = (
    "Click the floor to add the next point of the patrol. Drag one to move it; "
    "right-click removes it."
)


class LevelBoard(CursorBoard):
    """The board of Level mode, which turns gestures into edits."""

    opens_on_characters = True
    place_picked = Signal(object)
    """The cell of a place, or of one that is wanted."""

    def __init__(self, theme: Theme, editor: LevelEditor, tools: LevelTools) -> None:
        super().__init__(theme, Scene(editor.scenario.world))
        self._editor, self._tools = editor, tools
        self._marks_patrol = False
        self._patrols = PatrolHandles(self, lambda: editor.scenario.level, editor.change_patrol)
        self.setAccessibleName("Level board")
        tools.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.show_scene(*level_scene(self._editor.scenario, self._editor.agent.name))

    def preview_agent(self, agent: Agent) -> None:
        """Show an agent as it would be after an edit that is still being made."""
        self.show_scene(self.scene.restyled(agent.name, agent=agent), self.note)

    def mark_patrol(self, is_on: bool) -> None:
        """Let clicks add points to the chosen agent's patrol, in place of the current tool."""
        self._marks_patrol = is_on
        self.restart()

    def restart(self) -> None:
        """Cancel any gesture, and say how the tool in hand works."""
        self.begin(None)
        self.hinted.emit(self._hint)

    @property
    def _hint(self) -> str:
        tool = self._tools.tool
        if self._marks_patrol:
            return _PATROL_HINT
        return _HINTS.get(tool) or _STROKE_HINTS[self._tools.stroke].format(_PAINTS[tool])

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Begin what the tool in hand does at a point."""
        tool, is_right = self._tools.tool, button is Qt.MouseButton.RightButton
        if self._marks_patrol:
            return self._patrols.gesture_at(point, button) if is_right else self._patrol_from(point)
        if tool is LevelTool.PLACES:
            return self._mark(self.camera.cell(point), is_right)
        if tool is LevelTool.ZONES:
            return self._zone_from(point, is_right)
        if tool.paints:
            return self._paint_from(self.camera.cell(point), is_right)
        return self._move_from(point, button)

    def enter(self, cell: Cell) -> None:
        """Use the tool in hand on the cell under the cursor."""
        if self._marks_patrol or self._tools.tool is not LevelTool.MOVE:
            self.begin(self.gesture_at(self.camera.centre(*cell), Qt.MouseButton.LeftButton))
        else:
            agent = self._editor.agent
            self._place(agent.name, Pose(*cell, (agent.start or Pose(0, 0)).facing))

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Name the cell under the pointer, and say how the tool in hand works."""
        cell = self.camera.cell(point)
        slowness = self.scene.world.slowness(*cell)
        ground = f" takes {slowness} times as long." if slowness > 1 else ""
        hint = f"{list(cell)}{ground}  {self._hint}"
        if self._shows_zone_handles and (grip := self._grip_at(point)):
            return grip.cursor, hint
        if self._marks_patrol or self._tools.tool is not LevelTool.MOVE:
            return Qt.CursorShape.CrossCursor, hint
        if self.piece_at(point) or self._has_item(cell):
            return Qt.CursorShape.OpenHandCursor, hint
        return self._patrols.advice(point) or (Qt.CursorShape.ArrowCursor, hint)

    @property
    def _shows_zone_handles(self) -> bool:
        return self._tools.tool is LevelTool.ZONES and not self._marks_patrol

    def paint_tools(self, painter: QPainter) -> None:
        """Add the handles of the chosen zone."""
        super().paint_tools(painter)
        if self._shows_zone_handles and not self.gesture and (zone := self._tools.zone):
            paint_zone_handles(painter, zone.area, self.camera, self.theme.colours)

    def claims(self, key: int) -> bool:
        """With the zone tool, Del removes the chosen zone, and not the chosen agent."""
        return super().claims(key) or (key in DELETE_KEYS and self._shows_zone_handles)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETE_KEYS and self._shows_zone_handles and not self.gesture:
            self._tools.remove_zone(self._tools.zone)
        else:
            super().keyPressEvent(event)

    def _has_item(self, cell: Cell) -> bool:
        return any(item.cell == cell for item in self.scene.objectives.layout.few)

    def _move_from(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        editor, (x, y) = self._editor, self.camera.cell(point)
        if not (piece := self.piece_at(point)):
            if self._has_item((x, y)):
                return MoveItemTool(self.scene.world, (x, y), self.camera, self._move_item)
            return self._patrols.gesture_at(point, button)
        editor.choose(editor.scenario.agent(piece.agent.name))
        return MovePieceTool(
            EditorState(
                editor.scenario, shown_start(editor.scenario.level, piece.agent.name), None
            ),
            piece.agent.name,
            self.camera,
            (x - int(piece.x), y - int(piece.y)),
            self._place,
        )

    def _move_item(self, origin: Cell, target: Cell) -> None:
        self._editor.apply("move an item", partial(with_item_moved, origin=origin, target=target))

    def _grip_at(self, point: QPointF) -> ZoneGrip | None:
        zones = () if is_shift_down() else self._editor.scenario.level.zones
        return grip_at(zones, self._tools.zone if zones else None, self.camera, point)

    def _zone_from(self, point: QPointF, removes: bool) -> Gesture | None:
        world, grip = self.scene.world, self._grip_at(point)
        if removes:
            self._tools.remove_zone(grip.zone if grip else None)
        elif grip:
            self._tools.choose_zone(grip.zone)
        if removes or not (grip or world.contains(*self.camera.cell(point))):
            return None
        return ZoneTool(world, self.camera, point, grip, self._tools.put_zone)

    def _patrol_from(self, point: QPointF) -> Gesture | None:
        cell = self.camera.cell(point)
        if self.scene.world.misplacement(cell):
            self.flash("The points of a patrol go on the floor.", "danger")
            return None
        return self._patrols.grasp(self._editor.agent, cell)

    def _mark(self, cell: Cell, removes: bool) -> Gesture | None:
        scenario, reach = self._editor.scenario, place_radius(self.camera) / self.camera.scale
        place = next(
            (place for place in scenario.level.places if math.dist(place.cell, cell) <= reach), None
        )
        if not removes:
            self.place_picked.emit(place.cell if place else cell)
        elif place:
            self._editor.apply(f"remove {place.name}", partial(without_place, place=place))
        return (
            MovePlaceTool(scenario.world, place, self.camera, self._move_place)
            if place and not removes
            else None
        )

    def _move_place(self, place: Place, cell: Cell) -> None:
        self._editor.apply(
            f"move {place.name}", partial(with_place_changed, place=place, cell=cell)
        )

    def _paint_from(self, cell: Cell, is_right: bool) -> Gesture | None:
        tools = self._tools
        erases = is_right or tools.stroke is Stroke.ERASE
        if tools.stroke is Stroke.FILL:
            tools.fill(cell, erases)
            return None
        kind = RectangleTool if tools.stroke is Stroke.RECTANGLE else BrushTool
        paint = partial(tools.paint, erases=erases)
        return kind(self.scene.world, self.camera, cell, self._ink(erases), paint)

    def _ink(self, erases: bool) -> Ink:
        tools, colours = self._tools, self.theme.colours
        if erases or tools.tool is LevelTool.WALLS:
            return faded(colours.board if erases else colours.wall, 0.9)
        if tools.tool is LevelTool.SLOW:
            return faded(colours.slow, slow_opacity(tools.slowness))
        kinds, side = offered_kinds(self._editor.scenario.level), max(round(self.camera.scale), 4)
        look = item_looks(tuple(kinds))[kinds.index(tools.kind)]
        return item_image(look, colours.is_dark, side * look.size, side, 1)

    def _place(self, name: str, pose: Pose) -> None:
        scenario = self._editor.scenario
        if problem := scenario.level.obstruction(name, pose, scenario.level.start):
            self.flash(f"It does not fit there: {name} {problem}.", "danger")
        else:
            edit = partial(with_agent_changed, agent=scenario.agent(name), start=pose)
            self._editor.apply(f"move the start of {name}", edit)
