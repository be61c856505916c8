"""The controls over the board of Play mode for watching and cutting a game."""

from itertools import groupby

from PySide6.QtWidgets import QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.play.game_words import time_words
from xolemas.session.playback.replay import TimelineMarks
from xolemas.widgets.basic_widgets import ShortLabel, button, label, row
from xolemas.widgets.replay_controls import ReplayControls
from xolemas_core.model import PlayedGame

_CUTTING = "mark_start", "mark_end", "trim"
_TITLE_WIDTH = 220


class ReplayBar(QWidget):
    """Names the game on show, runs its replay, and keeps the stretch that is marked in it."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        self._actions = actions = context.actions
        self._play_session = play_session = context.play_session
        names = "first", "back", "play", "forward", "last"
        keys = {name: actions[f"game_{name}"] for name in names}
        self.controls = ReplayControls(
            context.theme, play_session.playhead, keys, "the player's moves"
        )
        self.controls.speed.setCurrentText("½×")
        self.title, self.turn = ShortLabel(style="muted"), label(style="strong")
        self.stretch: range | None = None
        """The marked turns of the kept game on show."""
        self._marked: PlayedGame | None = None
        self._cutting = [button(actions[name]) for name in _CUTTING]
        cutting = row(*self._cutting, spacing=0)
        self.setLayout(row(self.controls, self.turn, cutting, self.title, grow=self.controls))
        self.title.setFixedWidth(_TITLE_WIDTH)

        actions["mark_start"].triggered.connect(lambda: self._mark(is_start=True))
        actions["mark_end"].triggered.connect(lambda: self._mark(is_start=False))
        for signal in (play_session.playhead.moved, play_session.pace_changed):
            signal.connect(self._show_time)
        play_session.changed.connect(self._refresh)
        self._refresh()

    def _show_time(self) -> None:
        turn, pace = self._play_session.playhead.turn, self._play_session.pace
        self.turn.setText(time_words(turn, pace) if pace else f"Turn {turn}")

    def _mark(self, is_start: bool) -> None:
        if played := self._play_session.played_game:
            turn, old = self._play_session.playhead.turn, self.stretch or range(played.game.turns)
            self._play_session.playhead.seek(turn)
            marked, rest = range(turn, old.stop), range(turn, played.game.turns)
            if not is_start:
                marked, rest = range(old.start, turn), range(turn)
            self.stretch, self._marked = marked or rest or None, played
            self._refresh()

    def _refresh(self) -> None:
        session, actions = self._play_session, self._actions
        self.stretch = self.stretch if session.played_game is self._marked else None
        is_kept = bool(session.played_game and session.played_game.name and not session.is_live)
        for name, tool in zip(_CUTTING, self._cutting, strict=True):
            actions[name].setEnabled(is_kept and (name != "trim" or self.stretch is not None))
            tool.setVisible(is_kept)
        actions["take_over"].setIconText("Hand back" if session.is_live else "Take over")
        actions["take_over"].setEnabled(session.replay is not None)
        self.controls.setEnabled(not session.is_live)
        self.title.setText(self._title())
        self.controls.slider.show_marks(self._marks())

    def _title(self) -> str:
        played, replay = self._play_session.played_game, self._play_session.replay
        if played and played.name:
            if not self.stretch:
                return played.name
            pace, first, last = self._play_session.pace, self.stretch.start, self.stretch.stop
            ends = [time_words(turn, pace) if pace else turn for turn in (first, last)]
            return f"{played.name}, {ends[0]} to {ends[1]} marked"
        return f"Watching “{replay.title}”" if replay and replay.title else ""

    def _marks(self) -> TimelineMarks:
        played, replay = self._play_session.played_game, self._play_session.replay
        if not replay or self._play_session.is_live:
            return TimelineMarks()
        own = set(played.turns if played else ())
        choices = (
            turn for turn, made in enumerate(replay.game.actions) if played and played.agent in made
        )
        runs = [list(turns) for is_own, turns in groupby(choices, own.__contains__) if is_own]
        captures = tuple(capture.turn for capture in replay.game.captures)
        return TimelineMarks(
            tuple(range(turns[0], turns[-1] + 1) for turns in runs), None, captures, self.stretch
        )
