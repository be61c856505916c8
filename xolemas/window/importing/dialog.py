"""The dialog: walls on the left, the level in the middle, agents on the right."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QPushButton, QWidget

from xolemas.board.preview_board import PreviewBoard, PreviewOverlay
from xolemas.modes.level.scenario_form import EDGES
from xolemas.session.editing.import_choices import ImportChoices
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Panel,
    ShortLabel,
    button,
    column,
    label,
    row,
    scrolling,
)
from xolemas.widgets.caption_line import CaptionLine
from xolemas.widgets.fields import NumberField
from xolemas.widgets.form import NamedDropDown, form
from xolemas.window.importing.layer_tree import LayerTree
from xolemas.window.importing.start_list import StartList
from xolemas_core.levels.new_scenario import MOST_HUNTERS
from xolemas_core.levels.regions import walls_of
from xolemas_core.levels.source_level import LevelFile, Mask
from xolemas_core.levels.start_positions import StartPositions
from xolemas_core.model import Role, Scenario
from xolemas_core.model.wording import counted

_SIZE = QSize(1180, 660)
_TALLEST_WARNINGS = 116
_NEW_STARTS = {StartPositions.USUAL: "On marks, if any", StartPositions.RANDOM: "At random"}
_OLD_STARTS = {
    StartPositions.USUAL: "Where they were",
    StartPositions.MARKS: "On marks, if any",
    StartPositions.RANDOM: "At random",
}
_WALLS_HELP = (
    "Tick what blocks the way. "
    "Point at a row to see its cells, and unfold a layer to take only some of them."
)
_STARTS_HELP = (
    "Click the preview to place the chosen character, or drag one. "
    "A right click makes its start random. "
    "By keyboard: arrows, then Enter."
)


def _heading(text: str) -> QLabel:
    """As tall as a button, so that those of all panels are in line."""
    heading = label(text, "heading")
    heading.setFixedHeight(28)
    return heading


def _panel(layout: QLayout, width: int = 0) -> Panel:
    panel = Panel()
    panel.fill(layout)
    if width:
        panel.setFixedWidth(width)
    return panel


_NEW_SCENARIO = "It becomes a new scenario. To update one, use File > Import the level again."


class ImportDialog(QDialog):
    """Previews a level while its walls and starts are chosen."""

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
        names, starts = {name: name for name in file.levels}, _OLD_STARTS if old else _NEW_STARTS
        self.levels = NamedDropDown(
            "Level", "The file has several levels.", names, choices.choose_level
        )
        self.layers = LayerTree(choices)
        self.board = PreviewBoard(theme)
        self.start_list = StartList(theme, choices)
        self.edges = NamedDropDown(
            "Edges", "What happens at the edge of the level.", EDGES, choices.choose_edges
        )
        self.hunters = NumberField(
            "Hunters", 1, MOST_HUNTERS, "Those that the level has no mark for start at random."
        )
        self.starts = NamedDropDown(
            "Starts",
            "The player is the prey, and enemies are hunters.",
            starts,
            choices.choose_starts,
        )
        self.marks = label(style="small", wraps=True)
        self.facts = ShortLabel()
        self._pointer = label(style="muted")
        self.warnings = label(wraps=True)
        self._warning_box = scrolling(self.warnings)
        self.confirm = QPushButton("Import again" if old else "Import", default=True)
        self.cancel = QPushButton("Cancel")
        self._lay_out(theme, file)
        self._connect()
        self._refresh()
        self.resize(
            _SIZE.boundedTo(self.screen().availableSize().expandedTo(parent.size()) - QSize(40, 60))
        )
        (self.levels if len(file.levels) > 1 else self.layers).setFocus()

    def _lay_out(self, theme: Theme, file: LevelFile) -> None:
        kept = "Characters, rules and coaching are kept." if self.choices.old else _NEW_SCENARIO
        about = ShortLabel(f"{file.format}. {kept}", "muted")
        heading = row(ShortLabel(file.path.name, "title"), about, spacing=12, grow=about)
        walls = self._walls_panel(file)
        preview = self._preview_panel(theme)
        agents = self._agents_panel()
        panels = row(walls, preview, agents, spacing=8, grow=preview)
        foot = row(self.facts, self.cancel, self.confirm, spacing=8, grow=self.facts)
        layout = column(heading, panels, foot, spacing=10, grow=panels)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)
        self.confirm.setMinimumWidth(124)

    def _walls_panel(self, file: LevelFile) -> Panel:
        level = [_heading("Level"), self.levels] if len(file.levels) > 1 else []
        heading = row(_heading("Walls"), STRETCH, label("CELLS", "caps"))
        advice, edges = label(_WALLS_HELP, "small", wraps=True), form({"Edges": self.edges})
        return _panel(
            column(*level, heading, self.layers, advice, edges, spacing=8, grow=self.layers), 240
        )

    def _preview_panel(self, theme: Theme) -> Panel:
        fit = QAction("Show the whole level", self, shortcut=QKeySequence("Ctrl+0"))
        fit.setIcon(theme.icon("fit"))
        fit.triggered.connect(self.board.fit)
        self._warning_box.setObjectName("warnings")
        self.warnings.setAccessibleName("Warnings")
        self.warnings.setAlignment(Qt.AlignmentFlag.AlignTop)
        heading = row(_heading("Preview"), STRETCH, self._pointer, button(fit))
        return _panel(
            column(heading, self.board, CaptionLine(self.board), self._warning_box, grow=self.board)
        )

    def _agents_panel(self) -> Panel:
        fields = form({"Hunters": row(self.hunters, STRETCH), "Starts": self.starts})
        parts = (
            _heading("Characters"),
            fields,
            self.marks,
            self.start_list,
            label(_STARTS_HELP, "small", wraps=True),
        )
        return _panel(column(*parts, spacing=8, grow=self.start_list), 236)

    def _connect(self) -> None:
        self.choices.changed.connect(self._refresh)
        self.choices.refused.connect(lambda text: self._warn([f"That cannot be chosen: {text}."]))
        self.hunters.valueChanged.connect(self.choices.choose_hunters)
        self.layers.pointed.connect(self._shade)
        self.start_list.chosen.connect(self._show_starts)
        self.board.agent_picked.connect(self.start_list.choose)
        self.board.placed.connect(self.start_list.place)
        self.board.hinted.connect(self._pointer.setText)
        self.confirm.clicked.connect(self._confirm)
        self.cancel.clicked.connect(self.reject)

    def _confirm(self) -> None:
        self.hunters.interpretText()
        self.confirmed.emit(self.choices.outcome.scenario)

    def _refresh(self) -> None:
        layout, scenario = self.choices.layout, self.choices.outcome.scenario
        self.levels.show_value(layout.level_name)
        self.edges.show_value(layout.edges)
        self.starts.show_value(self.choices.agent_options.starts)
        self.hunters.show_value(len(scenario.level.agents_with_role(Role.HUNTER)))
        self.marks.setText(_marks(len(layout.marks[Role.PREY]), len(layout.marks[Role.HUNTER])))
        self.facts.setText("  ·  ".join(self._facts()))
        self._warn(self.choices.warnings)
        self._shade(None)
        self._show_starts()

    def _facts(self) -> list[str]:
        layout, world = self.choices.layout, self.choices.outcome.scenario.world
        grid, walls = layout.grid, int(walls_of(world).sum())
        unreachable = int((~layout.walls & ~layout.region).sum())
        facts = [
            f"{world.width} × {world.height} cells"
            + " of {} × {} pixels".format(*grid.tile) * (grid.tile != (1, 1))
        ]
        facts += [
            counted(walls, "wall"),
            counted(self.choices.outcome.scenario.level.turns, "turn"),
        ]
        return (
            [*facts, f"{counted(unreachable, 'cell')} of floor unreachable, shaded red"]
            if unreachable
            else facts
        )

    def _warn(self, warnings: list[str]) -> None:
        self.warnings.setText("\n".join(warnings))
        self._warning_box.setVisible(bool(warnings))
        width = max(self.board.width(), _SIZE.width() // 2) - 40
        self._warning_box.setFixedHeight(
            min(self.warnings.heightForWidth(width) + 14, _TALLEST_WARNINGS)
        )

    def _shade(self, lit: Mask | None) -> None:
        layout = self.choices.layout
        self.board.show_overlay(PreviewOverlay(~layout.walls & ~layout.region, lit))

    def _show_starts(self) -> None:
        self.board.show_starts(self.choices.outcome.scenario, self.start_list.name)


def _marks(players: int, enemies: int) -> str:
    if not players and not enemies:
        return "The level has no marks of starts."
    return (
        f"The level marks {counted(players, 'player')} and {enemies:,} "
        f"{'enemy' if enemies == 1 else 'enemies'}."
    )
