"""Whom an agent is like, and how many are like it."""

from functools import partial

from PySide6.QtWidgets import QToolButton, QWidget

from xolemas.session.editing.horde_edits import (
    horde_of,
    outsiders,
    possible_models,
    with_horde_size,
    with_model,
)
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row, tip
from xolemas.widgets.character_icons import show_portraits
from xolemas.widgets.fields import DropDown, NumberField
from xolemas.widgets.form import form
from xolemas_core.model import Agent, Brain, Level, Role, limits

_LIKE = "Characters that are alike share their cards: coach one, and all of them know it."
_SIZE = "How many share these cards. More adds copies of this character, and fewer removes them."
_EVERYBODY = "Let the others of its role share these cards."
_PLURALS = {Role.HUNTER: "hunters", Role.PREY: "prey", Role.BYSTANDER: "bystanders"}


def _sharing_words(level: Level, agent: Agent) -> str:
    """Say what an agent takes from the one that it is like."""
    model = level.agent(agent.like)
    shared = f"the senses, tactics, moods and signals of {model.name}"
    if level.playbook_owner(agent) is model:
        return f"It has {shared}, and shares its cards."
    return f"It has {shared}. They share cards only while both have the brain “Learns”."


class HordeForm(QWidget):
    """Makes the chosen agent like another, or a horde like it."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._theme = theme
        self._editor = editor
        self._models: list[str] = []
        self.like = DropDown("Is like", _LIKE, 6)
        self.horde_size = NumberField("Horde", 1, limits.AGENTS - 1, _SIZE)
        self.everybody = QToolButton()
        self.everybody.setObjectName("toggle")
        self.everybody.setAccessibleName("Make the others like it")
        self.everybody.setToolTip(tip(_EVERYBODY))
        self.sharing = label(style="small", wraps=True)
        self._liking, self._sizing = QWidget(), QWidget()
        self._liking.setLayout(column(form({"Is like": self.like})))
        sizing = row(self.horde_size, self.everybody, STRETCH)
        self._sizing.setLayout(column(form({"Horde of": sizing})))
        self.setLayout(column(self._liking, self.sharing, self._sizing, spacing=5))

        self.like.activated.connect(self._set_model)
        self.horde_size.valueChanged.connect(self._set_size)
        self.everybody.clicked.connect(self._take_in_others)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _set_model(self, index: int) -> None:
        agent, model = self._editor.agent, self._models[index]
        self._editor.choose(agent)
        if model != agent.like:
            edit = partial(with_model, agents=[agent], model=model)
            self._editor.apply(f"make {agent.name} like {model or 'nobody'}", edit)

    def _set_size(self, size: int) -> None:
        agent = self._editor.agent
        self._editor.choose(agent)
        edit = partial(with_horde_size, model=agent, size=size)
        self._editor.apply(f"change the horde of {agent.name}", edit)

    def _take_in_others(self) -> None:
        agent = self._editor.agent
        others = outsiders(self._editor.scenario.level, agent)
        edit = partial(with_model, agents=others, model=agent.name)
        self._editor.apply(f"make all {_PLURALS[agent.role]} like {agent.name}", edit)

    def _refresh(self) -> None:
        agent, level = self._editor.agent, self._editor.scenario.level
        learns = agent.brain is Brain.LEARN
        self._models = ["", *(one.name for one in possible_models(level, agent))]
        self.like.offer(["nobody", *self._models[1:]], self._models.index(agent.like))
        show_portraits(self.like, self._editor.scenario, self._theme.colours)
        can_share = bool(agent.like or (learns and self._models[1:]))
        is_model = learns and bool(agent.tactics) and not agent.like
        self._liking.setVisible(can_share)
        self.sharing.setText(_sharing_words(level, agent) if agent.like else "")
        self.sharing.setVisible(bool(agent.like))
        self.horde_size.show_value(len(horde_of(level, agent)))
        self.everybody.setText(f"All {_PLURALS[agent.role]}")
        self.everybody.setVisible(bool(outsiders(level, agent)))
        self._sizing.setVisible(is_model)
        self.setVisible(can_share or is_model)
