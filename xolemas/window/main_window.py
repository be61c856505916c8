"""The main window: it makes the document, the jobs and the modes, and joins them."""

from pathlib import Path

from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QProgressBar, QWidget

from xolemas.board.view import BoardView
from xolemas.modes.coach.mode import CoachMode
from xolemas.modes.level import LevelMode
from xolemas.modes.play import PlayMode
from xolemas.modes.study import StudyMode
from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_chooser import ReplayRequest
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.player_training import train_for_a_player
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import DARK, LIGHT, Theme
from xolemas.widgets.basic_widgets import ShortLabel, column, label
from xolemas.widgets.fields import commit_typing
from xolemas.window.autosave.autosave import Autosave
from xolemas.window.autosave.recovery import CrashRecovery
from xolemas.window.error_banner import ErrorBanner
from xolemas.window.files.checkpoints import CheckpointFiles
from xolemas.window.files.copying_agents import AgentCopier
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.drag_and_drop import DropHandler
from xolemas.window.files.exporting import TeamExporter
from xolemas.window.files.games import GameFiles
from xolemas.window.files.last_run import LastRunKeeper
from xolemas.window.files.levels import LevelFiles
from xolemas.window.files.outside_changes import OutsideChanges
from xolemas.window.files.pictures import PictureFiles
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.files.teams import TeamFiles
from xolemas.window.gallery import Gallery
from xolemas.window.help import show_help
from xolemas.window.menus import build_menus
from xolemas.window.mode_stack import Mode, ModeStack
from xolemas.window.preferences import Preferences
from xolemas.window.shortcuts import show_shortcuts
from xolemas.window.team_note_bar import TeamNoteBar
from xolemas.window.top_bar import TopBar
from xolemas.window.tour import SCENARIO as TOUR_SCENARIO
from xolemas.window.tour import Tour
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import PAPER_EXAMPLES, RESOURCES, shipped_scenarios
from xolemas_core.model import Team
from xolemas_core.model.loopholes import Loophole


