"""Who an agent is: its name, role, brain, look, start and speed."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from xolemas.modes.level.appearance_pickers import ColourPicker, FigurePicker
from xolemas.modes.level.horde_form import HordeForm
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import with_agent_changed
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row
from xolemas.widgets.fields import CheckBox, DropDown, NumberField, TextField, ToggleButtons
from xolemas.widgets.fold import Fold
from xolemas.widgets.form import NamedDropDown, form
from xolemas_core.model import (
    DEFAULT_BRAIN,
    MAZE_SENSES,
    PREY_KINDS,
    Brain,
    Facing,
    Pose,
    Role,
    Sense,
    Tactic,
    limits,
)
from xolemas_core.model.character_wording import brain_name, brain_words

_BRAINS = {brain: brain_name(brain) for brain in Brain}
_TACTICS = (
    "A tactic is a ready-made move, such as chase, ambush or keep away. Rules are made of them."
)
_BOLTS = (
    "With a hunter so many steps away or fewer, it flees straight from it, "
    "whatever it or its player chose."
)
_FACINGS = {Facing.N: "north", Facing.E: "east", Facing.S: "south", Facing.W: "west"}


class AgentForm(QWidget):
    """Edits the chosen agent's name, role, brain, colour, figure, start and speed."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._editor = editor
        self._set = editor.change_agent
        self.name = TextField("Name of the character")
        self.role = NamedDropDown(
            "Role",
            "Hunters catch prey. Bystanders are only in the way.",
            {r: r.value for r in Role},
            self._set_role,
        )
        self.brain = NamedDropDown("Brain", "How it decides.", _BRAINS, self._set_brain)
        self._about_brain = label(style="small", wraps=True)
        self.tactics = CheckBox("Can use tactics", _TACTICS)
        self.double = DropDown("Double", "A double copies a player, and is made in Play mode.", 6)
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
        self.colour, self.figure = ColourPicker(theme, editor), FigurePicker(theme, editor)
        self.hesitate = NumberField(
            "Hesitates", 0, 100, "The chance that it stays, whatever it chose."
        )
        self.hesitate.setSuffix("%")
        self.speed = NumberField("Speed", 1, 100, "At 80% it makes four moves in five turns.")
        self.speed.setSuffix("%")
        self.reverses = CheckBox(
            "Can turn straight back", "If not, only in a dead end or when its mood changes."
        )
        self.bolts = NumberField("Bolts within", 1, limits.SIDE, _BOLTS)
        self.bolts.allow_unset("never")
        self.bolts.setSuffix(" steps")
        self.bolts.setFixedWidth(92)
        self._bolting = QWidget()
        self.mix = ToggleButtons[Brain]("In the mix", 1)
        self._lay_out(theme)
        self.tactics.clicked.connect(self._allow_tactics)
        self.speed.valueChanged.connect(lambda percent: self._set("speed", speed=percent))
        self.reverses.clicked.connect(lambda is_on: self._set("turning back", reverses=is_on))
        self.bolts.valueChanged.connect(lambda steps: self._set("bolting", bolts=steps))
        self.double.textActivated.connect(lambda name: self._set("double", double=name))
        self.mix.changed.connect(lambda mix: self._set("mix", mix=mix or editor.agent.mix))

        self.name.committed.connect(lambda name: self._set("name", name=name))
        self.anywhere.clicked.connect(self._set_anywhere)
        self.across.valueChanged.connect(lambda x: self._set_start(x=x))
        self.down.valueChanged.connect(lambda y: self._set_start(y=y))
        self.hesitate.valueChanged.connect(
            lambda percent: self._set("hesitation", hesitate=percent / 100)
        )
        editor.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self, theme: Theme) -> None:
        place = row(
            label("x", "muted"), self.across, label("y", "muted"), self.down, STRETCH, spacing=4
        )
        common = form(
            {
                "Name": self.name,
                "Figure": self.figure,
                "Colour": self.colour,
                "Role": self.role,
                "Brain": column(
                    self.brain, self._about_brain, self.mix, self.double, self.tactics, spacing=4
                ),
            }
        )
        moving = form(
            {
                "Start": column(
                    place, row(self.facing, self.anywhere, spacing=10, grow=self.facing), spacing=4
                ),
                "Speed": row(self.speed, STRETCH, label("hesitates", "muted"), self.hesitate),
                "Moves": self.reverses,
            }
        )
        bolts = row(self.bolts, label("from a hunter", "muted"), STRETCH)
        self._bolting.setLayout(column(form({"Bolts": bolts})))
        self.horde = HordeForm(theme, self._editor)
        rare = column(moving, self._bolting, self.horde, spacing=5)
        more = Fold(theme, "Start, speed and copies", "The settings that few need.", rare)
        self.setLayout(column(common, more, STRETCH, spacing=5))

    def _allow_tactics(self, is_on: bool) -> None:
        """The senses that suit tactics come along, unless hints were drawn for the present ones."""
        has_hints = self._editor.scenario.coaching.team.of(self._editor.agent.name)
        senses = {} if has_hints else {"senses": MAZE_SENSES if is_on else (Sense.OFFSETS,)}
        self._set("tactics", tactics=tuple(Tactic) if is_on else (), **senses)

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

    def _refresh(self) -> None:
        agent = self._editor.agent
        self.name.show_text(agent.name)
        self.role.show_value(agent.role)
        self.brain.show_value(agent.brain)
        self._about_brain.setText(brain_words(agent.brain)[1])
        self.tactics.setChecked(bool(agent.tactics))
        self.tactics.setVisible(agent.brain is Brain.LEARN and not agent.like)
        seeking = [Brain.SEEK] if self._editor.scenario.level.prey_wins else []
        self.mix.offer(
            {
                brain: brain_words(brain)
                for brain in Brain
                if brain in (*PREY_KINDS, *seeking, *agent.mix)
            }
        )
        self.mix.show_chosen(agent.mix)
        self.mix.setVisible(agent.brain is Brain.MIXED)
        doubles = [double.name for double in self._editor.scenario.attachments.doubles]
        self.double.offer(doubles, doubles.index(agent.double) if agent.double in doubles else -1)
        self.double.setVisible(agent.brain is Brain.CAPTURED)
        self.speed.show_value(agent.speed)
        self.reverses.setChecked(agent.reverses)
        self.bolts.show_value(agent.bolts)
        self._bolting.setVisible(agent.role is Role.PREY)
        self.anywhere.setChecked(agent.start is None)
        x, y, facing = agent.start or Pose(0, 0)
        self.across.show_value(x)
        self.down.show_value(y)
        self.facing.show_value(facing)
        for field in (self.across, self.down, self.facing):
            field.setEnabled(agent.start is not None)
        self.hesitate.show_value(round(100 * agent.hesitate))
