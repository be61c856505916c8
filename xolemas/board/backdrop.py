"""The part of a board that does not move from frame to frame, painted once and kept."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap

from xolemas.board.camera import Camera
from xolemas.board.ground_painting import paint_ground
from xolemas.board.item_painting import paint_many_items
from xolemas.board.overlays import Overlay
from xolemas.session.scene import Scene
from xolemas.session.shown_objectives import ShownObjectives
from xolemas.theme import Colours


class Backdrop:
    """The ground, an overlay and the many small items. A pickup repaints only its own cell."""

    def __init__(self) -> None:
        self._key: object = None
        self._bare = self._with_items = QPixmap()
        self._shown: ShownObjectives | None = None

    def pixmap(
        self,
        scene: Scene,
        overlay: Overlay | None,
        camera: Camera,
        colours: Colours,
        size: QSize,
        ratio: float,
    ) -> QPixmap:
        """Return the backdrop of a scene, for a widget of some size."""
        key = scene.world, overlay, camera, colours, size, ratio
        view, shown = QRectF(0, 0, size.width(), size.height()), scene.objectives
        if key != self._key:
            self._key, self._bare, self._shown = key, QPixmap(size * ratio), None
            self._bare.setDevicePixelRatio(ratio)
            self._bare.fill(colours.panel)
            with QPainter(self._bare) as painter:
                paint_ground(painter, scene.world, camera, colours, view)
                if overlay:
                    overlay.paint(painter, camera, colours, view)
        if not shown.layout.many:
            return self._bare
        if not self._shown or self._shown.layout.many is not shown.layout.many:
            self._with_items = self._bare.copy()
            with QPainter(self._with_items) as painter:
                paint_many_items(painter, shown, camera, colours, view)
        elif self._shown.taken is not shown.taken:
            self._repaint(self._shown.taken ^ shown.taken, shown, camera, colours, view)
        self._shown = shown
        return self._with_items

    def _repaint(
        self,
        numbers: frozenset[int],
        shown: ShownObjectives,
        camera: Camera,
        colours: Colours,
        view: QRectF,
    ) -> None:
        layout = shown.layout
        with QPainter(self._with_items) as painter:
            for x, y in {layout.many[n].cell for n in numbers if n in layout.many}:
                # An item may spill a pixel into the next cell, so the neighbours are painted too.
                around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
                near = sorted(n for cell in around for n in layout.many_on.get(cell, ()))
                painter.setClipRect(camera.pixels(QRectF(x, y, 1, 1)).toAlignedRect())
                painter.drawPixmap(0, 0, self._bare)
                paint_many_items(painter, shown, camera, colours, view, near)
