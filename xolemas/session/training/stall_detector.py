"""Notices that learning is getting nowhere, marks the place, and gets a suggestion."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from xolemas.session.captions import order_phrase
from xolemas.session.document import Document
from xolemas.session.editing.route_fitter import RouteFitter
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import suggestion_task
from xolemas.session.scene import PieceStyle, Scene
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.session.training.training_run import TrainingRun
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model import Cell, Level, Score
from xolemas_core.model.objective_wording import opening, winner_words
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.stuck_places import stuck_turn
from xolemas_core.model.study_results import CoachingSuggestion

_PATIENCE = 10
"""Generations without a catch."""
_GOOD_ENOUGH = 0.5
"""Where games vary, a team that wins this share of its games is not stuck."""
_GOOD_ENOUGH_AGAINST_A_GOAL = 0.1
"""Prey that can win are meant to, so it is enough to stop them in this share."""


def is_failing(level: Level, score: Score) -> bool:
    """Return whether so few games go the hunters' way that a run may be stuck."""
    enough = _GOOD_ENOUGH_AGAINST_A_GOAL if level.prey_wins else _GOOD_ENOUGH
    return Stakes.of(level).held(score) / score.games < enough


class StallDetector(QObject):
    """Notices that the best team is stuck, and looks for a suggestion."""

    changed = Signal()

    def __init__(
        self, document: Document, run: TrainingRun, route_fitter: RouteFitter, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._run = run
        self._route_fitter = route_fitter
        self.stuck_places: tuple[Cell, ...] = ()
        self.suggestion: CoachingSuggestion | None = None
        self._seen: RunSnapshot | None = None
        self._job = LatestJob(run.engine, JobQueue.HINT, self, all_cores())
        self._job.answered.connect(self._show)
        self._job.refused.connect(self.changed)
        run.changed.connect(self._follow)

    @property
    def text(self) -> str:
        """The banner's words about the stuck team and the suggestion. Empty if it is not stuck."""
        if not self.stuck_places:
            return ""
        if not (suggestion := self.suggestion):
            advice = (
                "Trying out suggestions…" if self._job.is_busy else "Try drawing a route past it."
            )
        else:
            what = (
                f"on the dashed spot, {sap.agent} should {order_phrase(sap.order)}"
                if (sap := suggestion.sap)
                else "take the dotted way"
            )
            advice = f"Suggestion: {what}." + (
                " Then {1} tries at learning succeed, not {0}.".format(*suggestion.gain)
                if suggestion.gain and suggestion.gain[0] < suggestion.gain[1]
                else ""
            )
        if (level := self._document.scenario.level).prey_wins:
            return f"{opening(winner_words(level))} gets past the red ring, and wins. {advice}"
        return f"Stuck at the red ring. {advice}"

    def marked(self, scene: Scene) -> Scene:
        """Return a scene with the stuck places and the suggestion drawn on it."""
        scene = replace(scene, stuck_places=self.stuck_places)
        if self.suggestion and self.suggestion.play:
            return replace(
                scene,
                paths=tuple(
                    path._replace(is_dashed=True)
                    for path in scene.with_play(self.suggestion.play).paths
                ),
            )
        if not (self.suggestion and (sap := self.suggestion.sap)):
            return scene
        arrow = (
            Scene.of(self._document.scenario, sap.picture, [sap]).arrows[0]._replace(is_dashed=True)
        )
        ghost = replace(arrow.piece, look=PieceStyle.GHOST, tint="coached")
        return replace(scene, pieces=(*scene.pieces, ghost), arrows=(*scene.arrows, arrow))

    def accept(self) -> None:
        """Add the suggestion to the coaching."""
        if self.suggestion and (sap := self.suggestion.sap):
            state = self._document.state.with_moment_of(sap.agent, sap.situation)
            holder = state.agent or sap.agent
            self._document.edit("accept the suggestion", state.with_order(holder, sap.order))
        elif self.suggestion and self.suggestion.play:
            self._route_fitter.fit(
                "accept the suggestion",
                replace(self.suggestion.play, name=self._route_fitter.fresh_name("Suggestion")),
            )

    def _follow(self) -> None:
        """Check each snapshot for a stall. A suggestion that takes trials serves for all of it."""
        snapshot, scenario = self._run.snapshot, self._document.scenario
        is_current = (
            snapshot
            and not snapshot.comparison
            and snapshot.scenario.coaching.learner_input == scenario.coaching.learner_input
        )
        if not (snapshot and is_current) or not is_failing(scenario.level, snapshot.score):
            self._forget()
        elif (
            snapshot.stalled_for >= (1 if snapshot.halt else _PATIENCE)
            and snapshot is not self._seen
        ):
            is_quick = snapshot.scenario.has_varied_games and not scenario.level.has_objectives
            if not self._seen or is_quick:
                self._job.ask(
                    partial(suggestion_task, snapshot.scenario, snapshot.team, snapshot.game)
                )
            board = snapshot.game.picture(stuck_turn(scenario, snapshot.game))
            self._seen = snapshot
            self.stuck_places = tuple(
                board[agent.name][:2] for agent in scenario.level.learning_hunters
            )
            self.changed.emit()

    def _forget(self) -> None:
        if self._seen:
            self._job.cancel()
            self._seen, self.stuck_places = None, ()
            self._show(None)

    def _show(self, suggestion: CoachingSuggestion | None) -> None:
        self.suggestion = suggestion
        self.changed.emit()
