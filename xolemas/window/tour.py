"""The first-run tour, in which the user goes through the coaching loop once."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from xolemas.board.view import ENTER_KEYS
from xolemas.modes.coach.mode import CoachMode
from xolemas.session.document import Document
from xolemas.session.training.training_run import TrainingRun
from xolemas.widgets.basic_widgets import STRETCH, Actions, claims, column, label, row

SCENARIO = "first-steps"

_WIDTH = 330
_GAP = 12


class TourStep(NamedTuple):
    """One bubble of the tour, and the widget that it points at."""

    title: str
    text: str
    target: QWidget
    side: Qt.Edge
    """Of the target, on which the bubble stands."""
    is_done: Callable[[], object] | None = None
    """For a step that the user takes, and that then moves on by itself."""
    needs_routes: bool = False


def _steps(
    coach: CoachMode, document: Document, run: TrainingRun, learn: QWidget, modes: QWidget
) -> list[TourStep]:
    return [
        TourStep(
            "Coach, don't program",
            "The blue hunter must catch the orange prey, and it can learn how. "
            "But left to itself it rarely finds the "
            "way: the verdict here counts how many of 20 short tries succeed.",
            coach.learning.tabs,
            Qt.Edge.LeftEdge,
        ),
        TourStep(
            "Show it the way",
            "Press on the hunter and, without letting go, "
            "drag it through all three doors into the top room. It "
            "steers round the walls by itself.",
            coach.situation.board,
            Qt.Edge.RightEdge,
            lambda: document.scenario.coaching.plays,
            needs_routes=True,
        ),
        TourStep(
            "Did it help?",
            "Your route became a few cards, called hints: each is a situation with an action. "
            "The verdict has tried "
            "them out, and should now count far more successes. "
            "The hunter still stops where your route ends.",
            coach.learning.tabs,
            Qt.Edge.LeftEdge,
        ),
        TourStep(
            "Let it learn the rest",
            "Press Learn, and watch the live game. "
            "The hunter walks your route, and works out the catch by itself.",
            learn,
            Qt.Edge.BottomEdge,
            lambda: run.snapshot,
        ),
        TourStep(
            "Ask it why",
            "Click the hunter in the live game, or press W, to see which card makes it move. "
            "To correct a move, stop "
            "at that turn, press C, and draw the right one.",
            coach.live,
            Qt.Edge.BottomEdge,
        ),
        TourStep(
            "That is the whole loop",
            "Level mode changes the board and the agents. Study mode finds where the team loses. "
            "The Gallery has three games to try in Play mode, where the hunters learn you. "
            "F1 has help.",
            modes,
            Qt.Edge.BottomEdge,
        ),
    ]


class Tour(QFrame):
    """The bubble that leads a new user through the coaching loop."""

    def __init__(
        self,
        window: QWidget,
        coach: CoachMode,
        document: Document,
        run: TrainingRun,
        actions: Actions,
        learn: QWidget,
        modes: QWidget,
    ) -> None:
        super().__init__(window)
        self._actions, self._steps = actions, _steps(coach, document, run, learn, modes)
        self.place = 0
        self.setObjectName("tour")
        self.setAccessibleName("Tour")
        self._ring = QFrame(window)
        self._ring.setObjectName("ring")
        self._ring.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._count = label(style="caps")
        self.title = label(style="title")
        self._text = label(wraps=True)
        self.skip = QPushButton("Skip (Esc)")
        self.onward = QPushButton(autoDefault=True, default=True)
        layout = column(
            self._count, self.title, self._text, row(self.skip, STRETCH, self.onward), spacing=7
        )
        layout.setContentsMargins(16, 12, 16, 14)
        self.setLayout(layout)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._follow)
        self.onward.clicked.connect(lambda: self._go_to(self.place + 1))
        for signal in (self.skip.clicked, actions["done"].triggered, document.opened):
            signal.connect(self.end)
        self.end()

    def begin(self) -> None:
        """Show the first step. The tour's scenario must be open."""
        self.show()
        self._timer.start()
        self._go_to(0)

    def end(self) -> None:
        """Hide the tour, at whatever step it is."""
        self._timer.stop()
        self._ring.hide()
        self.hide()

    def event(self, event: QEvent) -> bool:
        return claims(event, *ENTER_KEYS) or super().event(event)

    def _go_to(self, place: int) -> None:
        if place == len(self._steps):
            self.end()
            return
        self.place, step = place, self._steps[place]
        if step.needs_routes:
            self._actions["route"].setChecked(True)
        self._count.setText(f"TOUR · {place + 1} OF {len(self._steps)}")
        self.title.setText(step.title)
        self._text.setText(step.text)
        self.setAccessibleDescription(f"{step.title}. {step.text}")
        self.onward.setText("Done" if step is self._steps[-1] else "Next")
        self.onward.setDefault(step.is_done is None)
        self.onward.setFocus()
        self._follow()

    def _follow(self) -> None:
        step, window = self._steps[self.place], self.window()
        if step.is_done and step.is_done():
            self._go_to(self.place + 1)
            return
        target = QRect(step.target.mapTo(window, QPoint()), step.target.size()).adjusted(
            -6, -4, 6, 4
        )
        box = QRect(0, 0, _WIDTH, self.heightForWidth(_WIDTH))
        box.moveCenter(target.center())
        match step.side:
            case Qt.Edge.BottomEdge:
                box.moveTop(target.bottom() + _GAP)
            case Qt.Edge.LeftEdge:
                box.moveRight(target.left() - _GAP)
            case Qt.Edge.RightEdge:
                box.moveLeft(target.right() + _GAP)
        box.moveLeft(min(max(box.left(), _GAP), window.width() - _WIDTH - _GAP))
        box.moveBottom(min(box.bottom(), window.height() - 2 * _GAP))
        self.setGeometry(box)
        self._ring.setGeometry(target)
        self._ring.setVisible(step.target.isVisible())
        self._ring.raise_()
        self.raise_()
