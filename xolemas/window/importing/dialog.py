"""The dialog: the level with its art, and beside it what was found there."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from xolemas.board.art_store import art_store
from xolemas.board.preview_board import PreviewBoard
from xolemas.session.editing.found_things import FoundThing
from xolemas.session.editing.import_choices import ImportChoices, unreachable_floor
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    Panel,
    ShortLabel,
    button,
    column,
    label,
    restyle,
    row,
    scrolling,
)
from xolemas.widgets.caption_line import CaptionLine
from xolemas.widgets.form import NamedDropDown
from xolemas.window.importing.found_list import FoundList
from xolemas.window.importing.more_choices import MoreChoices
from xolemas.window.importing.question_box import QuestionBox
from xolemas_core.levels.source_level import LevelFile, Mask
from xolemas_core.model import Cell, Scenario
from xolemas_core.model.wall_mask import walls_of
from xolemas_core.model.wording import counted

_SIZE = QSize(1240, 680)
_SIDE_WIDTH = 332
_TALLEST_WARNINGS = 112
_NEW_SCENARIO = "It becomes a new scenario."
_KEPT = "Your coaching and your own changes stay."
_HELP = "Point at a cell to see why it is wall or floor, and click to change that."


class ImportDialog(QDialog):
    """Previews a level, says why it is read as it is, and lets that be put right."""

    confirmed = Signal(Scenario)
    """Whoever takes the scenario closes the dialog, since there may be a question to ask first."""

    def __init__(
        self, theme: Theme, file: LevelFile, old: Scenario | None, parent: QWidget
    ) -> None:
        self.choices = choices = ImportChoices(file, old)
        super().__init__(parent)
        self.setWindowTitle("Import the level again" if old else "Import a level")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        choices.setParent(self)
        names = {name: name for name in file.levels}
        self.levels = NamedDropDown(
            "Level", "The file has several levels.", names, choices.choose_level
        )
        self.board = PreviewBoard(theme)
        self.caption = CaptionLine(self.board)
        self.question = QuestionBox(choices)
        self.found = FoundList(theme, choices)
        self.more = MoreChoices(theme, choices)
        self.facts = ShortLabel(style="muted")
        self._pointer = label(style="muted")
        self.warnings = label(wraps=True)
        self._warning_box = scrolling(self.warnings)
        self.confirm = QPushButton("Import again" if old else "Import", default=True)
        self.cancel = QPushButton("Cancel")
        self._lay_out(theme, file)
        self._connect()
        choices.changed.emit()
        room = self.screen().availableSize().expandedTo(parent.size()) - QSize(40, 60)
        self.resize(_SIZE.boundedTo(room))
        answers = self.question.answers
        (answers.checkedButton() or answers.button(0) or self.confirm).setFocus()

    def _lay_out(self, theme: Theme, file: LevelFile) -> None:
        fit = QAction("Show the whole level", self, shortcut=QKeySequence("Ctrl+0"))
        fit.setIcon(theme.icon("fit"))
        fit.triggered.connect(self.board.fit)
        undo = QAction("Undo", self, shortcut=QKeySequence(QKeySequence.StandardKey.Undo))
        undo.triggered.connect(self.choices.undo)
        self.addAction(undo)
        about = ShortLabel(
            f"{file.format}. {_KEPT if self.choices.old else _NEW_SCENARIO}", "muted"
        )
        title = ShortLabel(file.path.name, "title")
        heading = row(title, self.levels, about, spacing=12, grow=about)
        self._warning_box.setObjectName("remarks")
        self.warnings.setAccessibleName("Warnings")
        self.warnings.setAlignment(Qt.AlignmentFlag.AlignTop)
        stage = Panel()
        below = row(self.caption, self._pointer, button(fit), grow=self.caption)
        stage.fill(column(self.board, below, spacing=4, grow=self.board))
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        parts = self.question, self.found, self._warning_box, self.more
        side.setLayout(column(*parts, spacing=8, grow=self.found))
        middle = row(stage, side, spacing=10, grow=stage)
        foot = row(self.facts, self.cancel, self.confirm, spacing=8, grow=self.facts)
        layout = column(heading, middle, foot, spacing=8, grow=middle)
        layout.setContentsMargins(14, 10, 14, 10)
        self.setLayout(layout)
        self.levels.setMinimumWidth(200)
        self.levels.setVisible(len(file.levels) > 1)
        self.confirm.setMinimumWidth(124)

    def _connect(self) -> None:
        self.choices.changed.connect(self._refresh)
        self.choices.refused.connect(self._refuse)
        self.question.pointed.connect(self._show_answer)
        self.found.pointed.connect(self._show_thing)
        self.found.placing_wanted.connect(self.board.carry)
        self.more.layers.pointed.connect(self._show_layer)
        self.board.pointed.connect(self._explain_cell)
        self.board.left.connect(self._explain_cell)
        self.board.left.connect(self._pointer.clear)
        self.board.flipped.connect(self._flip)
        self.board.placed.connect(self.choices.place)
        self.board.hinted.connect(self._pointer.setText)
        art_store.changed.connect(self._warn)
        self.confirm.clicked.connect(self._confirm)
        self.cancel.clicked.connect(self.reject)

    def _confirm(self) -> None:
        self.more.hunters.interpretText()
        self.confirmed.emit(self.choices.outcome.scenario)

    def _flip(self, cell: Cell) -> None:
        """The view holds still, so that a second click flips the same tile back."""
        camera = self.board.camera
        self.board.flash("")
        self.choices.flip(cell)
        if self.board.camera != camera:
            self.board.look_through(camera)

    def _refuse(self, problem: str) -> None:
        self.board.flash(f"{problem[:1].upper()}{problem[1:].removesuffix('.')}.", "danger")

    def _refresh(self) -> None:
        self.levels.show_value(self.choices.layout.level_name)
        self._unreachable = unreachable_floor(self.choices.outcome.scenario)
        self.facts.setText("  ·  ".join(self._facts()))
        self._show_answer(None)
        self._warn()

    def _facts(self) -> list[str]:
        layout, level = self.choices.layout, self.choices.outcome.scenario.level
        world, tile = level.world, layout.grid.tile
        faded = int(self._unreachable.sum())
        facts = [
            f"{world.width} × {world.height} cells"
            + " of {} × {} pixels".format(*tile) * (tile != (1, 1)),
            counted(int(walls_of(world).sum()), "wall"),
            f"games last up to {counted(level.turns, 'turn')}",
        ]
        return facts + [f"{counted(faded, 'cell')} of floor out of reach, faded"] * bool(faded)

    def _warn(self) -> None:
        art = self.board.scene.art
        warnings = [*self.choices.warnings, *filter(None, [art and art_store.problem(art)])]
        self.warnings.setText("\n".join(warnings))
        self._warning_box.setVisible(bool(warnings))
        restyle(self._warning_box, "warnings" if self.choices.is_doubtful else "remarks")
        self._warning_box.setFixedHeight(
            min(self.warnings.heightForWidth(_SIDE_WIDTH - 20) + 14, _TALLEST_WARNINGS)
        )

    def _explain_cell(self) -> None:
        """Say what made the cell under the cursor a wall or floor, and show what a click flips."""
        cell, layout = self.board.cell, self.choices.layout
        if not cell or not self.board.scene.world.contains(*cell):
            self.board.highlight(_HELP)
        elif piece := self.board.pointed_piece:
            name = piece.agent.name
            self.board.highlight(f"Drag {name} to another start. A right click makes it random.")
        elif self.choices.is_painted(cell):
            self.board.highlight("You painted this cell in Level mode, and it stays so.")
        else:
            alike = layout.cells_like(cell)
            count, other = int(alike.sum()), "floor" if layout.walls[cell[::-1]] else "wall"
            click = f" A click turns {counted(count, 'cell')} into {other}." * bool(count)
            self.board.highlight(layout.reason(cell) + click, alike)

    def _show_answer(self, number: int | None) -> None:
        """Show the level as an answer would make it, or else as it is chosen."""
        if number is None:
            self.board.show_scenario(self.choices.outcome.scenario, self._unreachable)
            self._explain_cell()
        else:
            scenario = self.choices.scenario_for(number)
            self.board.show_scenario(scenario, unreachable_floor(scenario))
            walls = counted(int(walls_of(scenario.world).sum()), "wall")
            now, then = walls_of(self.choices.outcome.scenario.world), walls_of(scenario.world)
            changed = now != then if now.shape == then.shape else None
            self.board.highlight(f"With this answer, the level has {walls}.", changed)

    def _show_thing(self, thing: FoundThing | None) -> None:
        self.board.highlight(thing.about if thing else _HELP, ringed=thing.cells if thing else ())

    def _show_layer(self, cells: Mask | None) -> None:
        self.board.highlight(_HELP, cells)
