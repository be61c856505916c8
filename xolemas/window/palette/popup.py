"""The search box of the command palette, and its list of results."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
)

from xolemas.session.command_search import Entry, search
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, ShortLabel, column
from xolemas.window.mode_stack import ModeStack
from xolemas.window.palette.entries import command_entries, scenario_entries
from xolemas.window.palette.places import place_entries
from xolemas.window.preferences import Preferences

_WIDTH, _HEIGHT, _TOP = 680, 420, 64
_PLACE_WIDTH, _KEYS_WIDTH = 170, 124
_LIST_KEYS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown
_STATES = {None: "", True: "  (on)", False: "  (off)"}


class CommandPalette(QFrame):
    """A popup that searches all that the window can do, and does what is chosen."""

    def __init__(
        self,
        theme: Theme,
        actions: Actions,
        modes: ModeStack,
        preferences: Preferences,
        open_file: Callable[[Path], object],
    ) -> None:
        super().__init__(modes.window(), Qt.WindowType.Popup)
        self._theme, self._actions, self._modes = theme, actions, modes
        self._preferences, self._open_file = preferences, open_file
        self._entries: list[Entry] = []
        self.found: list[Entry] = []
        self.setObjectName("palette")
        self.query = QLineEdit(placeholderText="What do you want to do? Try “ghost” or “export”")
        self.query.setAccessibleName("Search")
        self.list = self._result_list()
        self.explanation = ShortLabel(style="muted", lines=2)
        layout = column(self.query, self.list, self.explanation, spacing=8, grow=self.list)
        layout.setContentsMargins(12, 12, 12, 8)
        self.setLayout(layout)

        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._run)
        self.list.itemEntered.connect(lambda item: self.list.setCurrentItem(item))
        self.list.itemClicked.connect(self._run)
        self.list.currentItemChanged.connect(self._explain)
        actions["palette"].triggered.connect(self.open)

    def _result_list(self) -> QTreeWidget:
        results = QTreeWidget(columnCount=3)
        results.setHeaderHidden(True)
        results.setRootIsDecorated(False)
        results.setObjectName("list")
        results.setAccessibleName("Results")
        results.setUniformRowHeights(True)
        results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        results.setMouseTracking(True)
        results.header().setStretchLastSection(False)
        results.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        results.setColumnWidth(1, _PLACE_WIDTH)
        results.setColumnWidth(2, _KEYS_WIDTH)
        return results

    @property
    def current(self) -> Entry | None:
        """The highlighted result."""
        index = self.list.currentIndex().row()
        return self.found[index] if 0 <= index < len(self.found) else None

    def open(self) -> None:
        """Show the palette near the top of the window, with an empty search box."""
        self._entries = [
            *command_entries(self._actions, self._modes),
            *place_entries(self._modes),
            *scenario_entries(self._preferences.recent, self._open_file),
        ]
        self.query.clear()
        self._search("")
        window = self._modes.window()
        self.resize(min(_WIDTH, window.width()), min(_HEIGHT, window.height() - _TOP))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, _TOP)))
        self.show()
        self.query.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() is QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _LIST_KEYS:
            QCoreApplication.sendEvent(self.list, event)
            return True
        return False

    def _search(self, query: str) -> None:
        self.list.clear()
        self.found = search(self._entries, query)
        self.list.addTopLevelItems([self._item(entry) for entry in self.found])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._explain()

    def _item(self, entry: Entry) -> QTreeWidgetItem:
        item = QTreeWidgetItem([entry.title + _STATES[entry.is_on], entry.place, entry.keys])
        item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        colours = self._theme.colours
        for index in range(0 if entry.obstacle else 1, item.columnCount()):
            item.setForeground(index, QColor(colours.faint if entry.obstacle else colours.muted))
        return item

    def _explain(self) -> None:
        entry = self.current
        self.explanation.set_colour("")
        if entry:
            self.explanation.setText(entry.obstacle or entry.hint)
        else:
            self.explanation.setText("Nothing has these words. Try others.")

    def _run(self) -> None:
        if not (entry := self.current):
            return
        if entry.obstacle:
            self.explanation.set_colour(self._theme.colours.danger)
        else:
            self.hide()
            entry.run()
