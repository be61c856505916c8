"""The blind test: the viewer guesses, clip by clip, whether a person is playing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from xolemas.board.view import BoardView
from xolemas.modes.play.comparable_players import machines, played_games_like
from xolemas.modes.play.context import PlayContext
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import clips_task
from xolemas.session.playback.playhead import Playhead
from xolemas.session.playback.replay import Replay
from xolemas.session.scene import PieceStyle, Scene
from xolemas.widgets.bar_chart import Bar, BarChart
from xolemas.widgets.basics import STRETCH, button, column, label, row
from xolemas.widgets.fields import DropDown
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Team
from xolemas_core.model.play_findings import BlindTestClip
from xolemas_core.model.wording import percent
from xolemas_core.study.intervals import rate_interval

_INVITATION = (
    "Can anybody tell who is playing?\n\nHalf of the clips come from the games on the left, and half from the machine "
    "above. It is fairest with a viewer who has not seen those games."
)
_SPEED, _FEWEST_CLIPS = 5.0, 10


def _meaning(low: float, high: float) -> str:
    if low > 0.5:
        return "That is better than guessing: the viewer can tell them apart."
    if high < 0.5:
        return "That is worse than guessing: the viewer takes the machine for the person."
    return "Guessing would give 50%, so this does not show that the viewer can tell them apart."


class BlindTestPage(QWidget):
    """Shows the clips of a blind test, takes the guesses, and charts the score."""

    def __init__(self, context: PlayContext) -> None:
        super().__init__()
        document, actions = context.document, context.actions
        self._document = document
        self._team_selection = context.team_selection
        self._play_session = context.play_session
        self._actions = actions
        self._seed = pick_seed(context.seed)
        self.clips: list[BlindTestClip] = []
        self.guesses: list[bool] = []
        self.job, self._playhead = LatestJob(context.engine, JobQueue.STUDY, self), Playhead(self)
        self._playhead.speed = _SPEED
        self.machine = DropDown("Machine", "What plays in the other half of the clips.", 8)
        self.board = BoardView(context.theme, Scene(document.scenario.world))
        self.chart = BarChart(context.theme, "Right guesses")
        self.board.setAccessibleName("Clip")
        self.question, self.remark = label(style="strong"), label(style="muted", wraps=True)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._asking = QWidget()
        self._telling = QWidget()
        self._stack = QStackedLayout()
        answers = row(
            self.question,
            STRETCH,
            *(button(actions[name], "framed") for name in ("guess_person", "guess_machine")),
        )
        self._asking.setLayout(column(self.board, answers, grow=self.board))
        self._telling.setLayout(column(STRETCH, self.chart, self.remark, STRETCH, spacing=14))
        self._telling.setContentsMargins(24, 0, 24, 0)
        self._stack.addWidget(self._telling)
        self._stack.addWidget(self._asking)
        heading = row(
            label("A person, or", "muted"),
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

    @property
    def _clip(self) -> BlindTestClip | None:
        return self.clips[len(self.guesses)] if len(self.guesses) < len(self.clips) else None

    def hideEvent(self, event: QHideEvent) -> None:
        self._playhead.seek(0)

    def showEvent(self, event: object) -> None:
        self._show_clip()

    def _reset(self, remark: str = _INVITATION) -> None:
        self.job.cancel()
        self.clips, self.guesses = [], []
        self.chart.hide()
        self.remark.setText(remark)
        self._show_clip()

    def _start_or_stop(self) -> None:
        if self._clip:
            self.clips = self.clips[: len(self.guesses)]
            self._tell()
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
        self.clips = clips
        self._show_clip()

    def _guess(self, is_person: bool) -> None:
        self.guesses.append(is_person)
        if self._clip:
            self._show_clip()
        else:
            self._tell()

    def _tell(self) -> None:
        if not (pairs := list(zip(self.clips, self.guesses, strict=True))):
            self._reset()
            return
        right = sum(clip.is_person == guess for clip, guess in pairs)
        (low, high) = rate_interval(right, len(pairs))
        passed = [guess for clip, guess in pairs if not clip.is_person]
        facts = f"The machine passed for a person in {sum(passed)} of its {len(passed)} clips."
        self.chart.show_bars(
            [
                Bar(
                    f"{right} of {len(pairs)} right",
                    right / len(pairs),
                    (low, high),
                    facts,
                    "hunter",
                )
            ]
        )
        self.chart.show()
        meaning = (
            _meaning(low, high) if len(pairs) >= _FEWEST_CLIPS else "So few clips show nothing."
        )
        misses = (
            f"{n} (a {'person' if c.is_person else 'machine'})"
            for n, (c, g) in enumerate(pairs, 1)
            if c.is_person != g
        )
        review = f"\n\nWrong on clip {', '.join(misses)}." if right < len(pairs) else ""
        self.remark.setText(
            f"The 95% interval is {percent(low)} to {percent(high)}. {meaning}{review}"
        )
        self._show_clip()

    def _show_clip(self) -> None:
        clip = self._clip
        self._stack.setCurrentWidget(self._asking if clip else self._telling)
        self._playhead.load(clip.take.game if clip and self.isVisible() else None)
        self.question.setText(
            f"Clip {len(self.guesses) + 1} of {len(self.clips)}: who plays the ringed one?"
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
        self.machine.setEnabled(not self._clip)
        self._actions["blind_test"].setIconText("Stop" if self._clip else "Start the test")
        for name in ("guess_person", "guess_machine"):
            self._actions[name].setEnabled(self._clip is not None)

    def _draw(self) -> None:
        if clip := self._clip:
            scene = Replay(self._document.scenario, Team(), clip.take.game, "").scene(
                self._playhead.time, True, False
            )
            self.board.show_scene(scene.restyled(clip.take.agent, look=PieceStyle.SELECTED))
