"""What one agent senses, and which tactics, patrol, moods and signals it has."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from xolemas.modes.level.name_chips import NameChips
from xolemas.modes.level.slider_field import SliderField
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.repertoire import moods_for, usable_tactics
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row, tip
from xolemas.widgets.fields import CheckBox, NumberField, ToggleButtons
from xolemas.widgets.form import NamedDropDown, form
from xolemas_core.model import MAZE_SENSES, Brain, Sense, Tactic, limits
from xolemas_core.model.character_wording import sense_words, tactic_explanation
from xolemas_core.model.rule_wording import verb_words
from xolemas_core.model.wording import counted

_STYLES: dict[str, dict[str, Any]] = {
    "Open fields: single steps": {"senses": (Sense.OFFSETS,), "tactics": ()},
    "Mazes: senses, tactics": {"senses": MAZE_SENSES, "tactics": tuple(Tactic)},
    "A choice of your own": {},
}
_SIGHT = (
    "How far it sees the other side, and never through walls. It remembers where it saw them last."
)
_CONE = "How wide it sees, about the direction of its last step. At first that is its facing."
_HEARING = "It notices the other side within so many steps, whatever it faces."
_MOODS = "Its rules can depend on its mood, and change it."
_STARTING_MOOD = "Click another mood to start in it."
_SIGNALS = "Its rules can raise a signal, and those of its teammates can depend on that."
_TELLS = "With a signal it also tells its teammates where the other side is."
_PATROL = "Click the board to set its points. In Coach mode, draw a route that ends where it began."
_PORTABLE = "It thinks in senses and tactics alone, so its team works on other levels too."
_SCRIPTED = "Tactics, patrols, moods and signals are for the brain “Learns”."
_USUAL_REACH = 20
"""In cells or steps: where the sliders end."""


def _toggle(text: str, name: str) -> QToolButton:
    toggle = QToolButton()
    toggle.setText(text)
    toggle.setObjectName("toggle")
    toggle.setAccessibleName(name)
    return toggle


class TacticsForm(QWidget):
    """Edits the chosen agent's sight, hearing, tactics, patrol, moods and signals.

    Lines that have no bearing on the agent as it is are hidden.
    """

    previewed = Signal(object)
    """The agent as it would be, while a slider is held."""

    def __init__(self, theme: Theme, editor: LevelEditor) -> None:
        super().__init__()
        self._editor = editor
        styles = {name: name for name in _STYLES}
        self.preset = NamedDropDown(
            "Suited to", "Sets the senses and the tactics together.", styles, self._set_style
        )
        self.senses = ToggleButtons[Sense]("Sense", 2)
        self.tactics = ToggleButtons[Tactic]("Tactic", 2)
        self.senses.offer({sense: sense_words(sense) for sense in Sense})
        self.sight = NumberField("Sight", 1, limits.SIDE, _SIGHT)
        self.sight.allow_unset("sees all")
        self.sight.setSuffix(" cells")
        cone, hearing = (
            NumberField("Cone", 1, 360, _CONE),
            NumberField("Hearing", 1, limits.SIDE, _HEARING),
        )
        cone.setSuffix("°")
        hearing.allow_unset("none")
        self.sliders = {
            "sight": SliderField(self.sight, range(_USUAL_REACH + 1)),
            "sight_arc": SliderField(cone, range(15, 361, 15)),
            "hearing": SliderField(hearing, range(_USUAL_REACH + 1)),
        }
        self.mark_patrol = _toggle("Mark points", "Mark the points of the patrol")
        self.mark_patrol.setCheckable(True)
        self.mark_patrol.setToolTip(tip(_PATROL))
        self.clear_patrol, self._points = _toggle("Clear", "Clear the patrol"), label(style="muted")
        self.mood_chips = NameChips(theme, "mood", "alert", _MOODS, "starts ")
        self._mood_hint = label(_STARTING_MOOD, "small")
        self.signal_chips = NameChips(theme, "signal", "help", _SIGNALS)
        self.signals = self.signal_chips.field
        self.tells = CheckBox("Also tells where", _TELLS)
        self.more = _toggle("More", "Show each tactic and sense")
        self.more.setCheckable(True)
        self.more.setToolTip(tip(self.more.accessibleName()))
        self._remark = label(style="small", wraps=True)
        self._lay_out()

        self.senses.changed.connect(lambda senses: editor.change_agent("senses", senses=senses))
        self.tactics.changed.connect(self._set_tactics)
        for key, slider in self.sliders.items():
            slider.changed.connect(partial(self._slide, key, True))
            slider.dragged.connect(partial(self._slide, key, False))
        self.clear_patrol.clicked.connect(lambda: editor.change_patrol(editor.agent.name, ()))
        self.mood_chips.changed.connect(
            lambda moods: editor.change_agent("moods", moods=moods_for(editor.agent, moods))
        )
        self.mood_chips.picked.connect(self._start_in)
        self.signal_chips.changed.connect(
            lambda signals: editor.change_agent("signals", signals=signals)
        )
        self.tells.clicked.connect(lambda tells: editor.change_agent("signals", tells=tells))
        for signal in (editor.changed, self.more.toggled):
            signal.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        fields: dict[str, QWidget | QLayout] = {
            "Sight": self.sliders["sight"],
            "Cone": self.sliders["sight_arc"],
            "Hearing": self.sliders["hearing"],
            "Patrol": row(self.mark_patrol, self.clear_patrol, self._points, STRETCH),
            "Moods": column(self.mood_chips, self._mood_hint, spacing=3),
            "Signals": column(self.signal_chips, self.tells, spacing=3),
            "Suited to": row(self.preset, self.more, spacing=3, grow=self.preset),
            "Tactics": self.tactics,
            "Senses": self.senses,
        }
        self._lines = {title: QWidget() for title in fields}
        for title, line in self._lines.items():
            line.setLayout(column(form({title: fields[title]})))
        self.setLayout(column(*self._lines.values(), self._remark, STRETCH, spacing=7))

    def _set_style(self, name: str) -> None:
        self._editor.change_agent("senses and tactics", **_STYLES[name])
        if not _STYLES[name]:
            self.more.setChecked(True)

    def _set_tactics(self, chosen: tuple[Tactic, ...]) -> None:
        """Those that are not on offer stay as they are."""
        kept = (one for one in self._editor.agent.tactics if one not in self.tactics.buttons)
        wanted = {*chosen, *kept}
        self._editor.change_agent("tactics", tactics=tuple(one for one in Tactic if one in wanted))

    def _start_in(self, mood: str) -> None:
        moods = dict.fromkeys((mood, *self._editor.agent.moods))
        self._editor.change_agent("starting mood", moods=tuple(moods))

    def _slide(self, key: str, is_final: bool, value: int) -> None:
        changes: dict[str, Any] = {key: value or None if key == "sight" else value}
        if is_final:
            self._editor.change_agent(self.sliders[key].field.accessibleName().lower(), **changes)
        else:
            self.previewed.emit(replace(self._editor.agent, **changes))

    def _refresh(self) -> None:
        agent = self._editor.agent
        usable = usable_tactics(self._editor.scenario.level, agent)
        learns = agent.brain is Brain.LEARN
        has_own_mind = learns and not agent.like

        def suits(style: dict[str, Any]) -> bool:
            differing = set(style.get("tactics", ())) ^ set(agent.tactics)
            return not style or (style["senses"] == agent.senses and differing.isdisjoint(usable))

        self.preset.show_value(next(name for name, style in _STYLES.items() if suits(style)))
        self.tactics.offer(
            {tactic: (verb_words(tactic), tactic_explanation(tactic)) for tactic in usable}
        )
        self.senses.show_chosen(agent.senses)
        self.tactics.show_chosen(agent.tactics)
        for key, slider in self.sliders.items():
            slider.show_value(getattr(agent, key) or 0)
        self.sliders["hearing"].field.setSuffix(" step" if agent.hearing == 1 else " steps")
        self._points.setText(counted(len(agent.patrol), "point") if agent.patrol else "")
        self.clear_patrol.setVisible(bool(agent.patrol))
        self.mood_chips.show_names(agent.moods)
        self._mood_hint.setVisible(len(agent.moods) > 1)
        self.signal_chips.show_names(agent.signals)
        self.tells.setChecked(agent.tells)
        self.tells.setVisible(bool(agent.signals))
        has_tactics = learns and bool(agent.tactics)
        shown = {"Sight": True, "Patrol": has_tactics}
        shown |= dict.fromkeys(("Cone", "Hearing"), bool(agent.sight))
        shown |= dict.fromkeys(("Tactics", "Senses"), has_own_mind and self.more.isChecked())
        for title, line in self._lines.items():
            line.setVisible(shown.get(title, has_own_mind))
        if not has_tactics:
            self.mark_patrol.setChecked(False)
        is_portable = agent.is_tactical and not agent.like
        self._remark.setText(_PORTABLE if is_portable else "" if learns else _SCRIPTED)
