"""Taking over the agents and plays of another scenario."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from xolemas.session.document import Document
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import copy_task
from xolemas.window.files.dialogs import FileDialogs
from xolemas_core.files.scenario_reader import load_scenario

if TYPE_CHECKING:
    from xolemas_core.coaching.copying_agents import CopyResult

_NOT_COPIED = "Nothing was copied."


class AgentCopier(QObject):
    """Replaces the open scenario's agents and plays by those of another file."""

    def __init__(
        self, dialogs: FileDialogs, document: Document, editor: LevelEditor, engine: JobRunner
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._document = document
        self._editor = editor
        self._name = ""
        self.job = LatestJob(engine, JobQueue.QUICK, self)
        self.job.answered.connect(self._put_in)
        self.job.refused.connect(lambda why: dialogs.failed.emit(f"{_NOT_COPIED}\n{why}"))
        for signal in (document.opened, document.scenario_edited):
            signal.connect(self.job.cancel)

    def ask(self) -> None:
        """Ask for the other scenario, and begin to copy from it."""
        if path := self._dialogs.ask_old("Copy characters and routes from", "scenario"):
            with self._dialogs.noticing(_NOT_COPIED):
                source = load_scenario(path)
                self._name = source.name
                self.job.ask(partial(copy_task, source, self._document.scenario))

    def _put_in(self, copied: "CopyResult") -> None:
        (scenario, losses, notes), text = copied, f"copy the characters of {self._name}"
        if self._editor.may_lose(text, losses):
            self._document.edit(text, EditorState.of(scenario))
            self._dialogs.succeeded.emit(
                " ".join((f"Copied the characters and routes of “{self._name}”.", *notes))
            )
