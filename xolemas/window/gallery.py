"""The shipped scenarios, as pictures to pick from."""

from collections.abc import Sequence, Sized
from functools import cache
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QLabel,
    QPushButton,
    QToolButton,
    QWidget,
)

from xolemas.board.scene_painting import thumbnail
from xolemas.session.editing.starting_boards import typical_start
from xolemas.session.scene import Scene
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row, scrolling
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import GAMES, PAPER_EXAMPLES, shipped_scenarios
from xolemas_core.model import Scenario
from xolemas_core.model.wording import counted

_COLUMNS = 3
_PICTURE = 124
_SECTIONS = {
    "Games to play": GAMES,
    "Characters to coach": (
        "first-steps",
        "four-ghosts",
        "night-guards",
        "the-pincer",
        "the-tip-off",
        "two-bridges",
    ),
    "The paper's examples": PAPER_EXAMPLES,
}
"""All other scenarios are folded away."""


class Gallery(QDialog):
    """A dialog with a tile for each shipped scenario, the games first."""

    chosen = Signal(Path, bool)
    """The file, and whether it is a game to be played at once."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Scenario gallery")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._theme, self._paths = theme, shipped_scenarios()
        self.tiles: dict[str, QToolButton] = {}
        self._sections = column(spacing=10)
        for title, names in _SECTIONS.items():
            self._add_section(title, names)
        self._folded = [name for name in self._paths if name not in self.tiles]
        self.more = QPushButton(f"Show {len(self._folded)} exercises", autoDefault=False)
        self.more.setToolTip("Small scenarios that each show one rule of the game, or one test")
        self.more.clicked.connect(self._unfold)
        scroller = scrolling(column(self._sections, row(self.more, STRETCH), STRETCH, spacing=10))
        layout = column(scroller)
        layout.setContentsMargins(18, 16, 18, 18)
        self.setLayout(layout)
        self.resize(1170, 640)

    def _add_section(self, title: str, names: Sequence[str]) -> None:
        grid = QGridLayout()
        grid.setSpacing(10)
        for index, name in enumerate(names):
            self.tiles[name] = self._tile(self._paths[name], name in GAMES)
            grid.addWidget(self.tiles[name], *divmod(index, _COLUMNS))
            grid.setColumnStretch(index % _COLUMNS, 1)
        self._sections.addWidget(label(title, "title"))
        self._sections.addLayout(grid)

    def _unfold(self) -> None:
        self._add_section("Exercises", self._folded)
        self.tiles[self._folded[0]].setFocus()
        self.more.hide()

    def _tile(self, path: Path, is_game: bool) -> QToolButton:
        (scenario, scene), tile, picture = _preview(path), QToolButton(), QLabel()
        size = 2 * _PICTURE if is_game else _PICTURE
        picture.setPixmap(thumbnail(scene, self._theme.colours, size, self.devicePixelRatioF()))
        words = column(
            label(scenario.name, "heading", wraps=True),
            label(scenario.about, "muted", wraps=True),
            STRETCH,
            label(("click to play" if is_game else _coaching_words(scenario)).upper(), "caps"),
            spacing=3,
        )
        picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = (column if is_game else row)(picture, words, spacing=12, grow=words)
        layout.setContentsMargins(10, 10, 10, 10)
        tile.setLayout(layout)
        tile.setObjectName("tile")
        tile.setAccessibleName(scenario.name)
        tile.setMinimumSize(350, size + 130 if is_game else 160)
        tile.setSizePolicy(picture.sizePolicy())
        tile.setCursor(Qt.CursorShape.PointingHandCursor)
        tile.clicked.connect(lambda: self._choose(path, is_game))
        return tile

    def _choose(self, path: Path, is_game: bool) -> None:
        self.accept()
        self.chosen.emit(path, is_game)


@cache
def _preview(path: Path) -> tuple[Scenario, Scene]:
    scenario = load_scenario(path)
    scene, plays = Scene.of(scenario, typical_start(scenario)), scenario.coaching.plays
    return scenario, scene.with_play(plays[0]) if plays else scene


def _coaching_words(scenario: Scenario) -> str:
    coaching = scenario.coaching
    counts: dict[str, Sized] = {"rule": coaching.rules, "play": coaching.plays}
    counts |= {} if coaching.plays else {"hint": coaching.saps}
    facts = ", ".join(counted(len(kept), noun) for noun, kept in counts.items() if kept)
    return facts or "no coaching yet"
