"""The board widget: it shows a scene, pans and zooms, and runs one gesture at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from xolemas.board.camera import Camera, extent, frame
from xolemas.board.caption import paint_caption
from xolemas.board.ground import paint_ground
from xolemas.board.painting import paint_figures
from xolemas.board.pieces import paint_name
from xolemas.board.scene import Look, Piece, Scene
from xolemas.board.tools.gesture import Gesture
from xolemas.board.tools.pan import Pan
from xolemas.board.trails import paint_crowd
from xolemas.theme import Theme
from xolemas_core.kernels.arrays import Array

_MARGIN = 6
_FLASH_MILLISECONDS = 4000
_MOST_NAMES = 12


class BoardView(QWidget):
    def __init__(self, theme: Theme, scene: Scene) -> None:
        super().__init__()
        self.theme, self.scene = theme, scene
        self.gesture: Gesture | None = None
        self.note = ""
        """A standing remark at the foot of the board."""
        self.flashed = ""
        self._flash_tone = "line"
        self._flash_timer = QTimer(self, singleShot=True, interval=_FLASH_MILLISECONDS)
        self._flash_timer.timeout.connect(lambda: self.flash(""))
        self._crowd: Sequence[Array] = ()
        self._chosen_camera: Camera | None = None
        self._backdrop: tuple[object, QPixmap] | None = None
        self._space_is_down = False
        self.setMinimumSize(180, 180)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    @property
    def camera(self) -> Camera:
        return self._chosen_camera or self._fitted_camera()

    def _fitted_camera(self) -> Camera:
        return Camera.fitting(frame(self.scene), QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))

    def look_through(self, camera: Camera | None) -> None:
        self._chosen_camera = camera
        self.update()

    def fit(self) -> None:
        self.look_through(None)

    def show_scene(self, scene: Scene, note: str = "") -> None:
        self.scene, self.note = scene, note
        self.update()

    def show_crowd(self, trails: Sequence[Array]) -> None:
        """Faint trails beneath everything else."""
        if trails is not self._crowd:
            self._crowd, self._backdrop = trails, None
            self.update()

    def flash(self, text: str, tone: str = "line") -> None:
        """A caption for a few seconds."""
        self.flashed, self._flash_tone = text, tone
        if text:
            self._flash_timer.start()
        self.update()

    def begin(self, gesture: Gesture | None) -> None:
        """None cancels."""
        self.gesture = gesture
        self.update()

    def finish(self) -> None:
        gesture = self.gesture
        self.begin(None)
        if gesture:
            gesture.end()

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """What a press begins, where it does not pan. A board that only displays has nothing to begin."""
        return None

    def name_gap(self, piece: Piece) -> float:
        """Room between a piece and its name, for boards that put something there."""
        return 0

    def paint_tools(self, painter: QPainter) -> None:
        """For boards that edit."""

    def paintEvent(self, event: QPaintEvent) -> None:
        camera, colours, view = self.camera, self.theme.colours, QRectF(self.rect())
        scene = self.gesture.preview(self.scene) if self.gesture else self.scene
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._ground(camera))
            paint_figures(painter, scene, camera, colours)
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            named = [piece for piece in scene.pieces if not piece.agent.is_obstacle and piece.look is not Look.GHOST]
            for piece in named if 2 < len(named) <= _MOST_NAMES else ():
                paint_name(painter, piece, camera, colours, view, self.name_gap(piece))
            self.paint_tools(painter)
            taken = [camera.pixels(extent(piece)).adjusted(-10, -16, 10, 16) for piece in named]
            if self.gesture:
                self.gesture.paint(painter, colours)
            elif self.note:
                taken.append(paint_caption(painter, self.note, view, colours, taken, at_top=False, tone="line"))
            if self.flashed:
                paint_caption(painter, self.flashed, view, colours, taken, at_top=True, tone=self._flash_tone)

    def _ground(self, camera: Camera) -> QPixmap:
        """What does not move is painted once."""
        colours, ratio = self.theme.colours, self.devicePixelRatioF()
        key = self.scene.world, camera, colours, self.size(), ratio
        if not self._backdrop or self._backdrop[0] != key:
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(colours.panel)
            with QPainter(pixmap) as painter:
                paint_ground(painter, self.scene.world, camera, colours, QRectF(self.rect()))
                paint_crowd(painter, self._crowd, camera, colours, QRectF(self.rect()))
            self._backdrop = key, pixmap
        return self._backdrop[1]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.begin(None)
        elif event.button() is Qt.MouseButton.MiddleButton or self._space_is_down:
            self.begin(Pan(self.camera, event.position(), self.look_through))
        else:
            self.begin(self.gesture_at(event.position(), event.button()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.gesture.move(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.gesture.move(event.position())
        self.finish()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.gesture:
            whole = self._fitted_camera().scale
            camera = self.camera.zoomed(1.0015 ** event.angleDelta().y(), event.position(), whole / 2)
            self.look_through(camera)

    def claims(self, key: int) -> bool:
        """Whether a key is for the board rather than for a shortcut of the window."""
        return self.gesture is not None

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self.claims(event.key()):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.gesture:
            self.begin(None)
        elif event.key() == Qt.Key.Key_Space:
            self._space_is_down = True
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_is_down = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_is_down = False
        super().focusOutEvent(event)
