"""The live board with the other teams of the population on it, as faint figures."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from xolemas.board.camera import Camera
from xolemas.board.ground_painting import board_rect
from xolemas.board.live_board import LiveBoard
from xolemas.board.pieces import body_box, paint_piece
from xolemas.session.scene import Piece
from xolemas.theme import Colours
from xolemas_core.model import Agent, Edges, Facing
from xolemas_core.model.costumes import Costume

_OPACITY = 0.24
_LARGEST_CELL = 160
"""In pixels. Zoomed in further, the pictures of large bodies would take much memory."""


class CrowdBoard(LiveBoard):
    """Paints faint figures beneath the pieces. They cannot be clicked or grabbed."""

    crowd: Sequence[Piece] = ()

    def paint_beneath(self, painter: QPainter) -> None:
        """Paint the crowd, unless the board is compact or zoomed far in."""
        if self.is_compact or not self.crowd or self.camera.scale > _LARGEST_CELL:
            return
        scene, camera, colours = self.scene, self.camera, self.theme.colours
        painter.save()
        if scene.world.edges is Edges.WRAP:
            painter.setClipRect(board_rect(scene.world, camera), Qt.ClipOperation.IntersectClip)
        ratio, scale = self.devicePixelRatioF(), round(camera.scale, 1)
        for piece in self.crowd:
            agent, faces_left = piece.agent, piece.faces_left
            stamp, corner = _stamp(
                agent, piece.facing, faces_left, scene.costume(agent), colours, scale, ratio
            )
            painter.drawPixmap(camera.centre(piece.x, piece.y) + corner, stamp)
        painter.restore()


@lru_cache(maxsize=128)
def _stamp(
    agent: Agent,
    facing: Facing,
    faces_left: bool,
    costume: Costume,
    colours: Colours,
    scale: float,
    ratio: float,
) -> tuple[QPixmap, QPointF]:
    """Return a faint picture of an agent, and its corner from the centre of the agent's cell."""
    piece, camera = Piece(agent, 0, 0, facing, faces_left=faces_left), Camera(scale, 0, 0)
    box = body_box(piece, camera).toAlignedRect().adjusted(-2, -2, 2, 2)
    pixmap = QPixmap(box.size() * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(_OPACITY)
        painter.translate(-box.topLeft())
        paint_piece(painter, piece, costume, camera, colours)
    return pixmap, QPointF(box.topLeft()) - camera.centre(0, 0)
