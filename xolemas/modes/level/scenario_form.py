"""The scenario's name and its world."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import resized, settled
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row
from xolemas.widgets.fields import CheckBox, NumberField, ParagraphField, TextField
from xolemas.widgets.fold import Fold
from xolemas.widgets.form import NamedDropDown, form
from xolemas_core.model import Edges, limits

EDGES = {Edges.WALLS: "Walls on all sides", Edges.WRAP: "Wrap around", Edges.OPEN: "Open, no end"}


class ScenarioForm(QWidget):
    """Edits the scenario's name, description, size and edges."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._editor = editor
        self.name = TextField("Name of the scenario")
        self.about = ParagraphField("About the scenario")
        self.about.setPlaceholderText("What should a player try here?")
        self.about.setFixedHeight(96)
        self.columns = NumberField(
            "Width of the level",
            1,
            limits.SIDE,
            "In cells. The level grows and shrinks on the right.",
        )
        self.rows = NumberField(
            "Height of the level",
            1,
            limits.SIDE,
            "In cells. The level grows and shrinks at the bottom.",
        )
        self.edges = NamedDropDown(
            "Edges", "What happens at the edge of the level.", EDGES, self._set_edges
        )
        self.corners = CheckBox(
            "Cut corners", "Whether a diagonal step may brush past the corner of a wall."
        )
        self.corners.clicked.connect(lambda is_on: self._set("corner rule", cuts_corners=is_on))
        size = row(self.columns, label("×", "muted"), self.rows, STRETCH, spacing=4)
        lines = form({"Name": self.name, "About": self.about, "Size": size})
        rare = form({"Edges": column(self.edges, self.corners, spacing=4)})
        edges = Fold(theme, "Edges and corners", "What happens at the level's edges.", rare)
        self.setLayout(column(label("Scenario", "heading"), lines, edges))

        self.name.committed.connect(
            lambda name: self._set_text("name", name=name or editor.scenario.name)
        )
        self.about.committed.connect(lambda about: self._set_text("description", about=about))
        self.columns.valueChanged.connect(self._resize)
        self.rows.valueChanged.connect(self._resize)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _set(self, what: str, **changes: Any) -> None:
        self._editor.apply(f"change the {what}", lambda scenario: scenario.with_level(**changes))

    def _set_text(self, what: str, **changes: Any) -> None:
        self._editor.apply(f"change the {what}", lambda scenario: replace(scenario, **changes))

    def _set_edges(self, edges: Edges) -> None:
        self._editor.apply(
            "change the edges",
            lambda old: settled(old.with_level(world=replace(old.world, edges=edges))),
        )

    def _resize(self) -> None:
        self._editor.change_map(
            "resize the level", lambda old: resized(old, self.columns.value(), self.rows.value())
        )

    def _refresh(self) -> None:
        scenario = self._editor.scenario
        self.name.show_text(scenario.name)
        self.about.show_text(scenario.about)
        self.columns.show_value(scenario.world.width)
        self.rows.show_value(scenario.world.height)
        self.edges.show_value(scenario.world.edges)
        self.corners.setChecked(scenario.level.cuts_corners)
