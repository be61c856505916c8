"""Choosing an agent's colour and figure."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QFileDialog, QGridLayout, QToolButton, QWidget

from xolemas.board.scene_painting import portrait
from xolemas.board.sprites import sprite_problem
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import column, label, tip
from xolemas_core.model import Agent, Brain, Role
from xolemas_core.model.appearance import Appearance, Figure
from xolemas_core.model.costumes import costumes_of

_SWATCHES = {
    "red": "#e5484d",
    "orange": "#f08c2e",
    "yellow": "#e3c229",
    "green": "#3fb950",
    "cyan": "#22b8cf",
    "blue": "#4c7cf3",
    "violet": "#9d6bf0",
    "pink": "#f07fc0",
}
_IMAGES = "Images (*.png *.jpg *.jpeg *.gif *.bmp *.webp *.svg)"
_SWATCH, _FIGURE = 14, 30


def _choice(name: str, side: int) -> QToolButton:
    choice = QToolButton()
    choice.setCheckable(True)
    choice.setObjectName("swatch")
    choice.setIconSize(QSize(side, side))
    choice.setAccessibleName(name)
    choice.setToolTip(tip(name))
    return choice


def _grid(choices: list[QToolButton], columns: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(1)
    grid.setColumnStretch(columns, 1)
    for index, choice in enumerate(choices):
        grid.addWidget(choice, *divmod(index, columns))
    return grid


def _dot(colour: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(pixmap.rect())
    return QIcon(pixmap)


class ColourPicker(QWidget):
    """A row of colours for the chosen agent: the automatic one, some others, and any."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._theme, self._editor = theme, editor
        names = {"": "automatic"} | {colour: name for name, colour in _SWATCHES.items()}
        self.choices = {one: _choice(f"Colour: {name}", _SWATCH) for one, name in names.items()}
        self.other = _choice("Another colour…", _SWATCH)
        self.setLayout(_grid([*self.choices.values(), self.other], len(names) + 1))
        for colour, choice in self.choices.items():
            choice.setIcon(_dot(colour)) if colour else choice.setText("A")
            choice.clicked.connect(lambda _=False, colour=colour: self._set(colour))
        self.other.setText("…")
        self.other.clicked.connect(self._ask)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _set(self, colour: str) -> None:
        self._editor.change_appearance("colour", colour=colour)

    def _ask(self) -> None:
        costume = costumes_of(self._editor.scenario)[self._editor.agent.name]
        colour = QColorDialog.getColor(QColor(self._theme.colours.of(costume)), self)
        self._set(colour.name() if colour.isValid() else costume.appearance.colour)

    def _refresh(self) -> None:
        own = self._editor.scenario.attachments.appearance(self._editor.agent.name).colour.lower()
        for colour, choice in self.choices.items():
            choice.setChecked(colour == own)
        self.other.setChecked(own not in self.choices)
        self.other.setIcon(QIcon() if own in self.choices else _dot(own))


class FigurePicker(QWidget):
    """The figures for the chosen agent: the plain one, those built in, and an image file."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._theme, self._editor = theme, editor
        self.choices = {
            sprite: _choice(f"Figure: {sprite or 'plain'}", _FIGURE)
            for sprite in ("", *map(str, Figure))
        }
        self.image = _choice("An image of your own…", _FIGURE)
        self.problem = label(style="banner", wraps=True)
        self.setLayout(column(_grid([*self.choices.values(), self.image], 5), self.problem))
        for sprite, choice in self.choices.items():
            choice.clicked.connect(lambda _=False, sprite=sprite: self._set(sprite))
        self.image.clicked.connect(self._ask)
        for signal in (editor.changed, theme.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _set(self, sprite: str) -> None:
        self._editor.change_appearance("figure", sprite=sprite)

    def _ask(self) -> None:
        own = self._editor.scenario.attachments.appearance(self._editor.agent.name)
        folder = str(Path(own.image).parent) if own.image else ""
        path, _ = QFileDialog.getOpenFileName(self, "Choose an image", folder, _IMAGES)
        chosen = Appearance(sprite=str(Path(path)) if path else "")
        if problem := sprite_problem(chosen):
            self._editor.refused.emit(f"The figure stays as it is: {problem}.")
        self._set(chosen.sprite if path and not problem else own.sprite)

    def _refresh(self) -> None:
        agent, colours, ratio = self._editor.agent, self._theme.colours, self.devicePixelRatioF()
        costume = costumes_of(self._editor.scenario)[agent.name]
        own, problem = costume.appearance, sprite_problem(costume.appearance)

        def picture(sprite: str) -> QIcon:
            """Of one cell, and without a prey's ring, so that the figure is large."""
            model = Agent("", Role.HUNTER if sprite else agent.role, Brain.RANDOM, None)
            worn = costume._replace(appearance=Appearance(sprite=sprite))
            return QIcon(portrait(model, colours, _FIGURE, ratio, worn))

        for sprite, choice in self.choices.items():
            choice.setIcon(picture(sprite))
            choice.setChecked(sprite == own.sprite.lower())
        has_image = own.image and not problem
        self.image.setIcon(picture(own.image) if has_image else self._theme.icon("open"))
        self.image.setChecked(bool(own.image))
        self.problem.setText(f"It has its usual figure for now: {problem}")
        self.problem.setVisible(bool(problem))
