"""Level mode: the board with its tools, and beside it the characters and the goal."""

from PySide6.QtWidgets import QWidget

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
    STRETCH,
    Actions,
    Panel,
    beside,
    column,
    confirm,
    label,
    scrolling,
    tabs,
)
from xolemas.widgets.caption_line import CaptionLine
from xolemas.widgets.fold import reveal

_ENDS_LEARNING = (
    "A change to the game ends this learning, and keeps its best team. "
    "Colours and figures are safe to change."
)
_CHARACTER_COMMANDS = "add_hunter", "add_prey", "add_bystander", "copy_agent"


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
        self.scenario, self.agent_list = (
            ScenarioForm(theme, editor),
            AgentList(theme, editor, actions),
        )
        self.goal, tools = GoalForm(editor), LevelTools(editor)
        self.board, self.agent = LevelBoard(theme, editor, tools), AgentForm(theme, editor)
        self.tactics, self.body = TacticsForm(theme, editor), BodyForm(theme, editor)
        self.tool_bar = ToolBar(theme, editor, tools, actions)
        self.banner = label(_ENDS_LEARNING, "banner", wraps=True)
        self._lay_out()

        marking = self.tactics.mark_patrol
        marking.toggled.connect(self.board.mark_patrol)
        for signal in (
            self.tool_bar.switched,
            self.tabs.currentChanged,
            self.sections.currentChanged,
            document.opened,
        ):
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
        for name in _CHARACTER_COMMANDS:
            actions[name].triggered.connect(lambda: reveal(self.agent_list))
        self.banner.hide()

    def _lay_out(self) -> None:
        forms = {"Character": self.agent, "Senses and tactics": self.tactics, "Body": self.body}
        for page in forms.values():
            page.setContentsMargins(0, 8, 0, 0)
        self.tabs = tabs("About the character", {t: scrolling(page) for t, page in forms.items()})
        characters, level = QWidget(), QWidget()
        characters.setLayout(column(self.agent_list, self.tabs, spacing=2, grow=self.tabs))
        level.setLayout(column(scrolling(column(self.goal, self.scenario, STRETCH, spacing=14))))
        self.sections = tabs("What to change", {"Characters": characters, "Goal and size": level})
        stage, side = Panel(), Panel()
        caption = CaptionLine(self.board)
        stage.fill(column(self.tool_bar, self.banner, self.board, caption, grow=self.board))
        side.fill(column(self.sections, self.goal.notice, grow=self.sections))
        self.setLayout(beside("level stage", stage, side))
