"""The large buttons of the start screen."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QLayout, QSizePolicy, QToolButton

from xolemas.board.view import ENTER_KEYS
from xolemas.session.playback.shipped_games import recording_path, shipped_game
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import ShortLabel, claims, column, label, row, tip
from xolemas.window.start.preview import Preview
from xolemas_core.files.scenario_reader import load_scenario

_LEAST_PICTURE = 140


class Tile(QToolButton):
    """A button that holds other widgets, and that Enter presses too."""

    def __init__(self, style: str, name: str) -> None:
        super().__init__()
        self.setObjectName(style)
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def fill(self, layout: QLayout, across: int, down: int) -> None:
        """Give the tile its contents, with so many pixels of margin."""
        layout.setContentsMargins(across, down, across, down)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return layout.sizeHint() if (layout := self.layout()) else QSize()

    def minimumSizeHint(self) -> QSize:
        return layout.minimumSize() if (layout := self.layout()) else QSize()

    def event(self, event: QEvent) -> bool:
        return claims(event, *ENTER_KEYS, Qt.Key.Key_Space) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class WayInTile(Tile):
    """A way to begin: an icon, a title, and a few words on it."""

    def __init__(self, theme: Theme, icon: str, title: str, about: str) -> None:
        super().__init__("tile", title)
        self._theme, self._icon, self._picture = theme, icon, QLabel()
        words = column(label(title, "title"), ShortLabel(about, "muted", lines=2), spacing=2)
        self.fill(row(self._picture, words, spacing=14, grow=words), 16, 12)
        self.setAccessibleDescription(about)
        theme.changed.connect(self._paint_icon)
        self._paint_icon()

    def _paint_icon(self) -> None:
        self._picture.setPixmap(self._theme.icon(self._icon).pixmap(28))


EXAMPLE = "Example"
"""What stands for the folder of a shipped scenario."""


class FileTile(Tile):
    """A file that was open lately."""

    def __init__(self, path: Path, place: str) -> None:
        super().__init__("row", path.stem)
        self.path = path
        name = path.stem.replace("-", " ").capitalize() if place == EXAMPLE else path.stem
        words = ShortLabel(name, "heading"), ShortLabel(place, "small")
        for one in words:
            one.setToolTip(tip(str(path)))
        self.fill(column(*words, spacing=0), 10, 5)


class ExampleTile(Tile):
    """A shipped scenario. It is empty until `load`, so that the page can show first."""

    def __init__(self, theme: Theme, path: Path, about: str = "") -> None:
        """Without `about`, it shows the scenario's own description."""
        super().__init__("tile", path.stem)
        self.path = path
        self.preview = Preview(theme)
        self._name, self._about = ShortLabel(style="heading"), ShortLabel(about, "muted", lines=2)
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.fill(
            column(self.preview, self._name, self._about, spacing=4, grow=self.preview), 10, 10
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.preview.setMinimumHeight(_LEAST_PICTURE)

    def load(self) -> None:
        """Read the scenario, and its recorded game if it has one."""
        if recording_path(self.path).is_file():
            replay = shipped_game(self.path)
            scenario = replay.scenario
            self.preview.play(replay)
        else:
            scenario = load_scenario(self.path)
            self.preview.show_start(scenario)
        self.setAccessibleName(scenario.name)
        self._name.setText(scenario.name)
        self._about.setText(self._about.text() or scenario.about)
