"""The three panels of Level mode: the scenario and its agents, the board, and the chosen agent."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from xolemas.board.level_board import LevelBoard
from xolemas.modes.level.agent_form import AgentForm
from xolemas.modes.level.agent_list import AgentList
from xolemas.modes.level.body_form import BodyForm
from xolemas.modes.level.goal_form import GoalForm
from xolemas.modes.level.scenario_form import ScenarioForm
from xolemas.modes.level.tactics_form import TacticsForm
from xolemas.modes.level.tool_bar import ToolBar
from xolemas.session.document import Document
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_tools import LevelTools
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    Actions,
    Panel,
    ShortLabel,
    column,
    confirm,
    label,
    row,
    scrolling,
    splitter,
)
from xolemas.widgets.caption_line import CaptionLine

_ENDS_THE_RUN = (
    "Changing how the game is played ends the run, but colours and figures do not. "
    "Its best team is kept."
)


class LevelMode(QWidget):
    """Lays out the scenario's form, the level board and the chosen agent's forms."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        team_selection: TeamSelection,
        actions: Actions,
    ) -> None:
        super().__init__()
        self.editor = editor = LevelEditor(
            document, team_selection, lambda question: confirm(self, question, "Go ahead"), self
        )
        self.scenario, self.agent_list = ScenarioForm(editor), AgentList(theme, editor, actions)
        self.goal, tools = GoalForm(editor), LevelTools(editor)
        self.board, self.agent = LevelBoard(theme, editor, tools), AgentForm(theme, editor)
        self.tactics, self.body = TacticsForm(theme, editor), BodyForm(theme, editor)
        self.tool_bar = ToolBar(theme, editor, tools, actions)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("About the agent")
        pages = {"Character": self.agent, "Senses and tactics": self.tactics, "Body": self.body}
        for title, page in pages.items():
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(scrolling(page), title)
        self._whose = ShortLabel(style="muted")
        self.banner = label(_ENDS_THE_RUN, "banner", wraps=True)
        left = Panel()
        middle = Panel()
        right = Panel()
        left.fill(
            column(
                label("Scenario", "heading"),
                self.scenario,
                self.goal,
                label("Agents", "heading"),
                self.agent_list,
                spacing=8,
                grow=self.agent_list,
            )
        )
        middle.fill(
            column(self.tool_bar, self.banner, self.board, CaptionLine(self.board), grow=self.board)
        )
        right.fill(
            column(
                row(label("Agent", "heading"), self._whose, grow=self._whose), self.tabs, spacing=4
            )
        )
        right.setMinimumWidth(316)
        self.setLayout(
            column(
                splitter(
                    "level",
                    Qt.Orientation.Horizontal,
                    {left: (290, 0), middle: (630, 1), right: (330, 0)},
                )
            )
        )

        marking = self.tactics.mark_patrol
        marking.toggled.connect(self.board.mark_patrol)
        for signal in (self.tool_bar.switched, self.tabs.currentChanged, document.opened):
            signal.connect(lambda: marking.setChecked(False))
        self.tool_bar.switched.connect(self.board.restart)
        self.tactics.previewed.connect(self.board.preview_agent)
        for signal in (actions["fit"].triggered, document.opened):
            signal.connect(self.board.fit)
        editor.refused.connect(lambda text: self.board.flash(text, "danger"))
        document.opened.connect(lambda: self.board.flash(""))
        editor.remarked.connect(self.board.flash)
        run.changed.connect(lambda: self.banner.setVisible(run.is_active))
        self.board.place_picked.connect(self.tool_bar.places.pick)
        editor.changed.connect(lambda: self._whose.setText(editor.agent.name))
        self._whose.setText(editor.agent.name)
        self.banner.hide()
