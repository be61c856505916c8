"""Lays out the tags onto which a tactic is dropped: one block beside each thing it is about."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetrics

from xolemas.board.camera import Camera, extent
from xolemas.session.captions import action_phrase
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas_core.model import Cell, Order, Role, Tactic
from xolemas_core.model.catalogue import TacticSubject
from xolemas_core.pictures.item_looks import ZoneRole

_GAP = 3
_CLEARANCE = 7
_ROWS = 3
_SMALL_ZONE = 120
"""In pixels."""
_CLEAR_CELLS = 5
_ZONE_TACTICS = {
    ZoneRole.EXIT: (Tactic.ADVANCE, Tactic.GUARD, Tactic.HERD),
    ZoneRole.PEN: (Tactic.HERD, Tactic.GUARD),
    ZoneRole.PLAIN: (Tactic.GUARD, Tactic.HERD),
}
_ANY_AGENT = TacticSubject.TARGET_AGENT, TacticSubject.ANY_TARGET


class TagGroup(NamedTuple):
    """The tactics that are about one piece, place, item or zone, and where the tag of each lies."""

    body: QRectF
    """Letting go on it gives the first order."""
    tags: dict[Order, QRectF]
    block: QRectF
    """All the tags."""
    is_folded: bool
    """Whether its tags show only while the pointer is on it."""
    is_zone: bool = False


class _Subject(NamedTuple):
    cells: QRectF
    orders: list[Order]
    is_folded: bool = True
    is_zone: bool = False


def tag_groups(
    scene: Scene,
    piece: Piece,
    orders: Sequence[Order],
    camera: Camera,
    metrics: QFontMetrics,
    view: QRectF,
) -> list[TagGroup]:
    """Return the groups for some orders of a piece, placed so that they cover the least."""
    found = (*_subjects(scene, piece, orders), *_objectives(scene, piece, orders))
    subjects = [one for one in found if one.orders]
    # Tags may lie on a large zone, which still has room for a drop beside them.
    small = (s.cells for s in subjects if not s.is_zone or _is_small(camera.pixels(s.cells)))
    taken = [camera.pixels(cells).adjusted(-4, -4, 4, 4) for cells in small]
    groups = []
    for cells, about, is_folded, is_zone in sorted(subjects, key=lambda one: one.is_folded):
        body = camera.pixels(cells)
        widest = max(metrics.horizontalAdvance(action_phrase(order.action)) for order in about)
        tag, rows = QSizeF(widest + 16, metrics.height() + 5), min(len(about), _ROWS)
        across, down = tag.width() + _GAP, tag.height() + _GAP
        size = QSizeF(math.ceil(len(about) / rows) * across - _GAP, rows * down - _GAP)
        block = _room(size, body, taken, view)
        tags = {
            order: QRectF(block.topLeft() + QPointF(n // rows * across, n % rows * down), tag)
            for n, order in enumerate(about)
        }
        groups.append(TagGroup(body, tags, block, is_folded, is_zone))
        if not is_folded:
            taken += [block.adjusted(-6, -6, 6, 6)] * 2
    return groups


def _is_small(box: QRectF) -> bool:
    return max(box.width(), box.height()) <= _SMALL_ZONE


def _subjects(scene: Scene, piece: Piece, orders: Sequence[Order]) -> Iterator[_Subject]:
    """Yield each piece and place, with the orders about it. The prey offer herding to the pen."""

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
    pen = next((zone.name for zone, role in scene.objectives.zones if role is ZoneRole.PEN), "")
    herding = about(TacticSubject.TARGET_ZONE, name=pen) if piece.agent.side is Role.HUNTER else []
    for rank, quarry in enumerate(quarries):
        yield _Subject(extent(quarry), about(TacticSubject.QUARRY) + herding, rank > 0)
    yield _Subject(extent(piece), about(TacticSubject.ITSELF), False)
    for other in (other for other in others if other not in quarries):
        as_mate = [TacticSubject.TEAMMATE] * (other.agent.side is piece.agent.side)
        yield _Subject(extent(other), about(*as_mate, *_ANY_AGENT, name=other.agent.name))
    for place in scene.places:
        subjects = TacticSubject.PLACE, TacticSubject.ANY_TARGET
        yield _Subject(QRectF(*place.cell, 1, 1), about(*subjects, name=place.name))


def _objectives(scene: Scene, piece: Piece, orders: Sequence[Order]) -> Iterator[_Subject]:
    """Yield the items, then the zones from the smallest. Of a kind with many, only one.

    The likeliest order comes first: a prey advances, and a hunter guards all but a pen.
    """
    shown = scene.objectives

    def about(name: str, *tactics: Tactic) -> list[Order]:
        return [o for t in tactics for o in orders if o.action is t and o.target in ("", name)]

    collecting = [Tactic.ADVANCE] if shown.needed else []
    items = [(item.cell, item.kind) for item in shown.layout.few]
    for kind in dict.fromkeys(item.kind for item in shown.layout.many.values()):
        items.append((_sample_of(scene, piece, kind), kind))
    for cell, kind in items:
        yield _Subject(QRectF(*cell, 1, 1), about(kind, *collecting, Tactic.GUARD))
    for zone, role in sorted(shown.zones, key=lambda pair: math.prod(pair[0].area[2:])):
        tactics = _ZONE_TACTICS[role]
        yield _Subject(QRectF(*zone.area), about(zone.name, *tactics), is_zone=True)


def _sample_of(scene: Scene, piece: Piece, kind: str) -> Cell:
    """Return the nearest item of a kind that is clear of the pieces and their tags."""
    pieces = [(other.x, other.y) for other in scene.characters]
    cells = [item.cell for item in scene.objectives.layout.many.values() if item.kind == kind]
    cells.sort(key=lambda cell: math.dist(cell, (piece.x, piece.y)))
    clear = (cell for cell in cells if all(math.dist(cell, at) > _CLEAR_CELLS for at in pieces))
    return next(clear, cells[-1])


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
