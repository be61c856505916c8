"""Offers the work that a window left behind when it did not close properly."""

from datetime import datetime

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QPushButton, QWidget

from xolemas.session.document import Document
from xolemas.session.training.training_run import TrainingRun
from xolemas.widgets.basic_widgets import STRETCH, Actions, ShortLabel, column, confirm, label, row
from xolemas.window.autosave.autosave import Autosave
from xolemas.window.autosave.drafts import Draft, abandoned_drafts
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.scenarios import ScenarioFiles

_ROW_HEIGHT = 54
_MOST_ROWS = 5


class RecoveryDialog(QDialog):
    """Lists abandoned drafts, to recover or discard them."""

    chosen = Signal(object)

    def __init__(self, drafts: list[Draft], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Recover unsaved work")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._drafts, self.list = drafts, QListWidget()
        self.list.setObjectName("list")
        self.list.setAccessibleName("Unsaved work")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedHeight(min(len(drafts), _MOST_ROWS) * _ROW_HEIGHT + 10)
        for draft in drafts:
            self._add(draft)
        self.list.setCurrentRow(0)
        self.recover = QPushButton("Recover", default=True)
        self.discard, self.later = (
            QPushButton(text, autoDefault=False) for text in ("Discard…", "Later")
        )
        self.recover.setMinimumWidth(110)
        about = (
            "XOLEMAS did not close properly. Recovering opens the work as it was; "
            "your own files are not changed."
        )
        layout = column(
            label("Your unsaved work was kept", "title"),
            label(about, "muted", wraps=True),
            self.list,
            label("What you leave for later stays under File > Recover unsaved work.", "small"),
            row(self.discard, STRETCH, self.later, self.recover, spacing=8),
            spacing=12,
        )
        layout.setContentsMargins(18, 16, 18, 14)
        self.setLayout(layout)
        self.setMinimumWidth(560)
        for signal in (self.recover.clicked, self.list.itemDoubleClicked):
            signal.connect(self._recover)
        self.discard.clicked.connect(self._discard)
        self.later.clicked.connect(self.reject)

    def _add(self, draft: Draft) -> None:
        (title, contents) = draft.summary()
        item = QListWidgetItem(self.list)
        card = QWidget()
        heading, when = ShortLabel(title, "heading"), datetime.fromtimestamp(draft.saved_at)
        top = row(heading, label(f"{when.day} {when:%B, %H:%M}", "small"), grow=heading)
        layout = column(top, ShortLabel(contents[:1].upper() + contents[1:], "muted"), spacing=2)
        layout.setContentsMargins(8, 4, 8, 4)
        card.setLayout(layout)
        item.setSizeHint(QSize(0, _ROW_HEIGHT))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{title}: {contents}")
        self.list.setItemWidget(item, card)

    def _recover(self) -> None:
        self.accept()
        self.chosen.emit(self._drafts[self.list.currentRow()])

    def _discard(self) -> None:
        draft = self._drafts[index := self.list.currentRow()]
        if confirm(
            self, f"Discard the unsaved work on “{draft.summary()[0]}” for good?", "Discard"
        ):
            if draft.claim():
                draft.discard()
            del self._drafts[index]
            self.list.takeItem(index)
            if not self._drafts:
                self.reject()


class CrashRecovery(QObject):
    """Offers abandoned drafts, and opens the one that is chosen."""

    def __init__(
        self,
        dialogs: FileDialogs,
        files: ScenarioFiles,
        document: Document,
        run: TrainingRun,
        autosave: Autosave,
        actions: Actions,
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._files = files
        self._document = document
        self._run = run
        self._autosave = autosave
        actions["recover"].triggered.connect(self._offer_or_say)

    def offer(self) -> RecoveryDialog | None:
        """Open and return the dialog, if there is anything to recover."""
        if not (drafts := abandoned_drafts()):
            return None
        dialog = RecoveryDialog(drafts, self._dialogs.window)
        dialog.chosen.connect(self._recover)
        dialog.open()
        return dialog

    def _offer_or_say(self) -> None:
        if not self.offer():
            self._dialogs.succeeded.emit("No window has left unsaved work behind")

    def _recover(self, draft: Draft) -> None:
        """The old draft goes only once all of it is in this window's own."""
        if not draft.claim():
            self._dialogs.failed.emit("Another window has recovered that work.")
            return
        with self._dialogs.noticing("That work could not be recovered whole. It is kept as it is."):
            work, document = draft.read(), self._document
            if self._files.may_discard():
                document.open(work.scenario, work.path, unsaved=work.unsaved, stamp=work.stamp)
                for name, team in work.kept_teams.items():
                    document.keep_team(name, team)
                # A run that is a moment behind a change of the level had ended.
                if (checkpoint := draft.read_run()) and not checkpoint.difference(work.scenario):
                    self._run.resume_from(checkpoint)
                steps = ["It is not saved yet."] if work.unsaved else []
                if self._run.is_active:
                    steps.append("Learn goes on from where it was.")
                self._dialogs.succeeded.emit(" ".join(("Recovered.", *steps)))
                if self._autosave.flush():
                    draft.discard()
        draft.release()
