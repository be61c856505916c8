"""Bad news, shown above the panels until it is dismissed. No dialog stands in the way."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel

from xolemas.panels.widgets import button, label, row
from xolemas.theme import Theme


class Notice(QFrame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.message = label(wraps=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setMinimumWidth(1)
        sign, dismiss = QLabel(), QAction("Dismiss", self)
        sign.setPixmap(theme.icon("warning", theme.colours.danger).pixmap(18))
        theme.decorate(dismiss, "close")
        dismiss.triggered.connect(self.hide)
        layout = row(sign, self.message, button(dismiss), spacing=10, grow=self.message)
        layout.setContentsMargins(12, 4, 6, 4)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str) -> None:
        self.message.setText(text)
        self.show()
