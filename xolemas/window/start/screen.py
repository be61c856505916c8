"""The page that the app starts on when it is given no file."""

import os
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, Actions, clear, column, label, row
from xolemas.window.preferences import Preferences
from xolemas.window.start.examples import Examples
from xolemas.window.start.tiles import EXAMPLE, FileTile, WayInTile
from xolemas_core.files.shipped_scenarios import shipped_scenarios

_MOST_FILES = 4
_SIDE_WIDTH = 300
_STEPS = {
    "1  Draw": "Show a character what to do, right on the level.",
    "2  Learn": "The team tries things out, and fills in the rest.",
    "3  Play": "See whether you can beat it.",
    "4  Share": "As a web page, or in your Godot or Unity game.",
}


def _how_it_works() -> QWidget:
    widget, layout = QWidget(), column(label("HOW IT WORKS", "caps"), spacing=12)
    for title, words in _STEPS.items():
        layout.addLayout(
            column(label(title, "heading"), label(words, "muted", wraps=True), spacing=1)
        )
    layout.setContentsMargins(10, 18, 0, 0)
    widget.setLayout(layout)
    return widget


class StartScreen(QWidget):
    """Offers the tour, learning to watch, importing, new and recent files, and the examples."""

    file_chosen = Signal(Path)
    """One of the recent ones."""

    def __init__(self, theme: Theme, preferences: Preferences, actions: Actions) -> None:
        super().__init__()
        self._preferences = preferences
        self.setAccessibleName("Home")
        self.tour = WayInTile(
            theme, "coach", "Take the tour", "Three small challenges. It takes about four minutes."
        )
        self.watch = WayInTile(
            theme, "play", "Watch them learn", "See hunters go from clumsy to clever."
        )
        self.own_level = WayInTile(
            theme,
            "import",
            "Use my level",
            "From Tiled, LDtk or a text file. Or drop the file here.",
        )
        self.new, self.open = QPushButton("New scenario"), QPushButton("Open…")
        self.back = QPushButton("Back to my scenario")
        for control, command in (
            (self.tour, "tour"),
            (self.own_level, "import_level"),
            (self.new, "new"),
            (self.open, "open"),
        ):
            control.clicked.connect(actions[command].trigger)
        self.files: list[FileTile] = []
        self._file_list, self._file_heading = column(spacing=2), label("GO ON WITH", "caps")
        self._file_heading.setContentsMargins(10, 10, 0, 0)
        motto = label("Coach game characters by drawing. They learn the rest.", "lead", wraps=True)
        motto.setContentsMargins(0, 0, 0, 8)
        self._steps, side = _how_it_works(), QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        side.setLayout(
            column(
                column(label("XOLEMAS", "hero"), motto, spacing=2),
                self.tour,
                self.watch,
                self.own_level,
                row(self.new, self.open, spacing=8),
                self._file_heading,
                self._file_list,
                self._steps,
                STRETCH,
                self.back,
                spacing=8,
            )
        )
        self.examples = Examples(theme)
        layout = row(side, self.examples, spacing=32, grow=self.examples)
        layout.setContentsMargins(32, 18, 32, 10)
        self.setLayout(layout)

    def refresh(self, can_go_back: bool) -> None:
        """List the recent files, and put the focus on the likeliest next step."""
        # What goes is hidden before anything is added, or the window would grow to hold both.
        self._steps.hide()
        self.back.setVisible(can_go_back)
        self.examples.show_featured()
        self._list_files()
        self._steps.setVisible(not (self.files or can_go_back))
        is_new = not self._preferences.has_seen_tour
        self.tour.setObjectName("invitation" if is_new else "tile")
        self.tour.style().polish(self.tour)
        (self.back if can_go_back else next(iter(self.files), self.tour)).setFocus()

    def _list_files(self) -> None:
        clear(self._file_list)
        paths = dict.fromkeys((self._preferences.last_open, *self._preferences.recent))
        found = [path for path in paths if path and os.path.isfile(path)]  # noqa: PTH113 (it never raises)
        shipped = shipped_scenarios().values()
        self.files = [
            FileTile(path, EXAMPLE if path in shipped else str(path.parent))
            for path in found[:_MOST_FILES]
        ]
        previous: QWidget = self.open
        for tile in self.files:
            self._file_list.addWidget(tile)
            tile.show()
            tile.clicked.connect(lambda _=False, path=tile.path: self.file_chosen.emit(path))
            self.setTabOrder(previous, previous := tile)
        self._file_heading.setVisible(bool(self.files))
