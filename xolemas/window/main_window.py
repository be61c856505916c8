"""The main window: it makes the document, the jobs and the panels, and joins them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QProgressBar, QSplitter, QWidget

from xolemas.document import Document
from xolemas.jobs.engine import Engine
from xolemas.jobs.run import Run
from xolemas.panels.learning import LearningPanel
from xolemas.panels.live import LivePanel
from xolemas.panels.playbook import Playbook
from xolemas.panels.situation import SituationPanel
from xolemas.panels.widgets import ShortLabel, column, label
from xolemas.theme import DARK, LIGHT, Theme
from xolemas.window.commands import build_menus
from xolemas.window.files import Files
from xolemas.window.gallery import Gallery
from xolemas.window.help import show_help
from xolemas.window.notice import Notice
from xolemas.window.top_bar import TopBar
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped import RESOURCES, shipped_scenarios

_WELCOME = "Draw a few key situations, and learning fills in the rest. F1 explains how."


def _splitter(orientation: Qt.Orientation, parts: dict[QWidget, tuple[int, int]]) -> QSplitter:
    """Each part with its first size, and its share of the room that a resize gives or takes."""
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for index, (part, (_, share)) in enumerate(parts.items()):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, share)
    splitter.setSizes([size for size, _ in parts.values()])
    return splitter


class MainWindow(QMainWindow):
    def __init__(self, seed: int | None = None) -> None:
        """It opens on the first shipped scenario. `seed` overrides that of any scenario."""
        super().__init__()
        self.theme = Theme(self)
        self.commands = build_menus(self, self.theme)
        self.document = Document(load_scenario(next(iter(shipped_scenarios().values()))), self)
        self.engine = Engine(self)
        self.run = Run(self.engine, self.document.scenario, seed, self)
        self.document.opened.connect(lambda: self.run.reset(self.document.scenario))
        self.document.scenario_edited.connect(lambda: self.run.follow(self.document.scenario))
        self.files = Files(self, self.document, self.run)
        self.top_bar = TopBar(self.theme, self.document, self.commands)
        self.playbook = Playbook(self.theme, self.document, self.commands)
        self.situation = SituationPanel(self.theme, self.document, self.commands)
        self.live = LivePanel(self.theme, self.document, self.run, self.commands, seed)
        self.learning = LearningPanel(self.theme, self.document, self.run, self.commands)
        self.run.set_replay_speed(self.live.programme.playhead.speed)
        self.live.transport.speed_changed.connect(self.run.set_replay_speed)
        self._lay_out()
        self._build_status_bar()
        self._connect_commands()
        self._connect_messages()
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
        self.document.changed.connect(self._refresh)
        self.document.undo_stack.indexChanged.connect(self._refresh)
        self._refresh()
        self.situation.board.setFocus()

    def _lay_out(self) -> None:
        top: dict[QWidget, tuple[int, int]] = {self.playbook: (266, 0), self.situation: (460, 1), self.live: (522, 1)}
        boards = _splitter(Qt.Orientation.Horizontal, top)
        panels = _splitter(Qt.Orientation.Vertical, {boards: (420, 4), self.learning: (200, 1)})
        centre, layout = QWidget(), column(self.top_bar, panels, spacing=8, grow=panels)
        layout.setContentsMargins(8, 4, 8, 0)
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.notice = Notice(self.theme, self.top_bar.titles)

    def _build_status_bar(self) -> None:
        self.hint, self.activity = ShortLabel(_WELCOME), label(self.engine.activity)
        busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        busy.setFixedWidth(90)
        self.statusBar().setContentsMargins(8, 0, 8, 0)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.hint, 1)
        for widget in (self.activity, busy):
            self.statusBar().addPermanentWidget(widget)
            self.engine.became_ready.connect(widget.hide)
        self.situation.board.hinted.connect(self.hint.setText)

    def _connect_commands(self) -> None:
        handlers = {
            "gallery": self._show_gallery,
            "open": self.files.ask_open,
            "save": self.files.save,
            "save_as": self.files.save_as,
            "load_team": self.files.load_team,
            "last_team": self.files.load_last_team,
            "save_team": self.files.save_team,
            "quit": self.close,
            "undo": self.document.undo_stack.undo,
            "redo": self.document.undo_stack.redo,
            "dark": lambda is_on: self.theme.use(DARK if is_on else LIGHT),
            "help": lambda: show_help(self),
        }
        self.commands["dark"].setChecked(self.theme.colours is DARK)
        for name, handler in handlers.items():
            self.commands[name].triggered.connect(handler)

    def _connect_messages(self) -> None:
        for problem in (self.files.failed, self.engine.failed, self.run.failed, self.learning.settings.refused):
            problem.connect(self.notice.tell)
            problem.connect(self.learning.log.write)
        self.files.succeeded.connect(self.learning.log.write)
        self.files.succeeded.connect(self.live.board.flash)
        self.files.remarked.connect(self.hint.setText)
        for progress in (self.files.succeeded, self.document.opened, self.document.scenario_edited):
            progress.connect(self.notice.hide)

    def _show_gallery(self) -> None:
        gallery = Gallery(self.theme, self)
        gallery.chosen.connect(self.files.open)
        gallery.open()

    def _refresh(self) -> None:
        document, stack = self.document, self.document.undo_stack
        self.setWindowTitle(f"{document.path.name if document.path else document.scenario.name}[*] – XOLEMAS")
        self.setWindowModified(document.is_modified)
        for name, is_possible, step in (
            ("undo", stack.canUndo(), stack.undoText()),
            ("redo", stack.canRedo(), stack.redoText()),
        ):
            self.commands[name].setEnabled(is_possible)
            self.commands[name].setText(f"&{name.title()} {step.replace('&', '&&')}".strip())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        self.run.reset(self.document.scenario)
        self.engine.close()
        self.live.programme.playhead.seek(0)
        self.document.undo_stack.indexChanged.disconnect(self._refresh)
