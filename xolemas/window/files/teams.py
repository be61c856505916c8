"""Teams as files, and those of the earlier runs in this window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import transplant_task
from xolemas.session.kept_teams import KeptTeam
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.session.training.training_run import TrainingRun
from xolemas.widgets.basic_widgets import Actions
from xolemas.window.files.dialogs import FileDialogs
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.team import load_team, save_team
from xolemas_core.model import Scenario, Team
from xolemas_core.model.errors import blaming
from xolemas_core.model.team_fit import check_plays_a_part
from xolemas_core.model.wording import counted


class TeamFiles(QObject):
    """Loads and saves teams, and keeps the team of each run that ends."""

    best_saved = Signal()

    def __init__(
        self, dialogs: FileDialogs, document: Document, run: TrainingRun, actions: Actions
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._document = document
        self._run = run
        self._long_runs: dict[KeptTeam, int] = {}
        """With their generations."""
        self._last_run: KeptTeam | None = None
        self._unsaved_runs: dict[str, int] = {}
        self.is_long_unsaved: Callable[[RunSnapshot], bool] = lambda snapshot: False
        run.retired.connect(self._keep_team_of)
        for signal in (document.saved, document.opened):
            signal.connect(self._forget_unsaved_runs)
        for name, handler in {"load_team": self._ask, "save_team": self._save}.items():
            actions[name].triggered.connect(handler)

    def open(self, path: Path, name: str) -> None:
        """Load a team's file under a name, or show a notice of why not."""
        with self._dialogs.noticing("The team was not loaded."):
            team = load_team(path, self._document.scenario)
            with blaming(path):
                self.load(name, team, self._document.scenario)
            self._dialogs.inputs.add(path)
            self._dialogs.succeeded.emit(
                f"Loaded “{name}”" + (", from another level" if team.home else "")
            )

    def keep_long_runs(self) -> None:
        """Put the teams of long earlier runs into the scenario, so that leaving it asks.

        That of the last run is stored unasked, until another run takes its place.
        """
        document, snapshot = self._document, self._run.snapshot
        stored = None if snapshot and snapshot.generation else self._last_run
        for kept in [kept for kept in self._long_runs if kept is not stored]:
            generations = self._long_runs.pop(kept)
            if kept in document.kept_teams:
                name = document.attach_team(kept.name, kept.on(document.scenario), kept)
                self._unsaved_runs[name] = generations

    def unsaved_runs(self) -> list[str]:
        """Return a sentence on each earlier run whose team only saving the scenario would keep."""
        return [
            f"The team “{name}” learned for {counted(generations, 'generation')}, and later "
            "learning has taken its place. It is lost unless you save."
            for name, generations in self._unsaved_runs.items()
            if name in self._document.scenario.attachments.teams
        ]

    def _forget_unsaved_runs(self) -> None:
        self._unsaved_runs.clear()

    def save(self, name: str, team: Team, kind: str = "team") -> bool:
        """Ask for a file and save a team in it. Return whether it was saved."""
        if path := self._dialogs.ask_new(f"Save the {kind}", FileKind.TEAM, name):
            with self._dialogs.noticing("The team was not saved."):
                copy = save_team(team, path, self._document.scenario, self._dialogs.inputs)
                self._dialogs.confirm_save(f"Saved the {kind} as {path.name}", copy)
                return True
        return False

    def _save(self) -> None:
        """Save the best team or, without a run, the loaded team or else the coaching."""
        document, snapshot = self._document, self._run.snapshot
        team = (
            snapshot.team if snapshot else document.loaded_team or document.scenario.coaching.team
        )
        kind = (
            "best team"
            if snapshot
            else "loaded team"
            if document.loaded_team
            else "coaching as a team"
        )
        if self.save("team", team, kind) and snapshot:
            self.best_saved.emit()

    def _ask(self) -> None:
        if path := self._dialogs.ask_old("Load a team", "team"):
            self.open(path, path.stem)

    def load(self, name: str, team: Team, made_for: Scenario) -> None:
        """Load a team. One from another level first gets pictures of this one."""
        document = self._document
        check_plays_a_part(document.scenario, KeptTeam(name, team, made_for).on(document.scenario))
        if not team.home:
            document.load_team(document.keep_team(name, team, made_for))
            return
        job = LatestJob(self._run.engine, JobQueue.QUICK, self)
        job.answered.connect(
            lambda moved: document.load_team(document.keep_team(name, moved, made_for))
        )
        job.refused.connect(
            lambda why: self._dialogs.failed.emit(f"The team was not loaded.\n{why}")
        )
        document.opened.connect(job.cancel)
        job.ask(partial(transplant_task, made_for, team))

    def _keep_team_of(self, snapshot: RunSnapshot, is_outgrown: bool) -> None:
        if snapshot.generation:
            self._last_run = None
        if snapshot.generation and snapshot.team.learned:
            kept = self._document.keep_team("Earlier team", snapshot.team, snapshot.scenario)
            self._last_run = kept
            if self.is_long_unsaved(snapshot):
                self._long_runs[kept] = snapshot.generation
            if is_outgrown:
                self._document.load_team(kept)
                self._dialogs.remarked.emit(
                    f"Learning has ended. Its team is loaded as “{kept.name}”. "
                    "The Learning menu can learn on from it."
                )
