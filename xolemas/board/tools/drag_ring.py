"""The ring that shows a rule's distance, and dragging it."""

import math
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from xolemas.board.camera import Camera, near
from xolemas.board.casing import casing
from xolemas.board.ground_painting import board_rect
from xolemas.board.labels import Label, LabelStyle, PlacedLabel, free_spot, paint_labels
from xolemas.board.tools.gesture import Gesture
from xolemas.session.editing.rule_proposal import steps_around
from xolemas.session.rule_scenes import DistanceRing
from xolemas.theme import Colours, faded
from xolemas_core.model import Level, Pose, Rule, limits
from xolemas_core.model.rule_wording import when_words
from xolemas_core.model.wording import counted

_GRAB = 5
_MOST_SHADED = 60
"""In steps. Beyond that, working out the cells would make the drag lag."""


class RingOnBoard:
    """A distance ring in pixels. It has a cell's radius for each step, and a tag to hold it by.

    It keeps within `view`, the part of the level that is on show. Its tag keeps clear of the boxes
    in `avoid`, and is added to them. It is empty if there is no room.
    """

    def __init__(self, ring: DistanceRing, camera: Camera, view: QRectF, avoid: list[QRectF]):
        self.ring, self._view = ring, view
        self.centre = camera.centre(*ring.centre)
        self._radius = (ring.steps + (-0.5 if ring.is_least else 0.5)) * camera.scale
        text = "from " * ring.is_least + counted(ring.steps, "step")
        # From the top, outwards to both sides.
        angles = (math.pi * (0.5 + side * n / 12) for n in range(13) for side in (1, -1))
        points = [self.centre + QPointF(math.cos(a), -math.sin(a)) * self._radius for a in angles]
        self.label = Label(ring[:2], text, view, "coached", LabelStyle.FILLED)
        size = self.label.size
        reach = QPointF(view.width() - size.width() - 2, view.height() - size.height() - 2) / 2
        # A ring that is wholly out of view is held by a tag at the edge.
        points += [near(point, view.center(), reach) for point in points]
        self.label = self.label._replace(centres=points)
        spot = free_spot(boxes := self.label.boxes(), view, avoid)
        self.tag = QRectF() if spot is None else boxes[spot]
        avoid.append(self.tag)

    def holds(self, point: QPointF) -> bool:
        """Return whether a press at a point takes hold of the ring."""
        is_on_line = abs(QLineF(self.centre, point).length() - self._radius) <= _GRAB
        return (is_on_line and self._view.contains(point)) or self.tag.contains(point)

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Paint the ring and its tag."""
        self.paint_line(painter, colours)
        if not self.tag.isEmpty():
            paint_labels(painter, [PlacedLabel(self.label, self.tag)], colours)

    def paint_line(self, painter: QPainter, colours: Colours) -> None:
        """Paint the ring alone."""
        line = QPen(QColor(colours.coached), 1.5, Qt.PenStyle.DashLine)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.save()
        painter.setClipRect(self._view, Qt.ClipOperation.IntersectClip)
        for pen in (casing(line.widthF(), colours), line):
            painter.setPen(pen)
            painter.drawEllipse(self.centre, self._radius, self._radius)
        painter.restore()


class DragRingTool(Gesture):
    """The gesture that changes the distance in a rule's condition."""

    def __init__(
        self,
        level: Level,
        rule: Rule,
        ring: DistanceRing,
        camera: Camera,
        view: QRectF,
        start: QPointF,
        change: Callable[[Rule], None],
    ) -> None:
        self._level, self._rule, self._ring, self._change = level, rule, ring, change
        self._camera, self._view = camera, view & board_rect(level.world, camera)
        self._held_at = self._cells_to(start)
        self._steps = ring.steps
        self._cells = cache(lambda most: steps_around(level, rule.agent, Pose(*ring.centre), most))

    @property
    def rule(self) -> Rule:
        """The rule as it would be if the drag ended now."""
        return self._ring.moved(self._rule, self._steps)

    @property
    def words(self) -> str:
        """The rule's conditions as they would be."""
        return when_words(self._level, self.rule)

    def _cells_to(self, point: QPointF) -> float:
        return QLineF(self._camera.centre(*self._ring.centre), point).length() / self._camera.scale

    def move(self, point: QPointF) -> None:
        """Widen the ring by a step for each cell that the pointer has moved outwards."""
        steps = self._ring.steps + round(self._cells_to(point) - self._held_at)
        self._steps = min(max(steps, 0 if self._ring.is_least else 1), limits.NO_WAY - 1)

    def end(self) -> None:
        """Change the rule."""
        self._change(self.rule)

    def paint(self, painter: QPainter, colours: Colours) -> None:
        """Shade the cells that are so many steps from the ring's centre, and paint the ring."""
        ring, bounds = self._on_board(), getattr(self.rule.when, self._ring.key)
        steps = ring.ring.steps
        if steps <= _MOST_SHADED:
            for cell, count in self._cells(steps).items():
                if count >= bounds[0]:
                    box = self._camera.pixels(QRectF(*cell, 1, 1))
                    painter.fillRect(box, faded(colours.coached, 0.3))
        ring.paint_line(painter, colours)

    def labels(self) -> list[Label]:
        """Return the tag of the ring as it is now."""
        return [self._on_board().label]

    def _on_board(self) -> RingOnBoard:
        least, most = getattr(self.rule.when, self._ring.key)
        ring = self._ring._replace(steps=least if self._ring.is_least else most)
        return RingOnBoard(ring, self._camera, self._view, [])
