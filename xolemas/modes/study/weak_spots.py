"""The heat map of the starts from which the team loses."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from xolemas.board.cursor_board import CursorBoard
from xolemas.board.overlays import HeatMapOverlay
from xolemas.board.tools.gesture import Gesture
from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.tasks import weak_spots_task
from xolemas.session.playback.replay_chooser import ReplayRequest
from xolemas.session.scene import Scene
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas.widgets.basic_widgets import STRETCH, Actions, column, label, row
from xolemas.widgets.character_icons import show_portraits
from xolemas.widgets.fields import DropDown
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model import Cell
from xolemas_core.model.objective_wording import ignored_goal_remark, opening, winner_words
from xolemas_core.model.stakes import goal_seekers
from xolemas_core.model.study_results import StartAreaResult, WeakSpots
from xolemas_core.model.wording import counted, percent

_HOW = "Click a start to watch that game in Coach mode, or right-click to keep it as a drill."
_CLICK = "Click one to watch that game, ready to coach."


class HeatMapBoard(CursorBoard):
    """The board of the heat map, on which a start is picked."""

    picked = Signal(bool)
    """The cell under the cursor, and whether to keep it rather than replay it."""
    picks_starts = True
    """Without, it only displays."""

    def point_at(self, cell: Cell) -> None:
        """Move the cursor to a cell, if starts can be picked."""
        if self.picks_starts:
            super().point_at(cell)

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Pick the start under the pointer: to replay it, or with the right button to keep it."""
        if self.scene.world.contains(*(cell := self.camera.cell(point))):
            self.point_at(cell)
            self.picked.emit(button is Qt.MouseButton.RightButton)
        return None

    def enter(self, cell: Cell) -> None:
        """Pick the start under the cursor, to replay it."""
        self.picked.emit(False)

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Say how to replay a start or keep it as a drill."""
        if not self.picks_starts:
            return super().advice(point)
        return Qt.CursorShape.PointingHandCursor, _HOW


class WeakSpotsPage(QWidget):
    """Tries the chosen team from every start, and shows where it loses."""

    game_picked = Signal(object)
    drill_picked = Signal(object)

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        engine: JobRunner,
        board: HeatMapBoard,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._document = document
        self._team_selection = team_selection
        self._actions = actions
        self.found: WeakSpots | None = None
        self._is_rough = False
        """Whether the next answer is a first, rough one."""
        self.board = board
        self.varied = DropDown(
            "Character that starts anywhere",
            "Whose start is varied. The others start as they always do.",
            8,
        )
        self.summary, self._key = (label(style=style, wraps=True) for style in ("strong", "small"))
        self.job = WhileVisibleJob(engine, JobQueue.STUDY, self, self._question, all_cores())
        varying = row(label("Try every start of", "muted"), self.varied, grow=self.varied)
        self.setLayout(column(varying, self.summary, self._key, STRETCH))

        self.varied.activated.connect(lambda: self._follow(True))
        self.board.pointed.connect(self._draw)
        self.board.picked.connect(self._pick)
        self.job.answered.connect(self._receive)
        self.job.refused.connect(self.summary.setText)
        actions["keep_spot"].triggered.connect(self._keep_a_loss)
        document.opened.connect(self._reset)
        document.level_changed.connect(lambda: self._show(None))
        team_selection.changed.connect(self._follow)
        self._reset()

    @property
    def _spot(self) -> StartAreaResult | None:
        return self.found.at(self.board.cell) if self.found and self.board.cell else None

    def showEvent(self, event: QShowEvent) -> None:
        self._draw_map()

    def hideEvent(self, event: QHideEvent) -> None:
        self._draw_map()

    def _reset(self) -> None:
        self.varied.clear()
        self.board.cell = None
        self._follow(True)

    def _offer(self) -> None:
        scenario = self._document.scenario
        names = [agent.name for agent in scenario.agents if not agent.is_fixed]
        likely = [
            self.varied.currentText(),
            *(agent.name for agent in goal_seekers(scenario.level)),
            *(agent.name for agent in scenario.agents if not agent.start),
            *names,
        ]
        self.varied.offer(names, names.index(next(name for name in likely if name in names)))
        show_portraits(self.varied, scenario, self.board.theme.colours)

    def _follow(self, is_void: bool) -> None:
        self._offer()
        if is_void:
            self._is_rough = self._document.scenario.level.has_expensive_turns
        self.job.outdate(is_void)
        if not self.found:
            self._show(None)

    def _question(self) -> Task:
        return partial(
            weak_spots_task,
            self._document.scenario,
            self._team_selection.team,
            self.varied.currentText(),
            self._is_rough,
        )

    def _receive(self, found: WeakSpots) -> None:
        self._show(found)
        if self._is_rough:
            self._is_rough = False
            self.summary.setText("A first, rough map. Playing more games…")
            self.job.outdate()

    def _show(self, found: WeakSpots | None) -> None:
        self.found, spots = found, found.spots.values() if found else ()
        games, losses = sum(spot.games for spot in spots), sum(spot.losses for spot in spots)
        has_learned = self._team_selection.team.learned
        advice = "" if has_learned else " The team has learned nothing yet: press Learn."
        level, loses = self._document.scenario.level, "It loses"
        key = "It loses from the red starts with a cross, and wins from the green ones."
        if level.prey_wins:
            loses = f"{opening(winner_words(level))} wins"
            key = f"{loses} from red starts, and is stopped from green ones."
            advice = f" {remark}" if (remark := ignored_goal_remark(level)) else advice
        self._key.setText(f"{key} {_CLICK}")
        self.summary.setText(
            f"{loses} {percent(losses / games)} of {games:,} games.{advice}"
            if games
            else "Playing…"
        )
        self._draw_map()

    def _draw_map(self) -> None:
        """The board is shared, so it is left alone while this page is hidden."""
        found, world = self.found if self.isVisible() else None, self._document.scenario.world
        has_losses = bool(found and any(spot.losses for spot in found.spots.values()))
        self._actions["keep_spot"].setEnabled(has_losses)
        if self.isVisible():
            self.board.show_overlay(HeatMapOverlay(world, found) if found else None)
            self._draw()

    def _draw(self) -> None:
        scenario, spot = self._document.scenario, self._spot
        note = ("Lost" if spot.losses else "Won") + " from here" if spot else ""
        if spot and 0 < spot.losses < spot.games:
            note = f"{spot.losses} of {spot.games} games lost from here"
        if spot and scenario.level.prey_wins:
            winner = opening(winner_words(scenario.level))
            note = f"{winner} wins {spot.losses} of {counted(spot.games, 'game')} from here"
        self.board.show_scene(
            Scene.of(scenario, spot.start if spot else scenario.level.start), note
        )

    def _pick(self, as_drill: bool) -> None:
        if (spot := self._spot) and as_drill:
            self.drill_picked.emit(spot.start)
        elif spot:
            title = f"{title_of(self._team_selection.chosen)}, from a start on the heat map"
            self.game_picked.emit(
                ReplayRequest(self._team_selection.team, title, spot.start, spot.chance_seed)
            )

    def _keep_a_loss(self) -> None:
        """Make a drill of a lost start: the one under the cursor, or else the worst."""
        drills = self._document.scenario.coaching.drill_starts
        lost = (
            [spot for spot in self.found.spots.values() if spot.losses and spot.start not in drills]
            if self.found
            else []
        )
        worst = max(lost, key=lambda spot: (spot.losses / spot.games, spot.games), default=None)
        if spot := self._spot if self._spot in lost else worst:
            self.drill_picked.emit(spot.start)
