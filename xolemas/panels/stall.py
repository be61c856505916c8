"""Notices that learning is getting nowhere, and gets a hint."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from xolemas.board.scene import Look, Scene
from xolemas.board.wording import action_phrase
from xolemas.document import Document
from xolemas.jobs.engine import Lane
from xolemas.jobs.run import Run
from xolemas.jobs.tasks import hint_task
from xolemas.panels.watch import Task, Watch
from xolemas_core.model import Recording
from xolemas_core.model.findings import Hint

_PATIENCE = 10
"""Generations without a catch."""
_GOOD_ENOUGH = 0.5
"""With chance, a team that wins this share of its games is not stuck."""


class Stall(QObject):
    changed = Signal()

    def __init__(self, document: Document, run: Run, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._run = document, run
        self.hint: Hint | None = None
        self._game: Recording | None = None
        self._watch = Watch(run.engine, Lane.STUDY, window, self._question)
        self._watch.answered.connect(self._show)
        run.changed.connect(self._follow)
        document.scenario_edited.connect(self._forget)

    @property
    def text(self) -> str:
        if not (hint := self.hint):
            return ""
        if not hint.sap:
            return f"No catch yet: the hunters get stuck on turn {hint.turn}, at the red ring. Try drawing a route."
        advice = f"{hint.sap.agent} should {action_phrase(hint.sap.action)}"
        return f"No catch yet: it gets stuck at the red ring. Hint: on turn {hint.turn}, {advice}."

    def marked(self, scene: Scene) -> Scene:
        if not self.hint:
            return scene
        scene = replace(scene, snags=tuple(self.hint.stuck.values()))
        if not (sap := self.hint.sap):
            return scene
        arrow = Scene.of(self._document.scenario, sap.picture, [sap]).arrows[0]._replace(is_dashed=True)
        ghost = replace(arrow.piece, look=Look.GHOST, tint="coached")
        return replace(scene, pieces=(*scene.pieces, ghost), arrows=(*scene.arrows, arrow))

    def accept(self) -> None:
        if self.hint and (sap := self.hint.sap):
            desk = self._document.desk.sketching(sap.picture).with_action(sap.agent, sap.action)
            self._document.edit("accept the hint", desk)

    def _follow(self) -> None:
        snapshot = self._run.snapshot
        if not snapshot or snapshot.comparison or snapshot.score.rate >= _GOOD_ENOUGH:
            self._forget()
        elif snapshot.stalled_for >= (1 if snapshot.halt else _PATIENCE) and snapshot.game != self._game:
            self._game = snapshot.game
            self._watch.outdate(is_void=snapshot.halt is not None)

    def _question(self) -> Task | None:
        snapshot = self._run.snapshot
        if not (snapshot and self._game) or snapshot.game.caught:
            return None
        return partial(hint_task, snapshot.scenario, snapshot.team, snapshot.game)

    def _forget(self) -> None:
        self._watch.cancel()
        self._game = None
        if self.hint:
            self._show(None)

    def _show(self, hint: Hint | None) -> None:
        self.hint = hint
        self.changed.emit()
