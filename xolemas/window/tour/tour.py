"""The tour: three challenges, a game against the team that came of them, and where to go next."""

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtWidgets import QWidget

from xolemas.session.document import Document
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.tour.attempt import Attempt, Progress
from xolemas.session.tour.challenges import CHALLENGES
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.theme import Theme
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.mode_stack import ModeStack
from xolemas.window.tour.bar import TourBar
from xolemas.window.tour.challenge_guide import ChallengeGuide
from xolemas.window.tour.cues import drawing_cue
from xolemas.window.tour.pointer import Cue, Pointer
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.model import Outcome, PlayedGame, Scenario

GAME_STEP, LAST_STEP = len(CHALLENGES), len(CHALLENGES) + 1
_GAME_WORDS = "You are the rabbit now. Steer with the arrow keys, and see how long you last."
_LAST_WORDS = (
    "Bring in a level from Tiled, LDtk or a text file, and coach your own characters. "
    "Then share it as a web page, or export it to your game."
)


class Tour(QObject):
    """Opens the scenario of each step in turn, and keeps the bar and the pointer up to date."""

    toggled = Signal(bool)
    """It has begun, or ended."""
    finished = Signal()
    """It was taken to its end."""

    def __init__(
        self,
        theme: Theme,
        bar: TourBar,
        guide: ChallengeGuide,
        learn_button: QWidget,
        modes: ModeStack,
        files: ScenarioFiles,
        document: Document,
        run: TrainingRun,
        play_session: PlaySession,
    ) -> None:
        super().__init__(bar)
        self.bar, self.guide, self._learn_button = bar, guide, learn_button
        self._modes, self._files, self._document, self._run = modes, files, document, run
        self.pointer = Pointer(theme, bar.window(), self._cue)
        self.step: int | None = None
        self._open_challenge: int | None = None
        self._drawn: dict[int, Scenario] = {}
        """What was made of each challenge that has been left, for coming back to it."""
        self._outcome: Outcome | None = None
        self.toggled.connect(bar.setVisible)
        bar.onward.clicked.connect(lambda: self._move(1))
        bar.back.clicked.connect(lambda: self._move(-1))
        bar.again.clicked.connect(self._try_again)
        bar.leave.clicked.connect(self.end)
        guide.changed.connect(self._refresh)
        document.opened.connect(self._end_if_replaced)
        play_session.finished.connect(self._note_game)

    def begin(self) -> bool:
        """Start at the first challenge, and return whether the open scenario could be left."""
        if is_allowed := self._files.may_discard():
            self._drawn, self._open_challenge = {}, None
            self._go_to(0)
        return is_allowed

    def end(self) -> None:
        """Leave the tour. Its scenario stays open, and further changes to it count as work."""
        if self.step is not None:
            self.step = self._open_challenge = None
            self.guide.end()
            self.pointer.stop()
            self.toggled.emit(False)
            self._files.end_scratch()

    def _end_if_replaced(self) -> None:
        if not self._files.is_scratch:
            self.end()

    def _move(self, by: int) -> None:
        if self.step == LAST_STEP and by > 0:
            self.end()
            self.finished.emit()
        elif self.step is not None:
            self._go_to(self.step + by)

    def _try_again(self) -> None:
        if self.step is not None and self._files.may_discard():
            self._drawn.pop(self.step, None)
            self._open_challenge = None
            self._go_to(self.step)

    def _go_to(self, step: int) -> None:
        number = min(step, len(CHALLENGES) - 1)
        original = load_scenario(CHALLENGES[number].file)
        if number != self._open_challenge and not self._open(number, original):
            return
        self.step, self._outcome = step, None
        self.toggled.emit(True)
        if step < GAME_STEP:
            self._modes.enter("coach")
            self.guide.begin(CHALLENGES[step], original)
        else:
            self.guide.end()
            if self._run.phase is RunPhase.RUNNING:
                self._run.pause()
            self._modes.enter("play")
        self._refresh()

    def _open(self, number: int, original: Scenario) -> bool:
        """Only a challenge that the user has saved, and changed since, is asked about."""
        if self._open_challenge is not None:
            if not self._files.may_discard():
                return False
            self._drawn[self._open_challenge] = self._document.scenario
        self.guide.end()
        self._files.open_scratch(self._drawn.get(number, original))
        self._open_challenge = number
        return True

    def _note_game(self, played: PlayedGame, _: object) -> None:
        game = played.game
        if game.outcome.is_decided or game.turns >= self._document.scenario.level.turns:
            self._outcome = game.outcome
            self._refresh()

    def _refresh(self) -> None:
        if self.step is None:
            return
        bar, attempt = self.bar, self.guide.attempt
        bar.back.setVisible(self.step > 0)
        bar.leave.setVisible(self.step < LAST_STEP)
        for control in (bar.own_level, bar.export):
            control.setVisible(self.step == LAST_STEP)
        bar.again.setVisible(attempt is not None and attempt.has_gone_wrong)
        if attempt and (attempt.needs_drawing or attempt.progress is Progress.TO_LEARN):
            self.pointer.timer.start()
        else:
            self.pointer.stop()
        if attempt:
            self._show_challenge(self.step, attempt)
        elif self.step == GAME_STEP:
            self._show_game()
        else:
            bar.count.setText("THE TOUR IS DONE")
            bar.title.setText("Now your game")
            bar.say(_LAST_WORDS)
            bar.offer("Finish", is_next=False)

    def _show_challenge(self, step: int, attempt: Attempt) -> None:
        progress, challenge = attempt.progress, attempt.challenge
        is_passed = progress is Progress.PASSED
        self.bar.count.setText(f"CHALLENGE {step + 1} OF {len(CHALLENGES)}")
        self.bar.title.setText("Solved!" if is_passed else challenge.title)
        is_early = progress is Progress.TO_DRAW and not self.guide.board_to_draw_on
        tone = "passed" if is_passed else "wrong" if attempt.has_gone_wrong else ""
        self.bar.say(challenge.problem if is_early else attempt.words, tone)
        self.bar.offer("Next" if is_passed else "Skip", is_passed)

    def _show_game(self) -> None:
        outcome = self._outcome
        self.bar.count.setText("YOUR TURN")
        self.bar.title.setText("Play your team")
        if outcome is None:
            self.bar.say(_GAME_WORDS)
        elif outcome.hunters_won:
            self.bar.say("Your team caught you, with what it has just learned.", "passed")
        else:
            self.bar.say("You got away. More coaching would make them harder to beat.", "passed")
        self.bar.offer("Next" if outcome else "Skip", outcome is not None)

    def _cue(self) -> Cue | None:
        attempt, board = self.guide.attempt, self.guide.board_to_draw_on
        if attempt and attempt.progress is Progress.TO_LEARN:
            return Cue(self._learn_button, QRectF(self._learn_button.rect()), is_button=True)
        return drawing_cue(attempt.challenge, board) if attempt and board else None
