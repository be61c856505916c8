"""Paints zones: an exit that is shut or open, or a tinted floor with a dashed edge."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from xolemas.board.camera import Camera
from xolemas.board.casing import casing
from xolemas.board.ground_painting import paint_walls
from xolemas.board.labels import Label
from xolemas.session.scene import Scene
from xolemas.theme import Colours, faded
from xolemas_core.model import Area
from xolemas_core.pictures.item_looks import ZoneRole

_SMALLEST_PIXELS = 6
_SMALLEST_SIGN = 9


def zone_box(area: Area, camera: Camera) -> QRectF:
    """Return a zone's rectangle in pixels. However far the view is zoomed out, it can be seen."""
    box = camera.pixels(QRectF(*area))
    across, down = (max(_SMALLEST_PIXELS - side, 0) / 2 for side in (box.width(), box.height()))
    return box.adjusted(-across, -down, across, down)


def _tone(role: ZoneRole, is_shut: bool) -> str:
    if role is ZoneRole.EXIT:
        return "danger" if is_shut else "exit"
    return "pen" if role is ZoneRole.PEN else "muted"


def paint_zones(painter: QPainter, scene: Scene, camera: Camera, colours: Colours) -> None:
    """Paint every zone of a scene."""
    is_shut = scene.objectives.still_needed > 0
    for zone, role in scene.objectives.zones:
        box, colour = zone_box(zone.area, camera), getattr(colours, _tone(role, is_shut))
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if colours.is_over_art and role is ZoneRole.EXIT:
            painter.fillRect(box, faded(colours.board, 0.55))
        painter.fillRect(box, faded(colour, 0.08 if role is ZoneRole.PLAIN else 0.17))
        if role is not ZoneRole.EXIT:
            paint_walls(painter, scene.world, camera, colours)
        painter.restore()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if role is ZoneRole.EXIT:
            _paint_exit(painter, box, camera, colour, is_shut)
        else:  # dashed, since anybody can walk in from any side
            edge = QPen(faded(colour, 1 if colours.is_over_art else 0.7), 1.2)
            painter.setPen(casing(edge.widthF(), colours, 0.5))
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3)
            edge.setDashPattern([4, 6])
            painter.setPen(edge)
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3)


def exit_signs(scene: Scene, camera: Camera) -> list[QRectF]:
    """Return the pixels of the padlock or door on each exit."""
    exits = (zone.area for zone, role in scene.objectives.zones if role is ZoneRole.EXIT)
    signs = []
    for box in (zone_box(area, camera) for area in exits):
        half = QPointF(0.3, 0.3) * _sign_side(box, camera)
        signs.append(QRectF(box.center() - half, box.center() + half))
    return signs


def _sign_side(box: QRectF, camera: Camera) -> float:
    return min(box.width(), box.height(), camera.scale * 1.6)


def _paint_exit(painter: QPainter, box: QRectF, camera: Camera, colour: str, is_shut: bool) -> None:
    """Shut, it has a padlock. Open, it glows, and an arrow leads through a door."""
    side = _sign_side(box, camera)
    if not is_shut:
        reach = max(box.width(), box.height()) / 2 + max(camera.scale, _SMALLEST_PIXELS)
        glow = QRadialGradient(box.center(), reach)
        glow.setColorAt(0, faded(colour, 0.5))
        glow.setColorAt(1, faded(colour, 0))
        painter.fillRect(box.adjusted(-reach, -reach, reach, reach), glow)
    painter.setPen(QPen(faded(colour, 0.75 if is_shut else 1), 1.5 if is_shut else 2))
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3)
    if side < _SMALLEST_SIGN:
        return
    painter.save()
    painter.translate(box.center())
    painter.scale(side / 100, side / 100)
    painter.setPen(QPen(QColor(colour), 9, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    if is_shut:
        painter.drawRoundedRect(QRectF(-13, -26, 26, 40), 13, 13)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(-19, -1, 38, 25), 3, 3)
    else:
        door = (-4, -26), (-26, -26), (-26, 26), (-4, 26)
        for line in (door, ((-8, 0), (28, 0)), ((14, -14), (28, 0), (14, 14))):
            painter.drawPolyline([QPointF(*point) for point in line])
    painter.restore()


def zone_labels(scene: Scene, camera: Camera) -> list[Label]:
    """Return a label for each zone, with what a shut exit waits for."""
    needed, labels = scene.objectives.still_needed, []
    for zone, role in scene.objectives.zones:
        text = f"{zone.name} · {needed:,} to go" if role is ZoneRole.EXIT and needed else zone.name
        label = Label(
            ("zone", zone.name), text, zone_box(zone.area, camera), _tone(role, needed > 0)
        )
        # A zone may fill the view, and then its name goes inside.
        centres = [*(box.center() for box in label.boxes()), label.beside.center()]
        labels.append(label._replace(centres=centres))
    return labels
