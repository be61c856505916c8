"""The window's handle on learning."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.session.editing.repertoire import differ_only_in_repertoire
from xolemas.session.jobs.heartbeat import Heartbeat
from xolemas.session.jobs.job_runner import JOIN_SECONDS, JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import finish_task
from xolemas.session.training.learning_speed import LearningSpeed
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.session.training.worker import TrainingWorker
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Scenario, Team
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.population_edit import AdoptTeam, PopulationEdit
from xolemas_core.model.run_plan import RunPlan

_POLL_MILLISECONDS = 30
_STOP_SECONDS = 0.1
"""How long Stop waits for the worker. One that is slower ends by itself."""


class RunPhase(Enum):
    """How far a learning run is, from the window's point of view."""

    IDLE = auto()
    WAITING = auto()
    """For the engine."""
    RUNNING = auto()
    PAUSED = auto()
    STOPPED = auto()
    """The run is over; its last snapshot remains."""


class TrainingRun(QObject):
    """Starts, pauses and stops learning, hands it edits, and holds its latest snapshot."""

    changed = Signal()
    """The phase, the snapshot or both."""
    began = Signal()
    discarding = Signal(object)
    """The last snapshot of a run that is about to be forgotten."""
    retired = Signal(object, bool)
    """The last snapshot of a run that has been replaced.

    The flag is set if a changed level ended it, and clear if another run did.
    """
    announced = Signal(object)
    """A `RunEvent`."""
    failed = Signal(str)

    def __init__(
        self, engine: JobRunner, scenario: Scenario, seed: int | None, parent: QObject | None = None
    ) -> None:
        """`seed` overrides the scenario's."""
        super().__init__(parent)
        self.engine = engine
        self.phase = RunPhase.IDLE
        self.snapshot: RunSnapshot | None = None
        self.pace = LearningSpeed.SHOW
        self._scenario, self._wished_seed = scenario, seed
        self.plan = RunPlan(scenario, 0)
        self._wish = self.plan
        """The plan of the run that is waiting for the engine, but for its scenario and seed."""
        self._resumed_checkpoint: Callable[[], Checkpoint] | None = None
        self._population_edit: PopulationEdit | None = None
        self._spent: set[PopulationEdit] = set()
        self._published: RunSnapshot | None = None
        self._replay_speed = 1.0
        self._worker: TrainingWorker | None = None
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        self._heartbeat = Heartbeat(self)
        self._ending: list[TrainingWorker] = []
        self._finishing = LatestJob(engine, JobQueue.FINISH, self)
        self._finishing.answered.connect(self._finished)
        self._finishing.refused.connect(self.failed)
        for signal in (engine.became_ready, engine.failed_to_load):
            signal.connect(self._begin_if_waiting)

    @property
    def is_active(self) -> bool:
        """Whether a run is waiting, learning or paused."""
        return self.phase not in (RunPhase.IDLE, RunPhase.STOPPED)

    @property
    def is_up_to_date(self) -> bool:
        """Whether the snapshot reflects every order given."""
        return bool(
            self._worker and self.snapshot and self.snapshot.revision == self._worker.orders_given
        )

    @property
    def settings_differ(self) -> bool:
        """Whether settings have changed that only the next run will follow."""
        return (
            self.plan.scenario.settings.following(self._scenario.settings)
            != self._scenario.settings
        )

    @property
    def checkpoint(self) -> Callable[[], Checkpoint] | None:
        """A function that makes a checkpoint of the run on any thread, if there is a run."""
        if self.phase is not RunPhase.WAITING and self.snapshot:
            return self.snapshot.checkpoint
        return self._resumed_checkpoint if self.is_active else None

    def resume_from(self, checkpoint: Checkpoint) -> None:
        """Replace the run by a checkpoint of this level, paused, under the present coaching."""
        self.stop()
        moved = checkpoint.moved_to(self._scenario)
        self._wait(RunPlan.resuming(moved), moved)

    def start(self, against: Team | None = None, onward_from: Team | None = None) -> None:
        """Resumes a paused run, or else begins a new one: see `RunPlan` for the teams."""
        self._finishing.cancel()
        if self._worker:
            self._spend_population_edit()
            self._worker.order(lambda session: session.resume())
            self._enter(RunPhase.RUNNING)
        else:
            self._wait(RunPlan(self._scenario, 0, against, onward_from))

    def pause(self) -> None:
        """Pause at once, and give up the generation that is under way."""
        if self._worker:
            self._worker.order(lambda session: session.pause(), is_urgent=True)
            self._enter(RunPhase.PAUSED)

    def stop(self) -> None:
        """End the run. Its last snapshot stays."""
        self._timer.stop()
        self._spend_population_edit()
        if self._worker:
            self._worker.close(_STOP_SECONDS)
            self._ending = [worker for worker in (*self._ending, self._worker) if worker.is_alive]
            self._worker = None
        self._finish()
        self._enter(RunPhase.STOPPED if self.snapshot else RunPhase.IDLE)

    def reset(self, scenario: Scenario) -> None:
        """Forgets the run, for another scenario."""
        self._forget()
        self._scenario = scenario
        self.stop()

    def close(self) -> None:
        """Forget the run, and wait for its threads to end."""
        self.reset(self._scenario)
        for worker in self._ending:
            worker.close(JOIN_SECONDS)

    def follow(self, scenario: Scenario, population_edit: PopulationEdit | None) -> None:
        """Apply an edit. One of the level ends the run; one of the coaching pauses it.

        After one that only changes what agents can be told, the run goes on from its best team.

        A population edit counts until the run resumes. After that it is history, which undo and
        redo do not repeat.
        """
        population_edit = None if population_edit in self._spent else population_edit
        if scenario.game_definition != self._scenario.game_definition:
            adopted = population_edit if isinstance(population_edit, AdoptTeam) else None
            if (self.is_active or adopted) and differ_only_in_repertoire(self._scenario, scenario):
                self._carry_over(scenario, adopted)
                return
            snapshot = self.snapshot
            self.reset(scenario)
            if snapshot:
                self.retired.emit(snapshot, True)
            return
        is_recoached = (scenario.coaching.learner_input, population_edit) != (
            self._scenario.coaching.learner_input,
            self._population_edit,
        )
        self._scenario, self._population_edit = scenario, population_edit
        if self._worker:
            self._hand_on(pauses=is_recoached, is_urgent=is_recoached)
        elif isinstance(population_edit, AdoptTeam):
            self.start(onward_from=population_edit.original)

    def set_pace(self, pace: LearningSpeed) -> None:
        """Change how fast generations follow each other, also during a run."""
        self.pace = pace
        self._retime()

    def set_replay_speed(self, turns_per_second: float) -> None:
        """Say how fast replays run, since one pace waits for each game to be watched."""
        self._replay_speed = turns_per_second
        self._retime()

    def _carry_over(self, scenario: Scenario, adopted: AdoptTeam | None) -> None:
        """Replace the run by a paused one on a changed level, which keeps what was learned."""
        plan, snapshot = self.plan if self._worker else self._wish, self.snapshot
        if self.phase is RunPhase.WAITING:
            snapshot = None
        learned = snapshot.team if snapshot and snapshot.generation else plan.onward_from
        if adopted:
            learned, self._population_edit = adopted.team, adopted
        change = LevelChange(self._scenario, scenario)
        against, onward_from = (team and change.team(team) for team in (plan.fixed, learned))
        self.reset(scenario)
        if snapshot:
            self.retired.emit(snapshot, False)
        self.start(against, onward_from)
        self.pause()

    def _hand_on(self, pauses: bool, is_urgent: bool = False) -> None:
        scenario, population_edit = self._scenario, self._population_edit
        if self._worker:
            self._worker.order(lambda session: session.follow(scenario, population_edit), is_urgent)
        if pauses:
            self._enter(RunPhase.PAUSED)

    def _spend_population_edit(self) -> None:
        if self._population_edit:
            self._spent.add(self._population_edit)
        self._population_edit = None

    def _forget(self) -> None:
        if self.snapshot:
            self.discarding.emit(self.snapshot)
        self._finishing.cancel()
        self.snapshot = self._published = None

    def _retime(self) -> None:
        if self._worker:
            self._worker.pace, self._worker.replay_speed = self.pace, self._replay_speed
            self._worker.order(lambda session: None)

    def _wait(self, plan: RunPlan, earlier: Checkpoint | None = None) -> None:
        self._wish = plan
        self._resumed_checkpoint = (lambda: earlier) if earlier else None
        self._enter(RunPhase.WAITING)
        self._begin_if_waiting()

    def _begin_if_waiting(self) -> None:
        if self.phase is RunPhase.WAITING and self.engine.problem:
            self.stop()
            self.failed.emit(self.engine.problem)
        elif self.phase is RunPhase.WAITING and self.engine.is_ready:
            if self.snapshot:
                self.retired.emit(self.snapshot, False)
            self._forget()
            seed = pick_seed(self._wished_seed, self._scenario.settings.seed)
            is_new = not self._resumed_checkpoint
            self.plan = (
                self._wish._replace(scenario=self._scenario, seed=seed) if is_new else self._wish
            )
            self._heartbeat.set_running(True)
            self._worker = TrainingWorker(self.plan, self.pace, self._replay_speed)
            self._timer.start()
            self.began.emit()
            self._enter(RunPhase.RUNNING)
            if not is_new:
                self.pause()
            if self._population_edit or not is_new:
                self._hand_on(pauses=True)

    def _finish(self) -> None:
        if self.snapshot and not self.snapshot.team_report:
            self._finishing.ask(
                partial(finish_task, self.snapshot, self.plan.seed, self.plan.fixed)
            )

    def _still_finished(self, new: RunSnapshot) -> RunSnapshot:
        """Keep the shrunk team and its report through an edit that leaves the team alone."""
        old, shown = self._published, self.snapshot
        if not (new.halt and old and shown and shown.team_report):
            return new
        before, after = (
            (s.generation, s.team, s.scenario.coaching.learner_input, s.comparison, s.is_adopted)
            for s in (old, new)
        )
        if before != after:
            return new
        finished = "team", "game", "score", "team_report", "comparison"
        return replace(new, **{name: getattr(shown, name) for name in finished})

    def _finished(self, snapshots: tuple[RunSnapshot, RunSnapshot]) -> None:
        if self.snapshot is snapshots[0]:
            self.snapshot = snapshots[1]
            self.changed.emit()

    def _enter(self, phase: RunPhase) -> None:
        self.phase = phase
        self._heartbeat.set_running(phase is RunPhase.RUNNING)
        self.changed.emit()

    def _poll(self) -> None:
        if not (worker := self._worker):
            return
        if worker.problem:
            self.stop()
            self.failed.emit(worker.problem)
        elif (
            (snapshot := worker.snapshot)
            and snapshot is not self._published
            and snapshot.revision == worker.orders_given
        ):
            told = len(self.snapshot.events) if self.snapshot else 0
            self.snapshot, self._published = self._still_finished(snapshot), snapshot
            if snapshot.halt:
                self._finish()
            for event in snapshot.events[told:]:
                self.announced.emit(event)
            self._enter(RunPhase.PAUSED if snapshot.halt else RunPhase.RUNNING)
