"""Draws the live game: the replay, what is laid over it, and its caption."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from xolemas.board.live_board import LiveBoard
from xolemas.board.overlays import OtherTeamsOverlay
from xolemas.modes.coach.legend import Legend
from xolemas.modes.coach.move_explanation import MoveExplanation
from xolemas.session.document import Document
from xolemas.session.playback.fog_of_war import FieldsOfView, SearchMaps, as_known, fogged_agent
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplaySource
from xolemas.session.playback.replay_scene import heading_at, replay_scene
from xolemas.session.scene import Scene
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    Actions,
    row,
)
from xolemas_core.model import Agent
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.objective_wording import opening, outcome_words


def _outcome(replay: Replay, turn: int) -> str:
    game = replay.game
    if turn == game.turns:
        return opening(outcome_words(replay.scenario.level, game.outcome))
    if game.stuck_at is not None and turn >= game.stuck_at:
        rules = replay.scenario.played_by(replay.team).coaching.rules
        if replay.scenario.level.coachable and not (replay.team.saps or rules):
            return "Nothing is coached or learned yet. F5 learns"
        return f"Stuck: it repeats itself from turn {game.stuck_at}"
    return ""


class LiveView(QWidget):
    """The board of the live game, kept in step with the chosen replay."""

    drawn = Signal()

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        replays: ReplayChooser,
        stall_detector: StallDetector,
        why: MoveExplanation,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._document = document
        self._run = run
        self.replays = replays
        self._stall_detector = stall_detector
        self.why = why
        self._actions = actions
        self.board = LiveBoard(theme, Scene(document.scenario.world))
        self.board.setAccessibleName("Live game")
        self.legend = Legend(theme)
        self.unseen: set[Agent] = set()
        """Those whom the fog hides."""
        self._views = FieldsOfView(run.engine, self)
        self._search_maps = SearchMaps(run.engine, self)
        self._fogged: Agent | None = None
        self.setLayout(row(self.board))

        actions["fit"].triggered.connect(self.board.fit)
        document.opened.connect(self._reset)
        replays.captioned.connect(lambda text: self.board.flash(text, "prey"))
        for signal in (self._views.changed, self._search_maps.changed, document.scenario_edited):
            signal.connect(self._draw)
        document.changed.connect(self._follow_playbook)
        replays.playhead.moved.connect(self._draw)
        switches = (actions[name].toggled for name in ("trails", "crowd", "ghost", "fog"))
        for signal in (
            replays.changed,
            why.changed,
            stall_detector.changed,
            theme.changed,
            *switches,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _reset(self) -> None:
        self.board.flash("")
        self.board.fit()

    def _refresh(self) -> None:
        replays, replay, snapshot = self.replays, self.replays.replay, self._run.snapshot
        self.why.examine(replay, self.why.name)
        is_examined = bool(self.why.name)
        self._follow_fog()
        is_plain = not (is_examined or self._fogged)
        wants_other_teams = (
            replays.source is ReplaySource.BEST and self._actions["crowd"].isChecked() and is_plain
        )
        if not (wants_other_teams and replay and snapshot):
            self.board.show_overlay(None)
        elif snapshot.game.trace[0] == replay.game.trace[0]:
            self.board.show_overlay(OtherTeamsOverlay(snapshot.trails))
        self.legend.explain(
            wants_other_teams,
            replay.ghost_title if replay and replay.ghost and self._has_ghost else "",
            self._fogged,
        )
        self._draw()

    def _follow_playbook(self) -> None:
        """The fog is that of the agent whose playbook is open, unless another is examined."""
        if self._fogged or not self.replays.replay:
            self._refresh()

    def _follow_fog(self) -> None:
        replay, state = self.replays.replay, self._document.state
        agent = fogged_agent(
            replay.scenario if replay else state.scenario, self.why.name, state.agent
        )
        self._actions["fog"].setEnabled(agent is not None)
        self._fogged = agent if replay and self._actions["fog"].isChecked() else None
        if replay and self._fogged:
            game, name, turns = replay.game, self._fogged.name, range(replay.game.turns + 1)
            cells = [game.picture(turn)[name][:2] for turn in turns]
            headings = [heading_at(game, name, turn) for turn in turns]
            self._views.want(replay.scenario, agent, cells, headings)
            self._search_maps.want(replay, self._fogged)

    @property
    def _has_ghost(self) -> bool:
        return self._actions["ghost"].isChecked() and not (self.why.name or self._fogged)

    def _draw(self) -> None:
        replays = self.replays
        scenario = self._document.scenario
        engine = self._run.engine
        replay, playhead = replays.replay, replays.playhead
        self.why.show_turn(playhead.turn)
        costumes, self.unseen = costumes_of(scenario), set()
        if replay:
            with_trails = self._actions["trails"].isChecked()
            scene = replay_scene(replay, costumes, playhead.time, with_trails, self._has_ghost)
            note = _outcome(replay, playhead.turn)
            if self._fogged:
                search_map = self._search_maps.at(playhead.turn)
                scene = as_known(
                    scene, replay, self._fogged, playhead.turn, self._views, search_map
                )
                self.unseen = set(replay.scenario.level.opponents(self._fogged)) - {
                    piece.agent for piece in scene.characters
                }
                note = note or f"What {self._fogged.name} knows"
            scene = self.why.marked(scene)
            is_stalled = replays.source is ReplaySource.BEST and not self.why.name
            self.board.show_scene(self._stall_detector.marked(scene) if is_stalled else scene, note)
        else:
            self.board.show_scene(
                Scene.of(scenario, scenario.level.start), "" if engine.is_ready else engine.activity
            )
        self.drawn.emit()
