"""The small map in a corner of a board that does not show its whole level."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from xolemas.board.art_painting import paint_changes, paint_picture
from xolemas.board.art_store import art_store
from xolemas.board.camera import Camera, extent, frame, near
from xolemas.board.ground_painting import board_rect, flat_walls
from xolemas.board.scene_labels import character_boxes
from xolemas.board.tools.gesture import Gesture
from xolemas.session.scene import Scene
from xolemas.theme import Colours, faded
from xolemas_core.model import Role, World

_LARGEST = QSizeF(190, 150)
_SHARE = 0.26
"""The most that it takes of the view's width or height."""
_INSET, _PADDING = 12, 4
_CLEARANCE = 24
"""The pixels that it keeps from a character, which leaves room for handles."""
_FADED = 0.25


class Minimap:
    """Shows the walls, the characters and the part in view. It makes way for characters."""

    def __init__(self) -> None:
        self.box = QRectF()
        """Empty while it is not needed."""
        self.is_faded = False
        """Whether every corner has a character in it."""
        self._corner = 0

    def hide(self) -> None:
        """Take it off the board until it is next laid out."""
        self.box = QRectF()

    def lay_out(self, scene: Scene, camera: Camera, view: QRectF) -> None:
        """Stay in the same corner if that is clear of characters, or else move to one that is."""
        cells = frame(scene)
        needed = [
            board_rect(scene.world, camera),
            *(camera.pixels(extent(p)) for p in scene.characters),
        ]
        slack = camera.scale / 2 + 1  # for a character that is wrapping round
        if all(map(view.adjusted(-slack, -slack, slack, slack).contains, needed)):
            self.hide()
            return
        room = (view.size() * _SHARE).boundedTo(_LARGEST)
        size = cells.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        size += QSizeF(2 * _PADDING, 2 * _PADDING)
        lefts = view.right() - _INSET - size.width(), view.left() + _INSET
        tops = view.bottom() - _INSET - size.height(), view.top() + _INSET
        boxes = [QRectF(QPointF(round(x), round(y)), size) for x in lefts for y in tops]
        grown = [box.adjusted(-_CLEARANCE, -_CLEARANCE, _CLEARANCE, _CLEARANCE) for box in boxes]
        taken = character_boxes(scene, camera)
        clear = [n for n in (self._corner, *range(4)) if not any(map(grown[n].intersects, taken))]
        self.is_faded, self._corner = not clear, clear[0] if clear else self._corner
        self.box = boxes[self._corner]

    def holds(self, point: QPointF) -> bool:
        """Return whether a press at a point is for the minimap."""
        return not self.is_faded and self.box.contains(point)

    def camera(self, scene: Scene) -> Camera:
        """Return the camera that maps cells to the minimap's pixels."""
        inside = self.box.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        return Camera.fitting(frame(scene), inside)

    def paint(self, painter: QPainter, scene: Scene, seen: QRectF, colours: Colours) -> None:
        """Paint it, with a frame round the cells that are `seen`. Hunters are square."""
        if self.box.isEmpty():
            return
        camera, ratio = self.camera(scene), painter.device().devicePixelRatioF()
        painter.save()
        painter.setOpacity(_FADED if self.is_faded else 1)
        painter.setPen(QPen(QColor(colours.faint), 1))
        painter.setBrush(QColor(colours.board))
        painter.drawRoundedRect(self.box, 5, 5)
        painter.setClipRect(self.box)
        if scene.art and (image := art_store.image(scene.art)):
            paint_picture(painter, scene.art, image, camera, colours)
            paint_changes(painter, scene.art, image, scene.world, camera, colours)
        elif scene.world.terrain:
            board = board_rect(scene.world, camera)
            size = (board.size() * ratio).toSize().expandedTo(QSize(1, 1))
            painter.drawImage(board.topLeft(), _walls(scene.world, colours.wall, size, ratio))
        for piece in (one for one in scene.pieces if one.agent.is_obstacle):
            for x, y in piece.agent.shape.bodies[piece.facing]:
                painter.fillRect(
                    camera.pixels(QRectF(piece.x + x, piece.y + y, 1, 1)), colours.wall
                )
        painter.setPen(QPen(QColor(colours.text), 1))
        painter.setBrush(faded(colours.text, 0.08))
        painter.drawRect(camera.pixels(seen) & self.box.adjusted(2, 2, -2, -2))
        painter.setPen(QPen(QColor(colours.board), 1))
        for piece in scene.characters:
            dot = QRectF(-3.5, -3.5, 7, 7).translated(camera.pixels(extent(piece)).center())
            radius = 3.5 if piece.agent.role is Role.PREY else 1
            painter.setBrush(QColor(colours.of(scene.costume(piece.agent))))
            painter.drawRoundedRect(dot, radius, radius)
        painter.restore()


@lru_cache(maxsize=4)
def _walls(world: World, colour: str, size: QSize, ratio: float) -> QImage:
    image = flat_walls(world, colour).scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(ratio)
    return image


class MinimapTool(Gesture):
    """The gesture that moves the view to where the minimap is pressed."""

    def __init__(
        self,
        small: Camera,
        box: QRectF,
        scale: float,
        view: QRectF,
        look_through: Callable[[Camera], None],
    ) -> None:
        self._small, self._box, self._scale, self._view = small, box, scale, view
        self._look_through = look_through

    def move(self, point: QPointF) -> None:
        """Centre the view on the cell under the pointer, or the nearest one on the minimap."""
        reach = self._box.bottomRight() - self._box.center()
        at = near(point, self._box.center(), reach)
        centre = self._small.cells(QRectF(at, at)).topLeft()
        self._look_through(Camera.centred(centre, self._scale, self._view))
