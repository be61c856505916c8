"""The error banner, which floats over the scenario's title until it is dismissed.

No dialog stands in the way.
"""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel, QToolButton, QWidget

from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import button, label, row

_NARROWEST = 470
_LONGEST = 700


class ErrorBanner(QFrame):
    """A message about a failure, which floats over a widget until it is dismissed."""

    def __init__(self, theme: Theme, over: QWidget) -> None:
        super().__init__(over.window())
        self._over = over
        over.installEventFilter(self)
        self.setObjectName("notice")
        self.message = label(wraps=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setMinimumWidth(1)
        sign, dismiss = QLabel(), QAction("Dismiss", self)
        sign.setPixmap(theme.icon("warning", theme.colours.danger).pixmap(18))
        theme.decorate(dismiss, "close")
        dismiss.triggered.connect(self.hide)
        self.remedy = QToolButton()
        self.remedy.setObjectName("framed")
        layout = row(
            sign, self.message, self.remedy, button(dismiss), spacing=10, grow=self.message
        )
        layout.setContentsMargins(12, 4, 6, 4)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str, remedy: QAction | None = None) -> None:
        """Show a message, with a button for a command that remedies it, if any."""
        self.message.setText(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
        self.remedy.setVisible(remedy is not None)
        if remedy:
            self.remedy.setDefaultAction(remedy)
        self._place()
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        corner = self._over.mapTo(self.window(), QPoint())
        width = max(self._over.width(), _NARROWEST)
        self.setGeometry(corner.x(), corner.y(), width, self.heightForWidth(width))
