"""Drawing a tactic: a drag from a piece onto the tactic's subject, or onto a tag beside that."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from xolemas.board.camera import Camera, extent
from xolemas.board.name_tags import paint_tag, tag_box
from xolemas.board.tools.draw_action import DrawActionTool
from xolemas.session.captions import order_phrase
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas.theme import Colours
from xolemas_core.model import Order, Tactic
from xolemas_core.model.catalogue import TacticSubject

_GRAB = 5
_CLICK = 4
"""In pixels. A shorter drag says nothing."""


def _orders_about(subject: TacticSubject, place: str = "") -> list[Order]:
    return [Order(tactic, place) for tactic in Tactic if tactic.subject is subject]


class TacticTarget(NamedTuple):
    """An order, and where on the board the drag must end to give it."""

    order: Order
    tag: QRectF
    body: QRectF
    """Of the piece or the place. Letting go on it takes its first offer."""


class DrawTacticTool(DrawActionTool):
    """The gesture that gives an agent a tactic. Away from every target, it draws a step."""

    has_tags = True

    def __init__(
        self,
        scene: Scene,
        piece: Piece,
        camera: Camera,
        view: QRectF,
        start: QPointF,
        give: Callable[[str, Order], None],
    ) -> None:
        super().__init__(piece, camera, start, give)
        self._start, self.has_moved = start, False
        self._font = QFont()
        self._font.setPixelSize(11)
        self._font.setBold(True)
        self.offers: list[TacticTarget] = []
        subjects = list(self._subjects(scene))
        taken = [camera.pixels(extent(piece)), *(body for body, _ in subjects)]
        for body, orders in subjects:
            for order in (order for order in orders if order.action in piece.agent.tactics):
                self.offers.append(
                    TacticTarget(order, self._room(order_phrase(order), body, taken, view), body)
                )
                taken.append(self.offers[-1].tag)

    def _subjects(self, scene: Scene) -> Iterator[tuple[QRectF, list[Order]]]:
        """Yield the box of all that a tactic can be about, with the orders that are about it."""
        piece, pixels = self._piece, self._camera.pixels
        for subject in (TacticSubject.QUARRY, TacticSubject.TEAMMATE):
            for other in scene.subjects(piece, subject):
                if other.look is not PieceStyle.GHOST:
                    yield pixels(extent(other)), _orders_about(subject)
        for place in scene.places:
            yield pixels(QRectF(*place.cell, 1, 1)), _orders_about(TacticSubject.PLACE, place.name)
        yield pixels(extent(piece)), _orders_about(TacticSubject.ITSELF)

    def _room(self, text: str, body: QRectF, taken: list[QRectF], view: QRectF) -> QRectF:
        """The first spot round a body that covers nothing, or else the one that covers least."""
        metrics = QFontMetrics(self._font)
        size = tag_box(metrics, text, body.center(), view).size()
        across = (body.width() + size.width()) / 2 + 4
        down = (body.height() + size.height()) / 2 + 4
        rings = ((0, -down), (across, 0), (-across, 0), (0, down))
        shifts = [
            QPointF(x, y + lift * (size.height() + 3))
            for lift in (0, -1, 1, -2, 2)
            for x, y in rings
        ]
        spots = [tag_box(metrics, text, body.center() + shift, view) for shift in shifts]
        return min(spots, key=lambda spot: sum(map(spot.intersects, taken)))

    def move(self, point: QPointF) -> None:
        """Snap to the tag or the subject under the pointer, or else to a step."""
        super().move(point)
        self.has_moved |= QLineF(self._start, point).length() > _CLICK
        near = [
            offer
            for offer in self.offers
            if offer.body.adjusted(-_GRAB, -_GRAB, _GRAB, _GRAB).contains(point)
        ]
        near.sort(key=lambda offer: QLineF(offer.body.center(), point).length())
        if found := [offer for offer in self.offers if offer.tag.contains(point)] or near:
            self.order = found[0].order

    def end(self) -> None:
        """Give the order, unless this was only a click."""
        if self.has_moved:
            super().end()

    def preview(self, scene: Scene) -> Scene:
        """Add the arrow of the order, once the pointer has moved."""
        return super().preview(scene) if self.has_moved else scene

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Paint a tag for each tactic on offer, with the chosen one lit."""
        super().paint(painter, colours)
        painter.setFont(self._font)
        for order, tag, _ in self.offers:
            paint_tag(
                painter,
                tag,
                order_phrase(order),
                colours,
                "coached",
                self.has_moved and order == self.order,
            )
