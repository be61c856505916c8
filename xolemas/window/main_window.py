"""The main window: it makes the document, the jobs and the modes, and joins them."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QWidget

from xolemas.board.view import BoardView
from xolemas.modes.coach.mode import CoachMode
from xolemas.modes.level import LevelMode
from xolemas.modes.play import PlayMode
from xolemas.modes.study import StudyMode
from xolemas.session.document import Document
from xolemas.session.jobs.frame_priority import frame_gate
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import DARK, LIGHT, Theme
from xolemas.widgets.basic_widgets import column
from xolemas.widgets.fields import commit_typing
from xolemas.window.autosave.autosave import Autosave
from xolemas.window.autosave.recovery import CrashRecovery
from xolemas.window.error_banner import ErrorBanner
from xolemas.window.exporting.exporter import TeamExporter
from xolemas.window.files.checkpoints import CheckpointFiles
from xolemas.window.files.copying_agents import AgentCopier
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.drag_and_drop import DropHandler
from xolemas.window.files.games import GameFiles
from xolemas.window.files.last_run import LastRunKeeper
from xolemas.window.files.levels import LevelFiles
from xolemas.window.files.outside_changes import OutsideChanges
from xolemas.window.files.pictures import PictureFiles
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.files.teams import TeamFiles
from xolemas.window.help import show_help
from xolemas.window.level_art import LevelArt
from xolemas.window.menus import build_menus
from xolemas.window.mode_links import ModeLinks
from xolemas.window.mode_stack import Mode, ModeStack
from xolemas.window.palette import CommandPalette
from xolemas.window.preferences import Preferences
from xolemas.window.shortcuts import show_shortcuts
from xolemas.window.start.pages import Pages
from xolemas.window.start.screen import StartScreen
from xolemas.window.status_bar import StatusBar
from xolemas.window.team_note_bar import TeamNoteBar
from xolemas.window.top_bar import TopBar
from xolemas.window.tour.bar import TourBar
from xolemas.window.tour.challenge_guide import ChallengeGuide
from xolemas.window.tour.tour import Tour
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import PAPER_EXAMPLES, RESOURCES, shipped_scenarios


class MainWindow(QMainWindow):
    """The application's window, which owns the document, the run and the four modes."""

    def __init__(self, seed: int | None = None, holds_engine: bool = False) -> None:
        """It opens on the paper's first example. `seed` overrides that of any scenario.

        With `holds_engine`, the caller starts the engine.
        """
        super().__init__()
        self.theme = Theme(self)
        self.commands, menus = build_menus(self, self.theme)
        self.preferences = Preferences()
        self.document = document = Document(
            load_scenario(shipped_scenarios()[PAPER_EXAMPLES[0]]), self
        )
        self.engine = JobRunner(self, holds_engine)
        self.run = run = TrainingRun(self.engine, document.scenario, seed, self)
        document.opened.connect(lambda: run.reset(document.scenario))
        document.scenario_edited.connect(
            lambda: run.follow(document.scenario, document.state.population_edit)
        )
        self.dialogs = FileDialogs(self, document)
        self.teams = TeamFiles(self.dialogs, document, run, self.commands)
        self.team_selection = TeamSelection(document, run, self)
        self.top_bar = TopBar(self.theme, document, self.commands)
        self.coach = CoachMode(self.theme, document, run, self.team_selection, self.commands, seed)
        self.level = LevelMode(self.theme, document, run, self.team_selection, self.commands)
        self.study = StudyMode(self.theme, document, run, self.team_selection, self.commands, seed)
        self.play = PlayMode(
            self.theme, document, self.team_selection, self.engine, self.commands, seed
        )
        modes: dict[str, Mode] = {
            "coach": self.coach,
            "level": self.level,
            "play": self.play,
            "study": self.study,
        }
        self.modes = ModeStack(modes, self.commands, menus)
        self.links = ModeLinks(self.modes, self.coach, self.play, self.study, document, run)
        self._attach_files()
        self._lay_out()
        self._attach_guides()
        self._connect_commands()
        self._connect_messages()
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
        for source in (self.exporting, self.team_note):
            source.learning_wanted.connect(self.links.learn_on_from)
            source.training_wanted.connect(self.links.train_for_a_player)
        for signal in (
            document.changed,
            document.undo_stack.indexChanged,
            self.pages.currentChanged,
        ):
            signal.connect(self._refresh)
        self._refresh()
        self.preferences.restore(self, self.commands)
        self.modes.enter("coach")

    def _attach_files(self) -> None:
        dialogs = self.dialogs
        document = self.document
        run = self.run
        play_session = self.play.play_session
        commands = self.commands
        self.files = ScenarioFiles(dialogs, document, self.preferences, commands)
        self.checkpoints = CheckpointFiles(dialogs, self.files, document, run, commands)
        self.games = GameFiles(dialogs, document, self.play, commands)
        self.drops = DropHandler(
            self,
            self.files,
            self.teams,
            self.games,
            LevelFiles(dialogs, self.files, self.theme, document, commands),
        )
        self.art = LevelArt(self, self.theme, document, commands["art"])
        self.pictures = PictureFiles(dialogs, self.theme, self.engine)
        self.exporting = TeamExporter(dialogs, document, self.team_selection, self.engine)
        self.agent_copier = AgentCopier(dialogs, document, self.level.editor, self.engine)
        self.outside = OutsideChanges(
            dialogs, document, lambda: run.is_active or bool(play_session.unkept), commands
        )
        self.autosave = Autosave(document, run, play_session, self)
        self.autosave.is_worth_keeping = lambda: not self.files.is_scratch
        self.recovery = CrashRecovery(dialogs, self.files, document, run, self.autosave, commands)
        self.last_run = LastRunKeeper(
            dialogs, self.files, self.teams, self.checkpoints, document, run, commands
        )
        self.teams.is_long_unsaved = self.checkpoints.is_long_unsaved
        for put_away in (lambda: commit_typing(self), play_session.end, self.teams.keep_long_runs):
            self.files.leaving.connect(put_away)
        self.games.games_loaded.connect(lambda: self.modes.enter("play"))
        self.teams.best_saved.connect(self.checkpoints.mark_saved)
        self.play.difficulty.saving_wanted.connect(self.teams.save)
        self.study.experiment.chart_wanted.connect(
            lambda: self.pictures.save_chart(self.study.experiment.rows)
        )

    def _lay_out(self) -> None:
        self.team_note = TeamNoteBar(
            self.document, self.team_selection, self.coach.replays, self.modes, self.engine
        )
        self.start_screen = StartScreen(self.theme, self.preferences, self.commands)
        self.tour_bar, workspace = TourBar(self.commands), QWidget()
        bars = self.top_bar, self.tour_bar, self.team_note
        layout = column(*bars, self.modes, spacing=8, grow=self.modes)
        layout.setContentsMargins(8, 4, 8, 0)
        workspace.setLayout(layout)
        self.pages = Pages(workspace, self.start_screen, self.modes)
        self.setCentralWidget(self.pages)
        self.notice = ErrorBanner(self.theme, self.top_bar.titles)
        status = StatusBar(self.engine)
        self.setStatusBar(status)
        self.hint, self.activity = status.hint, status.activity

    def _attach_guides(self) -> None:
        self.pages.attach(self.document, self.files, self.commands)
        self.command_palette = CommandPalette(
            self.theme, self.commands, self.modes, self.preferences, self.files.open
        )
        self.tour = Tour(
            self.theme,
            self.tour_bar,
            ChallengeGuide(self.coach, self.document, self.run, self.commands),
            self.top_bar.learn,
            self.modes,
            self.files,
            self.document,
            self.run,
            self.play.play_session,
        )
        self.tour.toggled.connect(self.team_note.set_quiet)
        self.tour.finished.connect(self.commands["gallery"].trigger)

    def _connect_commands(self) -> None:
        handlers = {
            "new": self._begin_new,
            "export": self.exporting.ask,
            "share": self.exporting.ask_to_share,
            "save_gif": self._save_gif,
            "take_over_from_here": self.links.take_over,
            "save_png": lambda: self.pictures.save_png(self.modes.board),
            "save_results": lambda: self.pictures.save_table(self.study.experiment.rows),
            "copy_agents": self.agent_copier.ask,
            "train_for_player": lambda: self.links.train_for_a_player(self.team_selection.team),
            "quit": self.close,
            "undo": self.document.undo_stack.undo,
            "redo": self.document.undo_stack.redo,
            "dark": lambda is_on: self.theme.use(DARK if is_on else LIGHT),
            "help": lambda: show_help(self),
            "shortcuts": lambda: show_shortcuts(self, self.commands),
            "tour": self._take_tour,
        }
        self.commands["dark"].setChecked(self.theme.colours is DARK)
        for board in self.findChildren(BoardView):
            board.set_following(self.commands["follow"].isChecked())
            self.commands["follow"].toggled.connect(board.set_following)
        for name, handler in handlers.items():
            self.commands[name].triggered.connect(handler)

    def _connect_messages(self) -> None:
        learning = self.coach.learning
        self.outside.conflicted.connect(
            lambda text: self.notice.tell(text, self.commands["reload"])
        )
        for problem in (
            self.art.failed,
            self.autosave.failed,
            self.dialogs.failed,
            self.engine.failed,
            self.run.failed,
            learning.settings.refused,
        ):
            problem.connect(self.notice.tell)
            problem.connect(learning.log.write)
        self.dialogs.offered.connect(self.notice.offer)
        self.dialogs.failed.connect(self.hint.clear)
        self.dialogs.succeeded.connect(learning.log.write)
        self.dialogs.succeeded.connect(self.links.confirm)
        boards = (board.hinted for board in self.findChildren(BoardView))
        for hinted in (self.dialogs.remarked, self.links.remarked, self.modes.hinted, *boards):
            hinted.connect(self.hint.setText)
        self.document.opened.connect(lambda: self.hint.setText(self.document.scenario.about))
        for progress in (
            self.dialogs.succeeded,
            self.document.opened,
            self.document.scenario_edited,
        ):
            progress.connect(self.notice.clear)

    def _begin_new(self) -> None:
        if self.files.new():
            self.modes.enter("level")

    def _take_tour(self) -> None:
        if self.tour.begin():
            self.preferences.note_tour()

    def _save_gif(self) -> None:
        self.pictures.save_gif(self.links.replay, self.commands["trails"].isChecked())

    def _refresh(self) -> None:
        document, stack = self.document, self.document.undo_stack
        name = document.path.name if document.path else document.scenario.name
        is_home = self.pages.currentWidget() is self.start_screen
        self.setWindowTitle(f"{'Home' if is_home else name}[*] – XOLEMAS")
        self.setWindowModified(document.is_modified and not self.files.is_scratch)
        for name, is_possible, step in (
            ("undo", stack.canUndo(), stack.undoText()),
            ("redo", stack.canRedo(), stack.redoText()),
        ):
            self.commands[name].setEnabled(is_possible)
            self.commands[name].setText(f"&{name.title()} {step.replace('&', '&&')}".strip())

    def event(self, event: QEvent) -> bool:
        is_frame = event.type() is QEvent.Type.UpdateRequest
        is_handled = super().event(event)
        if is_frame:
            frame_gate.open()
        return is_handled

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        self.preferences.save(self, self.commands)
        self.outside.timer.stop()
        self.art.timer.stop()
        self.run.close()
        self.tour.end()
        self.autosave.close()
        self.engine.close()
        self.coach.replays.playhead.seek(0)
        self.play.play_session.clear()
        self.document.undo_stack.indexChanged.disconnect(self._refresh)
