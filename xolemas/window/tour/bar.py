"""The bar that carries the tour's words. It is docked above the modes, so it covers nothing."""

from PySide6.QtWidgets import QFrame, QPushButton

from xolemas.widgets.basic_widgets import Actions, column, label, row

_HEIGHT = 58
"""Room for two lines of text, so that the board below never moves as the words change."""
_BOLD_BUTTON_WIDTH = 126
"""A default button turns bold after its size is worked out."""


class TourBar(QFrame):
    """Shows one step of the tour, with the buttons that lead on, back and out."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("tourbar")
        self.setAccessibleName("Tour")
        self.setMinimumHeight(_HEIGHT)
        self.count, self.title = label(style="caps"), label(style="title")
        self.title.setMinimumWidth(140)
        self.text = label(style="caption", wraps=True)
        self.again, self.back = QPushButton("Try again"), QPushButton("Back")
        self.onward, self.leave = QPushButton(), QPushButton("Leave tour")
        self.own_level, self.export = QPushButton("Use my level"), QPushButton("Export to a game")
        self.own_level.setDefault(True)
        self.own_level.setMinimumWidth(_BOLD_BUTTON_WIDTH)
        self.own_level.clicked.connect(actions["import_level"].trigger)
        self.export.clicked.connect(actions["export"].trigger)
        buttons = row(self.own_level, self.export, self.again, self.back, self.onward, self.leave)
        heading = column(self.count, self.title, spacing=0)
        layout = row(heading, self.text, buttons, spacing=16, grow=self.text)
        layout.setContentsMargins(14, 6, 10, 6)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, tone: str = "") -> None:
        """Show some words. The tone is "passed", "wrong" or nothing."""
        self.text.setText(text)
        self.setAccessibleDescription(f"{self.title.text()}. {text}")
        if tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.style().polish(self)
            self.update()

    def offer(self, onward: str, is_next: bool) -> None:
        """Name the button that leads on, and let it stand out if it is the next thing to do."""
        self.onward.setText(onward)
        self.onward.setDefault(is_next)
