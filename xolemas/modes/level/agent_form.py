"""Everything about one agent."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from xolemas.modes.level.shape_editor import ShapeEditor
from xolemas.session.captions import action_phrase
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import reshaped, with_agent_changed
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row, tip
from xolemas.widgets.fields import CheckBox, DropDown, NumberField, TextField, ToggleButtons
from xolemas.widgets.form import NamedDropDown, form
from xolemas_core.model import (
    DEFAULT_BRAIN,
    PREY_KINDS,
    Action,
    Brain,
    Facing,
    FrozenMap,
    Pose,
    Role,
    Sense,
    limits,
)

_BRAINS = {brain: f"{brain}: {brain.meaning}" for brain in Brain}
_FACINGS = {Facing.N: "north", Facing.E: "east", Facing.S: "south", Facing.W: "west"}
_DURATION = "How many turns an action takes. More is slower."
_WEIGHT = "How much the place of that agent counts when this one compares situations. 0 ignores it."


class AgentForm(QWidget):
    """Edits the chosen agent's name, role, brain, start, body and moves."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._theme = theme
        self._editor = editor
        self._set = editor.change_agent
        self.name = TextField("Name of the agent")
        self.role = NamedDropDown(
            "Role",
            "Hunters catch prey. Bystanders are only in the way.",
            {r: r.value for r in Role},
            self._set_role,
        )
        self.brain = NamedDropDown("Brain", "How it decides.", _BRAINS, self._set_brain)
        self.double = DropDown("Double", "Which of the doubles from Play mode drives it.", 6)
        self.anywhere = CheckBox("Anywhere", "It starts somewhere else in every game.")
        self.across, self.down = (
            NumberField(
                f"Start {axis}", -limits.COORDINATE, limits.COORDINATE, f"The {axis} of its start."
            )
            for axis in "xy"
        )
        self.facing = NamedDropDown(
            "Facing",
            "The way that it faces at the start.",
            _FACINGS,
            lambda way: self._set_start(facing=way),
        )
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
        self.hesitate = NumberField(
            "Hesitates", 0, 100, "The chance that it stays, whatever it chose."
        )
        self.hesitate.setSuffix("%")
        self.weighed = DropDown("Agent that is weighed", _WEIGHT, 6)
        self.weight = NumberField("Weight", 0, limits.WEIGHT, _WEIGHT)
        self.speed = NumberField("Speed", 1, 100, "At 80% it makes four moves in five turns.")
        self.speed.setSuffix("%")
        self.mix = ToggleButtons[Brain]("In the mix", 3)
        self._lay_out()
        self.speed.valueChanged.connect(lambda percent: self._set("speed", speed=percent))
        self.double.textActivated.connect(lambda name: self._set("double", double=name))
        self.mix.changed.connect(lambda mix: self._set("mix", mix=mix or editor.agent.mix))

        self.name.committed.connect(lambda name: self._set("name", name=name))
        self.anywhere.clicked.connect(self._set_anywhere)
        self.across.valueChanged.connect(lambda x: self._set_start(x=x))
        self.down.valueChanged.connect(lambda y: self._set_start(y=y))
        self.shape.drawn.connect(lambda shape: self._set("shape", shape=shape))
        self.duration.valueChanged.connect(self._set_duration)
        self.hesitate.valueChanged.connect(
            lambda percent: self._set("hesitation", hesitate=percent / 100)
        )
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
        place = row(
            label("x", "muted"), self.across, label("y", "muted"), self.down, STRETCH, spacing=4
        )
        size = row(self.columns, label("×", "muted"), self.rows, STRETCH, spacing=4)
        lines = form(
            {
                "Name": self.name,
                "Role": self.role,
                "Brain": column(self.brain, self.mix, self.double, spacing=4),
                "Start": column(
                    place, row(self.facing, self.anywhere, spacing=10, grow=self.facing), spacing=4
                ),
                "Body": column(size, self.shape, spacing=4),
                "Actions": pad,
                "Speed": row(self.speed, STRETCH, label("hesitates", "muted"), self.hesitate),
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

    def _set_role(self, role: Role) -> None:
        agent = self._editor.agent
        self._set(
            "role",
            role=role,
            brain=DEFAULT_BRAIN[role] if agent.brain is DEFAULT_BRAIN[agent.role] else agent.brain,
        )

    def _set_brain(self, brain: Brain) -> None:
        """A captured one begins as a double of the same role, if there is one."""
        doubles = sorted(
            self._editor.scenario.attachments.doubles,
            key=lambda double: double.role is not self._editor.agent.role,
        )
        self._set(
            "brain",
            brain=brain,
            double=doubles[0].name if doubles and brain is Brain.CAPTURED else "",
        )

    def _set_anywhere(self, is_anywhere: bool) -> None:
        world = self._editor.scenario.world
        self._set("start", start=None if is_anywhere else Pose(world.width // 2, world.height // 2))

    def _set_start(self, **changes: Any) -> None:
        agent = self._editor.agent
        if agent.start:
            edit = partial(with_agent_changed, agent=agent, start=agent.start._replace(**changes))
            self._editor.apply(f"change the start of {agent.name}", edit)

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
        self.name.show_text(agent.name)
        self.role.show_value(agent.role)
        self.brain.show_value(agent.brain)
        self.mix.offer(
            {
                brain: (brain.value, _BRAINS[brain])
                for brain in Brain
                if brain in (*PREY_KINDS, *agent.mix)
            }
        )
        self.mix.show_chosen(agent.mix)
        self.mix.setVisible(agent.brain is Brain.MIXED)
        doubles = [double.name for double in self._editor.scenario.attachments.doubles]
        self.double.offer(doubles, doubles.index(agent.double) if agent.double in doubles else -1)
        self.double.setVisible(agent.brain is Brain.CAPTURED)
        self.speed.show_value(agent.speed)
        self.anywhere.setChecked(agent.start is None)
        x, y, facing = agent.start or Pose(0, 0)
        self.across.show_value(x)
        self.down.show_value(y)
        self.facing.show_value(facing)
        for field in (self.across, self.down, self.facing):
            field.setEnabled(agent.start is not None)
        self.columns.show_value(len(agent.shape.rows[0]))
        self.rows.show_value(len(agent.shape.rows))
        self.shape.show_agent(agent)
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
        self.hesitate.show_value(round(100 * agent.hesitate))
        weighed = (
            self.weighed.currentIndex() if 0 <= self.weighed.currentIndex() < len(agents) else 1
        )
        self.weighed.offer(
            [f"{other.name} ({agent.weights.get(other.name, 1)})" for other in agents], weighed
        )
        self.weight.show_value(agent.weights.get(agents[weighed].name, 1))
        for part in (self.weighed, self.weight):
            part.setEnabled(agent.brain is Brain.LEARN and Sense.OFFSETS in agent.senses)
