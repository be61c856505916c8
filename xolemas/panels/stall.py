"""Notices that learning is getting nowhere, marks the place, and gets a hint."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from xolemas.board.scene import Look, Scene
from xolemas.board.wording import order_phrase
from xolemas.document import Document
from xolemas.jobs.engine import Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.run import Run
from xolemas.jobs.snapshot import Snapshot
from xolemas.jobs.tasks import hint_task
from xolemas.panels.drafter import Drafter
from xolemas_core.game.slices import all_cores
from xolemas_core.model import Cell
from xolemas_core.model.findings import Hint
from xolemas_core.model.snags import stuck_turn

_PATIENCE = 10
"""Generations without a catch."""
_GOOD_ENOUGH = 0.5
"""With chance, a team that wins this share of its games is not stuck."""


class Stall(QObject):
    changed = Signal()

    def __init__(self, document: Document, run: Run, drafter: Drafter, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._run, self._drafter = document, run, drafter
        self.snags: tuple[Cell, ...] = ()
        self.hint: Hint | None = None
        self._seen: Snapshot | None = None
        self._inquiry = Inquiry(run.engine, Lane.HINT, self, all_cores())
        self._inquiry.answered.connect(self._show)
        self._inquiry.refused.connect(self.changed)
        run.changed.connect(self._follow)

    @property
    def text(self) -> str:
        if not self.snags:
            return ""
        if not (hint := self.hint):
            advice = "Trying out hints…" if self._inquiry.is_busy else "Try drawing a route past it."
        else:
            what = (
                f"on the dashed spot, {hint.sap.agent} should {order_phrase(hint.sap.order)}"
                if hint.sap
                else "take the dotted way"
            )
            advice = f"Hint: {what}." + (
                " Then {1} runs succeed, not {0}.".format(*hint.gain)
                if hint.gain and hint.gain[0] < hint.gain[1]
                else ""
            )
        return f"Stuck at the red ring. {advice}"

    def marked(self, scene: Scene) -> Scene:
        scene = replace(scene, snags=self.snags)
        if self.hint and self.hint.play:
            return replace(
                scene, paths=tuple(path._replace(is_dashed=True) for path in scene.with_play(self.hint.play).paths)
            )
        if not (self.hint and (sap := self.hint.sap)):
            return scene
        arrow = Scene.of(self._document.scenario, sap.picture, [sap]).arrows[0]._replace(is_dashed=True)
        ghost = replace(arrow.piece, look=Look.GHOST, tint="coached")
        return replace(scene, pieces=(*scene.pieces, ghost), arrows=(*scene.arrows, arrow))

    def accept(self) -> None:
        if self.hint and (sap := self.hint.sap):
            self._document.edit(
                "accept the hint",
                self._document.desk.considering(sap.agent, sap.situation).with_order(sap.agent, sap.order),
            )
        elif self.hint and self.hint.play:
            self._drafter.fit("accept the hint", replace(self.hint.play, name=self._drafter.fresh_name("Hint")))

    def _follow(self) -> None:
        """Without chance, a hint depends on the coaching alone, so one is enough for as long as the stall lasts."""
        snapshot, scenario = self._run.snapshot, self._document.scenario
        is_current = snapshot and not snapshot.comparison and snapshot.scenario.teaching == scenario.teaching
        if not (snapshot and is_current) or snapshot.score.rate >= _GOOD_ENOUGH:
            self._forget()
        elif snapshot.stalled_for >= (1 if snapshot.halt else _PATIENCE) and snapshot is not self._seen:
            if not self._seen or scenario.has_chance:
                self._inquiry.ask(partial(hint_task, snapshot.scenario, snapshot.team, snapshot.game))
            board = snapshot.game.picture(stuck_turn(scenario, snapshot.game))
            self._seen, self.snags = snapshot, tuple(board[agent.name][:2] for agent in scenario.learning_hunters)
            self.changed.emit()

    def _forget(self) -> None:
        if self._seen:
            self._inquiry.cancel()
            self._seen, self.snags = None, ()
            self._show(None)

    def _show(self, hint: Hint | None) -> None:
        self.hint = hint
        self.changed.emit()
