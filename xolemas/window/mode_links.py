"""What one mode hands over to another, since the modes do not know each other."""

from PySide6.QtCore import QObject, Signal

from xolemas.modes.coach.mode import CoachMode
from xolemas.modes.play import PlayMode
from xolemas.modes.study import StudyMode
from xolemas.session.document import Document
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_chooser import ReplayRequest
from xolemas.session.training.player_training import train_for_a_player
from xolemas.session.training.training_run import TrainingRun
from xolemas.window.mode_stack import ModeStack
from xolemas_core.model import Team
from xolemas_core.model.loopholes import Loophole


class ModeLinks(QObject):
    """Carries a game, a team or a loophole from one mode into the one that deals with it."""

    remarked = Signal(str)
    """Words for the status bar."""

    def __init__(
        self,
        modes: ModeStack,
        coach: CoachMode,
        play: PlayMode,
        study: StudyMode,
        document: Document,
        run: TrainingRun,
    ) -> None:
        super().__init__(modes)
        self._modes, self._coach, self._play = modes, coach, play
        self._document, self._run = document, run
        study.game_picked.connect(self._replay)
        study.loopholes.take_over_wanted.connect(self._try_loophole)
        study.loopholes.dial_wanted.connect(self._show_dial)
        play.games.coached.connect(self._show_coaching)
        play.double.learning_wanted.connect(self._learn_with_double)

    @property
    def replay(self) -> Replay | None:
        """The game of Play mode while that is on show, and otherwise the live game."""
        is_playing = self._modes.name == "play"
        return self._play.play_session.replay if is_playing else self._coach.replays.replay

    def confirm(self, text: str) -> None:
        """Say that something has worked, below the board on show and in the status bar."""
        self._modes.board.flash(text)
        self.remarked.emit(text)

    def train_for_a_player(self, team: Team) -> None:
        """Let a team learn on against the ways in which a person might play."""
        self._modes.enter("coach")
        train_for_a_player(self._document, self._run, team)

    def learn_on_from(self, team: Team) -> None:
        """Begin learning from a team, in place of any that is going on."""
        self._modes.enter("coach")
        self._run.stop()
        self._run.start(onward_from=team)

    def take_over(self) -> None:
        """Play on from the live game, as the agent that is asked why, or else the last played."""
        replays, play_session = self._coach.replays, self._play.play_session
        if replay := replays.replay:
            replays.playhead.seek(replays.playhead.turn)
            self._modes.enter("play")
            play_session.choose(self._coach.live.why.name or play_session.agent.name)
            play_session.take_over(replay, replays.playhead.turn)

    def _replay(self, request: ReplayRequest) -> None:
        self._modes.enter("coach")
        self._coach.replays.play(request)
        if request.start:
            self._document.show(self._document.state.sketching(request.start))
        self._coach.live.board.setFocus()

    def _try_loophole(self, replay: Replay, loophole: Loophole) -> None:
        self._modes.enter("play")
        self._play.play_session.try_loophole(replay, loophole)

    def _show_dial(self) -> None:
        self._modes.enter("play")
        self._play.turn_to(self._play.difficulty)

    def _show_coaching(self, text: str) -> None:
        self._modes.enter("coach")
        self._coach.board.flash(text, "coached")
        self.remarked.emit(text)

    def _learn_with_double(self, text: str) -> None:
        self._modes.enter("coach")
        self._run.start()
        self.confirm(text)
