"""The live game: the best team, the coaching alone, a loaded team, or a picked game."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from xolemas.modes.coach.agent_status_list import AgentStatusList
from xolemas.modes.coach.live_view import LiveView
from xolemas.modes.coach.move_explanation import MoveExplanation
from xolemas.session.document import Document
from xolemas.session.editing.play_edits import with_drill
from xolemas.session.editing.rule_edits import with_decider_open
from xolemas.session.playback.replay import TimelineMarks
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplaySource
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    ShortLabel,
    button,
    column,
    label,
    row,
    scrolling,
)
from xolemas.widgets.replay_controls import ReplayControls
from xolemas_core.model import InputError
from xolemas_core.model.costumes import costumes_of

_SIDE_WIDTH = 140
_SOURCES = ReplaySource.BEST, ReplaySource.COACHING, ReplaySource.LOADED


def _worded_button(action: QAction, word: str) -> QToolButton:
    """Return a button for a command that no icon explains."""
    widget = button(action)
    action.setIconText(word)
    widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    return widget


class LivePanel(Panel):
    """Replays the chosen game, with the agents' status and the replay controls."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        replays: ReplayChooser,
        stall_detector: StallDetector,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._document = document
        self._run = run
        self._stall_detector = stall_detector
        self._actions = actions
        self.replays = replays
        self.replay_controls = ReplayControls(theme, replays.playhead, actions)
        self.agent_status = AgentStatusList(theme)
        self.why = MoveExplanation(theme, run.engine, actions)
        self.view = LiveView(theme, document, run, replays, stall_detector, self.why, actions)
        self.board, self.legend = self.view.board, self.view.legend
        self.turn, self.title = label(style="figure"), ShortLabel(style="muted")
        self._turns = label(style="muted")
        self._sources = {source: button(actions[source.value], "framed") for source in _SOURCES}
        self._newer, self._another = button(actions["newest"], "framed"), button(actions["another"])
        heading = row(label("Live game", "heading"), STRETCH, *self._sources.values(), spacing=4)
        middle = row(self.view, self._side(), grow=self.view)
        self._fog = _worded_button(actions["fog"], "Fog")
        self._fog.setVisible(actions["fog"].isEnabled())
        actions["fog"].enabledChanged.connect(self._fog.setVisible)
        tools = row(
            self._another,
            *(button(actions[name]) for name in ("keep_drill", "take_over_from_here")),
            self._fog,
            _worded_button(actions["why"], "Why"),
            spacing=1,
        )
        remarks = row(
            self.title, self._newer, tools, button(actions["coach_here"], "framed"), grow=self.title
        )
        self.fill(column(heading, middle, remarks, self.replay_controls, grow=middle, spacing=4))

        for source in _SOURCES:
            actions[source.value].triggered.connect(partial(self._choose, source))
        self.why.changed.connect(self._mark_timeline)
        for name, handler in {
            "newest": replays.show_newest,
            "another": replays.another_game,
            "coach_here": self._coach_from_here,
            "why": self._examine_next,
            "open_winner": self._open_winner,
            "keep_drill": self._keep_drill,
            "done": lambda: self._examine(""),
        }.items():
            actions[name].triggered.connect(handler)
        run.began.connect(lambda: self._examine(""))
        self.board.piece_clicked.connect(self._examine)
        self.view.drawn.connect(self._draw)
        for signal in (replays.changed, self.why.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _side(self) -> QWidget:
        side, counter = QWidget(), row(label("TURN", "caps"), self.turn, self._turns, STRETCH)
        side.setLayout(
            column(counter, scrolling(column(self.agent_status, self.why)), self.legend, spacing=4)
        )
        side.setFixedWidth(_SIDE_WIDTH)
        return side

    def _choose(self, source: ReplaySource, _: bool = False) -> None:
        self.replays.choose(source)

    def _examine(self, name: str) -> None:
        playhead = self.replays.playhead
        if name and self.replays.replay:
            playhead.seek(playhead.turn)
        self.why.examine(self.replays.replay, name)

    def _examine_next(self) -> None:
        """Each agent that acts on SAPs in turn, and then none."""
        names = [*(agent.name for agent in self._document.scenario.level.coachable), ""]
        self._examine(
            names[(names.index(self.why.name) + 1) % len(names) if self.why.name in names else 0]
        )

    def _open_winner(self) -> None:
        state = self._document.state
        decision = self.why.decision
        replay = self.why.replay
        if not (decision and replay):
            return
        if opened := with_decider_open(state, decision, replay.team):
            self._document.show(opened)
        else:
            self.board.flash("That is not in the present coaching.")

    def _coach_from_here(self) -> None:
        playhead, state = self.replays.playhead, self._document.state
        if replay := self.replays.replay:
            playhead.seek(playhead.turn)
            is_coachable = self.why.name in [one.name for one in state.scenario.level.coachable]
            name = self.why.name if is_coachable else state.agent
            situation = replay.game.situation(name or "", playhead.turn)
            self._document.edit(
                f"copy turn {playhead.turn} to the board",
                state.with_moment_of(name, situation)
                if name
                else state.with_situation(None, situation),
            )

    def _keep_drill(self) -> None:
        if replay := self.replays.replay:
            try:
                self._document.edit(
                    "keep a drill", with_drill(self._document.state, replay.game.trace[0])
                )
                self.board.flash(
                    f"This start is now {self._document.scenario.coaching.drills[-1].name}: "
                    "see Study mode",
                    "coached",
                )
            except InputError as error:
                self.board.flash(f"No drill was added: {error}.", "danger")

    def _mark_timeline(self) -> None:
        replay = self.why.replay
        self.replay_controls.slider.show_marks(
            replay.marks(self.why.name) if replay else TimelineMarks()
        )

    def _refresh(self) -> None:
        replays = self.replays
        replay = self.replays.replay
        self.why.examine(replay, self.why.name)
        replays.is_examined = is_examined = bool(self.why.name)
        self.why.setVisible(is_examined)
        self.agent_status.setVisible(not is_examined)
        for source in _SOURCES:
            self._actions[source.value].setEnabled(replays.offers(source))
            self._actions[source.value].setChecked(source is replays.source)
        self._sources[ReplaySource.LOADED].setVisible(replays.offers(ReplaySource.LOADED))
        can_redraw = self._document.scenario.level.has_chance and replays.source in (
            ReplaySource.COACHING,
            ReplaySource.LOADED,
        )
        self._actions["another"].setEnabled(can_redraw)
        self._another.setVisible(can_redraw)
        self._actions["why"].setChecked(is_examined)
        for name in ("coach_here", "why", "keep_drill", "save_gif", "take_over_from_here"):
            self._actions[name].setEnabled(replay is not None)
        self.title.setText(replay.caption if replay else "")
        self._draw()

    def _draw(self) -> None:
        replays, scenario = self.replays, self._document.scenario
        replay, playhead = replays.replay, replays.playhead
        self.turn.setText(str(playhead.turn))
        self._turns.setText(f"of {playhead.turns}" if replay else "")
        self.agent_status.show_turn(
            replay.scenario if replay else scenario,
            replay,
            playhead.turn,
            self.view.unseen,
            costumes_of(scenario),
        )
        is_waiting = replays.is_held and replays.has_newer
        self._actions["newest"].setEnabled(is_waiting)
        self._newer.setVisible(is_waiting)
