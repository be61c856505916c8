"""The shipped scenarios, as pictures to pick from."""

from collections.abc import Sized
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QScrollArea, QToolButton, QWidget

from xolemas.board.scene_painting import thumbnail
from xolemas.session.editing.starting_boards import typical_start
from xolemas.session.scene import Scene
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import STUDIO_EXAMPLES, shipped_scenarios
from xolemas_core.model.wording import counted

_COLUMNS = 3
_PICTURE = 124


class Gallery(QDialog):
    """A dialog with a tile for each shipped scenario."""

    chosen = Signal(Path)

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Scenario gallery")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        paths = shipped_scenarios()
        self.tiles = {
            name: self._tile(theme, paths[name])
            for name in dict.fromkeys((*STUDIO_EXAMPLES, *paths))
        }
        content, scroller = QWidget(), QScrollArea(widgetResizable=True)
        grid = QGridLayout(content)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        for index, tile in enumerate(self.tiles.values()):
            grid.addWidget(tile, *divmod(index, _COLUMNS))
        scroller.setWidget(content)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = column(label("Pick a scenario", "title"), scroller, spacing=12)
        layout.setContentsMargins(18, 16, 18, 18)
        self.setLayout(layout)
        self.resize(1170, 580)

    def _tile(self, theme: Theme, path: Path) -> QToolButton:
        scenario = load_scenario(path)
        tile = QToolButton()
        picture = QLabel()
        scene = Scene.of(scenario, typical_start(scenario))
        scene = scene.with_play(scenario.coaching.plays[0]) if scenario.coaching.plays else scene
        picture.setPixmap(thumbnail(scene, theme.colours, _PICTURE, self.devicePixelRatioF()))
        coaching = scenario.coaching
        counts: dict[str, Sized] = {"rule": coaching.rules, "play": coaching.plays}
        counts |= {} if coaching.plays else {"hint": coaching.saps}
        facts = ", ".join(counted(len(kept), noun) for noun, kept in counts.items() if kept)
        words = column(
            label(scenario.name, "heading", wraps=True),
            label(scenario.about, "muted", wraps=True),
            STRETCH,
            label((facts or "no coaching yet").upper(), "caps"),
            spacing=3,
        )
        layout = row(picture, words, spacing=12, grow=words)
        layout.setContentsMargins(10, 10, 10, 10)
        tile.setLayout(layout)
        tile.setObjectName("tile")
        tile.setAccessibleName(scenario.name)
        tile.setMinimumSize(360, 160)
        tile.setSizePolicy(picture.sizePolicy())
        tile.setCursor(Qt.CursorShape.PointingHandCursor)
        tile.clicked.connect(lambda: self._choose(path))
        return tile

    def _choose(self, path: Path) -> None:
        self.accept()
        self.chosen.emit(path)
