"""Lays out the tags onto which a tactic is dropped: one block beside each piece or place."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetrics

from xolemas.board.camera import Camera, extent
from xolemas.session.captions import action_phrase
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas_core.model import Order, Tactic
from xolemas_core.model.catalogue import TacticSubject

_GAP = 3
_CLEARANCE = 7
_ROWS = 3
_ANY_AGENT = TacticSubject.TARGET_AGENT, TacticSubject.ANY_TARGET


class TagGroup(NamedTuple):
    """The tactics that are about one piece or place, and where the tag of each lies."""

    body: QRectF
    """Letting go on it gives the first order."""
    tags: dict[Order, QRectF]
    block: QRectF
    """All the tags."""
    is_folded: bool
    """Whether its tags show only while the pointer is on it."""


def tag_groups(
    scene: Scene,
    piece: Piece,
    orders: Sequence[Order],
    camera: Camera,
    metrics: QFontMetrics,
    view: QRectF,
) -> list[TagGroup]:
    """Return the groups for some orders of a piece, placed so that they cover the least."""
    subjects = [
        (camera.pixels(cells), about, is_folded)
        for cells, about, is_folded in _subjects(scene, piece, orders)
        if about
    ]
    taken = [body.adjusted(-4, -4, 4, 4) for body, *_ in subjects]
    groups = []
    for body, about, is_folded in sorted(subjects, key=lambda subject: subject[2]):
        widest = max(metrics.horizontalAdvance(action_phrase(order.action)) for order in about)
        tag, rows = QSizeF(widest + 16, metrics.height() + 5), min(len(about), _ROWS)
        across, down = tag.width() + _GAP, tag.height() + _GAP
        size = QSizeF(math.ceil(len(about) / rows) * across - _GAP, rows * down - _GAP)
        block = _room(size, body, taken, view)
        tags = {
            order: QRectF(block.topLeft() + QPointF(n // rows * across, n % rows * down), tag)
            for n, order in enumerate(about)
        }
        groups.append(TagGroup(body, tags, block, is_folded))
        if not is_folded:
            taken += [block.adjusted(-6, -6, 6, 6)] * 2
    return groups


def _subjects(
    scene: Scene, piece: Piece, orders: Sequence[Order]
) -> Iterator[tuple[QRectF, list[Order], bool]]:
    """Yield the cells of each piece and place, the orders about it, and whether they are folded."""

    def about(*subjects: TacticSubject, name: str = "") -> list[Order]:
        return [
            order
            for order in orders
            if isinstance(order.action, Tactic) and order.action.subject in subjects
            if (order.place or order.target) in ("", name)
        ]

    others = [p for p in scene.pieces if p.look is not PieceStyle.GHOST and p.agent != piece.agent]
    quarries = [other for other in scene.opponents(piece) if other in others]
    quarries.sort(key=lambda other: math.hypot(other.x - piece.x, other.y - piece.y))
    for rank, quarry in enumerate(quarries):
        yield extent(quarry), about(TacticSubject.QUARRY), rank > 0
    yield extent(piece), about(TacticSubject.ITSELF), False
    for other in (other for other in others if other not in quarries):
        as_mate = [TacticSubject.TEAMMATE] * (other.agent.side is piece.agent.side)
        yield extent(other), about(*as_mate, *_ANY_AGENT, name=other.agent.name), True
    for place in scene.places:
        subjects = TacticSubject.PLACE, TacticSubject.ANY_TARGET
        yield QRectF(*place.cell, 1, 1), about(*subjects, name=place.name), True


def _room(size: QSizeF, body: QRectF, taken: Sequence[QRectF], view: QRectF) -> QRectF:
    """Return the nearest box beside a body that covers nothing, or else that covers least."""
    across = (body.width() + size.width()) / 2 + _CLEARANCE
    down = (body.height() + size.height()) / 2 + _CLEARANCE
    sides = [(x * across, y * down) for y in (-1, 1) for x in (0, 0.7, -0.7)]
    sides += [(x * across, y * down) for x in (1, -1) for y in (0, 0.7, -0.7, 1, -1)]
    spots = []
    for far in (1, 1.5, 2):
        for x, y in sides:
            spot = QRectF(QPointF(), size)
            spot.moveCenter(body.center() + QPointF(x, y) * far)
            spot.moveLeft(max(min(spot.left(), view.right() - size.width() - 2), view.left() + 2))
            spot.moveTop(max(min(spot.top(), view.bottom() - size.height() - 2), view.top() + 2))
            spots.append(spot)

    def covered(spot: QRectF) -> float:
        return sum(part.width() * part.height() for part in map(spot.intersected, taken))

    # Tags on their own subject would turn a drop on it into another tactic.
    return min(spots, key=lambda spot: (spot.intersects(body), covered(spot)))
