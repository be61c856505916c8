"""Parts of a panel that stay out of sight until they are asked for."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, row, tip


class OnDemand(QWidget):
    """Holds content that is often hidden, and knows how to bring it into view.

    The command palette lists the fields inside it, and calls `bring_up` to go to one.
    """

    def __init__(self, content: QWidget | QLayout, bring_up: Callable[[], object]) -> None:
        super().__init__()
        self.bring_up = bring_up
        self.setLayout(column(content, grow=content))


class Fold(QWidget):
    """A title that shows or hides the fields below it. It begins closed."""

    def __init__(
        self, theme: Theme, title: str, explanation: str, content: QWidget | QLayout
    ) -> None:
        super().__init__()
        self._theme = theme
        self.header = QToolButton()
        self.header.setObjectName("fold")
        self.header.setText(title)
        self.header.setToolTip(tip(explanation))
        self.header.setCheckable(True)
        self.header.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._content = OnDemand(content, lambda: self.header.setChecked(True))
        self.setLayout(column(row(self.header, STRETCH), self._content, spacing=4))
        self.header.toggled.connect(self._refresh)
        theme.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        is_open = self.header.isChecked()
        self.header.setIcon(self._theme.icon("fold-open" if is_open else "fold-closed"))
        self._content.setVisible(is_open)
