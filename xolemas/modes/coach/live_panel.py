"""The live game with its controls: the best team, the coaching alone, or another game."""

from functools import partial

from xolemas.modes.coach.agent_status_list import AgentStatusList
from xolemas.modes.coach.live_view import LiveView
from xolemas.modes.coach.move_explanation import MoveExplanation
from xolemas.modes.coach.stage_panel import StagePanel, menu_button
from xolemas.session.document import Document
from xolemas.session.editing.play_edits import with_drill
from xolemas.session.editing.playbook_moments import with_moment
from xolemas.session.editing.rule_edits import with_decider_open
from xolemas.session.playback.replay import BEST_TITLE, TimelineMarks
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplaySource
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, ShortLabel, button, column, label, row
from xolemas.widgets.fields import DropDown
from xolemas.widgets.replay_controls import ReplayControls
from xolemas_core.model import InputError
from xolemas_core.model.costumes import costumes_of

_SOURCES = ReplaySource.BEST, ReplaySource.COACHING, ReplaySource.LOADED
_IN_MENU = (
    "coach_here",
    "why",
    "first_try",
    "another",
    "take_over_from_here",
    "keep_drill",
    "fog",
    "trails",
    "save_gif",
    "fit",
    "side_by_side",
)


class LivePanel(StagePanel):
    """Replays the chosen game, with what each character is doing and the replay controls."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        replays: ReplayChooser,
        stall_detector: StallDetector,
        actions: Actions,
    ) -> None:
        why = MoveExplanation(theme, run.engine, actions)
        view = LiveView(theme, document, run, replays, stall_detector, why, actions)
        super().__init__(view.board, actions)
        self._document, self._actions, self.replays = document, actions, replays
        self.why, self.view, self.board = why, view, view.board
        self.replay_controls = ReplayControls(theme, replays.playhead, actions)
        self.agent_status = AgentStatusList(theme)
        self.turn, self.title = label(style="muted"), ShortLabel(style="small")
        self.turn.setMinimumWidth(self.turn.fontMetrics().horizontalAdvance("turn 000 of 000"))
        self.source = DropDown("Team to watch", "Which team the live game shows.")
        self.source.setPlaceholderText("A picked game")
        self._offered: list[ReplaySource] = []
        self._newer = button(actions["newest"], "framed")
        menu = menu_button(self.board, actions, _IN_MENU)
        controls = row(
            self.replay_controls,
            self.turn,
            self._newer,
            self.source,
            menu,
            grow=self.replay_controls,
        )
        status = row(self.agent_status, self.title, spacing=12, grow=self.agent_status)
        self.lay_out(view, column(controls, status, spacing=0))

        for source in _SOURCES:
            actions[source.value].triggered.connect(partial(self._choose, source))
        self.source.activated.connect(lambda index: self._choose(self._offered[index]))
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
        self.agent_status.clicked.connect(self._examine)
        self.board.grabbed.connect(lambda: self._examine(""))
        view.drawn.connect(self._draw)
        for signal in (replays.changed, self.why.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _choose(self, source: ReplaySource, _: bool = False) -> None:
        self.replays.choose(source)

    def _examine(self, name: str) -> None:
        playhead = self.replays.playhead
        if name and self.replays.replay:
            playhead.seek(playhead.turn)
        self.why.examine(self.replays.replay, name)

    def _examine_next(self) -> None:
        """Each character that can be coached in turn, and then none."""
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
            self.board.flash("That card is no longer in the coaching.")

    def _coach_from_here(self) -> None:
        playhead = self.replays.playhead
        if replay := self.replays.replay:
            playhead.seek(playhead.turn)
            self._document.edit(
                f"copy turn {playhead.turn} to the board",
                with_moment(self._document.state, replay.game, playhead.turn, self.why.name),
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
        replays, actions = self.replays, self._actions
        replay = replays.replay
        self.why.examine(replay, self.why.name)
        replays.is_examined = bool(self.why.name)
        actions["why"].setChecked(replays.is_examined)
        for source in _SOURCES:
            actions[source.value].setEnabled(replays.offers(source))
            actions[source.value].setChecked(source is replays.source)
        self._offered = offered = [source for source in _SOURCES if replays.offers(source)]
        names = {source: actions[source.value].text().replace("&", "") for source in offered}
        if loaded := self._document.loaded:
            names[ReplaySource.LOADED] = loaded.name
        self.source.offer(
            [names[source] for source in offered],
            offered.index(replays.source) if replays.source in offered else -1,
        )
        self.source.setVisible(offered != [replays.source])
        actions["another"].setEnabled(
            self._document.scenario.level.has_chance
            and replays.source in (ReplaySource.COACHING, ReplaySource.LOADED)
        )
        for name in ("coach_here", "why", "keep_drill", "save_gif", "take_over_from_here"):
            actions[name].setEnabled(replay is not None)
        self.title.setText(replay.caption if replay else "")
        title = replay.title if replay else ""
        is_overtaken = title == BEST_TITLE and replays.has_newer
        self.subtitle.setText("An earlier best team" if is_overtaken else title)
        self._draw()

    def _draw(self) -> None:
        replays, scenario = self.replays, self._document.scenario
        replay, playhead = replays.replay, replays.playhead
        self.board.is_moving = playhead.is_playing
        self.board.is_paused = playhead.is_held or not replay
        self.turn.setText(f"turn {playhead.turn} of {playhead.turns}" if replay else "")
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
