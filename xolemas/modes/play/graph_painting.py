"""Paints the nodes and edges of an acting graph, in pixels."""

import math
from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from xolemas.board.scene_painting import thumbnail
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas.theme import Colours
from xolemas_core.levels.art.source import LevelLook
from xolemas_core.model import DEFAULT_BRAIN, Agent
from xolemas_core.model.costumes import Costumes
from xolemas_core.model.double import GraphEdge, GraphNode

SMALLEST_PICTURE = 22
"""In pixels. Below that a node is a dot."""
_SMALLEST_LABEL = 44


@lru_cache(maxsize=512)
def _scene(
    node: GraphNode, agents: tuple[Agent, ...], costumes: Costumes, art: LevelLook | None
) -> Scene:
    """An agent that the scenario does not have is drawn as one cell."""
    known = {agent.name: agent for agent in agents}
    pieces = []
    for name, pose in node.picture.items():
        role = node.stage.roles[name]
        agent = (
            known[name]
            if name in known and known[name].role is role
            else Agent(name, role, DEFAULT_BRAIN[role], None)
        )
        pieces.append(
            Piece(
                agent,
                *pose,
                look=PieceStyle.SELECTED if name == node.stage.player else PieceStyle.SOLID,
            )
        )
    return Scene(node.stage.world, tuple(pieces), costumes=costumes, art=art)


def paint_node(
    painter: QPainter,
    box: QRectF,
    node: GraphNode,
    title: str,
    agents: tuple[Agent, ...],
    costumes: Costumes,
    art: LevelLook | None,
    colours: Colours,
    is_lit: bool,
) -> None:
    """Paint a node as a thumbnail of its situation, or as a dot if it is small."""
    painter.setPen(QPen(QColor(colours.accent if is_lit else colours.line), 3 if is_lit else 1))
    if box.width() < SMALLEST_PICTURE:
        painter.setBrush(QColor(colours.accent if is_lit else colours.wall))
        painter.drawRect(box)
        return
    painter.setBrush(QColor(colours.raised))
    painter.drawRoundedRect(box, 6, 6)
    size = int(box.width() - 6) // 4 * 4
    picture = thumbnail(
        _scene(node, agents, costumes, art),
        colours,
        size,
        painter.device().devicePixelRatioF(),
        is_close=True,
    )
    painter.drawPixmap((box.center() - QPointF(size, size) / 2).toPoint(), picture)
    if box.width() > _SMALLEST_LABEL:
        tag = QRectF(
            box.left() + 3, box.top() - 7, painter.fontMetrics().horizontalAdvance(title) + 9, 14
        )
        _paint_pill(painter, tag, title, colours, colours.line, is_lit)


def _paint_pill(
    painter: QPainter, pill: QRectF, text: str, colours: Colours, outline: str, is_lit: bool
) -> None:
    painter.setPen(QPen(QColor(colours.accent if is_lit else outline), 1))
    painter.setBrush(QColor(colours.accent if is_lit else colours.panel))
    painter.drawRoundedRect(pill, 7, 7)
    painter.setPen(QColor(colours.on_accent if is_lit else colours.text))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)


def edge_path(edge: GraphEdge, place: int, boxes: Mapping[int, QRectF]) -> QPainterPath:
    """Return the curve of an edge.

    `place` is its number among its node's edges. One whose target is not on show, or far back, ends
    in the open.
    """
    box, path = boxes[edge.source], QPainterPath()
    start, side = box.center(), box.width()
    is_far_back = (
        edge.target is not None
        and edge.target in boxes
        and boxes[edge.target].x() < box.x() - 4 * side
    )
    if edge.target is None or edge.target not in boxes or edge.target == edge.source or is_far_back:
        is_loop = edge.target == edge.source
        place += edge.target is None  # the middle is where the game's last move but one comes in
        path.moveTo(
            start := QPointF(
                box.right(), start.y() + side * 0.26 * (place % 2 * 2 - 1) * ((place + 1) // 2)
            )
        )
        tip = (
            QPointF(box.right(), start.y() - side * 0.3)
            if is_loop
            else start + QPointF(side * 0.46, 0)
        )
        path.quadTo(start + QPointF(side * (0.6 if is_loop else 0.25), -side * 0.15 * is_loop), tip)
        return path
    span = boxes[edge.target].center() - start
    longer = max(abs(span.x()), abs(span.y()))
    rim, is_far = span * (side / 2 / longer), longer > 2 * side
    bend = QPointF(span.y(), -span.x()) * (
        0.35 * side / longer * (is_far + (place > 0 and not (span.x() and span.y())))
    )
    path.moveTo(start + rim)
    path.quadTo(start + span / 2 + bend * 2, start + span - rim)
    return path


def paint_edge(
    painter: QPainter,
    path: QPainterPath,
    edge: GraphEdge,
    side: float,
    colours: Colours,
    is_lit: bool,
) -> None:
    """Paint an edge as an arrow with the name of its action.

    The heavier, the thicker. One without weight is dashed, and one that leads nowhere ends in a
    bar.
    """
    colour = QColor(colours.accent if is_lit else colours.coached if edge.weight else colours.faint)
    scale = min(side / 70, 1)
    width = max(min(1 + 1.2 * math.log2(1 + edge.weight), 6) * scale, 1) + is_lit
    painter.strokePath(
        path, QPen(colour, width, Qt.PenStyle.SolidLine if edge.weight else Qt.PenStyle.DashLine)
    )
    if side < SMALLEST_PICTURE:
        return
    painter.save()
    painter.translate(path.pointAtPercent(1))
    painter.rotate(-path.angleAtPercent(1))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    corners = (
        ((-1, -6), (2, -6), (2, 6), (-1, 6)) if edge.target is None else ((-9, -5), (1, 0), (-9, 5))
    )
    painter.drawPolygon([QPointF(x, y) * scale for x, y in corners])
    painter.restore()
    if side < _SMALLEST_LABEL:
        return
    pill = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(edge.action) + 9, 15)
    pill.moveCenter(path.pointAtPercent(0.42))
    _paint_pill(painter, pill, edge.action, colours, colour.name(), is_lit)
