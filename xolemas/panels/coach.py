"""The four panels of Coach mode, and what they share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from xolemas.board.view import BoardView
from xolemas.document import Document
from xolemas.jobs.run import Run
from xolemas.panels.drafter import Drafter
from xolemas.panels.learning import LearningPanel
from xolemas.panels.lineup import Lineup
from xolemas.panels.live import LivePanel
from xolemas.panels.playbook import Playbook
from xolemas.panels.programme import Programme
from xolemas.panels.situation import SituationPanel
from xolemas.panels.stall import Stall
from xolemas.panels.widgets import Actions, column, splitter
from xolemas.theme import Theme


class CoachMode(QWidget):
    def __init__(
        self, theme: Theme, document: Document, run: Run, lineup: Lineup, actions: Actions, seed: int | None
    ) -> None:
        super().__init__()
        self.programme, self.drafter = Programme(document, run, seed, self), Drafter(document, run.engine, self)
        self.stall = Stall(document, run, self.drafter, self)
        self.playbook = Playbook(theme, document, lineup, self.drafter, actions)
        self.situation = SituationPanel(theme, document, lineup, self.drafter, run.engine, actions)
        self.live = LivePanel(theme, document, run, self.programme, self.stall, actions)
        self.learning = LearningPanel(theme, document, run, self.programme, self.stall, actions)
        top: dict[QWidget, tuple[int, int]] = {self.playbook: (266, 0), self.situation: (460, 1), self.live: (522, 1)}
        boards = splitter("boards", Qt.Orientation.Horizontal, top)
        self.setLayout(column(splitter("coach", Qt.Orientation.Vertical, {boards: (422, 4), self.learning: (200, 1)})))
        actions["coach_here"].triggered.connect(
            lambda: self.situation.board.flash("Now draw the right move", "coached")
        )
        run.set_replay_speed(self.programme.playhead.speed)
        self.live.transport.speed_changed.connect(run.set_replay_speed)

    @property
    def board(self) -> BoardView:
        """The one that is being worked on."""
        return self.live.board if self.live.board.hasFocus() else self.situation.board
