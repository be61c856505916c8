"""Play, pause, step, scrub and speed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from xolemas.session.playback.playhead import NORMAL_SPEED, Playhead
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, button, row
from xolemas.widgets.fields import DropDown
from xolemas.widgets.timeline import Timeline

_SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "8×": 8}
_COMMANDS = ("first", "back", "play", "forward", "last")


class ReplayControls(QWidget):
    """The button, slider and speed list that drive a playhead."""

    speed_changed = Signal(float)

    def __init__(
        self, theme: Theme, playhead: Playhead, actions: Actions, marked: str = "coached moves"
    ) -> None:
        super().__init__()
        self._theme = theme
        self._playhead = playhead
        self._actions = actions
        self._shows_pause = False
        self.slider = Timeline(theme, marked)
        self.speed = DropDown(
            "Replay speed", f"The speed of the replay. 1× is {NORMAL_SPEED:.0f} turns a second."
        )
        self.speed.offer(list(_SPEEDS), list(_SPEEDS.values()).index(1))
        self.setLayout(
            row(button(actions["play"]), self.slider, self.speed, spacing=8, grow=self.slider)
        )

        actions["play"].triggered.connect(playhead.toggle)
        actions["back"].triggered.connect(lambda: playhead.step(-1))
        actions["forward"].triggered.connect(lambda: playhead.step(1))
        actions["first"].triggered.connect(lambda: playhead.seek(0))
        actions["last"].triggered.connect(lambda: playhead.seek(playhead.turns))
        self.slider.valueChanged.connect(playhead.seek)
        self.slider.sliderPressed.connect(lambda: playhead.seek(self.slider.value()))
        self.speed.currentTextChanged.connect(self._set_speed)
        playhead.moved.connect(self._refresh)
        self._refresh()

    def _set_speed(self, text: str) -> None:
        self._playhead.speed = NORMAL_SPEED * _SPEEDS[text]
        self.speed_changed.emit(self._playhead.speed)

    def _refresh(self) -> None:
        playhead = self._playhead
        self.slider.blockSignals(True)
        self.slider.setRange(0, playhead.turns)
        self.slider.setValue(playhead.turn)
        self.slider.blockSignals(False)
        self.slider.setEnabled(playhead.turns > 0)
        for name in _COMMANDS:
            self._actions[name].setEnabled(playhead.turns > 0)
        if playhead.is_playing != self._shows_pause:
            self._shows_pause = playhead.is_playing
            self._theme.decorate(self._actions["play"], "pause" if playhead.is_playing else "play")
