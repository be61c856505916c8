"""The strip over the board of Play mode: the goal, what is left to do, and the time."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from xolemas.session.play.game_words import Standing
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import ShortLabel, column, label, row

_BAR_HEIGHT = 3
_SHORT_OF_TIME = 0.15


class GoalStrip(QWidget):
    """Shows the goal in a sentence, and how the game stands."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.goal, self.signals = ShortLabel(style="heading"), label(style="banner")
        self.left, self.time = label(style="title"), ShortLabel(style="figure")
        self.time.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.time.setAccessibleName("Time left")
        self._busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._busy.hide()
        line = row(self.goal, self.signals, self.left, self.time, grow=self.goal, spacing=18)
        line.setContentsMargins(0, 0, 0, _BAR_HEIGHT)
        self.setLayout(column(line, self._busy, spacing=0))
        self.setFixedHeight(34)
        self._shown: Standing | None = None

    def show_goal(self, sentence: str) -> None:
        """Show what the game on the board is about."""
        self.goal.setText(sentence)

    def show_practice(self) -> None:
        """Say that the hunters are practising, until the next standing is shown."""
        self.show_goal(
            "The hunters are practising against a computer player made from played games…"
        )
        self._shown = None
        self._busy.show()
        self.update()
        for widget in (self.left, self.signals, self.time):
            widget.hide()

    def show_standing(self, standing: Standing) -> None:
        """Show how a game stands. The last of the time is shown in the colour of danger."""
        if standing == self._shown:
            return
        self._shown = standing
        for widget, text in ((self.left, standing.left), (self.signals, standing.signals)):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.time.setText(standing.time)
        self.time.show()
        self._busy.hide()
        self._fit_time()
        is_short = standing.time_share < _SHORT_OF_TIME
        self.time.set_colour(self._theme.colours.danger if is_short else "")
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_time()  # until now it may have had another font

    def _fit_time(self) -> None:
        """Go by the number of digits, so that the strip is not laid out at each turn."""
        self.time.setFixedWidth(
            self.time.fontMetrics().horizontalAdvance("0") * len(self.time.text())
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """The bar of time is painted here: a progress bar would repaint the window at each turn."""
        if not self._shown:
            return
        colours, share = self._theme.colours, self._shown.time_share
        left = colours.danger if share < _SHORT_OF_TIME else colours.accent
        with QPainter(self) as painter:
            for part, colour in ((1.0, colours.line), (share, left)):
                box = QRectF(0, self.height() - _BAR_HEIGHT, part * self.width(), _BAR_HEIGHT)
                painter.fillRect(box, QColor(colour))
