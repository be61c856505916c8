"""The blind test: the viewer guesses, clip by clip, whether a person is playing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from xolemas.board.view import BoardView
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import clips_task
from xolemas.session.play.blind_test import BlindTest
from xolemas.session.play.comparable_players import machines, played_games_like
from xolemas.session.playback.playhead import Playhead
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.session.scene import PieceStyle, Scene
from xolemas.widgets.bar_chart import Bar, BarChart
from xolemas.widgets.basic_widgets import STRETCH, button, column, label, row
from xolemas.widgets.fields import DropDown
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Team
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.play_mode_results import BlindTestClip

_INVITATION = (
    "Can anybody tell who is playing?\n\n"
    "Half of the clips come from your own games, and half from the computer player "
    "above. It is fairest with a viewer who has not seen those games."
)
_SPEED = 5.0


class BlindTestPage(QWidget):
    """Shows the clips of a blind test, takes the guesses, and charts the score."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        document, actions = context.document, context.actions
        self._document = document
        self._team_selection = context.team_selection
        self._play_session = context.play_session
        self._actions = actions
        self._seed = pick_seed(context.seed)
        self.test = BlindTest()
        self.job, self._playhead = LatestJob(context.engine, JobQueue.STUDY, self), Playhead(self)
        self._playhead.speed = _SPEED
        self.machine = DropDown(
            "Machine to tell yourself from",
            "The computer player in the other half of the clips.",
            6,
        )
        self.board = BoardView(context.theme, Scene(document.scenario.world))
        self.chart = BarChart(context.theme, "Right guesses")
        self.board.setAccessibleName("Clip")
        self.question, self.remark = label(style="strong"), label(style="muted", wraps=True)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._asking = QWidget()
        self._telling = QWidget()
        self._stack = QStackedLayout()
        answers = row(
            STRETCH,
            *(button(actions[name], "framed") for name in ("guess_person", "guess_machine")),
        )
        self._asking.setLayout(column(self.board, self.question, answers, grow=self.board))
        self._telling.setLayout(column(STRETCH, self.chart, self.remark, STRETCH, spacing=14))
        self._telling.setContentsMargins(8, 0, 8, 0)
        self._stack.addWidget(self._telling)
        self._stack.addWidget(self._asking)
        heading = row(
            label("You, or", "muted"),
            self.machine,
            button(actions["blind_test"], "framed"),
            grow=self.machine,
        )
        self.setLayout(column(heading, self._stack, grow=self._stack))

        actions["blind_test"].triggered.connect(self._start_or_stop)
        actions["guess_person"].triggered.connect(lambda: self._guess(True))
        actions["guess_machine"].triggered.connect(lambda: self._guess(False))
        self.job.answered.connect(self._receive)
        self.job.refused.connect(self._reset)
        self._playhead.moved.connect(self._draw)
        self._playhead.ended.connect(self._playhead.play)
        document.level_changed.connect(self._reset)
        for signal in (
            context.team_selection.changed,
            context.play_session.changed,
            document.kept_teams_changed,
        ):
            signal.connect(self._refresh)
        self._reset()

    def hideEvent(self, event: QHideEvent) -> None:
        self._playhead.seek(0)

    def showEvent(self, event: object) -> None:
        self._show_clip()

    def _reset(self, remark: str = _INVITATION) -> None:
        self.job.cancel()
        self.test = BlindTest()
        self.chart.hide()
        self.remark.setText(remark)
        self._show_clip()

    def _start_or_stop(self) -> None:
        if self.test.clip:
            self.test.stop()
            self._show_score()
            return
        self._play_session.end()
        scenario = self._document.scenario
        agent = self._play_session.agent
        self._seed = self._seed + 1
        if not (played_games := played_games_like(scenario, agent)):
            self._reset(f"Play a few games as {agent.name} first.")
            return
        machine = machines(scenario, self._team_selection, agent)[self.machine.currentIndex()]
        self._reset("Cutting the clips…")
        self.job.ask(
            partial(
                clips_task,
                *self._play_session.scenario_and_team(),
                agent.name,
                played_games,
                machine,
                self._seed,
            )
        )

    def _receive(self, clips: list[BlindTestClip]) -> None:
        self.test = BlindTest(clips)
        self._show_clip()

    def _guess(self, is_person: bool) -> None:
        self.test.guess(is_person)
        if self.test.clip:
            self._show_clip()
        else:
            self._show_score()

    def _show_score(self) -> None:
        test, count = self.test, len(self.test.guesses)
        if not count:
            self._reset()
            return
        title = f"{test.right} of {count} right"
        bar = Bar(title, test.right / count, test.interval, test.machine_text(), "hunter")
        self.chart.show_bars([bar])
        self.chart.show()
        self.remark.setText(test.conclusion())
        self._show_clip()

    def _show_clip(self) -> None:
        clip = self.test.clip
        self._stack.setCurrentWidget(self._asking if clip else self._telling)
        self._playhead.load(clip.take.game if clip and self.isVisible() else None)
        self.question.setText(
            f"Clip {len(self.test.guesses) + 1} of {len(self.test.clips)}: "
            "who plays the ringed one?"
        )
        self._refresh()

    def _refresh(self) -> None:
        machine_names = [
            one.name
            for one in machines(
                self._document.scenario, self._team_selection, self._play_session.agent
            )
        ]
        is_same = machine_names == [
            self.machine.itemText(index) for index in range(self.machine.count())
        ]
        self.machine.offer(machine_names, self.machine.currentIndex() if is_same else 0)
        self.machine.setEnabled(not self.test.clip)
        self._actions["blind_test"].setIconText("Stop" if self.test.clip else "Start the test")
        for name in ("guess_person", "guess_machine"):
            self._actions[name].setEnabled(self.test.clip is not None)

    def _draw(self) -> None:
        if clip := self.test.clip:
            scenario = self._document.scenario
            replay = Replay(scenario, Team(), clip.take.game, "")
            scene = replay_scene(replay, costumes_of(scenario), self._playhead.time, True)
            self.board.show_scene(scene.restyled(clip.take.agent, look=PieceStyle.SELECTED))
