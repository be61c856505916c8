"""A small picture of a shipped scenario, which plays its recorded game if it has one."""

import time
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from xolemas.board.backdrop import Backdrop
from xolemas.board.camera import Camera, frame
from xolemas.board.scene_painting import paint_figures
from xolemas.session.editing.starting_boards import typical_start
from xolemas.session.playback.replay import BURST_TURNS, Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.session.scene import Scene
from xolemas.theme import Theme
from xolemas_core.model import Scenario
from xolemas_core.model.costumes import costumes_of

_FRAME_MILLISECONDS = 33
_TURNS_A_SECOND = 6


class Preview(QWidget):
    """Shows a whole level. It moves only while it is visible, and leaves clicks to its parent."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._backdrop = Backdrop()
        self._replay: Replay | None = None
        self._began = 0.0
        self.scene: Scene | None = None
        self.timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self.timer.timeout.connect(self._advance)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_start(self, scenario: Scenario) -> None:
        """Show a scenario standing still, with its first route."""
        scene, plays = Scene.of(scenario, typical_start(scenario)), scenario.coaching.plays
        self.scene = scene.with_play(plays[0]) if plays else scene
        self.update()

    def play(self, replay: Replay) -> None:
        """Show a game over and over."""
        self._replay, self._began = replay, time.monotonic()
        self._costumes = costumes_of(replay.scenario)
        self._advance()
        if self.isVisible():
            self.timer.start()

    def _advance(self) -> None:
        if replay := self._replay:
            turns = (time.monotonic() - self._began) * _TURNS_A_SECOND
            moment = turns % (replay.game.turns + BURST_TURNS)
            scene = replay_scene(replay, self._costumes, moment, with_trails=False)
            self.scene = replace(scene, patrols=(), places=())
            self.update()

    def showEvent(self, event: QShowEvent) -> None:
        if self._replay:
            self.timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (scene := self.scene):
            return
        colours = self._theme.colours
        camera = Camera.fitting(frame(scene), QRectF(self.rect()).adjusted(1, 1, -1, -1))
        with QPainter(self) as painter:
            self._backdrop.paint(painter, scene, None, camera, colours, self.size())
            paint_figures(painter, scene, camera, colours)