class MainWindow(QMainWindow):
    """The application's window, which owns the document, the run and the four modes."""

    def __init__(self, seed: int | None = None) -> None:
        """It opens on the paper's first example. `seed` overrides that of any scenario."""
        super().__init__()
        self.theme = Theme(self)
        self.commands, menus = build_menus(self, self.theme)
        self.preferences = Preferences()
        self.document = document = Document(
            load_scenario(shipped_scenarios()[PAPER_EXAMPLES[0]]), self
        )
        self.engine = JobRunner(self)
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
        self._attach_files()
        self._lay_out()
        self._build_status_bar()
        self._connect_commands()
        self._connect_messages()
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
        self.study.game_picked.connect(self._replay)
        self.study.loopholes.take_over_wanted.connect(self._try_loophole)
        self.study.loopholes.dial_wanted.connect(self._show_dial)
        self.exporting.learning_wanted.connect(self._learn_on_from)
        self.exporting.training_wanted.connect(self._train_for_a_player)
        self.play.games.coached.connect(self._show_coaching)
        self.play.double.learning_wanted.connect(self._learn_with_double)
        document.changed.connect(self._refresh)
        document.undo_stack.indexChanged.connect(self._refresh)
        self._refresh()
        self.preferences.restore(self, self.commands)
        self.modes.enter("coach")

    def take_tour(self) -> None:
        """Open the tour's scenario, and begin the tour."""
        if self.files.open(shipped_scenarios()[TOUR_SCENARIO]):
            self.preferences.note_tour()
            self.modes.enter("coach")
            self.coach.learning.tabs.setCurrentWidget(self.coach.learning.verdict)
            self.tour.begin()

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
            LevelFiles(dialogs, self.files, self.theme, document, commands),
        )
        self.pictures = PictureFiles(dialogs, self.theme, self.engine)
        self.exporting = TeamExporter(dialogs, document, self.team_selection, self.engine)
        self.agent_copier = AgentCopier(dialogs, document, self.level.editor, self.engine)
        self.outside = OutsideChanges(
            dialogs, document, lambda: run.is_active or bool(play_session.unkept), commands
        )
        self.autosave = Autosave(document, run, play_session, self)
        self.recovery = CrashRecovery(dialogs, self.files, document, run, self.autosave, commands)
        self.last_run = LastRunKeeper(
            dialogs, self.files, self.teams, self.checkpoints, document, run, commands
        )
        self.teams.is_long_unsaved = self.checkpoints.is_long_unsaved
        for put_away in (lambda: commit_typing(self), play_session.end, self.teams.keep_long_runs):
            self.files.leaving.connect(put_away)
        self.teams.best_saved.connect(self.checkpoints.mark_saved)
        self.play.difficulty.saving_wanted.connect(self.teams.save)
        self.study.experiment.chart_wanted.connect(
            lambda: self.pictures.save_chart(self.study.experiment.rows)
        )

    def _lay_out(self) -> None:
        self.team_note = TeamNoteBar(
            self.document, self.team_selection, self.coach.replays, self.modes, self.engine
        )
        self.team_note.learning_wanted.connect(self._learn_on_from)
        self.team_note.training_wanted.connect(self._train_for_a_player)
        centre = QWidget()
        layout = column(self.top_bar, self.team_note, self.modes, spacing=8, grow=self.modes)
        layout.setContentsMargins(8, 4, 8, 0)
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.notice = ErrorBanner(self.theme, self.top_bar.titles)
        self.tour = Tour(
            self,
            self.coach,
            self.document,
            self.run,
            self.commands,
            self.top_bar.learn,
            self.top_bar.modes,
        )

    def _build_status_bar(self) -> None:
        self.hint, self.activity = ShortLabel(), label(self.engine.activity)
        busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        busy.setFixedWidth(90)
        self.statusBar().setContentsMargins(8, 0, 8, 0)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.hint, 1)
        for widget in (self.activity, busy):
            self.statusBar().addPermanentWidget(widget)
            self.engine.became_ready.connect(widget.hide)
        self.engine.failed_to_load.connect(busy.hide)
        self.engine.failed_to_load.connect(lambda: self.activity.setText(self.engine.activity))
        for hinted in (
            self.modes.hinted,
            *(board.hinted for board in self.findChildren(BoardView)),
        ):
            hinted.connect(self.hint.setText)
        self.document.opened.connect(lambda: self.hint.setText(self.document.scenario.about))

    def _connect_commands(self) -> None:
        handlers = {
            "new": self._begin_new,
            "gallery": self._show_gallery,
            "export": self.exporting.ask,
            "save_gif": self._save_gif,
            "take_over_from_here": self._take_over,
            "save_png": lambda: self.pictures.save_png(self.modes.board),
            "save_results": lambda: self.pictures.save_table(self.study.experiment.rows),
            "copy_agents": self.agent_copier.ask,
            "train_for_player": lambda: self._train_for_a_player(self.team_selection.team),
            "quit": self.close,
            "undo": self.document.undo_stack.undo,
            "redo": self.document.undo_stack.redo,
            "dark": lambda is_on: self.theme.use(DARK if is_on else LIGHT),
            "help": lambda: show_help(self),
            "shortcuts": lambda: show_shortcuts(self, self.commands),
            "tour": self.take_tour,
        }
        self.commands["dark"].setChecked(self.theme.colours is DARK)
        for name, handler in handlers.items():
            self.commands[name].triggered.connect(handler)

    def _connect_messages(self) -> None:
        learning = self.coach.learning
        self.outside.conflicted.connect(
            lambda text: self.notice.tell(text, self.commands["reload"])
        )
        for problem in (
            self.autosave.failed,
            self.dialogs.failed,
            self.engine.failed,
            self.run.failed,
            learning.settings.refused,
        ):
            problem.connect(self.notice.tell)
            problem.connect(learning.log.write)
        self.dialogs.failed.connect(self.hint.clear)
        self.dialogs.succeeded.connect(learning.log.write)
        self.dialogs.succeeded.connect(self._confirm)
        self.dialogs.remarked.connect(self.hint.setText)
        for progress in (
            self.dialogs.succeeded,
            self.document.opened,
            self.document.scenario_edited,
        ):
            progress.connect(self.notice.hide)

    def _begin_new(self) -> None:
        if self.files.new():
            self.modes.enter("level")

    def _train_for_a_player(self, team: Team) -> None:
        self.modes.enter("coach")
        train_for_a_player(self.document, self.run, team)

    def _confirm(self, text: str) -> None:
        (self.coach.live.board if self.modes.name == "coach" else self.modes.board).flash(text)
        self.hint.setText(text)

    def _replay(self, request: ReplayRequest) -> None:
        self.modes.enter("coach")
        self.coach.replays.play(request)
        if request.start:
            self.document.show(self.document.state.sketching(request.start))
        self.coach.live.board.setFocus()

    def _save_gif(self) -> None:
        replay = (
            self.play.play_session.replay
            if self.modes.name == "play"
            else self.coach.replays.replay
        )
        self.pictures.save_gif(replay, self.commands["trails"].isChecked())

    def _take_over(self) -> None:
        """As the agent that is being asked why, or else the one that was played last."""
        replays, play_session = self.coach.replays, self.play.play_session
        if replay := replays.replay:
            replays.playhead.seek(replays.playhead.turn)
            self.modes.enter("play")
            play_session.choose(self.coach.live.why.name or play_session.agent.name)
            play_session.take_over(replay, replays.playhead.turn)

    def _try_loophole(self, replay: Replay, loophole: Loophole) -> None:
        self.modes.enter("play")
        self.play.play_session.try_loophole(replay, loophole)

    def _show_dial(self) -> None:
        self.modes.enter("play")
        self.play.turn_to(self.play.difficulty)

    def _show_coaching(self, text: str) -> None:
        self.modes.enter("coach")
        self.coach.situation.board.flash(text, "coached")
        self.hint.setText(text)

    def _learn_with_double(self, text: str) -> None:
        self.modes.enter("coach")
        self.run.start()
        self._confirm(text)

    def _learn_on_from(self, team: Team) -> None:
        self.modes.enter("coach")
        self.run.stop()
        self.run.start(onward_from=team)

    def _show_gallery(self) -> None:
        gallery = Gallery(self.theme, self)
        gallery.chosen.connect(self._open_from_gallery)
        gallery.open()

    def _open_from_gallery(self, path: Path, is_game: bool) -> None:
        if self.files.open(path) and is_game:
            self.modes.enter("play")

    def _refresh(self) -> None:
        document, stack = self.document, self.document.undo_stack
        self.setWindowTitle(
            f"{document.path.name if document.path else document.scenario.name}[*] – XOLEMAS"
        )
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
        self.preferences.save(self, self.commands)
        self.tour.end()
        self.outside.timer.stop()
        self.run.close()
        self.autosave.close()
        self.engine.close()
        self.coach.replays.playhead.seek(0)
        self.play.play_session.clear()
        self.document.undo_stack.indexChanged.disconnect(self._refresh)
