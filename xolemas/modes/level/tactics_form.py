"""What one agent senses, and which tactics and signals it has."""

from typing import Any

from PySide6.QtWidgets import QWidget

from xolemas.session.captions import action_phrase
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.widgets.basic_widgets import STRETCH, column, label, row
from xolemas.widgets.fields import NumberField, TextField, ToggleButtons
from xolemas.widgets.form import NamedDropDown, form
from xolemas_core.model import MAZE_SENSES, Brain, Sense, Tactic, limits

_STYLES: dict[str, dict[str, Any]] = {
    "Open fields: offsets, steps": {"senses": (Sense.OFFSETS,), "tactics": ()},
    "Mazes: senses, tactics": {"senses": MAZE_SENSES, "tactics": tuple(Tactic)},
    "A choice of your own": {},
}
_SIGHT = (
    "How far it sees the other side, and never through walls. It remembers where it saw them last."
)
_PORTABLE = "It thinks in senses and tactics alone, so its team can be played on other levels too."
_SCRIPTED = (
    "Senses, tactics and signals are for the brain “learn”. "
    "Limited sight works with the others too."
)


class TacticsForm(QWidget):
    """Edits the chosen agent's senses, tactics, sight and signals."""

    def __init__(self, editor: LevelEditor) -> None:
        super().__init__()
        self._editor = editor
        styles = {name: name for name in _STYLES}
        self.preset = NamedDropDown(
            "Suited to", "Sets the senses and the tactics together.", styles, self._set_style
        )
        self.senses = ToggleButtons[Sense]("Sense", 3)
        self.tactics = ToggleButtons[Tactic]("Tactic", 2)
        self.senses.offer({sense: (sense.value, sense.meaning) for sense in Sense})
        self.tactics.offer({tactic: (action_phrase(tactic), tactic.meaning) for tactic in Tactic})
        self.sight = NumberField("Sight", 1, limits.SIDE, _SIGHT)
        self.sight.allow_unset("sees all")
        self.sight.setSuffix(" cells")
        self.sight.setFixedWidth(96)
        self.signals = TextField("Signals that it can raise")
        self.signals.setPlaceholderText("names, parted by commas")
        self._remark = label(style="small", wraps=True)
        lines = {"Suited to": self.preset, "Senses": self.senses, "Tactics": self.tactics}
        self.setLayout(
            column(
                form({**lines, "Sight": row(self.sight, STRETCH), "Signals": self.signals}),
                self._remark,
                STRETCH,
            )
        )
        self.senses.changed.connect(lambda senses: editor.change_agent("senses", senses=senses))
        self.tactics.changed.connect(
            lambda tactics: editor.change_agent("tactics", tactics=tactics)
        )
        self.sight.valueChanged.connect(
            lambda cells: editor.change_agent("sight", sight=cells or None)
        )
        self.signals.committed.connect(self._set_signals)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _set_style(self, name: str) -> None:
        self._editor.change_agent("senses and tactics", **_STYLES[name])

    def _set_signals(self, text: str) -> None:
        names = dict.fromkeys(name.strip() for name in text.split(","))
        self._editor.change_agent("signals", signals=tuple(filter(None, names)))

    def _refresh(self) -> None:
        agent = self._editor.agent
        own = {"senses": agent.senses, "tactics": agent.tactics}
        self.preset.show_value(next(name for name, style in _STYLES.items() if style in (own, {})))
        self.senses.show_chosen(agent.senses)
        self.tactics.show_chosen(agent.tactics)
        self.sight.show_value(agent.sight or 0)
        self.signals.show_text(", ".join(agent.signals))
        for field in (self.preset, self.senses, self.tactics, self.signals):
            field.setEnabled(agent.brain is Brain.LEARN)
        self._remark.setText(
            _PORTABLE if agent.is_tactical else "" if agent.brain is Brain.LEARN else _SCRIPTED
        )
