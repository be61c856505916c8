"""Going back in a run: replaying the best of an earlier generation, and going on from there."""

from dataclasses import replace

from PySide6.QtCore import QObject

from xolemas.modes.coach.fitness_plot import FitnessPlot
from xolemas.session.document import Document
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplayRequest, ReplaySource
from xolemas.session.training.snapshot import Milestone, RestorePoint, RunSnapshot
from xolemas.session.training.training_run import TrainingRun
from xolemas.widgets.basics import Actions
from xolemas_core.model.population_edit import AdoptTeam, RestorePopulation


def _milestone(snapshot: RunSnapshot, generation: int) -> Milestone:
    """A run that was taken up from a checkpoint has no teams from before that."""
    return next(
        (one for one in reversed(snapshot.milestones) if one.first <= generation),
        snapshot.milestones[0],
    )


class RunRewind(QObject):
    """A recoaching mark restores the coaching and the population. Any other generation has only its best team left."""

    def __init__(
        self,
        plot: FitnessPlot,
        document: Document,
        run: TrainingRun,
        replays: ReplayChooser,
        actions: Actions,
    ) -> None:
        super().__init__(plot)
        self._plot = plot
        self._document = document
        self._run = run
        self._replays = replays
        self._restore = actions["restore"]
        self._picked: int | None = None
        plot.picked.connect(self._replay)
        self._restore.triggered.connect(self._go_back)
        replays.changed.connect(self._refresh)
        self._refresh()

    @property
    def _point(self) -> RestorePoint | None:
        """The one that was picked or, with nothing picked, the latest."""
        points = (
            self._run.snapshot.restore_points if self._run.snapshot and self._run.is_active else ()
        )
        return next(
            (point for point in reversed(points) if self._picked in (None, point.generation)), None
        )

    def _replay(self, generation: int) -> None:
        if snapshot := self._run.snapshot:
            milestone = _milestone(snapshot, generation)
            self._picked = max(generation, milestone.first)
            shown = min(self._picked, milestone.last)
            self._replays.play(ReplayRequest(milestone.team, f"Best of generation {shown:,}"))

    def _go_back(self) -> None:
        point = self._point
        picked = self._picked
        snapshot = self._run.snapshot
        state = self._document.state.sketching(self._document.state.picture)
        if point:
            state = replace(
                state,
                scenario=replace(state.scenario, coaching=point.scenario.coaching),
                population_edit=RestorePopulation(point.id),
            )
            text = f"The coaching and the population are those of generation {point.generation:,} again"
        elif picked and snapshot:
            state = replace(
                state, population_edit=AdoptTeam(_milestone(snapshot, picked).team, snapshot.team)
            )
            text = f"Learning goes on from the best of generation {picked:,}"
        else:
            return
        self._replays.choose(ReplaySource.BEST)
        self._document.edit("go back in the run", state)
        self._replays.captioned.emit(f"{text}. Ctrl+Z undoes this.")

    def _refresh(self) -> None:
        self._picked = (
            self._picked
            if self._replays.source is ReplaySource.PICKED and self._run.snapshot
            else None
        )
        self._plot.show_pick(self._picked)
        self._restore.setEnabled(bool(self._point or self._picked))
        self._restore.setIconText(
            f"Restore {self._point.generation:,}"
            if self._point
            else f"Back to {self._picked or 0:,}"
        )
