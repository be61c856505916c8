"""The part of a board that does not move from frame to frame, painted once and kept."""

from functools import reduce

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPixmap

from xolemas.board.art_painting import colours_for, paint_art
from xolemas.board.art_store import art_store
from xolemas.board.camera import Camera
from xolemas.board.ground_painting import paint_ground
from xolemas.board.item_painting import paint_many_items
from xolemas.board.overlays import Overlay
from xolemas.board.trails import paint_patrol
from xolemas.session.scene import Scene
from xolemas.session.shown_objectives import ShownObjectives
from xolemas.theme import Colours

_PATROL_IN_A_GAME = 0.4
"""Its opacity, which keeps it behind the action."""
_MOST_PATCHES = 4
_SPARE = 48
"""The pixels that are kept beyond each side of the view, for the camera to move into."""


def paint_still_parts(
    painter: QPainter,
    scene: Scene,
    overlay: Overlay | None,
    camera: Camera,
    colours: Colours,
    view: QRectF,
    whole: QRectF | None = None,
) -> None:
    """Paint the ground, an overlay, the patrols and the many small items.

    `view` may be only a part of a `whole` picture, to which the overlay suits its density.
    """
    if image := art_store.image(scene.art):
        paint_art(painter, scene, image, camera, colours, view)
    else:
        paint_ground(painter, scene.world, camera, colours, view)
    colours = colours_for(scene, colours)
    if overlay:
        overlay.paint(painter, camera, colours, whole or view)
    painter.setOpacity(1 if scene.time is None else _PATROL_IN_A_GAME)
    for patrol in scene.patrols:
        paint_patrol(painter, patrol, camera, colours.line_of(scene.costume(patrol.agent)), colours)
    painter.setOpacity(1)
    paint_many_items(painter, scene.objectives, camera, colours, view)


class Backdrop:
    """Keeps the still parts of a board as a pixmap.

    A pickup repaints only its own cell, and a camera that moves only the strip that it uncovers.
    """

    def __init__(self) -> None:
        self._key: object = None
        self._pixmap = QPixmap()
        self._camera = Camera(1, 0, 0)
        """Maps cells to the pixmap."""
        self._shown = ShownObjectives()

    def paint(
        self,
        painter: QPainter,
        scene: Scene,
        overlay: Overlay | None,
        camera: Camera,
        colours: Colours,
        size: QSize,
    ) -> None:
        """Paint the backdrop of a scene, on a widget of some size."""
        ratio, shown = painter.device().devicePixelRatioF(), scene.objectives
        patrols = [(one, scene.costume(one.agent), scene.time is None) for one in scene.patrols]
        art = art_store.image(scene.art), scene.art, scene.tints_walls
        key = scene.world, art, overlay, patrols, camera.scale, colours, size, ratio
        spare = round(_SPARE * ratio)
        items, last_items = shown.layout.many or None, self._shown.layout.many or None
        if key != self._key or items is not last_items:
            self._key, self._camera = key, camera.panned(QPointF(spare, spare) / ratio)
            if self._pixmap.size() != (whole := size * ratio + QSize(2 * spare, 2 * spare)):
                self._pixmap = QPixmap(whole)
            self._pixmap.setDevicePixelRatio(ratio)
            stale = [self._pixmap.rect()]
        else:
            stale = [*self._scroll(camera, spare), *self._changed_cells(shown)]
        self._shown = shown
        for part in stale:
            self._repaint(part, scene, overlay, colours)
        painter.drawPixmap(QPointF(self._offset(camera)) / ratio, self._pixmap)

    def _offset(self, camera: Camera) -> QPoint:
        """Where the pixmap's corner belongs on the widget, in device pixels."""
        shift = QPointF(camera.left - self._camera.left, camera.top - self._camera.top)
        return (shift * self._pixmap.devicePixelRatio()).toPoint()

    def _scroll(self, camera: Camera, spare: int) -> list[QRect]:
        """Move the picture along if the view has left it, and return the strips that are new."""
        whole, offset = self._pixmap.rect(), self._offset(camera)
        dx, dy = (n + spare if abs(n + spare) > spare else 0 for n in (offset.x(), offset.y()))
        if not (dx or dy):
            return []
        self._pixmap.scroll(dx, dy, whole)
        self._camera = self._camera.panned(QPointF(dx, dy) / self._pixmap.devicePixelRatio())
        width, height = whole.width(), whole.height()
        column = QRect(0 if dx > 0 else width + dx, 0, abs(dx), height)
        row = QRect(0, 0 if dy > 0 else height + dy, width, abs(dy))
        return [strip & whole for strip in (column, row) if not strip.isEmpty()]

    def _changed_cells(self, shown: ShownObjectives) -> list[QRect]:
        """The cells whose item has gone or come back. If they are many, one box round them all."""
        if shown.taken is self._shown.taken:
            return []
        many, ratio = shown.layout.many, self._pixmap.devicePixelRatio()
        boxes = [
            self._camera.pixels(QRectF(*many[number].cell, 1, 1)).adjusted(-1, -1, 1, 1)
            for number in shown.taken ^ self._shown.taken
            if number in many
        ]
        if len(boxes) > _MOST_PATCHES:
            boxes = [reduce(QRectF.united, boxes)]
        parts = (QRectF(box.topLeft() * ratio, box.size() * ratio).toAlignedRect() for box in boxes)
        return [
            part & self._pixmap.rect() for part in parts if part.intersects(self._pixmap.rect())
        ]

    def _repaint(
        self, part: QRect, scene: Scene, overlay: Overlay | None, colours: Colours
    ) -> None:
        """Paint a part of the pixmap afresh, given in device pixels."""
        camera, ratio = self._camera, self._pixmap.devicePixelRatio()
        clip = QRectF(QPointF(part.topLeft()) / ratio, QSizeF(part.size()) / ratio)
        # What is drawn in a cell may spill into the next.
        view = clip.adjusted(-camera.scale, -camera.scale, camera.scale, camera.scale)
        with QPainter(self._pixmap) as painter:
            painter.setClipRect(clip)
            painter.fillRect(view, colours.panel)
            whole = QRectF(QPointF(), self._pixmap.deviceIndependentSize())
            paint_still_parts(painter, scene, overlay, camera, colours, view, whole)
