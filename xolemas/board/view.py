"""The board widget: it shows a scene, pans and zooms, and runs one gesture at a time."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from xolemas.board.art_painting import colours_for
from xolemas.board.art_store import art_store
from xolemas.board.backdrop import Backdrop
from xolemas.board.camera import Camera, extent
from xolemas.board.labels import Label, LabelLayout, PlacedLabel, paint_labels
from xolemas.board.minimap import Minimap, MinimapTool
from xolemas.board.overlays import Overlay
from xolemas.board.scene_labels import label_obstacles, scene_labels
from xolemas.board.scene_painting import paint_figures
from xolemas.board.tools.gesture import Gesture
from xolemas.board.tools.pan import PanTool
from xolemas.board.viewport import Viewport, whole_level
from xolemas.session.jobs.frame_priority import frame_gate
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas.theme import Theme
from xolemas_core.model import Cell

ARROW_KEYS: dict[int, Cell] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter

_GRAB_PIXELS = 7
_FLASH_MILLISECONDS = 4000
_MINIMAP_HINT = "The whole level. Click or drag here to move the view."


class BoardView(QWidget):
    """A widget that shows a scene. Subclasses add the gestures that edit it."""

    hinted = Signal(str)
    """What the pointer can do where it is."""
    piece_clicked = Signal(str)
    """On a board that only displays: the agent's name, or nothing for a click beside them all."""
    captioned = Signal()
    """Its note or its flash has changed. A `CaptionLine` shows them."""

    opens_on_characters = False
    """Whether a still scene of a large level is shown from close to its characters, or whole."""

    def __init__(self, theme: Theme, scene: Scene) -> None:
        super().__init__()
        self.theme, self.scene = theme, scene
        self.gesture: Gesture | None = None
        self.note = ""
        """A lasting remark, for the line below the board."""
        self.flashed = ""
        self.flash_tone = "line"
        self._flash_timer = QTimer(self, singleShot=True, interval=_FLASH_MILLISECONDS)
        self._flash_timer.timeout.connect(lambda: self.flash(""))
        self.overlay: Overlay | None = None
        self.is_compact = False
        self.minimap = Minimap()
        self.labels: list[PlacedLabel] = []
        """Those of the last frame."""
        self._label_layout = LabelLayout()
        self._viewport = Viewport(self)
        self._backdrop = Backdrop()
        self._space_is_down = self._has_key_focus = False
        self.setMinimumSize(180, 180)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        art_store.changed.connect(self._show_art)

    def _show_art(self) -> None:
        self.update()

    @property
    def camera(self) -> Camera:
        """The view that the user has zoomed or panned to, or else the automatic one."""
        may_move_in = self.opens_on_characters or self.scene.time is not None
        return self._viewport.camera(self.scene, may_move_in, self.is_compact)

    def look_through(self, camera: Camera | None) -> None:
        """Fix the view to a camera. With None it is automatic again."""
        self._viewport.choose(camera)
        self.update()

    def fit(self) -> None:
        """Undo any zoom and pan: show the whole level, or the action if the level is large."""
        self.look_through(None)

    def set_following(self, follows: bool) -> None:
        """Show large levels from close to the action, or else always whole."""
        self._viewport.follows = follows
        self.fit()

    def set_compact(self, is_compact: bool) -> None:
        """Make it a small view, which has no labels and no minimap, or a full one again."""
        self.is_compact = is_compact
        self.setMinimumSize(*(60, 60) if is_compact else (180, 180))
        self.update()

    def show_scene(self, scene: Scene, note: str = "") -> None:
        """Show a scene, with a note for the line below the board."""
        self.scene = scene
        if self.isVisible():
            frame_gate.shut()
        self.update()
        if note != self.note:
            self.note = note
            self.captioned.emit()

    def show_overlay(self, overlay: Overlay | None) -> None:
        """Lay an overlay beneath the pieces, or remove it."""
        self.overlay = overlay
        self.update()

    def piece_at(self, point: QPointF) -> Piece | None:
        """Return the piece under a pixel.

        A small piece can be grabbed from a little way off, even inside an obstacle. Ghosts cannot.
        """
        camera, world = self.camera, self.scene.world

        def distance(piece: Piece) -> float:
            return QLineF(camera.pixels(extent(piece)).center(), point).length()

        solid = (piece for piece in self.scene.pieces if piece.look is not PieceStyle.GHOST)
        for piece in sorted(solid, key=lambda piece: (piece.agent.is_fixed, distance(piece))):
            body = piece.agent.shape.bodies[piece.facing]
            covered = {world.wrap(round(piece.x) + x, round(piece.y) + y) for x, y in body}
            if camera.cell(point) in covered or distance(piece) <= _GRAB_PIXELS:
                return piece
        return None

    def flash(self, text: str, tone: str = "line") -> None:
        """Show a caption for a few seconds."""
        self.flashed, self.flash_tone = text, tone
        if text:
            self._flash_timer.start()
        self.captioned.emit()

    def begin(self, gesture: Gesture | None) -> None:
        """Start a gesture in place of the current one. None only cancels."""
        self._viewport.held = self.camera if gesture else None
        self.gesture = gesture
        self.update()

    def finish(self) -> None:
        """End the current gesture, so that it makes its edit."""
        gesture = self.gesture
        self.begin(None)
        if gesture:
            gesture.end()

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Return the gesture that a press begins. This board only reports the click."""
        piece = self.piece_at(point)
        self.piece_clicked.emit(piece.agent.name if piece else "")
        return None

    def name_gap(self, piece: Piece) -> float:
        """Return the pixels to leave between a piece and its name."""
        return 0

    def handle_boxes(self) -> list[QRectF]:
        """Return the boxes that names must keep clear of."""
        return []

    @property
    def shows_names(self) -> bool:
        """Whether the characters' names are written beside them."""
        return True

    def own_labels(self) -> list[Label]:
        """Return the board's own words, which are placed before those of its scene."""
        return []

    def paint_beneath(self, painter: QPainter) -> None:
        """Paint what moves from frame to frame, and belongs under the pieces."""

    def paint_tools(self, painter: QPainter) -> None:
        """Paint the handles or the cursor of a board that edits."""

    def _lay_out(self, scene: Scene, camera: Camera, view: QRectF) -> None:
        """Place the minimap, which an edit hides, and then the labels."""
        gesture = self.gesture
        if self.is_compact or (gesture and not isinstance(gesture, PanTool | MinimapTool)):
            self.minimap.hide()
        elif not isinstance(gesture, MinimapTool):
            self.minimap.lay_out(scene, camera, view)
        if self.is_compact or (gesture and gesture.has_tags):
            self.labels = []
            return
        labels = [
            *(gesture.labels() if gesture else ()),
            *self.own_labels(),
            *scene_labels(scene, camera, self.shows_names, self.name_gap),
        ]
        handles = () if gesture else self.handle_boxes()
        obstacles = [*label_obstacles(scene, camera), *handles, self.minimap.box] if labels else []
        self.labels = self._label_layout.place(labels, obstacles, view, scene.time)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.underMouse() and QGuiApplication.mouseButtons()):
            self._viewport.glide(self.scene)
        camera, colours, view = self.camera, self.theme.colours, QRectF(self.rect())
        scene = self.gesture.preview(self.scene) if self.gesture else self.scene
        self._lay_out(scene, camera, view)
        with QPainter(self) as painter:
            self._backdrop.paint(painter, scene, self.overlay, camera, colours, self.size())
            self.paint_beneath(painter)
            paint_figures(painter, scene, camera, colours)
            self.paint_tools(painter)
            if self.gesture:
                self.gesture.paint(painter, colours_for(scene, colours))
            paint_labels(painter, self.labels, colours)
            self.minimap.paint(painter, scene, camera.cells(view), colours)
            if self.hasFocus() and self._has_key_focus:
                painter.setPen(QPen(QColor(colours.accent), 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(view.adjusted(1, 1, -1, -1), 4, 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A camera that was handed over and showed the whole level goes on doing so.
        if not self.gesture and self._viewport.chosen == whole_level(self.scene, event.oldSize()):
            self.fit()
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.begin(None)
        elif event.button() is Qt.MouseButton.MiddleButton or self._space_is_down:
            self.begin(PanTool(self.camera, event.position(), self.look_through))
        elif self.minimap.holds(event.position()):
            small, view = self.minimap.camera(self.scene), QRectF(self.rect())
            tool = MinimapTool(small, self.minimap.box, self.camera.scale, view, self.look_through)
            self.begin(tool)
            tool.move(event.position())
        else:
            self.begin(self.gesture_at(event.position(), event.button()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            frame_gate.shut()
            self.gesture.move(event.position())
            self.update()
        self._advise(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.gesture.move(event.position())
        self.finish()
        self._advise(event.position())

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Return the cursor and the status bar's words for the pointer at a point."""
        return Qt.CursorShape.ArrowCursor, ""

    def _advise(self, point: QPointF) -> None:
        is_on_minimap = self.minimap.holds(point) or isinstance(self.gesture, MinimapTool)
        on_minimap = Qt.CursorShape.PointingHandCursor, _MINIMAP_HINT
        cursor, hint = on_minimap if is_on_minimap else self.advice(point)
        self.setCursor(cursor)
        if hint:
            self.hinted.emit(hint)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.gesture:
            whole = whole_level(self.scene, self.size()).scale
            camera = self.camera.zoomed(
                1.0015 ** event.angleDelta().y(), event.position(), whole / 2
            )
            self.look_through(camera)

    def claims(self, key: int) -> bool:
        """Whether a key is for the board rather than for a shortcut of the window."""
        return self.gesture is not None

    def event(self, event: QEvent) -> bool:
        if (
            event.type() is QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self.claims(event.key())
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.gesture:
            self.begin(None)
        elif event.key() in ENTER_KEYS and self.gesture:
            self.finish()
        elif event.key() == Qt.Key.Key_Space:
            self._space_is_down = True
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_is_down = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._has_key_focus = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_is_down = False
        super().focusOutEvent(event)
