"""Leads through one challenge in Coach mode: shows the failure, then where to draw."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.board.tools.draw_tactic import DrawTacticTool
from xolemas.board.view import BoardView
from xolemas.modes.coach.mode import CoachMode
from xolemas.session.document import Document
from xolemas.session.playback.replay_chooser import ReplaySource
from xolemas.session.playback.shipped_games import shipped_game
from xolemas.session.tour.attempt import Attempt, Progress
from xolemas.session.tour.challenges import Challenge
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.widgets.basic_widgets import Actions
from xolemas_core.model import Scenario

_LINGER_MILLISECONDS = 900
"""How long the end of the failed game stays on show."""


class ChallengeGuide(QObject):
    """Follows an attempt, and puts on the stage whichever board the next step needs."""

    changed = Signal()

    def __init__(
        self, coach: CoachMode, document: Document, run: TrainingRun, actions: Actions
    ) -> None:
        super().__init__(coach)
        self._coach, self._document, self._run, self._actions = coach, document, run, actions
        self._replays = coach.replays
        self.attempt: Attempt | None = None
        for signal in (
            document.scenario_edited,
            run.changed,
            run.engine.became_ready,
            self._replays.changed,
            coach.stage.changed,
        ):
            signal.connect(lambda: self._judge())
        self._replays.playhead.ended.connect(self._note_end)
        self._replays.playhead.moved.connect(self._follow_playhead)
        self._is_playing = self._is_dragging = False
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MILLISECONDS)
        self._linger.timeout.connect(self._prepare_drawing)
        coach.situation.board.captioned.connect(self._follow_drag)
        document.undo_stack.indexChanged.connect(self._note_edit)

    @property
    def board_to_draw_on(self) -> BoardView | None:
        """The board on the stage, if it is time to draw and the characters on it stand still."""
        if not (self.attempt and self.attempt.needs_drawing):
            return None
        board = self._coach.board
        is_moving = board is self._coach.live.board and self._replays.playhead.is_playing
        return None if is_moving or self._linger.isActive() else board

    def begin(self, challenge: Challenge, original: Scenario) -> None:
        """Begin on a challenge whose scenario is open, perhaps with an earlier drawing."""
        self.attempt = Attempt(challenge, original, self._document.scenario)
        self._actions["route" if challenge.route else "arrange"].setChecked(True)
        if challenge.route and not self.attempt.has_drawn:
            self._show_start()
        else:
            self._coach.stage.show_board(self._coach.live.board)
        if not (self._run.engine.is_ready or self.attempt.has_drawn):
            self._replays.show(shipped_game(challenge.file))
        self._judge()

    def end(self) -> None:
        """Stop following the attempt."""
        self.attempt = None
        self._linger.stop()

    def _note_end(self) -> None:
        """Judge a game that ended on the stage. The catch that passes stays on show."""
        if not (self.attempt and self._coach.stage.is_live):
            return
        was_passed = self.attempt.progress is Progress.PASSED
        if not self.attempt.challenge.route:
            self._linger.start()
        self._judge(has_ended=True)
        if self.attempt.progress is Progress.PASSED and not was_passed:
            self._replays.playhead.is_held = True

    def _follow_playhead(self) -> None:
        playhead = self._replays.playhead
        if not self.attempt:
            return
        if not playhead.time and self._replays.source is ReplaySource.COACHING:
            playhead.hurry(self.attempt.challenge.turns_a_second)
        if playhead.is_playing != self._is_playing:
            self._is_playing = playhead.is_playing
            self._linger.stop()
            self.changed.emit()

    def _follow_drag(self) -> None:
        """A drag's edit comes after its end is told, so a miss is judged a moment later."""
        was_dragging = self._is_dragging
        self._is_dragging = isinstance(self._coach.situation.board.gesture, DrawTacticTool)
        if was_dragging and not self._is_dragging:
            QTimer.singleShot(0, self, self._note_miss)

    def _note_edit(self, index: int) -> None:
        if index:
            self._note_miss()

    def _note_miss(self) -> None:
        if self.attempt and not self.attempt.has_drawn:
            self.attempt = replace(self.attempt, has_missed=True)
            self.changed.emit()

    def _judge(self, has_ended: bool = False) -> None:
        if not (before := self.attempt):
            return
        scenario, replay = self._document.scenario, self._replays.replay
        is_best = self._replays.source is ReplaySource.BEST
        is_edited = scenario.coaching != before.scenario.coaching
        if before.progress is Progress.PASSED and not is_edited:
            return
        first_try = self._run.snapshot.first_try if self._run.snapshot else None
        self.attempt = attempt = replace(
            before,
            scenario=scenario,
            has_missed=before.has_missed and not is_edited,
            watched=replay if has_ended else before.watched,
            is_learned=is_best if has_ended else before.is_learned,
            has_first_try_failed=first_try is not None and not first_try.score.rate,
            is_learning=self._run.phase is RunPhase.RUNNING,
            can_play=self._run.engine.is_ready,
        )
        is_new = is_edited or attempt.progress is not before.progress
        if is_new and attempt.progress in (Progress.TO_WATCH, Progress.LEARNING):
            self._coach.stage.show_board(self._coach.live.board)
        elif is_new and attempt.challenge.route and attempt.progress is Progress.FAILED:
            self._show_start()
        self.changed.emit()

    def _prepare_drawing(self) -> None:
        """Stop the live game where it goes wrong, or turn to the board that the game starts on."""
        if not (self.attempt and self.attempt.needs_drawing):
            return
        challenge = self.attempt.challenge
        if challenge.moment is not None:
            self._replays.playhead.seek(challenge.moment)
        elif self._coach.stage.is_live:
            self._show_start()
        self.changed.emit()

    def _show_start(self) -> None:
        """Put the start on the stage to be drawn on, with the hunter's first rule open."""
        scenario = self._document.scenario
        state = self._document.state.sketching(scenario.level.start)
        rules = scenario.coaching.rules_of(self.attempt.challenge.hunter) if self.attempt else ()
        self._document.show(state.with_rule_open(rules[0]) if rules else state)
        self._coach.stage.show_board(self._coach.situation.board)
