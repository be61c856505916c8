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
    """A failure or an offer, which floats over a widget until it is dismissed."""

    def __init__(self, theme: Theme, over: QWidget) -> None:
        super().__init__(over.window())
        self._theme, self._over = theme, over
        self._offer: tuple[str, QAction] | None = None
        over.installEventFilter(self)
        self.setObjectName("notice")
        self.message = label(wraps=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setMinimumWidth(1)
        self._sign, dismiss = QLabel(), QAction("Dismiss", self)
        theme.decorate(dismiss, "close")
        dismiss.triggered.connect(self._dismiss)
        self.remedy = QToolButton()
        self.remedy.setObjectName("framed")
        layout = row(
            self._sign, self.message, self.remedy, button(dismiss), spacing=10, grow=self.message
        )
        layout.setContentsMargins(12, 4, 6, 4)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str, remedy: QAction | None = None) -> None:
        """Show a message, with a button for a command that remedies it, if any."""
        self._show(text, remedy, "warning", self._theme.colours.danger)

    def offer(self, text: str, command: QAction) -> None:
        """Offer a command until that is dismissed, or withdrawn by an offer with no text."""
        is_free = self.isHidden() or self._shows_offer
        self._offer = (text, command) if text else None
        if text or is_free:
            self.clear()

    def clear(self) -> None:
        """Take a failure away. An offer that still stands comes back."""
        if self._offer:
            self._show(*self._offer, "import", self._theme.colours.accent)
        else:
            self.hide()

    @property
    def _shows_offer(self) -> bool:
        return bool(self._offer and self._offer[0][:_LONGEST] == self.message.text()[:_LONGEST])

    def _dismiss(self) -> None:
        if self._shows_offer:
            self._offer = None
        self.clear()

    def _show(self, text: str, remedy: QAction | None, icon: str, colour: str) -> None:
        self._sign.setPixmap(self._theme.icon(icon, colour).pixmap(18))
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
