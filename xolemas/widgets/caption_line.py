"""The line below a board, which holds the words that would otherwise cover its pieces."""

from PySide6.QtCore import Qt

from xolemas.board.view import BoardView
from xolemas.widgets.basic_widgets import ShortLabel

_PLAIN_TONE = "line"


class CaptionLine(ShortLabel):
    """Shows a board's passing caption or, while there is none, its lasting note."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(style="caption")
        self._board = board
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setAccessibleName("Caption")
        self.setMinimumHeight(22)
        board.captioned.connect(self._refresh)
        board.theme.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        board = self._board
        is_toned = board.flashed and board.flash_tone != _PLAIN_TONE
        self.setText(board.flashed or board.note)
        self.set_colour(getattr(board.theme.colours, board.flash_tone if is_toned else "text"))
