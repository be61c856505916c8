"""Saving a run, and going on from one that was saved."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from xolemas.session.document import Document
from xolemas.session.training.run_figures import run_score_words
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.session.training.training_run import TrainingRun
from xolemas.widgets.basic_widgets import Actions, Button, ask, confirm
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.files.file_kinds import FileKind

WORTH_ASKING_SECONDS = 30
"""Of learning itself, without the waiting that the pace adds.

A shorter run is only kept as the last one.
"""


class CheckpointFiles(QObject):
    """Saves and opens checkpoints, and asks before a long run is lost."""

    def __init__(
        self,
        dialogs: FileDialogs,
        files: ScenarioFiles,
        document: Document,
        run: TrainingRun,
        actions: Actions,
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._files = files
        self._document = document
        self._run = run
        self._save, self._saved_seconds = actions["save_checkpoint"], 0.0
        self._save.triggered.connect(self.save)
        actions["open_checkpoint"].triggered.connect(self._ask)
        files.checkpoint_given.connect(self.open)
        files.guards.append(self._may_discard)
        run.began.connect(self.mark_saved)
        run.changed.connect(self._refresh)
        self._refresh()

    def open(self, path: Path) -> None:
        """Go on from a checkpoint: under the open coaching or, on another level, with its own."""
        with self._dialogs.noticing("The checkpoint was not opened."):
            checkpoint = load_checkpoint(path).renamed_as(self._document.scenario)
            if difference := checkpoint.difference(self._document.scenario):
                name = checkpoint.scenario.name
                question = (
                    f"This is a checkpoint of “{name}”, "
                    f"and the open scenario differs in its {difference}."
                )
                if not (
                    confirm(self._dialogs.window, question, "Open its own scenario")
                    and self._files.may_discard()
                ):
                    return
                self._document.open(replace(checkpoint.scenario, original_file=None), None)
            elif not self._may_discard():
                return
            self._run.resume_from(checkpoint)
            self._dialogs.succeeded.emit("Opened the checkpoint. Press Resume to go on.")

    def save(self) -> bool:
        """Ask for a file and save the run in it. Return whether it was saved."""
        if (
            path := self._dialogs.ask_new("Save a checkpoint", FileKind.CHECKPOINT, "checkpoint")
        ) and self._run.checkpoint:
            with self._dialogs.noticing("The checkpoint was not saved."):
                copy = save_checkpoint(self._run.checkpoint(), path)
                self.mark_saved()
                self._dialogs.confirm_save(f"Saved the checkpoint as {path.name}", copy)
                return True
        return False

    def mark_saved(self) -> None:
        """Count the learning so far as saved."""
        self._saved_seconds = self._run.snapshot.seconds if self._run.snapshot else 0.0

    def is_long_unsaved(self, snapshot: RunSnapshot) -> bool:
        """Return whether enough learning is unsaved to ask before it is lost."""
        return snapshot.seconds - self._saved_seconds >= WORTH_ASKING_SECONDS

    def _may_discard(self) -> bool:
        snapshot = self._run.snapshot
        if not snapshot or not self.is_long_unsaved(snapshot):
            return True
        spent = (
            f"{snapshot.seconds:.0f} seconds"
            if snapshot.seconds < 120
            else f"{snapshot.seconds / 60:.0f} minutes"
        )
        score = run_score_words(snapshot)
        question = (
            f"Keep this learning for good?\n\nIt has gone on for {spent}: {score}. "
            "It is kept for next time anyway, but new learning in this scenario will replace it."
        )
        choices = {Button.Save: "Save to a file…", Button.Discard: "Go on without saving"}
        answer = ask(self._dialogs.window, "Unsaved learning", question, choices)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def _ask(self) -> None:
        if path := self._dialogs.ask_old("Open a checkpoint", "checkpoint"):
            self.open(path)

    def _refresh(self) -> None:
        self._save.setEnabled(self._run.checkpoint is not None)
