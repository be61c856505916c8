"""Reinforcement: the chosen double practises, and the result is kept as a new double."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.editing.double_edits import fresh_double_name
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import practice_task
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.session.playback.play_session import PlaySession
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model.play_mode_results import PracticeGame, PracticeResult


class DoublePractice(QObject):
    """Runs the chosen double's practice in the background, and collects its games."""

    reported = Signal(str)
    """It has begun or ended: what to say of that."""

    def __init__(
        self,
        document: Document,
        play_session: PlaySession,
        doubles: DoubleSelection,
        engine: JobRunner,
        seed: int | None,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._play_session = play_session
        self._doubles = doubles
        self._seed = seed
        self.games: list[PracticeGame] = []
        """Those played so far. The job's thread appends to it."""
        self.job = LatestJob(engine, JobQueue.BATCH, self, all_cores())
        self.job.answered.connect(self._keep)
        self.job.refused.connect(self._stop)
        document.opened.connect(self._reset)

    def start_or_cancel(self, games: int, faithfulness: int) -> None:
        """Begin so many games of practice, or cancel those under way. A live game ends first."""
        self._play_session.end()
        if self.job.is_busy or not (double := self._doubles.chosen):
            self._stop("")
            return
        scenario, team = self._play_session.scenario_and_team()
        name = self._doubles.agent_for(double)
        driven, seed = scenario.driven(name, double), pick_seed(self._seed)
        self.games = []
        self.job.ask(
            partial(practice_task, driven, team, name, games, faithfulness, seed, self.games.append)
        )
        self.reported.emit(f"“{double.name}” is practising as {name}…")

    def _reset(self) -> None:
        self.games = []
        self._stop("")

    def _keep(self, result: PracticeResult) -> None:
        stem = result.double.name.partition(", after practice")[0]
        name = fresh_double_name(self._document.state, f"{stem}, after practice")
        self._doubles.put(f"practise with {result.double.name}", replace(result.double, name=name))
        self._stop(" ".join([*result.lines(), f"It is kept as “{name}”."]))

    def _stop(self, text: str) -> None:
        self.job.cancel()
        self.reported.emit(text)
