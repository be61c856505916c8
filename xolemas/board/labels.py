"""Places and paints the words on a board, so that none lies on a character or on another."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from xolemas.session.scene import Point
from xolemas.theme import Colours, faded

_WIDEST = 170
_STEADY_TURNS = 4
"""A label that has moved, gone or come back does not show in a new spot for so long."""
_SEEK_TURNS = 2
"""A longer leap in time is a seek, after which all labels are placed afresh."""


class LabelStyle(Enum):
    """How a label looks, from the quietest to the loudest."""

    PLAIN = auto()
    OUTLINED = auto()
    FILLED = auto()
    BOLD = auto()
    """Large and filled. It is never held back for the sake of a steady picture."""


class Label(NamedTuple):
    """Some words, and where they may go."""

    key: object
    """Identifies it from frame to frame. Of two with one key, the first shows."""
    text: str
    beside: QRectF
    """What it is about, in pixels."""
    tone: str = "text"
    style: LabelStyle = LabelStyle.PLAIN
    prefers_below: bool = False
    centres: Sequence[QPointF] = ()
    """The spots to try, in place of those around `beside`."""
    opacity: float = 1

    @property
    def size(self) -> QSizeF:
        """The size of its box."""
        return _measured(self.text, self.style)[1]

    def boxes(self) -> list[QRectF]:
        """Return the boxes that it may take, the best first."""
        width, height = self.size.width(), self.size.height()
        centres = [(one.x(), one.y()) for one in self.centres] or self._around(self.size)
        return [QRectF(x - width / 2, y - height / 2, width, height) for x, y in centres]

    def _around(self, size: QSizeF) -> list[Point]:
        body, way = self.beside, 1 if self.prefers_below else -1
        across = (body.width() + size.width()) / 2 + 1
        down = way * ((body.height() + size.height()) / 2 + 1)
        aside = abs(size.width() - body.width()) / 2
        shifts = [(0, down), (0, -down), (across, 0), (-across, 0)]
        shifts += [(x, y) for x in (aside, -aside, across, -across) for y in (down, -down)]
        if self.style is LabelStyle.BOLD:
            shifts += [(x * far, y * far) for far in (1.5, 2) for x, y in shifts]
        centre_x, centre_y = body.center().x(), body.center().y()
        return [(centre_x + x, centre_y + y) for x, y in shifts]


class PlacedLabel(NamedTuple):
    """A label and the box that it got."""

    label: Label
    box: QRectF


def free_spot(boxes: Iterable[QRectF], view: QRectF, taken: Sequence[QRectF]) -> int | None:
    """Return the number of the first box that is in view and clear of all that are taken."""
    for number, box in enumerate(boxes):
        if view.contains(box) and not any(map(box.intersects, taken)):
            return number
    return None


class LabelLayout:
    """Places a board's labels, each in the spot that it had in the last frame if that is free."""

    def __init__(self) -> None:
        self._spots: dict[object, int] = {}
        self._changed_at: dict[object, float] = {}
        self._time: float | None = None

    def place(
        self,
        labels: Sequence[Label],
        obstacles: Sequence[QRectF],
        view: QRectF,
        time: float | None = None,
    ) -> list[PlacedLabel]:
        """Return those that have room. The earlier in `labels`, the more important.

        `time` is in turns, for a game in motion.
        """
        if time is None or self._time is None or abs(time - self._time) > _SEEK_TURNS:
            self._changed_at = {}
        self._time = time
        unique: dict[object, Label] = {}
        for label in labels:
            unique.setdefault(label.key, label)
        shown = [
            (label, label.boxes()) for label in unique.values() if view.intersects(label.beside)
        ]
        spots: dict[int, int] = {}
        taken: dict[int, QRectF] = {}
        for rank, (label, boxes) in enumerate(shown):
            last = self._spots.get(label.key, len(boxes))
            if free_spot(boxes[last : last + 1], view, [*obstacles, *taken.values()]) == 0:
                spots[rank], taken[rank] = last, boxes[last]
        for rank, (label, boxes) in enumerate(shown):
            if rank in taken or self._is_held_back(label):
                continue
            spot = free_spot(boxes, view, [*obstacles, *taken.values()])
            if spot is None:
                weightier = [box for other, box in taken.items() if other < rank]
                spot = free_spot(boxes, view, [*obstacles, *weightier])
            if spot is not None:
                taken = {
                    other: box for other, box in taken.items() if not box.intersects(boxes[spot])
                }
                spots[rank], taken[rank] = spot, boxes[spot]
        self._remember({shown[rank][0].key: spots[rank] for rank in taken})
        return [PlacedLabel(shown[rank][0], taken[rank]) for rank in sorted(taken)]

    def _is_held_back(self, label: Label) -> bool:
        changed_at = self._changed_at.get(label.key)
        if changed_at is None or self._time is None or label.style is LabelStyle.BOLD:
            return False
        return abs(self._time - changed_at) < _STEADY_TURNS

    def _remember(self, spots: dict[object, int]) -> None:
        if self._time is not None:
            for key in (*self._spots, *self._changed_at):
                if spots.get(key) != self._spots.get(key):
                    self._changed_at[key] = self._time
        self._spots = spots


def _font(style: LabelStyle) -> QFont:
    font = QFont()
    font.setPixelSize(13 if style is LabelStyle.BOLD else 11)
    font.setBold(style is LabelStyle.BOLD)
    return font


@lru_cache(maxsize=512)
def _measured(text: str, style: LabelStyle) -> tuple[str, QSizeF]:
    """The text, shortened if it is long, and the size of its box."""
    metrics = QFontMetrics(_font(style))
    widest = _WIDEST * (2 if style is LabelStyle.BOLD else 1)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, widest)
    height = metrics.height() + (1 if style is LabelStyle.PLAIN else 3)
    padding = 8 if style is LabelStyle.PLAIN else 12
    return text, QSizeF(max(metrics.horizontalAdvance(text) + padding, height), height)


def paint_labels(painter: QPainter, placed: Iterable[PlacedLabel], colours: Colours) -> None:
    """Paint labels in their boxes."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for label, box in placed:
        painter.setFont(_font(label.style))
        painter.setOpacity(label.opacity)
        text = _measured(label.text, label.style)[0]
        if label.style is LabelStyle.PLAIN:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colours.board, 0.72))
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(QColor(getattr(colours, label.tone)))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        else:
            paint_tag(
                painter, box, text, colours, label.tone, label.style is not LabelStyle.OUTLINED
            )
    painter.restore()


def paint_tag(
    painter: QPainter, box: QRectF, text: str, colours: Colours, tone: str, is_lit: bool = False
) -> None:
    """Paint words in a rounded box, which is filled with its tone if it is lit."""
    colour = QColor(getattr(colours, tone))
    painter.setPen(QPen(colour, 1))
    painter.setBrush(colour if is_lit else faded(colours.panel, 0.92))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), box.height() / 2, box.height() / 2)
    painter.setPen(QColor(colours.on(colour) if is_lit else colours.text))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
