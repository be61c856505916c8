"""Drawing a tactic: a drag from a piece onto the tactic's subject, or onto a tag beside that."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from xolemas.board.camera import Camera
from xolemas.board.labels import paint_tag
from xolemas.board.tools.draw_action import DrawActionTool
from xolemas.board.tools.gesture import is_shift_down
from xolemas.board.tools.tactic_tags import TagGroup, tag_groups
from xolemas.session.captions import action_phrase
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.order_giving import given
from xolemas.session.editing.repertoire import possible_orders
from xolemas.session.scene import Piece, Scene
from xolemas.theme import Colours, faded
from xolemas_core.model import Order, Tactic

_GRAB = 5
_CLICK = 4
"""In pixels. A shorter drag says nothing."""


class DrawTacticTool(DrawActionTool):
    """The gesture that gives an agent a tactic.

    Away from every target it draws a step, but only for an agent that goes by offsets.
    """

    has_tags = True

    def __init__(
        self,
        state: EditorState,
        scene: Scene,
        piece: Piece,
        camera: Camera,
        view: QRectF,
        start: QPointF,
        give: Callable[[str, Order], None],
    ) -> None:
        super().__init__(piece, camera, start, give)
        self._start, self._has_moved = start, False
        self._font = QFont()
        self._font.setPixelSize(11)
        self._font.setBold(True)
        name = piece.agent.name
        orders = possible_orders(state.scenario.level, piece.agent)
        self.groups = tag_groups(scene, piece, orders, camera, QFontMetrics(self._font), view)
        self._unfolded: TagGroup | None = None
        self._rule = state.rule_for(name)
        self._is_complete = not state.missing
        self._outcome = cache(lambda order, replaces: given(state, name, order, replaces))

    @property
    def has_order(self) -> bool:
        """Whether letting go here gives an order."""
        is_offered = isinstance(self.order.action, Tactic) or not self._piece.agent.is_tactical
        return self._has_moved and is_offered

    @property
    def words(self) -> str:
        """What letting go here does, or else what the drag is for."""
        if self.has_order and self._is_complete:
            outcome = self._outcome(self.order, is_shift_down())
            return outcome.words + ". With Shift it replaces." * outcome.adds_choice
        if self._rule:
            return "Drop it on another tactic, and learning will choose. With Shift it replaces."
        return "Drop it on a tactic. All that has a dotted ring offers more."

    def _shown(self) -> list[TagGroup]:
        unfolded = [self._unfolded] if self._unfolded else []
        return [*unfolded, *(group for group in self.groups if not group.is_folded)]

    def move(self, point: QPointF) -> None:
        """Snap to the tag or the subject under the pointer, or else to a step."""
        super().move(point)
        self._has_moved |= QLineF(self._start, point).length() > _CLICK
        for group in self._shown():
            if group.block.adjusted(-2, -2, 2, 2).contains(point):
                self.order = min(group.tags.items(), key=lambda tag: _apart(tag[1], point))[0]
                return
        last = self._unfolded
        is_on_the_way = last and _grown(last.body | last.block).contains(point)
        near = [group for group in self.groups if _grown(group.body).contains(point)]
        if last and is_on_the_way and not last.is_zone:  # or a zone round it would hide its tags
            near = [group for group in near if not group.is_zone]
        if near:
            group = min(near, key=lambda group: (group.is_zone, _apart(group.body, point)))
            self.order = next(iter(group.tags))
            self._unfolded = group if group.is_folded else None
        elif not is_on_the_way:
            self._unfolded = None

    def end(self) -> None:
        """Give the order, unless this was only a click or ends nowhere."""
        if self.has_order:
            super().end()

    def preview(self, scene: Scene) -> Scene:
        """Add the arrow of the order, once there is one."""
        return super().preview(scene) if self.has_order else scene

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Ring all that has tactics to offer, and paint the tags, with the chosen one lit."""
        if self._piece.agent.is_tactical:
            self.paint_line(painter, colours)
        else:
            super().paint(painter, colours)
        painter.setFont(self._font)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours.coached), 1.2, Qt.PenStyle.DotLine))
        for group in self.groups:
            ring = _grown(group.body)
            radius = 2 * _GRAB if group.is_zone else ring.width()
            painter.drawRoundedRect(ring, radius, radius if group.is_zone else ring.height())
        for group in self._shown()[::-1]:
            self._paint_group(painter, group, colours)

    def _paint_group(self, painter: QPainter, group: TagGroup, colours: Colours) -> None:
        """The tactics that the rule has already are greyed."""
        line = QLineF(group.body.center(), group.block.center())
        painter.setPen(QPen(QColor(colours.coached), 1.5))
        inside = 0 if group.is_zone else _grown(group.body).width() / 2
        painter.drawLine(line.pointAt(inside / (line.length() or 1)), line.p2())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colours.raised, 0.95))
        painter.drawRoundedRect(group.block.adjusted(-3, -3, 3, 3), 11, 11)
        held = (
            {Order(*one[:2], target=one.target) for one in self._rule.orders} if self._rule else ()
        )
        for order, tag in group.tags.items():
            is_lit = self.has_order and order == self.order
            painter.setOpacity(0.45 if order in held and not is_lit else 1)
            paint_tag(painter, tag, action_phrase(order.action), colours, "coached", is_lit)
        painter.setOpacity(1)


def _grown(box: QRectF) -> QRectF:
    return box.adjusted(-_GRAB, -_GRAB, _GRAB, _GRAB)


def _apart(box: QRectF, point: QPointF) -> float:
    return 0 if box.contains(point) else QLineF(box.center(), point).length()
