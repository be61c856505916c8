"""Paints what is in a character's head: its cone, its hearing, its search map and its mood."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPolygonF, QRadialGradient, QTransform

from xolemas.board.camera import Camera, extent
from xolemas.board.casing import casing
from xolemas.board.ground_painting import board_rect, clip_to_floor, paint_walls
from xolemas.session.scene import Piece, Scene
from xolemas.session.sense_shapes import heard_cells, sight_outline
from xolemas.theme import Colours, faded
from xolemas_core.model import Edges

if TYPE_CHECKING:
    from xolemas_core.study.fields_of_view import SearchMap

_MOST_CONES = 16
_SLIGHT_BEND = 0.01
"""In cells, from the line between a corner's neighbours."""
_SMALLEST_HEARD_CELL = 6
_MOOD_TONES = "danger", "accent", "coached", "learned"


def paint_senses(painter: QPainter, scene: Scene, camera: Camera, colours: Colours) -> None:
    """Paint the cones and the hearing of those whose sight is limited, unless they are a crowd."""
    watchers = [piece for piece in scene.characters if piece.agent.sight]
    if not 0 < len(watchers) <= _MOST_CONES:
        return
    painter.save()
    painter.setClipRect(board_rect(scene.world, camera), Qt.ClipOperation.IntersectClip)
    lit = QRectF()
    for piece in watchers:
        colour = colours.line_of(scene.costume(piece.agent))
        lit |= _paint_cone(painter, scene, piece, camera, colour, colours)
        if piece.agent.hearing and camera.scale >= _SMALLEST_HEARD_CELL:
            size = max(camera.scale * 0.12, 2)
            dots = QPolygonF([camera.centre(*cell) for cell in heard_cells(scene, piece)])
            if colours.is_over_art:
                painter.setPen(casing(size, colours, 0.6))
                painter.drawPoints(dots)
            tone = faded(colour, 1 if colours.is_over_art else 0.5)
            painter.setPen(QPen(tone, size, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints(dots)
    painter.setClipRect(lit.adjusted(-1, -1, 1, 1), Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    paint_walls(painter, scene.world, camera, colours)
    painter.restore()


def _to_pixels(camera: Camera) -> QTransform:
    origin = camera.centre(0, 0)
    return QTransform(camera.scale, 0, 0, camera.scale, origin.x(), origin.y())


def _thinned(outline: NDArray[np.float64]) -> NDArray[np.float64]:
    """Keep the sharp corners of an outline, and every fourth where it hardly bends."""
    step, chord = (outline[1:-1] - outline[:-2]).T, (outline[2:] - outline[:-2]).T
    area = np.abs(step[0] * chord[1] - step[1] * chord[0])
    is_kept = np.ones(len(outline), bool)
    is_kept[1:-1] = area >= _SLIGHT_BEND * np.hypot(*chord)
    is_kept[::4] = True
    return outline[is_kept]


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return f"#{bytes(round(own + (to - own) * share) for own, to in pairs).hex()}"


def _paint_cone(
    painter: QPainter, scene: Scene, piece: Piece, camera: Camera, colour: str, colours: Colours
) -> QRectF:
    """Paint a cone, or more faintly sight all round, and return a box that holds it.

    On a torus it shows beyond the other edges too.
    """
    world, strength = scene.world, 0.4 if piece.agent.sight_arc == 360 else 1
    corners = _thinned(sight_outline(scene, piece)).tolist()
    cone = _to_pixels(camera).map(QPolygonF([QPointF(x, y) for x, y in corners]))
    light = QRadialGradient(
        camera.centre(piece.x, piece.y), (piece.agent.sight or 1) * camera.scale
    )
    light.setColorAt(0, faded(colour, 0.42 * strength))
    light.setColorAt(1, faded(colour, 0.17 * strength))
    painter.setPen(Qt.PenStyle.NoPen)
    if colours.is_over_art:  # the light brings some of the plain floor with it
        light.setColorAt(0, faded(_mixed(colour, colours.board, 0.3), 0.62 * strength))
        light.setColorAt(1, faded(_mixed(colour, colours.board, 0.45), 0.42 * strength))
        painter.setPen(QPen(faded(colour, 0.9), 0))
    painter.setBrush(light)
    board = board_rect(world, camera)
    lit = board if world.edges is Edges.WRAP else cone.boundingRect()
    painter.save()
    if colours.is_over_art:  # its walls cannot be painted again over the cone
        clip_to_floor(painter, world, camera, lit.adjusted(-1, -1, 1, 1))
    laps = (-1, 0, 1) if world.edges is Edges.WRAP else (0,)
    for shift in (QPointF(x * board.width(), y * board.height()) for x in laps for y in laps):
        if board.intersects(cone.boundingRect().translated(shift)):
            painter.translate(shift)
            painter.drawPolygon(cone)
            painter.translate(-shift)
    painter.restore()
    return lit


def paint_search_map(
    painter: QPainter, search_map: "SearchMap", camera: Camera, colours: Colours
) -> None:
    """Tint the cells where the quarry may be by now, and more faintly those still to search."""
    for ((left, top), is_in), opacity in ((search_map.unsearched, 0.16), (search_map.likely, 0.45)):
        if is_in.size:
            height, width = is_in.shape
            marks = is_in.astype(np.uint8).tobytes()
            image = QImage(marks, width, height, width, QImage.Format.Format_Indexed8)
            image.setColorTable([0, faded(colours.prey, opacity).rgba()])
            painter.drawImage(camera.pixels(QRectF(left, top, width, height)), image)


def mood_tone(piece: Piece) -> str:
    """Return the colour token of a piece's mood, or nothing for the mood that it begins in."""
    moods = piece.agent.moods
    if not (stir := moods.index(piece.mood) if piece.mood in moods else 0):
        return ""
    return "retreat" if piece.is_retreating else _MOOD_TONES[(stir - 1) % len(_MOOD_TONES)]


def paint_mood(painter: QPainter, piece: Piece, camera: Camera, colours: Colours) -> None:
    """Paint an aura behind a piece that is in another mood than its first, in the tag's colour."""
    if not (tone := mood_tone(piece)):
        return
    body, colour = camera.pixels(extent(piece)), getattr(colours, tone)
    radius = max(body.width(), body.height()) / 2 + max(camera.scale * 0.45, 5)
    aura = QRadialGradient(body.center(), radius)
    aura.setColorAt(0.5, faded(colour, 0.6))
    aura.setColorAt(1, faded(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(aura)
    painter.drawEllipse(body.center(), radius, radius)
