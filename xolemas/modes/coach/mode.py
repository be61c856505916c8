"""The panels of Coach mode, and when each comes to the front."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from xolemas.board.view import BoardView
from xolemas.modes.coach.learning_panel import LearningPanel
from xolemas.modes.coach.live_grab import LiveGrab
from xolemas.modes.coach.live_panel import LivePanel
from xolemas.modes.coach.piece_tray import PieceTray
from xolemas.modes.coach.playbook import PlaybookPanel
from xolemas.modes.coach.situation_panel import SituationPanel
from xolemas.modes.coach.stage import Stage
from xolemas.session.document import Document
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.playbook_moments import deciding_cards
from xolemas.session.editing.route_fitter import RouteFitter
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplaySource
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, column

_WATCHING = (
    "learn",
    "done",
    "why",
    "play",
    "back",
    "forward",
    "first",
    "last",
    "newest",
    "another",
    "best",
    "coaching",
    "loaded",
    "first_try",
)
_DRAWING = ("coach_here", "new_rule", "next_piece", "to_start", "field", "vector")
"""The commands that bring the live game to the stage, and those that bring the situation board."""


def _shows_something_new(before: EditorState, after: EditorState) -> bool:
    """Return whether a piece was moved or a card was opened, on one and the same level."""
    if before.scenario.level is not after.scenario.level:
        return False
    card = after.editing, after.open_rule
    is_other_card = any(card) and card != (before.editing, before.open_rule)
    return is_other_card or after.picture != before.picture


class CoachMode(QWidget):
    """Lays out the stage, the playbook and the learning strip."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        team_selection: TeamSelection,
        actions: Actions,
        seed: int | None,
    ) -> None:
        super().__init__()
        self._document = document
        self.replays = replays = ReplayChooser(document, run, seed, self)
        self._state, self._replay = document.state, replays.replay
        self.route_fitter = RouteFitter(document, run.engine, self)
        self.stall_detector = StallDetector(document, run, self.route_fitter, self)
        self.situation = SituationPanel(
            theme, document, team_selection, self.route_fitter, run.engine, actions
        )
        self.live = LivePanel(theme, document, run, replays, self.stall_detector, actions)
        self.tray = PieceTray(theme, document, self.situation.board)
        self.playbook = PlaybookPanel(
            theme, document, team_selection, self.route_fitter, self.tray, actions
        )
        self._side = QStackedWidget()
        self._side.addWidget(self.playbook)
        self._side.addWidget(self.live.why)
        self.stage = stage = Stage(self.live, self.situation, self._side, actions["side_by_side"])
        self.learning = LearningPanel(theme, document, run, replays, self.stall_detector, actions)
        self.setLayout(column(stage, self.learning, grow=stage))
        self._grab = LiveGrab(document, self.live, self.situation.board, stage, actions["arrange"])

        actions["swap"].triggered.connect(stage.swap)
        actions["done"].triggered.connect(self._rewind_unseen_game)
        for name in _WATCHING:
            actions[name].triggered.connect(self._watch)
        for signal in (run.began, document.team_loaded, self.live.board.held):
            signal.connect(self._watch)
        for name in _DRAWING:
            actions[name].triggered.connect(self._draw)
        for signal in (self.playbook.card_opened, self.tray.carrying):
            signal.connect(self._draw)
        actions["coach_here"].triggered.connect(
            lambda: self.situation.board.flash("Now draw the right move", "coached")
        )
        self.playbook.card_opened.connect(self.situation.board.fit)
        document.opened.connect(self._reset)
        document.changed.connect(self._follow_state)
        replays.changed.connect(self._follow_replay)
        for signal in (stage.changed, self.live.why.changed):
            signal.connect(self._choose_side)
        stage.changed.connect(lambda: self.playbook.follow_board(not self.situation.is_small))
        self.playbook.follow_board(not self.situation.is_small)
        self.live.view.drawn.connect(self._light_cards)
        run.set_replay_speed(replays.playhead.speed)
        self.live.replay_controls.speed_changed.connect(run.set_replay_speed)

    @property
    def board(self) -> BoardView:
        """The board that has the stage."""
        return self.stage.board

    def _watch(self) -> None:
        self.stage.show_board(self.live.board)

    def _rewind_unseen_game(self) -> None:
        """A game that has been running small is watched from its start."""
        if self.live.is_small and self.replays.replay and not self.replays.playhead.is_held:
            self.replays.playhead.seek(0)
            self.replays.playhead.play()

    def _draw(self) -> None:
        self.stage.show_board(self.situation.board)

    def _reset(self) -> None:
        self._state = self._document.state
        self._watch()

    def _follow_state(self) -> None:
        """A card that is opened or a piece that is moved must be seen, also after an undo."""
        before, self._state = self._state, self._document.state
        if self.isVisible() and _shows_something_new(before, self._state):
            self._draw()

    def _follow_replay(self) -> None:
        """A game that was picked, on the curve or in Study mode, is to be watched."""
        before, replay = self._replay, self.replays.replay
        self._replay = replay
        is_other = replay and not (before and before.title == replay.title)
        if is_other and self.replays.source is ReplaySource.PICKED:
            self._watch()

    def _choose_side(self) -> None:
        is_asking = self.stage.is_live and self.live.why.name
        self._side.setCurrentWidget(self.live.why if is_asking else self.playbook)

    def _light_cards(self) -> None:
        replay, name = self.replays.replay, self._document.state.agent
        self.playbook.cards.light(
            deciding_cards(replay, name, self.replays.playhead.turn)
            if replay and name and not self.live.is_small
            else frozenset()
        )
