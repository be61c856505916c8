"""Switches the window between the start screen and the open scenario."""

from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from xolemas.session.document import Document
from xolemas.widgets.basic_widgets import Actions
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.mode_stack import ModeStack
from xolemas.window.start.screen import StartScreen
from xolemas_core.files.shipped_scenarios import GAMES, shipped_scenarios

WATCHED_EXAMPLE = "two-dogs"
"""Its hunters fail at first, and improve within a few seconds of learning."""
_STAYING = {
    *("gallery", "new", "open", "import_level", "recover", "tour"),
    *("dark", "help", "shortcuts", "palette", "quit"),
}
"""The commands that need no open scenario. Any other brings the scenario back into view."""


class Pages(QStackedWidget):
    """Holds the workspace and the start screen, and shows one of them."""

    def __init__(self, workspace: QWidget, start: StartScreen, modes: ModeStack) -> None:
        super().__init__()
        self._workspace, self._start, self._modes = workspace, start, modes
        self.addWidget(workspace)
        self.addWidget(start)

    def attach(self, document: Document, files: ScenarioFiles, actions: Actions) -> None:
        """Open what is chosen on the start screen, and leave it whenever work goes on."""
        self._files = files
        self._start.file_chosen.connect(files.open)
        self._start.examples.chosen.connect(self._open_example)
        self._start.watch.clicked.connect(lambda: self._watch_learning(actions))
        actions["gallery"].triggered.connect(lambda: self.show_start(can_go_back=True))
        for signal in (
            self._start.back.clicked,
            self._modes.entered,
            document.opened,
            *(action.triggered for name, action in actions.items() if name not in _STAYING),
        ):
            signal.connect(self.show_workspace)

    def show_start(self, can_go_back: bool) -> None:
        """Show the start screen, with a way back if the user has been at work."""
        if self.currentWidget() is self._workspace:
            self.setCurrentWidget(self._start)
            self._modes.put_away()
            self._start.refresh(can_go_back)

    def show_workspace(self) -> None:
        """Show the open scenario, in the mode that it was left in."""
        if self.currentWidget() is self._start:
            self.setCurrentWidget(self._workspace)
            self._modes.enter(self._modes.name)

    def _watch_learning(self, actions: Actions) -> None:
        if self._files.open(shipped_scenarios()[WATCHED_EXAMPLE]):
            self._modes.enter("coach")
            actions["learn"].trigger()

    def _open_example(self, path: Path) -> None:
        if self._files.open(path):
            self._modes.enter("play" if path.stem in GAMES else "coach")
