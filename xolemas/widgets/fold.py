"""Parts of a panel that stay out of sight until they are asked for."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QStackedWidget, QTabWidget, QToolButton, QWidget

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


def _ancestry(widget: QWidget) -> list[QWidget]:
    """Return a widget and those that hold it, from the inside out."""
    parent = widget.parentWidget()
    return [widget, *(_ancestry(parent) if parent else [])]


def tabs_of(page: QWidget) -> QTabWidget | None:
    """Return the tab widget of which a widget is a page, if any."""
    stack = page.parentWidget()
    tabs = stack.parentWidget() if isinstance(stack, QStackedWidget) else None
    return tabs if isinstance(tabs, QTabWidget) else None


def can_be_revealed(widget: QWidget, holder: QWidget) -> bool:
    """Return whether nothing but tabs and folds hides a widget within another."""
    ancestry = _ancestry(widget)
    return all(
        not one.isHidden() or isinstance(one, OnDemand) or tabs_of(one)
        for one in ancestry[: ancestry.index(holder)]
    )


def reveal(widget: QWidget) -> None:
    """Open the tabs, folds and side panels that hide a widget, and scroll to it."""
    ancestry = _ancestry(widget)
    for one in reversed(ancestry):
        if tabs := tabs_of(one):
            tabs.setCurrentWidget(one)
        if isinstance(one, OnDemand) and one.isHidden():
            one.bring_up()
    for one in ancestry:
        # A change of size reaches one more layout in each pass, and scrolling needs them all.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if isinstance(one, QScrollArea):
            one.ensureWidgetVisible(widget)
