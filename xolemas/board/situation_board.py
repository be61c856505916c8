"""The board on which situations are drawn. It turns gestures into edits of the document."""

from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from xolemas.board.arrows import QUIET
from xolemas.board.art_painting import colours_for
from xolemas.board.camera import extent
from xolemas.board.ground_painting import board_rect
from xolemas.board.piece_handles import PieceHandle, handled_piece, placed_handles
from xolemas.board.situation_advice import (
    IDLE_HINT,
    RING_HINT,
    ROUTE_HINT,
    gesture_advice,
    gesture_note,
    piece_advice,
)
from xolemas.board.tools.drag_ring import DragRingTool, RingOnBoard
from xolemas.board.tools.draw_action import (
    HANDLE_RADIUS,
    DrawActionTool,
    handle_box,
    paint_handle,
)
from xolemas.board.tools.draw_route import DrawRouteTool
from xolemas.board.tools.draw_tactic import DrawTacticTool
from xolemas.board.tools.edit_patrol import PatrolHandles
from xolemas.board.tools.gesture import Gesture, is_shift_down
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.board.view import ARROW_KEYS, BoardView
from xolemas.session.captions import order_phrase
from xolemas.session.document import Document
from xolemas.session.editing.order_giving import given
from xolemas.session.editing.patrol_edits import edit_patrol
from xolemas.session.editing.rule_edits import with_rule
from xolemas.session.rule_scenes import DistanceRing, distance_rings
from xolemas.session.scene import Fog, Piece, PieceStyle, Scene
from xolemas.theme import Theme
from xolemas_core.model import Action, Brain, Cell, DrawnPlay, Order, Pose, Route, Rule
from xolemas_core.model.objective_wording import prey_words
from xolemas_core.model.wording import counted, listed

_ROUTE_KEYS: dict[int, Action] = {
    Qt.Key.Key_Up: Action.N,
    Qt.Key.Key_PageUp: Action.NE,
    Qt.Key.Key_Right: Action.E,
    Qt.Key.Key_PageDown: Action.SE,
    Qt.Key.Key_Down: Action.S,
    Qt.Key.Key_End: Action.SW,
    Qt.Key.Key_Left: Action.W,
    Qt.Key.Key_Home: Action.NW,
    Qt.Key.Key_Period: Action.STAY,
}
_TIP_PIXELS = 12


