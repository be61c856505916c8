"""The board of the live game."""

from PySide6.QtCore import QPointF, Qt

from xolemas.board.view import BoardView


class LiveBoard(BoardView):
    """The board of the live game, on which an agent is clicked to ask why it moves."""

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Say how to ask why an agent moves, and how to coach from this turn."""
        cursor = (
            Qt.CursorShape.PointingHandCursor
            if self.piece_at(point)
            else Qt.CursorShape.ArrowCursor
        )
        return (
            cursor,
            "Click an agent to see why it moves as it does. "
            "C copies this turn to the situation board.",
        )
