"""The live board with the other teams of the population on it, as faint figures."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from xolemas.board.ground_painting import board_rect
from xolemas.board.live_board import LiveBoard
from xolemas.board.pieces import paint_piece
from xolemas.session.scene import Piece
from xolemas_core.model import Edges

_OPACITY = 0.24


class CrowdBoard(LiveBoard):
    """Paints faint figures beneath the pieces. They cannot be clicked or grabbed."""

    crowd: Sequence[Piece] = ()

    def paint_beneath(self, painter: QPainter) -> None:
        """Paint the crowd, unless the board is too small for it to be made out."""
        if self.is_compact or not self.crowd:
            return
        scene, camera, colours = self.scene, self.camera, self.theme.colours
        painter.save()
        if scene.world.edges is Edges.WRAP:
            painter.setClipRect(board_rect(scene.world, camera), Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(_OPACITY)
        for piece in self.crowd:
            paint_piece(painter, piece, scene.costume(piece.agent), camera, colours)
        painter.restore()
