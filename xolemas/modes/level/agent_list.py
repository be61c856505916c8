"""The list of agents, in the order in which they move."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import reordered, with_new_agent, without_agent
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, Actions, button, column, row
from xolemas.widgets.character_icons import character_icon
from xolemas_core.model import Agent, Role
from xolemas_core.model.character_wording import brain_name
from xolemas_core.model.costumes import costumes_of

_PORTRAIT, _LIST_HEIGHT = 22, 164


class AgentList(QWidget):
    """Lists the agents, and adds, removes, reorders and chooses them."""

    def __init__(self, theme: Theme, editor: LevelEditor, actions: Actions) -> None:
        super().__init__()
        self._theme = theme
        self._editor = editor
        self._actions = actions
        self._shown: object = None
        self.list = QListWidget()
        self.list.setIconSize(QSize(_PORTRAIT, _PORTRAIT))
        self.list.setObjectName("list")
        self.list.setAccessibleName("Characters")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(_LIST_HEIGHT)
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        adders = row(
            *(button(actions[f"add_{role}"], "framed") for role in Role), STRETCH, spacing=3
        )
        names = "copy_agent", "agent_up", "agent_down", "remove_agent"
        tools = column(*(button(actions[name]) for name in names), STRETCH, spacing=0)
        self.setLayout(column(adders, row(self.list, tools, spacing=2, grow=self.list)))

        for role in Role:
            actions[f"add_{role}"].triggered.connect(
                lambda _=False, role=role: self._add(role, self._model_for(role))
            )
        actions["copy_agent"].triggered.connect(lambda: self._add(editor.agent.role, editor.agent))
        actions["agent_up"].triggered.connect(lambda: self._reorder(-1))
        actions["agent_down"].triggered.connect(lambda: self._reorder(1))
        actions["remove_agent"].triggered.connect(self._remove)
        self.list.currentRowChanged.connect(
            lambda index: editor.choose(editor.scenario.agents[index])
        )
        editor.changed.connect(self._refresh)
        theme.changed.connect(self._refresh)
        self._refresh()

    def _model_for(self, role: Role) -> Agent | None:
        """A new hunter or prey is a copy of the last one. Bystanders are seldom alike."""
        return (
            None
            if role is Role.BYSTANDER
            else self._editor.scenario.level.agents_with_role(role)[-1]
        )

    def _add(self, role: Role, original: Agent | None) -> None:
        edit = partial(with_new_agent, role=role, original=original)
        if self._editor.apply(f"add a {role}", edit):
            self._editor.choose(self._editor.scenario.agents[-1])

    def _reorder(self, by: int) -> None:
        self._editor.choose(self._editor.agent)
        self._editor.apply(
            "reorder the characters", partial(reordered, agent=self._editor.agent, by=by)
        )

    def _remove(self) -> None:
        self._editor.apply(
            f"remove {self._editor.agent.name}", partial(without_agent, agent=self._editor.agent)
        )

    def _refresh(self) -> None:
        agents, colours = self._editor.scenario.agents, self._theme.colours
        self.list.blockSignals(True)
        scenario = self._editor.scenario
        if self._shown != (shown := (agents, colours, costumes_of(scenario))):
            self._shown = shown
            self.list.clear()
            for agent in agents:
                shares = scenario.level.playbook_owner(agent) is not agent
                mind = f"like {agent.like}" if shares else brain_name(agent.brain).lower()
                icon = character_icon(scenario, agent.name, colours)
                QListWidgetItem(icon, f"{agent.name}  ({agent.role}, {mind})", self.list)
        place = agents.index(self._editor.agent)
        self.list.setCurrentRow(place)
        self.list.blockSignals(False)
        self._actions["agent_up"].setEnabled(place > 0)
        self._actions["agent_down"].setEnabled(place < len(agents) - 1)
