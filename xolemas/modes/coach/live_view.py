"""Draws the live game: the replay, what is laid over it, and its caption."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from xolemas.board.view import BoardView
from xolemas.modes.coach.crowd_board import CrowdBoard
from xolemas.modes.coach.move_explanation import MoveExplanation
from xolemas.session.document import Document
from xolemas.session.jobs.frame_priority import frame_gate
from xolemas.session.playback.crowd import crowd_at
from xolemas.session.playback.fog_of_war import FieldsOfView, SearchMaps, as_known, fogged_agent
from xolemas.session.playback.narration import Narration
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplaySource
from xolemas.session.playback.replay_scene import heading_at, replay_scene
from xolemas.session.scene import Scene
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    Actions,
    ShortLabel,
    column,
    row,
)
from xolemas_core.model import Agent, Role, World
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.objective_wording import outcome_words

_SIZE_FOR_TWO = QSize(480, 220)


def _titled(replay: Replay) -> str:
    return f"{replay.title}: {outcome_words(replay.scenario.level, replay.game.outcome)}"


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
        self.board = CrowdBoard(theme, Scene(document.scenario.world))
        self.board.setAccessibleName("Live game")
        self.first_board = BoardView(theme, Scene(document.scenario.world))
        self.first_board.setAccessibleName("First try")
        self.first_board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.first_title, self.title = ShortLabel(style="heading"), ShortLabel(style="heading")
        self.key = ShortLabel(style="small")
        """Says what the faint things on the board are."""
        for line in (self.first_title, self.title, self.key):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._narration: Narration | None = None
        self._drawn: Replay | None = None
        self.unseen: set[Agent] = set()
        """Those whom the fog hides."""
        self._views = FieldsOfView(run.engine, self)
        self._search_maps = SearchMaps(run.engine, self)
        self._fogged: Agent | None = None
        self._first = QWidget()
        self._first.setLayout(
            column(self.first_title, self.first_board, spacing=0, grow=self.first_board)
        )
        own = QWidget()
        own.setLayout(column(self.title, self.board, spacing=0, grow=self.board))
        boards = row(self._first, own)
        for half in (self._first, own):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            boards.setStretchFactor(half, 1)
        self._boards = boards
        self.setLayout(column(boards, self.key, spacing=0, grow=boards))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        actions["first_try"].triggered.connect(replays.compare_with_first_try)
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _reset(self) -> None:
        self.board.flash("")
        self.board.fit()

    def _refresh(self) -> None:
        replay = self.replays.replay
        self.why.examine(replay, self.why.name)
        self._follow_fog()
        self._actions["first_try"].setEnabled(self.replays.can_compare)
        beside = replay.beside if replay and self._is_large else None
        if replay and beside:
            self.first_title.setText(_titled(beside))
            self.title.setText(_titled(replay))
        self._first.setVisible(bool(beside))
        self.title.setVisible(bool(beside))
        spare = self._spare_height(beside.scenario.world) if beside else 0
        self._boards.setContentsMargins(0, spare // 2, 0, spare // 2)
        # It keeps its line while learning is watched, or the board would jump from game to game.
        has_key = self._fogged or self.replays.source is ReplaySource.BEST
        self.key.setVisible(bool(has_key) and self._is_large)
        self.key.setText("  ·  ".join(self._key_entries()))
        if not (self.replays.playhead.is_playing and replay is self._drawn):
            self._draw()

    @property
    def _is_large(self) -> bool:
        return self.size().expandedTo(_SIZE_FOR_TWO) == self.size()

    def _spare_height(self, world: World) -> int:
        """What two boards of a wide level leave over, which would part them from their titles."""
        lines = self.title.sizeHint().height() + self.key.sizeHint().height()
        return max(self.height() - lines - self.width() // 2 * world.height // world.width, 0)

    def _key_entries(self) -> list[str]:
        replay, fogged = self.replays.replay, self._fogged
        if fogged:
            quarry = "hunter" if fogged.role is Role.PREY else "prey"
            entries = [
                f"Lit: what {fogged.name} sees",
                f"Outline: where the {quarry} was last known",
            ]
            return entries + ["Tinted: where it may be"] * bool(fogged.tactics)
        entries = [replay.footnote] if replay and replay.footnote else []
        if replay and self._shows("crowd") and replay.has_visible_crowd:
            entries.append("Faint figures: other teams. Learning keeps the best, and varies them")
        if replay and replay.ghost and self._shows("ghost"):
            entries.append(f"Outline: the team {replay.ghost_title}")
        return entries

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

    def _shows(self, switch: str) -> bool:
        """Other teams would distract from one character's reasons, or from what it knows."""
        return self._actions[switch].isChecked() and not (self.why.name or self._fogged)

    def _draw(self) -> None:
        if self.board.isVisible():
            frame_gate.shut()
        scenario, replay = self._document.scenario, self.replays.replay
        playhead = self.replays.playhead
        self.why.show_turn(playhead.turn)
        self.unseen, self.board.crowd, self._drawn = set(), (), replay
        if not replay:
            self.board.show_scene(Scene.of(scenario, scenario.level.start))
            self.drawn.emit()
            return
        costumes, with_trails = costumes_of(scenario), self._actions["trails"].isChecked()
        scene = replay_scene(replay, costumes, playhead.time, with_trails, self._shows("ghost"))
        if self._fogged:
            search_map = self._search_maps.at(playhead.turn)
            scene = as_known(scene, replay, self._fogged, playhead.turn, self._views, search_map)
            self.unseen = set(replay.scenario.level.opponents(self._fogged)) - {
                piece.agent for piece in scene.characters
            }
        if self._shows("crowd") and playhead.time < playhead.turns:
            self.board.crowd = crowd_at(replay.scenario.level, replay.crowd, playhead.time)
        if replay.beside and self._is_large:
            self.first_board.show_scene(
                replay_scene(replay.beside, costumes, playhead.time, with_trails)
            )
        scene = self.why.marked(scene)
        if self.replays.source is ReplaySource.BEST and not (self.why.name or replay.beside):
            scene = self._stall_detector.marked(scene)
        self.board.show_scene(scene, replay.remark or self._running_caption(replay))
        self.drawn.emit()

    def _running_caption(self, replay: Replay) -> str:
        playhead = self.replays.playhead
        if self._fogged and playhead.turn < playhead.turns:
            return f"What {self._fogged.name} knows"
        if not (self._narration and self._narration.replay is replay):
            self._narration = Narration(replay)
        return self._narration.at(playhead.turn, playhead.speed if playhead.is_playing else 0)
