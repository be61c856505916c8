"""The line below a board, which holds the words that would otherwise cover its pieces."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from xolemas.board.view import BoardView
from xolemas.widgets.basic_widgets import tip

_PLAIN_TONE = "line"
_HEIGHT = 30
_LARGE, _SMALL = 14, 12
"""The sizes of the text, in pixels: on one line, and on two."""


class CaptionLine(QLabel):
    """Shows a board's passing caption or, while there is none, its lasting note."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._board = board
        self.setAccessibleName("Caption")
        self.setFixedHeight(_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        board.captioned.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(20, _HEIGHT)

    def _refresh(self) -> None:
        text = " ".join((self._board.flashed or self._board.note).split())
        self.setText(text)
        self.setToolTip(text and tip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        board, font, text = self._board, self.font(), self.text()
        is_toned = board.flashed and board.flash_tone != _PLAIN_TONE
        font.setPixelSize(_LARGE)
        if QFontMetrics(font).horizontalAdvance(text) > self.width():
            font.setPixelSize(_SMALL)
            # Breaking between words wastes a little of the first line.
            room = round(1.85 * self.width())
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(getattr(board.theme.colours, board.flash_tone if is_toned else "text"))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect(), flags, text)
