"""The three panels of Level mode: the scenario and its agents, the board, and the chosen agent."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from xolemas.board.level import LevelBoard, Tool
from xolemas.document import Document
from xolemas.jobs.run import Run
from xolemas.panels.level.agent_form import AgentForm
from xolemas.panels.level.cast import Cast
from xolemas.panels.level.editor import LevelEditor
from xolemas.panels.level.mind_form import MindForm
from xolemas.panels.level.places import Places
from xolemas.panels.level.scenario_form import ScenarioForm
from xolemas.panels.lineup import Lineup
from xolemas.panels.widgets import STRETCH, Actions, Panel, ShortLabel, button, column, label, row, scrolling, splitter
from xolemas.theme import Theme

_ENDS_THE_RUN = "Any change to the board, the rules or an agent ends the run. Its best team is kept."


class LevelMode(QWidget):
    def __init__(self, theme: Theme, document: Document, run: Run, lineup: Lineup, actions: Actions) -> None:
        super().__init__()
        self.editor = editor = LevelEditor(document, lineup, self)
        self.scenario, self.cast = ScenarioForm(editor), Cast(theme, editor, actions)
        self.board, self.agent = LevelBoard(theme, document), AgentForm(theme, editor)
        self.mind, self.places, self.tabs = MindForm(editor), Places(editor, actions), QTabWidget()
        self.tabs.tabBar().setAccessibleName("About the agent")
        for title, page in (("Body and brain", self.agent), ("Senses and tactics", self.mind)):
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(scrolling(page), title)
        self._whose = ShortLabel(style="muted")
        self.banner = label(_ENDS_THE_RUN, "banner", wraps=True)
        left, middle, right = Panel(), Panel(), Panel()
        left.fill(
            column(
                label("Scenario", "heading"),
                self.scenario,
                label("Agents", "heading"),
                self.cast,
                spacing=8,
                grow=self.cast,
            )
        )
        tools = [button(actions[tool.value], "framed") for tool in Tool]
        heading = row(label("Level", "heading"), STRETCH, *tools, button(actions["fit"]), spacing=4)
        middle.fill(column(heading, self.places, self.banner, self.board, grow=self.board))
        right.fill(column(row(label("Agent", "heading"), self._whose, grow=self._whose), self.tabs, spacing=4))
        right.setMinimumWidth(316)
        self.setLayout(
            column(splitter("level", Qt.Orientation.Horizontal, {left: (290, 0), middle: (630, 1), right: (330, 0)}))
        )

        for tool in Tool:
            actions[tool.value].triggered.connect(lambda _=False, tool=tool: self.board.use(tool))
        actions["fit"].triggered.connect(self.board.fit)
        self.board.proposed.connect(lambda text, level: editor.apply(text, lambda _: level))
        self.board.agent_picked.connect(lambda name: editor.choose(editor.scenario.agent(name)))
        editor.refused.connect(lambda text: self.board.flash(text, "danger"))
        editor.changed.connect(lambda: self.board.show_level(editor.agent.name))
        run.changed.connect(lambda: self.banner.setVisible(run.is_active))
        self.board.place_picked.connect(self.places.pick)
        actions["mark_place"].toggled.connect(self.places.setVisible)
        editor.changed.connect(lambda: self._whose.setText(editor.agent.name))
        self._whose.setText(editor.agent.name)
        self.banner.hide()
        self.places.hide()
        self.board.show_level(editor.agent.name)
