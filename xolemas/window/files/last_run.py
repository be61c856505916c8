"""Keeps the run that ends, unasked, and brings it back."""

from contextlib import suppress

from PySide6.QtCore import QObject

from xolemas.session.document import Document
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.session.training.training_run import TrainingRun
from xolemas.widgets.basic_widgets import Actions
from xolemas.window.files.checkpoints import CheckpointFiles
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.files.teams import TeamFiles
from xolemas.window.last_runs import LastRun
from xolemas_core.model import InputError
from xolemas_core.model.stakes import Stakes

_LAST_TEAM = "The team from last time"


class LastRunKeeper(QObject):
    """Stores each run that ends, so that a short one can be replaced without a question."""

    def __init__(
        self,
        dialogs: FileDialogs,
        files: ScenarioFiles,
        teams: TeamFiles,
        checkpoints: CheckpointFiles,
        document: Document,
        run: TrainingRun,
        actions: Actions,
    ) -> None:
        """Make it after the run is connected to `document.opened`.

        The run hands in the old scenario's last snapshot on that signal, and must do so first.
        """
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._teams = teams
        self._checkpoints = checkpoints
        self._document = document
        self._run = run
        self._files = files
        self._follow_opening()
        document.opened.connect(self._follow_opening)
        document.saved.connect(self._follow_save)
        run.discarding.connect(self._keep)
        files.unsaved_runs = teams.unsaved_runs
        files.own_file_opened.connect(self._bring_back)
        actions["last_run"].triggered.connect(self._open_run)
        actions["last_team"].triggered.connect(self._load_team)

    def _follow_opening(self) -> None:
        self._is_scratch = self._files.is_scratch
        self._kept = LastRun(self._document.scenario, self._document.path, self._document.stamp)

    def _follow_save(self) -> None:
        self._is_scratch = self._files.is_scratch
        if path := self._document.path:
            if self._kept.is_of_another_file(path) and self._run.snapshot:
                self._keep(self._run.snapshot)  # so that both files have the run so far
            self._kept.follow_save(self._document.scenario, path, self._document.stamp)

    def _keep(self, snapshot: RunSnapshot) -> None:
        if self._is_scratch or not snapshot.generation:
            return
        with self._dialogs.noticing("What was learned could not be kept for next time."):
            self._kept.keep_run(snapshot.checkpoint())
        if Stakes.of(snapshot.scenario.level).held(snapshot.score) or snapshot.favours_prey:
            with self._dialogs.noticing("The team could not be kept for next time."):
                self._kept.keep_team(snapshot.team, snapshot.scenario)
                self._dialogs.remarked.emit("That team is kept: File > Load the last winning team.")

    def _bring_back(self) -> None:
        """Unasked, so a team that no longer fits the scenario is passed over in silence."""
        if self._kept.run_file:
            self._dialogs.succeeded.emit(
                "What they learned is kept: Learning > Go on with earlier learning"
            )
        with suppress(InputError):
            if kept := self._kept.team(self._document.scenario):
                self._teams.load(_LAST_TEAM, *kept)
                self._dialogs.remarked.emit(
                    "Your team from last time is loaded. The Learning menu can go on from it."
                )

    def _open_run(self) -> None:
        if path := self._kept.run_file:
            self._checkpoints.open(path)
        else:
            self._dialogs.failed.emit(
                "This scenario has no earlier learning. Press Learn to begin."
            )

    def _load_team(self) -> None:
        with self._dialogs.noticing("The team was not loaded."):
            if kept := self._kept.team(self._document.scenario):
                self._teams.load(_LAST_TEAM, *kept)
                self._dialogs.succeeded.emit(f"Loaded “{_LAST_TEAM}”")
            else:
                self._dialogs.failed.emit("No earlier team of this scenario has caught the prey.")
