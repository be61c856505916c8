"""The clock of a replay."""

import math
import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from xolemas.session.playback.replay import BURST_TURNS
from xolemas.session.training.learning_speed import turns_worth_watching
from xolemas_core.model import Recording

NORMAL_SPEED = 12.0
"""Turns a second."""
_FRAME_MILLISECONDS = 16


class Playhead(QObject):
    """The position in a replay, which runs with the clock or is moved by hand."""

    moved = Signal()
    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.time = 0.0
        self.speed = NORMAL_SPEED
        self.turns = 0
        self.is_held = False
        """Whether the viewer has stopped it to look at something."""
        self._dull_from = self._fade = self._stop = 0
        self._ticked = self._live_speed = 0.0
        self._timer = QTimer(
            self, interval=_FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer
        )
        self._timer.timeout.connect(self._tick)

    @property
    def turn(self) -> int:
        """The last whole turn that has been reached."""
        return min(int(self.time), self.turns)

    @property
    def is_playing(self) -> bool:
        """Whether it is running with the clock."""
        return self._timer.isActive()

    def load(self, game: Recording | None, least_turns: int = 0) -> None:
        """Go to the start of another game, and run: for so many turns, even if it is stuck."""
        self.turns, self._dull_from = (game.turns, turns_worth_watching(game)) if game else (0, 0)
        self._dull_from = max(self._dull_from, min(least_turns, self.turns))
        self._fade = BURST_TURNS if game and game.outcome.is_decided else 0
        self.seek(0)
        self.is_held = False
        if game:
            self.play()

    def follow(self, game: Recording, speed: float) -> None:
        """Run on to the end of a game that has grown, from no further back than its old end."""
        self.time = min(self.turns, game.turns)
        self.turns = game.turns
        self._dull_from = game.turns
        self._fade = BURST_TURNS if game.outcome.is_decided else 0
        self._stop = game.turns + self._fade
        self._live_speed = speed
        self.is_held = False
        self._ticked = time.monotonic()
        self._timer.start()
        self.moved.emit()

    def hurry(self, speed: float) -> None:
        """Run at this speed in place of the chosen one, until it is started again."""
        self._live_speed = speed

    def play(self) -> None:
        """Run up to where the game turns dull. From there, or from the end, start again."""
        if self.time == self._dull_from or self.time >= self.turns:
            self.time = 0.0
        self._stop = (
            self._dull_from if self.time < self._dull_from < self.turns else self.turns + self._fade
        )
        self._ticked = time.monotonic()
        self._live_speed = 0
        self.is_held = False
        self._timer.start()
        self.moved.emit()

    def toggle(self) -> None:
        """Pause on the nearest turn, or run if it is paused."""
        if self.is_playing:
            self.seek(round(self.time))
        else:
            self.play()

    def seek(self, turn: int) -> None:
        """Go to a turn, and stay there."""
        self._timer.stop()
        self.time, self.is_held = max(min(turn, self.turns), 0), True
        self.moved.emit()

    def step(self, turns: int) -> None:
        """Go so many whole turns forward or, if negative, back."""
        self.seek(
            math.floor(self.time) + turns
            if turns > 0
            else min(math.ceil(self.time), self.turns) + turns
        )

    def _tick(self) -> None:
        now, speed = time.monotonic(), self._live_speed or self.speed
        self.time, self._ticked = min(self.time + (now - self._ticked) * speed, self._stop), now
        has_ended = self.time >= self._stop
        if has_ended:
            self._timer.stop()
        self.moved.emit()
        if has_ended:
            self.ended.emit()
