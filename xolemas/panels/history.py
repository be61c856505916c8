"""Going back in a run: replaying the best of an earlier generation, and restoring it as it was at a recoaching."""

from dataclasses import replace

from PySide6.QtCore import QObject

from xolemas.document import Document
from xolemas.jobs.run import Run
from xolemas.jobs.snapshot import RestorePoint
from xolemas.panels.fitness_plot import FitnessPlot
from xolemas.panels.programme import Programme, Request, Source
from xolemas.panels.widgets import Actions
from xolemas_core.model.handover import Rewind


class History(QObject):
    def __init__(self, plot: FitnessPlot, document: Document, run: Run, programme: Programme, actions: Actions) -> None:
        super().__init__(plot)
        self._plot, self._document, self._run, self._programme = plot, document, run, programme
        self._restore = actions["restore"]
        self._picked: int | None = None
        plot.picked.connect(self._replay)
        self._restore.triggered.connect(self._rewind)
        programme.changed.connect(self._refresh)
        self._refresh()

    @property
    def _point(self) -> RestorePoint | None:
        """The one nearest to the generation that was picked, or else the latest."""
        snapshot = self._run.snapshot
        if not (snapshot and self._run.is_active):
            return None
        wished = snapshot.generation if self._picked is None else self._picked
        return min(snapshot.restore_points, key=lambda point: abs(point.generation - wished), default=None)

    def _replay(self, generation: int) -> None:
        if snapshot := self._run.snapshot:
            stone = next(stone for stone in reversed(snapshot.milestones) if stone.first <= generation)
            self._picked = min(generation, stone.last)
            self._programme.play(Request(stone.team, f"Best of generation {self._picked:,}"))

    def _rewind(self) -> None:
        if point := self._point:
            desk = self._document.desk.sketching(self._document.desk.picture)
            desk = replace(desk, scenario=desk.scenario.taught_as(point.scenario), handover=Rewind(point.id))
            self._programme.choose(Source.BEST)
            self._document.edit(f"restore generation {point.generation:,}", desk)

    def _refresh(self) -> None:
        self._picked = self._picked if self._programme.source is Source.PICKED else None
        self._plot.show_pick(self._picked)
        self._restore.setEnabled(self._point is not None)
        self._restore.setIconText(f"Restore {self._point.generation:,}" if self._point else "Restore")
