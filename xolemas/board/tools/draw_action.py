"""Drawing an action: a drag from a piece that snaps to what its agent can do."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from xolemas.board.arrows import arrow_length, ring, step_line
from xolemas.board.camera import Camera, extent
from xolemas.board.tools.gesture import Gesture
from xolemas.session.scene import Piece, Scene
from xolemas.theme import Colours, faded
from xolemas_core.model import Action, Order

HANDLE_RADIUS = 8
_TURN_RADIUS = 11


def handle_box(centre: QPointF) -> QRectF:
    """Return the box round a handle, in pixels."""
    return QRectF(centre, centre).adjusted(
        -HANDLE_RADIUS, -HANDLE_RADIUS, HANDLE_RADIUS, HANDLE_RADIUS
    )


def handles(piece: Piece, camera: Camera, taken: Sequence[QRectF] = ()) -> dict[Action, QPointF]:
    """Return the centre of each of a piece's handles, by the step that it points to.

    One on each side that the agent can step to, so that dragging a handle outwards draws the step
    it points to.

    An agent with tactics has a single one, which points nowhere, at a corner that is not taken.
    """
    if piece.agent.tactics:
        corners = (
            step_line(piece, corner, camera)
            for corner in (Action.NE, Action.NW, Action.SE, Action.SW)
        )
        spots = [
            line.pointAt((HANDLE_RADIUS - 2 + max(5 - camera.scale / 2, 0)) / line.length())
            for line in corners
        ]
        return {
            Action.STAY: min(spots, key=lambda spot: sum(map(handle_box(spot).intersects, taken)))
        }
    steps = [action for action in piece.agent.actions if action.step != (0, 0)]
    lines = {
        step: step_line(piece, step, camera)
        for step in [step for step in steps if not all(step.step)] or steps
    }
    return {step: line.pointAt(HANDLE_RADIUS / line.length()) for step, line in lines.items()}


def paint_handle(painter: QPainter, step: Action, centre: QPointF, colours: Colours) -> None:
    """Paint a handle with a chevron for its step, or a dot if it points nowhere."""
    painter.save()
    painter.translate(centre)
    painter.rotate(math.degrees(math.atan2(step.step[1], step.step[0])))
    painter.setPen(QPen(QColor(colours.coached), 1))
    painter.setBrush(QColor(colours.coached_wash))
    painter.drawEllipse(QPointF(), HANDLE_RADIUS - 1, HANDLE_RADIUS - 1)
    painter.setPen(QPen(QColor(colours.coached), 1.8, c=Qt.PenCapStyle.RoundCap))
    if step is Action.STAY:
        painter.drawEllipse(QPointF(), 2.5, 2.5)
    else:
        painter.drawPolyline([QPointF(-1.2, -3), QPointF(2, 0), QPointF(-1.2, 3)])
    painter.restore()


class DrawActionTool(Gesture):
    """The gesture that gives an agent a step, a turn or the order to stay."""

    def __init__(
        self, piece: Piece, camera: Camera, start: QPointF, give: Callable[[str, Order], None]
    ) -> None:
        self._piece = piece
        self._camera = camera
        self._give = give
        self._centre = camera.pixels(extent(piece)).center()
        self._pointer = start
        self._targets = {action: self._target(action) for action in piece.agent.actions}
        self.order = Order(self._snap(start))

    def _target(self, action: Action) -> QPointF:
        if action is Action.STAY:
            return self._centre
        if action.quarters:
            radius = (
                ring(self._piece, self._camera).width() / 2
                + arrow_length(self._camera)
                + _TURN_RADIUS
            )
            return self._centre + QPointF(0.38 * action.quarters, -0.92) * radius
        return step_line(self._piece, action, self._camera).p2()

    def move(self, point: QPointF) -> None:
        """Snap to the action that is nearest to the pointer."""
        self._pointer = point
        self.order = Order(self._snap(point))

    def _snap(self, point: QPointF) -> Action:
        for action, target in self._targets.items():
            if action.quarters and QLineF(target, point).length() <= _TURN_RADIUS:
                return action
        steps = [action for action in self._targets if action.step != (0, 0)]
        offset = point - self._centre
        body = self._camera.pixels(extent(self._piece)).adjusted(-2, -2, 2, 2)
        if not steps or body.contains(point):
            return Action.STAY
        return max(
            steps,
            key=lambda step: (
                QPointF.dotProduct(QPointF(*step.step), offset) / math.hypot(*step.step)
            ),
        )

    def end(self) -> None:
        """Give the agent the order that was drawn."""
        self._give(self._piece.agent.name, self.order)

    def preview(self, scene: Scene) -> Scene:
        """Add the arrow of the order to the scene."""
        return scene.with_order(self._piece.agent.name, self.order)

    def paint_line(self, painter: QPainter, colours: Colours) -> None:
        """Join the piece to the pointer."""
        painter.setPen(QPen(faded(colours.text, 0.45), 1, Qt.PenStyle.DotLine))
        painter.drawLine(self._centre, self._pointer)

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Mark the other actions that the drag can snap to."""
        self.paint_line(painter, colours)
        painter.setPen(QPen(QColor(colours.coached), 1.5))
        painter.setBrush(QColor(colours.board))
        for action, target in self._targets.items():
            if action.quarters:
                painter.drawEllipse(target, _TURN_RADIUS - 2, _TURN_RADIUS - 2)
                painter.drawText(target + QPointF(-3.5, 4), action[0].upper())
            elif action not in (self.order.action, Action.STAY):
                painter.drawEllipse(target, 3.5, 3.5)
