"""The bar above the panels: the modes, the scenario, and the buttons that learning answers to."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from xolemas.session.document import Document
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, ShortLabel, button, column, row
from xolemas.window.commands import MODES


class TopBar(QWidget):
    """The row with the mode switch, the scenario's name, and the main buttons."""

    def __init__(self, theme: Theme, document: Document, actions: Actions) -> None:
        super().__init__()
        self._document = document
        self.setObjectName("topbar")
        self._name, self._about = ShortLabel(style="title"), ShortLabel(style="small")
        actions["learn"].setIcon(theme.icon("play", theme.colours.on_accent))
        actions["learn"].setIconVisibleInMenu(False)
        self.learn = button(actions["learn"], "primary")
        self.learn.setMinimumWidth(104)
        self.titles = titles = QWidget()
        titles.setLayout(column(self._name, self._about, spacing=0))
        titles.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.modes = QWidget()
        self.modes.setObjectName("modes")
        self.modes.setLayout(
            switch := row(*(button(actions[f"{mode}_mode"], "mode") for mode in MODES), spacing=2)
        )
        switch.setContentsMargins(3, 3, 3, 3)
        icons = (button(actions[name]) for name in ("open", "save", "undo", "redo"))
        files = row(
            *(button(actions[name], "framed") for name in ("gallery", "import_level")),
            *icons,
            spacing=4,
        )
        running = row(
            self.learn, *(button(actions[name], "framed") for name in ("pause", "stop")), spacing=4
        )
        self.setLayout(row(self.modes, titles, files, running, spacing=12, grow=titles))
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._name.setText(self._document.scenario.name)
        self._about.setText(self._document.scenario.about)
