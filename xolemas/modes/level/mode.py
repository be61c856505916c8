"""The three panels of Level mode: the scenario and its agents, the board, and the chosen agent."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from xolemas.board.level_board import LevelBoard, LevelEditingTool
from xolemas.modes.level.agent_form import AgentForm
from xolemas.modes.level.agent_list import AgentList
from xolemas.modes.level.body_form import BodyForm
from xolemas.modes.level.place_list import PlaceList
from xolemas.modes.level.scenario_form import ScenarioForm
from xolemas.modes.level.tactics_form import TacticsForm
from xolemas.session.document import Document
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    ShortLabel,
    button,
    column,
    confirm,
    label,
    row,
    scrolling,
    splitter,
)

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
        self.board, self.agent = LevelBoard(theme, document), AgentForm(theme, editor)
        self.tactics, self.body = TacticsForm(theme, editor), BodyForm(theme, editor)
        self.places = PlaceList(editor, actions)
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
                label("Agents", "heading"),
                self.agent_list,
                spacing=8,
                grow=self.agent_list,
            )
        )
        tools = [button(actions[tool.value], "framed") for tool in LevelEditingTool]
        heading = row(label("Level", "heading"), STRETCH, *tools, button(actions["fit"]), spacing=4)
        middle.fill(column(heading, self.places, self.banner, self.board, grow=self.board))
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

        for tool in LevelEditingTool:
            actions[tool.value].triggered.connect(lambda _=False, tool=tool: self.board.use(tool))
        marking = self.tactics.mark_patrol
        marking.toggled.connect(self.board.mark_patrol)
        tool_choices = (actions[tool.value].triggered for tool in LevelEditingTool)
        for signal in (*tool_choices, self.tabs.currentChanged, document.opened):
            signal.connect(lambda: marking.setChecked(False))
        self.board.patrol_proposed.connect(editor.change_patrol)
        self.tactics.previewed.connect(self.board.preview_agent)
        actions["fit"].triggered.connect(self.board.fit)
        self.board.proposed.connect(lambda text, edited: editor.apply(text, lambda _: edited))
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
