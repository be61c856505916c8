"""The board on which situations are drawn. It turns gestures into edits of the document."""

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from xolemas.board.arrows import step_line
from xolemas.board.camera import extent
from xolemas.board.scene import Look, Piece, Scene
from xolemas.board.tools.aim import HANDLE_RADIUS, Aim, handles, paint_handle
from xolemas.board.tools.gesture import Gesture
from xolemas.board.tools.move import Move
from xolemas.board.view import BoardView
from xolemas.board.wording import action_phrase
from xolemas.document import Document
from xolemas.theme import Theme
from xolemas_core.model import Action, Agent, Brain, Cell, Pose

_NUDGES: dict[int, Cell] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_GRAB_PIXELS = 7
_IDLE_HINT = "Drag pieces to set up a situation, then drag a green handle to say what that agent should do in it."


def is_fixed(agent: Agent) -> bool:
    """An obstacle that is in the same place in every game belongs there in every picture too."""
    return agent.is_obstacle and agent.start is not None


class SituationBoard(BoardView):
    hinted = Signal(str)
    """What the pointer can do where it is."""
    piece_selected = Signal()

    def __init__(self, theme: Theme, document: Document) -> None:
        super().__init__(theme, Scene(document.scenario.world))
        self._document = document
        self.selected: str | None = None
        self.setAccessibleName("Situation board")
        document.opened.connect(self._reset)
        document.changed.connect(self._refresh)
        self._refresh()

    def select(self, name: str | None) -> None:
        self.selected = name
        self._refresh()
        self.piece_selected.emit()

    def place(self, name: str, pose: Pose) -> None:
        desk = self._document.desk
        if problem := desk.scenario.obstruction(name, pose, desk.picture):
            self.flash(f"It does not fit there: {name} {problem}.", "danger")
        else:
            self._document.edit(f"move {name}", desk.with_piece(name, pose))
            self.select(name)

    def give(self, name: str, action: Action) -> None:
        desk = self._document.desk
        if desk.missing:
            self.flash(f"A situation shows everybody. Drag {', '.join(desk.missing)} in from the tray first.", "danger")
        else:
            verb = "changed" if desk.drawn_for(name) else "added"
            after = desk.with_action(name, action)
            self._document.edit(f"coach {name} to {action_phrase(action)}", after)
            if after.current:
                self.flash(
                    f"SAP {after.number(after.current)} {verb}: {name} should {action_phrase(action)}", "coached"
                )

    def turn_selected(self) -> None:
        if self.selected and (pose := self._document.desk.picture.get(self.selected)):
            self.place(self.selected, pose._replace(facing=pose.facing.turned(1)))

    def carry(self, name: str, grip: Cell = (0, 0)) -> Move:
        return Move(self._document.desk, name, self.camera, grip, self.place)

    def _reset(self) -> None:
        self.selected = None
        self.flash("")
        self.fit()

    def _refresh(self) -> None:
        desk = self._document.desk
        drawn = [sap for agent in desk.scenario.coachable if (sap := desk.drawn_for(agent.name))]
        if desk.missing:
            note = "Drag the dashed pieces in from the tray"
        else:
            note = "Drag a green handle to draw an action" if desk.agent and not desk.scenario.coaching else ""
        self.begin(None)
        self.show_scene(Scene.of(desk.scenario, desk.picture, drawn).restyled(self.selected, look=Look.SELECTED), note)

    def _coachable(self) -> list[Piece]:
        return [piece for piece in self.scene.pieces if piece.agent.brain is Brain.LEARN]

    def _handle_at(self, point: QPointF) -> Piece | None:
        """The tip of an arrow is a handle too."""
        grips = [(piece, at) for piece in self._coachable() for at in handles(piece, self.camera).values()]
        steps = [arrow for arrow in self.scene.arrows if arrow.action.step != (0, 0)]
        grips += [(arrow.piece, step_line(arrow.piece, arrow.action, self.camera).pointAt(0.8)) for arrow in steps]
        return next((piece for piece, at in grips if QLineF(at, point).length() <= HANDLE_RADIUS), None)

    def _piece_at(self, point: QPointF) -> Piece | None:
        """A small piece can be grabbed from a little way off, even inside an obstacle."""
        desk, camera = self._document.desk, self.camera
        for piece in sorted(self.scene.pieces, key=lambda piece: (is_fixed(piece.agent), self._distance(piece, point))):
            covered = desk.scenario.covered(piece.agent.name, desk.picture[piece.agent.name])
            if camera.cell(point) in covered or self._distance(piece, point) <= _GRAB_PIXELS:
                return piece
        return None

    def _distance(self, piece: Piece, point: QPointF) -> float:
        return QLineF(self.camera.pixels(extent(piece)).center(), point).length()

    def _target_at(self, point: QPointF) -> tuple[Piece | None, bool]:
        """The piece that a press would take, and whether by a handle. A piece that can move beats a handle."""
        piece, handled = self._piece_at(point), self._handle_at(point)
        if handled and (not piece or is_fixed(piece.agent)):
            return handled, True
        return piece, False

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        piece, by_handle = self._target_at(point)
        if piece is None:
            self.select(None)
            return None
        name = piece.agent.name
        if by_handle or button is Qt.MouseButton.RightButton:
            if piece.agent.brain is Brain.LEARN:
                return Aim(piece, self.camera, point, self.give)
            self.flash(f"{name} cannot be coached: its brain is “{piece.agent.brain}”.")
        elif is_fixed(piece.agent):
            self.flash(f"{name} never moves, so it stands here in every situation.")
        else:
            self.select(name)
            x, y = self.camera.cell(point)
            return self.carry(name, (x - int(piece.x), y - int(piece.y)))
        return None

    def name_gap(self, piece: Piece) -> float:
        return 2 * HANDLE_RADIUS + 1 if piece.agent.brain is Brain.LEARN else 0

    def paint_tools(self, painter: QPainter) -> None:
        for piece in () if self.gesture else self._coachable():
            for step, centre in handles(piece, self.camera).items():
                if step is not piece.action:
                    paint_handle(painter, step, centre, self.theme.colours)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._advise(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._advise(event.position())

    def _advise(self, point: QPointF) -> None:
        cursor, hint = self._advice(point)
        self.setCursor(cursor)
        self.hinted.emit(hint)

    def _advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        if isinstance(self.gesture, Aim):
            aim = f"Let go to {action_phrase(self.gesture.action)}. "
            return Qt.CursorShape.CrossCursor, f"{aim}On the piece itself means stay. Esc cancels."
        place = "[{}, {}]".format(*self.camera.cell(point))
        if self.gesture:
            return Qt.CursorShape.ClosedHandCursor, f"{place}  Esc cancels."
        piece, by_handle = self._target_at(point)
        if piece is None or is_fixed(piece.agent):
            return Qt.CursorShape.ArrowCursor, _IDLE_HINT
        if by_handle:
            return Qt.CursorShape.CrossCursor, f"Click, or drag the way {piece.agent.name} should go in this situation."
        scripted = "" if piece.agent.brain is Brain.LEARN else f", with the fixed brain “{piece.agent.brain}”"
        where = f"{piece.agent.name} at [{piece.x}, {piece.y}]{scripted}"
        return Qt.CursorShape.OpenHandCursor, f"{where}: drag it, or click it and nudge it with the arrow keys."

    def claims(self, key: int) -> bool:
        return super().claims(key) or (key in _NUDGES and self.selected is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        desk = self._document.desk
        if event.key() in _NUDGES and self.selected in desk.picture and self.selected and not self.gesture:
            (x, y, facing), (dx, dy) = desk.picture[self.selected], _NUDGES[event.key()]
            self.place(self.selected, Pose(*desk.scenario.world.wrap(x + dx, y + dy), facing))
        else:
            super().keyPressEvent(event)
