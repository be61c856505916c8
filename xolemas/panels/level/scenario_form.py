"""The scenario's name, world and rules."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from xolemas.document.level import resized, settled
from xolemas.panels.fields import Number, Paragraph, Switch, Text
from xolemas.panels.level.editor import LevelEditor
from xolemas.panels.level.form import Options, form
from xolemas.panels.widgets import STRETCH, label, row
from xolemas_core.model import Edges, Goal, limits

EDGES = {Edges.WALLS: "Walls all round", Edges.WRAP: "Wrap round", Edges.OPEN: "Open, no end"}
_GOALS = {Goal.KILL: "Touch the prey", Goal.IMMOBILISE: "Hem the prey in"}


class ScenarioForm(QWidget):
    def __init__(self, editor: LevelEditor) -> None:
        super().__init__()
        self._editor = editor
        self.name, self.about = Text("Name of the scenario"), Paragraph("About the scenario")
        self.about.setPlaceholderText("What should a player try here?")
        self.columns = Number("Width", 1, limits.SIDE, "In cells. The board grows and shrinks on the right.")
        self.rows = Number("Height", 1, limits.SIDE, "In cells. The board grows and shrinks at the bottom.")
        self.edges = Options("Edges", "What happens at the edge of the board.", EDGES, self._set_edges)
        self.goal = Options("Goal", "What counts as a catch.", _GOALS, lambda goal: self._set("goal", goal=goal))
        self.turns = Number("Turns", 1, limits.TURNS, "The prey wins by lasting so many turns.")
        self.corners = Switch("Cut corners", "Whether a diagonal step may brush past the corner of a wall.")
        self.corners.clicked.connect(lambda is_on: self._set("corner rule", cuts_corners=is_on))
        size, turns = (
            row(self.columns, label("×", "muted"), self.rows, STRETCH, spacing=4),
            row(self.turns, STRETCH, self.corners),
        )
        lines = form(
            {
                "Name": self.name,
                "About": self.about,
                "Size": size,
                "Edges": self.edges,
                "Goal": self.goal,
                "Turns": turns,
            }
        )
        lines.setContentsMargins(0, 0, 0, 0)
        self.setLayout(lines)

        self.name.committed.connect(lambda name: self._set("name", name=name or editor.scenario.name))
        self.about.committed.connect(lambda about: self._set("description", about=about))
        self.turns.valueChanged.connect(lambda turns: self._set("turns", turns=turns))
        self.columns.valueChanged.connect(self._resize)
        self.rows.valueChanged.connect(self._resize)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _set(self, what: str, **changes: Any) -> None:
        self._editor.apply(f"change the {what}", lambda scenario: replace(scenario, **changes))

    def _set_edges(self, edges: Edges) -> None:
        self._editor.apply("change the edges", lambda old: settled(replace(old, world=replace(old.world, edges=edges))))

    def _resize(self) -> None:
        self._editor.apply("resize the board", lambda old: resized(old, self.columns.value(), self.rows.value()))

    def _refresh(self) -> None:
        scenario = self._editor.scenario
        self.name.show_text(scenario.name)
        self.about.show_text(scenario.about)
        self.columns.show_value(scenario.world.width)
        self.rows.show_value(scenario.world.height)
        self.edges.show_value(scenario.world.edges)
        self.goal.show_value(scenario.goal)
        self.corners.setChecked(scenario.cuts_corners)
        self.turns.show_value(scenario.turns)
