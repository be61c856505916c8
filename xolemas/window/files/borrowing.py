"""Taking over the agents and plays of another scenario."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from xolemas.document import Document
from xolemas.document.desk import Desk
from xolemas.jobs.engine import Engine, Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.tasks import copy_task
from xolemas.panels.level.editor import LevelEditor
from xolemas.window.files.dialogs import FileDialogs
from xolemas_core.files.scenario_reader import load_scenario

if TYPE_CHECKING:
    from xolemas_core.learn.copying import Copied

_NOT_COPIED = "Nothing was copied."


class Borrowing(QObject):
    def __init__(self, dialogs: FileDialogs, document: Document, editor: LevelEditor, engine: Engine) -> None:
        super().__init__(dialogs)
        self._dialogs, self._document, self._editor, self._name = dialogs, document, editor, ""
        self.inquiry = Inquiry(engine, Lane.QUICK, self)
        self.inquiry.answered.connect(self._put_in)
        self.inquiry.refused.connect(lambda why: dialogs.failed.emit(f"{_NOT_COPIED}\n{why}"))
        for signal in (document.opened, document.scenario_edited):
            signal.connect(self.inquiry.cancel)

    def ask(self) -> None:
        if path := self._dialogs.ask_old("Copy agents and plays from", "scenario"):
            with self._dialogs.noticing(_NOT_COPIED):
                source = load_scenario(path)
                self._name = source.name
                self.inquiry.ask(partial(copy_task, source, self._document.scenario))

    def _put_in(self, copied: "Copied") -> None:
        (scenario, losses, notes), text = copied, f"copy the agents of {self._name}"
        if self._editor.may_lose(text, losses):
            self._document.edit(text, Desk.of(scenario))
            self._dialogs.succeeded.emit(" ".join((f"Copied the agents and plays of “{self._name}”.", *notes)))
