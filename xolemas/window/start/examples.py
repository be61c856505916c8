"""The shipped scenarios on the start screen: a few that move, and all the others behind a tile."""

from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QStackedWidget, QWidget

from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row, scrolling
from xolemas.window.start.tiles import ExampleTile, Tile
from xolemas_core.files.shipped_scenarios import (
    GAMES,
    PAPER_EXAMPLES,
    STUDIO_EXAMPLES,
    shipped_scenarios,
)

FEATURED = {
    "pellet-run": "Eat every pellet before the four ghosts get you.",
    "museum-heist": "Slip past the guards, take the gems, and get back out.",
    "black-sheep": "Eat the clover while two dogs pen the flock.",
    "four-ghosts": "A chaser, an ambusher, a flanker and a shy one.",
    "night-guards": "They patrol, spot the thief, call each other and search.",
}
"""The scenarios on the first page, each with a line about it."""
_COLUMNS = 4
_LOAD_MILLISECONDS = 20
"""The pause before each tile is read, in which the window is painted."""


class Examples(QStackedWidget):
    """Two pages of tiles, each of which opens a shipped scenario."""

    chosen = Signal(Path)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._paths = theme, shipped_scenarios()
        self.tiles: dict[str, ExampleTile] = {}
        self._unloaded: deque[ExampleTile] = deque()
        self._loader = QTimer(self, interval=_LOAD_MILLISECONDS)
        self._loader.timeout.connect(self._load_next)
        self.more = self._more_tile()
        self.back = QPushButton("Back")
        self.back.clicked.connect(self.show_featured)
        games = self._grid(self._new_tiles(GAMES), len(GAMES))
        characters = self._new_tiles(name for name in FEATURED if name not in GAMES)
        layout = column(label("Play a game", "title"), spacing=8)
        layout.addLayout(games, 1)
        layout.addSpacing(8)
        layout.addWidget(label("Coach some characters", "title"))
        layout.addLayout(self._grid([*characters, self.more], len(GAMES)), 1)
        featured = QWidget()
        featured.setLayout(layout)
        self.addWidget(featured)

    def show_featured(self) -> None:
        """Turn to the first page."""
        self.setCurrentIndex(0)

    def show_others(self) -> None:
        """Turn to the page of all the other scenarios, which is built when first needed."""
        if self.count() == 1:
            self.addWidget(self._others_page())
            self._loader.start()
        self.setCurrentIndex(1)
        self.back.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._loader.start()

    def _load_next(self) -> None:
        """One at a time, so that the window keeps answering."""
        if self._unloaded and self.isVisible():
            self._unloaded.popleft().load()
        else:
            self._loader.stop()

    def _more_tile(self) -> Tile:
        tile = Tile("tile", "More examples")
        words = (
            label(f"+{len(self._paths) - len(FEATURED)}", "hero"),
            label("More examples", "heading"),
            label("Sheepdogs, mazes and puzzles", "muted", wraps=True),
        )
        for one in words:
            one.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tile.fill(column(STRETCH, *words, STRETCH, spacing=4), 16, 10)
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        tile.clicked.connect(self.show_others)
        return tile

    def _others_page(self) -> QWidget:
        sections = column(spacing=10)
        for title, names in (
            ("Characters to coach", STUDIO_EXAMPLES),
            ("From the research that this app is based on", PAPER_EXAMPLES),
            ("Exercises", tuple(self._paths)),
        ):
            sections.addWidget(label(title, "heading"))
            tiles = self._new_tiles([name for name in names if name not in self.tiles])
            sections.addLayout(self._grid(tiles, _COLUMNS))
        sections.setContentsMargins(0, 0, 6, 0)
        page, scroller = QWidget(), scrolling(sections)
        heading = row(self.back, label("More examples", "title"), STRETCH, spacing=12)
        page.setLayout(column(heading, scroller, spacing=10, grow=scroller))
        return page

    def _new_tiles(self, names: Iterable[str]) -> list[ExampleTile]:
        tiles = [ExampleTile(self._theme, self._paths[n], FEATURED.get(n, "")) for n in names]
        for tile in tiles:
            self.tiles[tile.path.stem] = tile
            tile.clicked.connect(lambda _=False, path=tile.path: self.chosen.emit(path))
        self._unloaded.extend(tiles)
        return tiles

    def _grid(self, tiles: Sequence[Tile], columns: int) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(12)
        for index, tile in enumerate(tiles):
            grid.addWidget(tile, *divmod(index, columns))
        for index in range(columns):
            grid.setColumnStretch(index, 1)
        return grid
