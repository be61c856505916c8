"""The bar above the panels: the scenario, and the buttons that learning answers to."""

from PySide6.QtWidgets import QWidget

from xolemas.document import Document
from xolemas.panels.widgets import Actions, ShortLabel, button, column, row
from xolemas.theme import Theme


class TopBar(QWidget):
    def __init__(self, theme: Theme, document: Document, actions: Actions) -> None:
        super().__init__()
        self._document = document
        self.setObjectName("topbar")
        self._name, self._about = ShortLabel(style="title"), ShortLabel(style="muted")
        actions["learn"].setIcon(theme.icon("play", theme.colours.on_accent))
        actions["learn"].setIconVisibleInMenu(False)
        self.learn = button(actions["learn"], "primary")
        self.learn.setMinimumWidth(104)
        self.titles = titles = QWidget()
        titles.setLayout(column(self._name, self._about, spacing=0))
        files = row(*(button(actions[name]) for name in ("open", "save", "undo", "redo")), spacing=2)
        running = row(self.learn, button(actions["pause"], "framed"), button(actions["stop"], "framed"))
        self.setLayout(row(button(actions["gallery"], "framed"), titles, files, running, spacing=14, grow=titles))
        document.opened.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._name.setText(self._document.scenario.name)
        self._about.setText(self._document.scenario.about)