class SituationBoard(BoardView):
    """The board on which pieces are arranged, and actions and routes are drawn."""

    opens_on_characters = True
    piece_selected = Signal()
    route_drawn = Signal(str, object)

    def __init__(self, theme: Theme, document: Document) -> None:
        super().__init__(theme, Scene(document.scenario.world))
        self._document = document
        self.selected: str | None = None
        self.draws_routes = False
        self._draft: DrawnPlay | None = None
        self._overlays = self.scene
        self._fog: Fog | None = None
        self._key = ""
        self._patrols = PatrolHandles(
            self,
            lambda: document.scenario.level,
            lambda name, points: self.flash(edit_patrol(document, name, points)),
        )
        self.setAccessibleName("Situation board")
        document.opened.connect(self._reset)
        document.changed.connect(self._refresh)
        self._refresh()

    @property
    def play(self) -> DrawnPlay | None:
        """The play that begins on this board, even if its SAPs are still being worked out."""
        state = self._document.state
        return self._draft if self._draft and self._draft.picture == state.picture else state.play

    def draw_routes(self, is_on: bool) -> None:
        """Switch between drawing routes and moving pieces."""
        self.draws_routes = is_on
        self._refresh()
        self.hinted.emit(ROUTE_HINT if is_on else IDLE_HINT)

    def show_draft(self, play: DrawnPlay | None) -> None:
        """Show a play whose SAPs are still being worked out, or None when it is done."""
        self._draft = play
        self._redraw()

    def show_overlays(self, overlays: Scene) -> None:
        """Add the ghosts and trails that show where the coaching leads."""
        self._overlays = overlays
        self._redraw()

    def show_key(self, words: str) -> None:
        """Say what the marks on the board mean, whenever there is nothing more pressing."""
        self._key = words
        self._write_note()

    def show_fog(self, fog: Fog | None) -> None:
        """Cover what an agent does not see, or lift the fog."""
        self._fog = fog
        self._redraw()

    def select(self, name: str | None) -> None:
        """Highlight the piece that the arrow keys act on, or none."""
        self.selected = name
        self._refresh()
        self.piece_selected.emit()

    def select_next(self) -> None:
        """Select the next piece that can move, and take the keyboard focus."""
        names = [piece.agent.name for piece in self._solid() if not piece.agent.is_fixed]
        if names:
            self.select(
                names[
                    (names.index(self.selected) + 1) % len(names) if self.selected in names else 0
                ]
            )
            self.setFocus(Qt.FocusReason.TabFocusReason)
            verb = "draw a route for" if self.draws_routes else "move"
            self.hinted.emit(f"The arrow keys {verb} {self.selected}. S selects the next one.")

    def place(self, name: str, pose: Pose) -> None:
        """Move a piece as an undoable edit, or say why it does not fit."""
        state = self._document.state
        if problem := state.scenario.level.obstruction(name, pose, state.picture):
            is_coachable = state.scenario.agent(name).brain is Brain.LEARN
            remedy = " To say what it should do, drag its green handle." * is_coachable
            self.flash(f"It does not fit there: {name} {problem}.{remedy}", "danger")
        else:
            self._document.edit(f"move {name}", state.with_piece(name, pose))
            self.select(name)

    def give(self, name: str, order: Order) -> None:
        """Coach an agent to follow an order on this board, and say what came of it."""
        if self._is_complete():
            after, words, _ = given(self._document.state, name, order, is_shift_down())
            self._document.edit(f"coach {name} to {order_phrase(order)}", after)
            self.flash(words, "coached")

    def begin(self, gesture: Gesture | None) -> None:
        """Start a gesture or cancel one, and tell what it would do."""
        super().begin(gesture)
        self._write_note()

    def take_hold(self, name: str, by_handle: bool, point: QPointF, button: Qt.MouseButton) -> None:
        """Begin a drag on a character, as a press on it or on its handle would."""
        if piece := next((one for one in self._solid() if one.agent.name == name), None):
            self.begin(self._gesture_on(piece, by_handle, point, button))

    def drag_to(self, point: QPointF) -> None:
        """Follow a drag that another widget holds the pointer for."""
        if self.gesture:
            self.gesture.move(point)
            self.hinted.emit(self.advice(point)[1])
            self._write_note()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self.gesture:
            self._write_note()

    def turn_selected(self) -> None:
        """Turn the selected piece a quarter clockwise."""
        if self.selected and (pose := self._document.state.picture.get(self.selected)):
            self.place(self.selected, pose._replace(facing=pose.facing.turned(1)))

    def carry(self, name: str, grip: Cell = (0, 0)) -> MovePieceTool:
        """Return a gesture that drags a piece, held at the cell `grip` from its anchor."""
        return MovePieceTool(self._document.state, name, self.camera, grip, self.place)

    def _reset(self) -> None:
        self.selected = None
        self.flash("")
        self.fit()

    def _refresh(self) -> None:
        if self.selected not in [agent.name for agent in self._document.scenario.agents]:
            self.selected = None
        self.begin(None)
        self._redraw()

    def _redraw(self) -> None:
        state = self._document.state
        drawn = [
            sap for agent in state.scenario.level.coachable if (sap := state.drawn_for(agent.name))
        ]
        scene = Scene.of(state.scenario, state.picture, drawn).restyled(
            self.selected, look=PieceStyle.SELECTED
        )
        for agent in state.scenario.level.coachable:
            if rule := state.rule_for(agent.name):
                is_open = rule is state.rule
                orders = rule.orders if is_open else rule.orders[:1]
                scene = scene.with_orders(agent.name, orders, "coached" if is_open else QUIET)
        if self.play and not (state.editing or state.rule):
            scene = scene.with_play(self.play)
        scene = replace(
            scene,
            pieces=(*scene.pieces, *self._overlays.pieces),
            trails=self._overlays.trails,
            fog=self._fog,
        )
        self.show_scene(scene, self._note())

    def _write_note(self) -> None:
        if self.gesture and self.gesture.words:
            self.flash("")
        self.show_scene(self.scene, self._note())

    def _note(self) -> str:
        state = self._document.state
        if self.gesture and self.gesture.words:
            return gesture_note(self.gesture)
        if state.missing:
            return f"Drag {listed(state.missing)} onto the board, from the list on the right."
        if self._draft:
            return "Turning the route into hints…"
        if self._key or not state.agent:
            return self._key
        if self.draws_routes:
            return "Drag from a hunter to draw its route."
        name, prey = state.agent, prey_words(state.scenario.level)
        if state.scenario.agent(name).is_tactical:
            return (
                f"To make a rule, drag {prey} as near to {name} as it should be when the rule "
                f"applies. Then drag {name}'s green handle onto a tactic."
            )
        return "Set up a situation, then drag a hunter's green handle the way it should go."

    def _solid(self) -> list[Piece]:
        return [piece for piece in self.scene.pieces if piece.look is not PieceStyle.GHOST]

    def _coachable(self) -> list[Piece]:
        return [piece for piece in self._solid() if piece.agent.brain is Brain.LEARN]

    def _route_at(self, point: QPointF) -> tuple[Piece, Route] | None:
        """The route whose tip is at a point."""
        for piece in self._coachable():
            if self.play and (route := self.play.routes.get(piece.agent.name)):
                tip = self.camera.centre(*self.play.cells(self.scene.world, piece.agent.name)[-1])
                if QLineF(tip, point).length() <= _TIP_PIXELS:
                    return piece, route
        return None

    def _trace(self, piece: Piece, begun: Route) -> DrawRouteTool | None:
        if misfit := self._document.scenario.level.misfit(self._document.state.picture):
            self.flash("No route can begin on this board: {} {}.".format(*misfit), "danger")
        elif self._is_complete() and self._can_coach(piece):
            return DrawRouteTool(
                self._document.scenario, piece, self.camera, begun, self.route_drawn.emit
            )
        return None

    def _is_complete(self) -> bool:
        if missing := self._document.state.missing:
            self.flash(
                f"A situation shows everybody. Drag {', '.join(missing)} onto the board first.",
                "danger",
            )
        return not missing

    def _can_coach(self, piece: Piece) -> bool:
        if piece.agent.brain is not Brain.LEARN:
            self.flash(f"{piece.agent.name} cannot be coached. Level mode can let it learn.")
        return piece.agent.brain is Brain.LEARN

    def _handles(self) -> list[PieceHandle]:
        return placed_handles(self.scene, self.camera, self._document.state.agent)

    def _target_at(self, point: QPointF) -> tuple[Piece | None, bool]:
        """The piece that a press would take, and whether by a handle.

        A piece that can move beats a handle.
        """
        piece = self.piece_at(point)
        handled = handled_piece(self.scene, self.camera, self._document.state.agent, point)
        if handled and not self.draws_routes and (not piece or piece.agent.is_fixed):
            return handled, True
        return piece, False

    def rings(self) -> list[RingOnBoard]:
        """Return the rings of the open rule's distances."""
        if self.draws_routes or not (rule := self._document.state.rule):
            return []
        camera = self.camera
        view = QRectF(self.rect()) & board_rect(self.scene.world, camera)
        avoid = [camera.pixels(extent(p)).adjusted(-14, -18, 14, 18) for p in self.scene.characters]
        return [RingOnBoard(ring, camera, view, avoid) for ring in distance_rings(self.scene, rule)]

    def _ring_at(self, point: QPointF) -> DistanceRing | None:
        return next((one.ring for one in self.rings() if one.holds(point)), None)

    def _change_distance(self, rule: Rule) -> None:
        self._document.edit("change the distance", with_rule(self._document.state, rule))

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Begin to move a piece, to draw its action, tactic or route, or to drag a ring."""
        state, view = self._document.state, QRectF(self.rect())
        piece, by_handle = self._target_at(point)
        if (
            self.draws_routes
            and (not piece or piece.agent.is_fixed)
            and (route := self._route_at(point))
        ):
            return self._trace(*route)
        if (not piece or piece.agent.is_fixed) and state.rule and (ring := self._ring_at(point)):
            return DragRingTool(
                state.scenario.level,
                state.rule,
                ring,
                self.camera,
                view,
                point,
                self._change_distance,
            )
        if piece is None:
            self.select(None)
            return self._patrols.gesture_at(point, button)
        return self._gesture_on(piece, by_handle, point, button)

    def _gesture_on(
        self, piece: Piece, by_handle: bool, point: QPointF, button: Qt.MouseButton
    ) -> Gesture | None:
        state, view, name = self._document.state, QRectF(self.rect()), piece.agent.name
        if by_handle or button is Qt.MouseButton.RightButton:
            if self._can_coach(piece) and piece.agent.tactics:
                return DrawTacticTool(state, self.scene, piece, self.camera, view, point, self.give)
            if piece.agent.brain is Brain.LEARN:
                return DrawActionTool(piece, self.camera, point, self.give)
        elif piece.agent.is_fixed:
            self.flash(f"{name} never moves, so it stands here in every situation.")
        else:
            if self.draws_routes and piece.agent.brain is Brain.LEARN:
                self.select(None)  # or the arrow keys would draw on, rather than step the replay
                return self._trace(piece, ())
            self.select(name)
            x, y = self.camera.cell(point)
            grip = x - int(piece.x), y - int(piece.y)
            return self.carry(
                name, grip if grip in piece.agent.shape.bodies[piece.facing] else (0, 0)
            )
        return None

    def name_gap(self, piece: Piece) -> float:
        """Leave room for the step handles between a piece and its name."""
        has_handles = piece.agent.brain is Brain.LEARN and not piece.agent.tactics
        return 2 * HANDLE_RADIUS + 1 if has_handles and not self.draws_routes else 0

    def handle_boxes(self) -> list[QRectF]:
        """Return the boxes of the tactic handles and ring tags, which names must keep clear of."""
        handles = () if self.draws_routes else self._handles()
        return [
            *(handle_box(at) for piece, _, at in handles if piece.agent.tactics),
            *(ring.tag for ring in self.rings()),
        ]

    def paint_tools(self, painter: QPainter) -> None:
        """Paint the handles from which actions are drawn, and the rings of the open rule."""
        if self.is_compact:
            return
        for ring in () if self.gesture else self.rings():
            ring.paint(painter, colours_for(self.scene, self.theme.colours))
        for piece, step, centre in () if self.gesture or self.draws_routes else self._handles():
            if step is not piece.action or piece.agent.tactics:
                paint_handle(painter, step, centre, self.theme.colours)

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Say what the gesture under way will do, or what a press would begin."""
        if self.gesture:
            return gesture_advice(self.gesture, self.camera.cell(point))
        piece, by_handle = self._target_at(point)
        if self.draws_routes and (
            self._route_at(point) or (piece and piece.agent.brain is Brain.LEARN)
        ):
            return Qt.CursorShape.CrossCursor, ROUTE_HINT
        if piece and not piece.agent.is_fixed:
            return piece_advice(piece, by_handle)
        if self._ring_at(point):
            return Qt.CursorShape.SizeAllCursor, RING_HINT
        if not piece and (on_patrol := self._patrols.advice(point)):
            return on_patrol
        return Qt.CursorShape.ArrowCursor, ROUTE_HINT if self.draws_routes else IDLE_HINT

    def claims(self, key: int) -> bool:
        """Keep the keys that move the selected piece or draw its route."""
        keys = _ROUTE_KEYS if self.draws_routes else ARROW_KEYS
        return super().claims(key) or (key in keys and self.selected is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        state, key = self._document.state, event.key()
        piece = next((piece for piece in self._solid() if piece.agent.name == self.selected), None)
        if self.draws_routes and key in _ROUTE_KEYS and piece and not self.gesture:
            self.begin(self._trace(piece, ()))
        if isinstance(self.gesture, DrawRouteTool) and key in (*_ROUTE_KEYS, Qt.Key.Key_Backspace):
            if key in _ROUTE_KEYS:
                self.gesture.step(_ROUTE_KEYS[key])
            else:
                self.gesture.step_back()
            self.hinted.emit(
                f"{counted(len(self.gesture.steps), 'step')}. "
                "Enter keeps the route, Backspace takes a step back."
            )
            self.update()
        elif key in ARROW_KEYS and piece and not self.gesture and not self.draws_routes:
            (x, y, facing), (dx, dy) = state.picture[piece.agent.name], ARROW_KEYS[key]
            self.place(piece.agent.name, Pose(*state.scenario.world.wrap(x + dx, y + dy), facing))
        else:
            super().keyPressEvent(event)
