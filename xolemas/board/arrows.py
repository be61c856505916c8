"""Paints actions: arrows for steps and tactics, a ring for staying, an arc for a turn."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from xolemas.board.camera import Camera, extent, frame, near
from xolemas.board.casing import casing
from xolemas.board.labels import Label, LabelStyle
from xolemas.session.captions import action_phrase
from xolemas.session.scene import Arrow, Piece, Point, Scene
from xolemas.theme import Colours
from xolemas_core.model import Action, Tactic
from xolemas_core.model.catalogue import ArrowShape

QUIET = "faint"
"""The colour of an arrow that is only background: it is thin, and has no label."""
_ALONG = 0.5, 0.35, 0.65, 0.2, 0.8
_AWAY_TURNS = 0, 30, -30, 60, -60, 90, -90, 120, -120
"""In degrees. The last lead along an edge, out of a corner."""
_ASIDE = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)


def arrow_length(camera: Camera) -> float:
    """Return the length of a step's arrow, in pixels."""
    return min(max(camera.scale * 2.6, 17), 46)


def step_line(piece: Piece, action: Action, camera: Camera) -> QLineF:
    """Return the line of a step's arrow, from the edge of the body outwards."""
    box, (dx, dy) = camera.pixels(extent(piece)), action.step
    gap, length = 0 if dx and dy else 3, arrow_length(camera) / math.hypot(dx, dy)
    x = box.x() + (1 + dx) * box.width() / 2 + dx * gap
    y = box.y() + (1 + dy) * box.height() / 2 + dy * gap
    return QLineF(x, y, x + dx * length, y + dy * length)


def ring(piece: Piece, camera: Camera) -> QRectF:
    """Return the box of a circle round a piece, in pixels."""
    box = camera.pixels(extent(piece))
    radius = math.hypot(box.width(), box.height()) / 2 + 4
    return QRectF(box.center() - QPointF(radius, radius), box.center() + QPointF(radius, radius))


def _shape(arrow: Arrow) -> ArrowShape:
    """A tactic that has nothing to aim at, or has got there, points nowhere."""
    here = arrow.piece.x, arrow.piece.y
    is_aimless = isinstance(arrow.action, Tactic) and arrow.target in (None, here)
    return ArrowShape.RING if is_aimless else arrow.shape


def _within(point: QPointF, box: QRectF) -> QPointF:
    return near(point, box.center(), box.bottomRight() - box.center())


