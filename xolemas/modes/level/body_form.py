"""An agent's body, its moves, and the finer settings of both."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from xolemas.modes.level.shape_editor import ShapeEditor
from xolemas.session.captions import action_phrase
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import reshaped
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row, tip
from xolemas.widgets.fields import DropDown, NumberField
from xolemas.widgets.form import form
from xolemas_core.model import (
    Action,
    Brain,
    FrozenMap,
    Sense,
    limits,
)
from xolemas_core.model.costumes import costumes_of

_DURATION = "How many turns an action takes. More is slower."
_WEIGHT = (
    "How much the place of that character counts when this one compares situations. 0 ignores it."
)


class BodyForm(QWidget):
    """Edits the chosen agent's shape, actions, timing and weights."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._theme = theme
        self._editor = editor
        self._set = editor.change_agent
        self.columns, self.rows = (
            NumberField(f"Body {side}", 1, limits.SIDE, "In cells.") for side in ("width", "height")
        )
        self.shape = ShapeEditor(theme)
        self.toggles = {
            action: self._toggle(action) for action in Action if action is not Action.STAY
        }
        self.timed = DropDown("Action that takes time", _DURATION, 6)
        self.duration = NumberField("Turns taken", 1, limits.TURNS, _DURATION)
        self.duration.setSuffix(" turns")
        self.duration.setSpecialValueText("1 turn")
        self.duration.setFixedWidth(88)
        self.weighed = DropDown("Character that is weighed", _WEIGHT, 6)
        self.weight = NumberField("Weight", 0, limits.WEIGHT, _WEIGHT)
        self._lay_out()

        self.shape.drawn.connect(lambda shape: self._set("shape", shape=shape))
        self.duration.valueChanged.connect(self._set_duration)
        self.weight.valueChanged.connect(self._set_weight)
        for side in (self.columns, self.rows):
            side.valueChanged.connect(self._resize)
        for signal in (editor.changed, theme.changed, self.timed.activated, self.weighed.activated):
            signal.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        pad = QGridLayout()
        pad.setSpacing(2)
        for action, toggle in self.toggles.items():
            x, y = (
                (4, action is Action.RIGHT)
                if action.quarters
                else (action.step[0] + 1, action.step[1] + 1)
            )
            pad.addWidget(toggle, y, x)
        pad.setColumnMinimumWidth(3, 12)
        pad.setColumnStretch(5, 1)
        size = row(self.columns, label("×", "muted"), self.rows, STRETCH, spacing=4)
        lines = form(
            {
                "Body": column(size, self.shape, spacing=4),
                "Actions": pad,
                "Timing": row(self.timed, label("takes", "muted"), self.duration, grow=self.timed),
                "Weights": row(self.weighed, self.weight, grow=self.weighed),
            }
        )
        self.setLayout(column(lines, STRETCH))

    def _toggle(self, action: Action) -> QToolButton:
        toggle = QToolButton()
        toggle.setCheckable(True)
        toggle.setObjectName("chip")
        toggle.setFixedSize(28, 26)
        toggle.setIconSize(QSize(14, 14))
        toggle.setAccessibleName(f"Can {action_phrase(action)}")
        toggle.setToolTip(tip(toggle.accessibleName()))
        toggle.clicked.connect(lambda is_allowed: self._allow(action, is_allowed))
        return toggle

    def _resize(self) -> None:
        world = self._editor.scenario.world
        width, height = min(self.columns.value(), world.width), min(self.rows.value(), world.height)
        self._set("shape", shape=reshaped(self._editor.agent.shape, width, height))

    def _allow(self, action: Action, is_allowed: bool) -> None:
        own = self._editor.agent.actions
        self._set(
            "actions", actions=tuple(a for a in Action if (is_allowed if a is action else a in own))
        )

    def _set_duration(self, turns: int) -> None:
        agent, index = self._editor.agent, self.timed.currentIndex()
        takes = agent.takes | dict.fromkeys([agent.actions[index - 1]] if index else Action, turns)
        self._set(
            "timing",
            takes=FrozenMap((action, count) for action, count in takes.items() if count > 1),
        )

    def _set_weight(self, weight: int) -> None:
        other = self._editor.scenario.agents[self.weighed.currentIndex()]
        self._set("weights", weights=self._editor.agent.weights | {other.name: weight})

    def _refresh(self) -> None:
        agent, agents = self._editor.agent, self._editor.scenario.agents
        self.columns.show_value(len(agent.shape.rows[0]))
        self.rows.show_value(len(agent.shape.rows))
        self.shape.show_agent(agent, costumes_of(self._editor.scenario)[agent.name])
        for action, toggle in self.toggles.items():
            toggle.setChecked(action in agent.actions)
            toggle.setIcon(self._theme.action_icon(action, is_lit=action in agent.actions))
        timed = min(max(self.timed.currentIndex(), 0), len(agent.actions))
        names = (
            action_phrase(a).removeprefix("move ") + f" ({agent.duration(a)})"
            for a in agent.actions
        )
        self.timed.offer(["any action", *names], timed)
        self.duration.show_value(agent.duration(agent.actions[timed - 1]))
        weighed = (
            self.weighed.currentIndex() if 0 <= self.weighed.currentIndex() < len(agents) else 1
        )
        self.weighed.offer(
            [f"{other.name} ({agent.weights.get(other.name, 1)})" for other in agents], weighed
        )
        self.weight.show_value(agent.weights.get(agents[weighed].name, 1))
        for part in (self.weighed, self.weight):
            part.setEnabled(agent.brain is Brain.LEARN and Sense.OFFSETS in agent.senses)
