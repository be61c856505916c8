"""Going back in a run: replaying the best of an earlier generation, and going on from there."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplayRequest, ReplaySource
from xolemas.session.training.snapshot import BestTeamPeriod, RestorePoint, RunSnapshot
from xolemas.session.training.training_run import TrainingRun
from xolemas_core.model.population_edit import AdoptTeam, RestorePopulation


def _milestone(snapshot: RunSnapshot, generation: int) -> BestTeamPeriod:
    """A run that was taken up from a checkpoint has no teams from before that."""
    return next(
        (one for one in reversed(snapshot.milestones) if one.first <= generation),
        snapshot.milestones[0],
    )


class RunRewind(QObject):
    """Replays the best team of an earlier generation, and takes the run back to there.

    A recoaching mark restores the coaching and the population. Any other generation has only its
    best team left.
    """

    changed = Signal()

    def __init__(
        self, document: Document, run: TrainingRun, replays: ReplayChooser, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._run = run
        self._replays = replays
        self.picked: int | None = None
        """The generation whose best team is on show."""
        replays.changed.connect(self._follow_replays)

    @property
    def restore_point(self) -> RestorePoint | None:
        """The restore point that was picked or, with nothing picked, the latest."""
        points = (
            self._run.snapshot.restore_points if self._run.snapshot and self._run.is_active else ()
        )
        return next(
            (point for point in reversed(points) if self.picked in (None, point.generation)), None
        )

    def pick(self, generation: int) -> None:
        """Replay the best team of a generation."""
        if snapshot := self._run.snapshot:
            milestone = _milestone(snapshot, generation)
            self.picked = max(generation, milestone.first)
            shown = min(self.picked, milestone.last)
            self._replays.play(ReplayRequest(milestone.team, f"Best of generation {shown:,}"))

    def go_back(self) -> None:
        """Go on from the restore point or the picked generation, as one step of undo."""
        point = self.restore_point
        picked = self.picked
        snapshot = self._run.snapshot
        state = self._document.state.sketching(self._document.state.picture)
        if point:
            state = replace(
                state,
                scenario=replace(state.scenario, coaching=point.scenario.coaching),
                population_edit=RestorePopulation(point.id),
            )
            text = (
                f"The coaching and the population are those of generation {point.generation:,} "
                "again"
            )
        elif picked and snapshot:
            state = replace(
                state, population_edit=AdoptTeam(_milestone(snapshot, picked).team, snapshot.team)
            )
            text = f"Learning goes on from the best of generation {picked:,}"
        else:
            return
        self._replays.choose(ReplaySource.BEST)
        self._document.edit("go back in the run", state)
        self._replays.captioned.emit(f"{text}. Undo takes this back.")

    def _follow_replays(self) -> None:
        if self._replays.source is not ReplaySource.PICKED or not self._run.snapshot:
            self.picked = None
        self.changed.emit()