def _tactic_path(arrow: Arrow, camera: Camera, scene: Scene) -> QPainterPath:
    """Return the line of a tactic's arrow, in the shape that its catalogue row gives."""
    piece, shape, target = arrow.piece, arrow.shape, arrow.target
    centre, radius = ring(piece, camera).center(), ring(piece, camera).width() / 2 - 2
    line = QLineF(centre, camera.centre(*target) if target else centre)
    length = arrow_length(camera)
    ahead = (line.p2() - centre) / line.length() if line.length() else QPointF(0.7, -0.7)
    gap = max(camera.scale * 0.6, 4) + _head(camera)
    if shape is ArrowShape.AWAY or not line.length():
        ahead *= -1 if line.length() else 1
        path = _away_path(centre, ahead, radius, camera, scene)
    elif shape is ArrowShape.AROUND:
        aside = QPointF(-ahead.y(), ahead.x()) * (1 if ahead.x() * ahead.y() >= 0 else -1)
        rank = _rank(arrow)
        aside *= -1 if rank % 2 else 1
        bulge = aside * (gap + min(line.length() * 0.2, length)) * (1 + rank // 2 * 0.8)
        # A curve keeps within any box that holds its four points.
        inside = camera.pixels(frame(scene)).adjusted(2, 2, -2, -2)
        # It arrives from behind its target or, where the edge leaves no room, from further forward.
        bends = {back: line.p2() + bulge + ahead * gap * 1.6 * back for back in (1, 0, -1)}
        back = next((back for back, bend in bends.items() if inside.contains(bend)), -1)
        arrival = (aside + ahead * back) * gap / math.hypot(1, back)
        path = QPainterPath(_within(centre + (ahead + aside) * radius * 0.7, inside))
        path.cubicTo(
            _within(line.center() + bulge, inside),
            _within(bends[back], inside),
            _within(line.p2() + arrival, inside),
        )
    else:
        path = QPainterPath(centre + ahead * min(radius, max(line.length() - gap - 2, 0)))
        path.lineTo(centre + ahead * max(line.length() - gap, 1))
    return path


def _away_path(
    centre: QPointF, ahead: QPointF, radius: float, camera: Camera, scene: Scene
) -> QPainterPath:
    """A line out from a piece, turned aside or shortened as far as walls and the edge require."""
    straight = QLineF(QPointF(), ahead).angle()
    ways = [QLineF.fromPolar(1, straight + turn).p2() for turn in _AWAY_TURNS]
    choices = [
        (way, radius + arrow_length(camera) * share) for share in (1, 0.6, 0.3) for way in ways
    ]
    board, head = camera.pixels(frame(scene)), _head(camera)
    fitting = [(way, end) for way, end in choices if board.contains(centre + way * (end + head))]
    on_floor = (
        (way, end)
        for way, end in fitting
        if not any(
            scene.world.misplacement(camera.cell(centre + way * far))
            for far in (radius, (radius + end) / 2, end + head)
        )
    )
    way, end = next(on_floor, fitting[0] if fitting else (ahead, radius + 1))
    path = QPainterPath(centre + way * radius)
    path.lineTo(centre + way * end)
    return path


def _rank(arrow: Arrow) -> int:
    """Return a tactic's place among those drawn alike, by which one rule's arrows keep apart."""
    if not isinstance(tactic := arrow.action, Tactic):
        return 0
    alike = [one for one in Tactic if (one.arrow, one.subject) == (tactic.arrow, tactic.subject)]
    return alike.index(tactic)


def _head(camera: Camera) -> float:
    return arrow_length(camera) * 0.3 + 3


def arrow_path(arrow: Arrow, camera: Camera, scene: Scene) -> QPainterPath:
    """Return an arrow's line without its head. An arc keeps within the board."""
    path, circle = QPainterPath(), ring(arrow.piece, camera)
    if _shape(arrow) is ArrowShape.RING:
        path.addEllipse(circle)
    elif isinstance(arrow.action, Tactic):
        return _tactic_path(arrow, camera, scene)
    elif quarters := arrow.action.quarters:
        circle.adjust(-3, -3, 3, 3)
        path.arcMoveTo(circle, 90 + 55 * quarters)
        path.arcTo(circle, 90 + 55 * quarters, -100 * quarters)
    else:
        line = step_line(arrow.piece, arrow.action, camera)
        path.moveTo(line.p1())
        path.lineTo(line.pointAt(1 - _head(camera) / line.length()))
    return path


def paint_arrows(painter: QPainter, scene: Scene, camera: Camera, colours: Colours) -> None:
    """Paint the arrows, arcs and rings that show a scene's actions, the quiet ones beneath."""
    for arrow in sorted(scene.arrows, key=lambda arrow: arrow.colour != QUIET):
        _paint_arrow(painter, arrow, arrow_path(arrow, camera, scene), camera, colours)
        if arrow.target and arrow.onward and arrow.colour != QUIET:
            _paint_onward(
                painter, arrow.target, arrow.onward, camera, getattr(colours, arrow.colour)
            )


def _paint_onward(painter: QPainter, start: Point, end: Point, camera: Camera, colour: str) -> None:
    """A dotted arrow from the piece that is herded to where it should go."""
    line, head = QLineF(camera.centre(*start), camera.centre(*end)), _head(camera) * 0.6
    if line.length() < camera.scale + head:
        return
    painter.setPen(QPen(QColor(colour), 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
    painter.drawLine(line.pointAt(camera.scale * 0.7 / line.length()), line.p2())
    painter.setPen(QPen(QColor(colour), 2, c=Qt.PenCapStyle.RoundCap))
    for side in (-150, 150):
        painter.drawLine(QLineF.fromPolar(head, line.angle() + side).translated(line.p2()))


def _paint_arrow(
    painter: QPainter, arrow: Arrow, path: QPainterPath, camera: Camera, colours: Colours
) -> None:
    colour, head = QColor(getattr(colours, arrow.colour)), _head(camera)
    if arrow.colour == QUIET:
        colour.setAlphaF(0.6)
        head /= 2
    is_slim = arrow.action is Action.STAY or isinstance(arrow.action, Tactic)
    pen = QPen(colour, head * (0.2 if is_slim else 0.3), c=Qt.PenCapStyle.FlatCap)
    if arrow.is_dashed:
        pen.setDashPattern([1.4, 0.8])
    painter.strokePath(path, casing(pen.widthF(), colours))
    painter.strokePath(path, pen)
    if _shape(arrow) is not ArrowShape.RING:
        head *= 0.8 if is_slim else 1
        painter.save()
        painter.translate(path.currentPosition())
        if arrow.target and arrow.shape is ArrowShape.AROUND:
            painter.rotate(-QLineF(path.currentPosition(), camera.centre(*arrow.target)).angle())
        else:
            painter.rotate(-path.angleAtPercent(1))
        corners = [QPointF(-1, -head * 0.55), QPointF(head, 0), QPointF(-1, head * 0.55)]
        painter.setPen(casing(0, colours))
        painter.drawPolyline(corners)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon(corners)
        painter.restore()


def arrow_tips(scene: Scene, camera: Camera) -> list[QRectF]:
    """Return the box of each arrow's head, with its line if that is short. Quiet ones have none."""
    reach = QPointF(_head(camera), _head(camera)) * 0.7
    boxes = []
    for arrow in scene.arrows:
        if arrow.colour != QUIET and _shape(arrow) is not ArrowShape.RING:
            path = arrow_path(arrow, camera, scene)
            tip = QRectF(path.currentPosition() - reach, path.currentPosition() + reach)
            is_short = path.length() < 1.5 * arrow_length(camera)
            boxes.append(tip | path.boundingRect() if is_short else tip)
    return boxes


def tactic_labels(scene: Scene, camera: Camera) -> list[Label]:
    """Return a label for each tactic: on its arrow if there is room, or else as near as it can."""
    board, labels = camera.pixels(frame(scene)), []
    for arrow in scene.arrows:
        if not isinstance(arrow.action, Tactic) or arrow.colour == QUIET:
            continue
        path, key = arrow_path(arrow, camera, scene), (arrow.piece.agent.name, arrow.action)
        around = path.boundingRect().adjusted(-1, -1, 1, 1)
        label = Label(key, action_phrase(arrow.action), around, arrow.colour, LabelStyle.OUTLINED)
        across, down = label.size.width() / 2 + 8, label.size.height() / 2 + 7
        fits = _shape(arrow) is not ArrowShape.RING and path.length() > label.size.width() + 20
        shifts = [QPointF(x * across, y * down) * n for n in (1, 2, 3, 5) for x, y in _ASIDE]
        points = [path.pointAtPercent(along) for along in _ALONG]
        centres = [point + shift for shift in [QPointF()] * fits + shifts for point in points]
        inside = board.adjusted(across - 8, down - 7, 8 - across, 7 - down)
        centres.sort(key=lambda centre: not inside.contains(centre))
        labels.append(label._replace(centres=centres))
    return labels
