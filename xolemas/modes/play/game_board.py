"""The board of Play mode, on which the moments of a game light up."""

import time

from PySide6.QtCore import QLineF, QRectF, QTimer
from PySide6.QtGui import QPainter, QPen

from xolemas.board.camera import frame
from xolemas.board.keyboard_board import KeyboardBoard
from xolemas.board.labels import Label, LabelStyle
from xolemas.board.pieces import body_box
from xolemas.modes.play.effects import moment_label, paint_moment, seconds_of
from xolemas.session.play.moments import Moment
from xolemas.session.play.player_view import bolting_line
from xolemas.session.scene import Scene
from xolemas.theme import Theme, faded

_FRAME_MILLISECONDS = 16


class GameBoard(KeyboardBoard):
    """A board that is played by keyboard, with effects that run by the clock and not by turns."""

    def __init__(self, theme: Theme, scene: Scene) -> None:
        super().__init__(theme, scene)
        self.marked = ""
        """The agent that is pointed out as the player's."""
        self.bolting = ""
        """The agent around which a line shows how near a hunter may come."""
        self.moments: list[tuple[Moment, float]] = []
        """Those on show, each with when it began."""
        self._frames = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._frames.timeout.connect(self._age_moments)

    def show_moment(self, moment: Moment) -> None:
        """Begin to show a moment."""
        self.moments.append((moment, time.monotonic()))
        self._frames.start()

    def _age_moments(self) -> None:
        now = time.monotonic()
        self.moments = [one for one in self.moments if now - one[1] < seconds_of(one[0])]
        if not self.moments:
            self._frames.stop()
        self.update()

    def _aged_moments(self) -> list[tuple[Moment, float]]:
        now = time.monotonic()
        return [(one, min((now - began) / seconds_of(one), 1)) for one, began in self.moments]

    @property
    def shows_names(self) -> bool:
        """Names would only be in the way of a player who is on the move."""
        return not self.agent or bool(self.marked)

    def own_labels(self) -> list[Label]:
        """Write “You” in place of the player's name, and name the moments."""
        camera = self.camera
        marked = (piece for piece in self.scene.characters if piece.agent.name == self.marked)
        return [
            *(
                Label(("name", self.marked), "You", body_box(p, camera), "accent", LabelStyle.BOLD)
                for p in marked
            ),
            *(moment_label(one, age, camera) for one, age in self._aged_moments() if one.words),
        ]

    def paint_tools(self, painter: QPainter) -> None:
        """Paint the line at which a prey bolts, and the moments."""
        super().paint_tools(painter)
        centre = self.camera.centre
        for piece in (p for p in self.scene.characters if p.agent.name == self.bolting):
            edges = bolting_line(self.scene, piece)
            pen = QPen(faded(self.theme.colours.danger, 0.55), 1.5)
            pen.setDashPattern([3, 4])
            painter.save()
            painter.setClipRect(self.camera.pixels(frame(self.scene)))
            painter.setPen(pen)
            painter.drawLines([QLineF(centre(*start), centre(*end)) for start, end in edges])
            painter.restore()
        board = self.camera.pixels(frame(self.scene)) & QRectF(self.rect())
        for moment, age in self._aged_moments():
            paint_moment(painter, moment, age, self.camera, self.theme.colours, board)
