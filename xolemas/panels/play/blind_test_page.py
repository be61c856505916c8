"""The blind test: the viewer guesses, clip by clip, whether a person is playing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from xolemas.board.scene import Look, Scene
from xolemas.board.view import BoardView
from xolemas.jobs.engine import Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.play_tasks import clips_task
from xolemas.panels.fields import Choice
from xolemas.panels.play.kit import Kit
from xolemas.panels.play.rivals import machines, takes_like
from xolemas.panels.playhead import Playhead
from xolemas.panels.replay import Replay
from xolemas.panels.study.bars import Bar, Bars
from xolemas.panels.widgets import STRETCH, button, column, label, row
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import Team
from xolemas_core.model.play_findings import Clip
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
    def __init__(self, kit: Kit) -> None:
        super().__init__()
        document, actions = kit.document, kit.actions
        self._document, self._lineup, self._bout, self._actions = document, kit.lineup, kit.bout, actions
        self._seed = pick_seed(kit.seed)
        self.clips: list[Clip] = []
        self.guesses: list[bool] = []
        self.inquiry, self._playhead = Inquiry(kit.engine, Lane.STUDY, self), Playhead(self)
        self._playhead.speed = _SPEED
        self.rival = Choice("Machine", "What plays in the other half of the clips.", 8)
        self.board, self.chart = BoardView(kit.theme, Scene(document.scenario.world)), Bars(kit.theme, "Right guesses")
        self.board.setAccessibleName("Clip")
        self.question, self.remark = label(style="strong"), label(style="muted", wraps=True)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._asking, self._telling, self._stack = QWidget(), QWidget(), QStackedLayout()
        answers = row(
            self.question, STRETCH, *(button(actions[name], "framed") for name in ("guess_person", "guess_machine"))
        )
        self._asking.setLayout(column(self.board, answers, grow=self.board))
        self._telling.setLayout(column(STRETCH, self.chart, self.remark, STRETCH, spacing=14))
        self._telling.setContentsMargins(24, 0, 24, 0)
        self._stack.addWidget(self._telling)
        self._stack.addWidget(self._asking)
        heading = row(
            label("A person, or", "muted"), self.rival, button(actions["blind_test"], "framed"), grow=self.rival
        )
        self.setLayout(column(heading, self._stack, grow=self._stack))

        actions["blind_test"].triggered.connect(self._start_or_stop)
        actions["guess_person"].triggered.connect(lambda: self._guess(True))
        actions["guess_machine"].triggered.connect(lambda: self._guess(False))
        self.inquiry.answered.connect(self._take)
        self.inquiry.refused.connect(self._reset)
        self._playhead.moved.connect(self._draw)
        self._playhead.ended.connect(self._playhead.play)
        document.level_changed.connect(self._reset)
        for signal in (kit.lineup.changed, kit.bout.changed, document.shelf_changed):
            signal.connect(self._refresh)
        self._reset()

    @property
    def _clip(self) -> Clip | None:
        return self.clips[len(self.guesses)] if len(self.guesses) < len(self.clips) else None

    def hideEvent(self, event: QHideEvent) -> None:
        self._playhead.seek(0)

    def showEvent(self, event: object) -> None:
        self._show_clip()

    def _reset(self, remark: str = _INVITATION) -> None:
        self.inquiry.cancel()
        self.clips, self.guesses = [], []
        self.chart.hide()
        self.remark.setText(remark)
        self._show_clip()

    def _start_or_stop(self) -> None:
        if self._clip:
            self.clips = self.clips[: len(self.guesses)]
            self._tell()
            return
        self._bout.end()
        scenario, agent, self._seed = self._document.scenario, self._bout.agent, self._seed + 1
        if not (takes := takes_like(scenario, agent)):
            self._reset(f"Play a few games as {agent.name} first.")
            return
        rival = machines(scenario, self._lineup, agent)[self.rival.currentIndex()]
        self._reset("Cutting the clips…")
        self.inquiry.ask(partial(clips_task, *self._bout.cast(), agent.name, takes, rival, self._seed))

    def _take(self, clips: list[Clip]) -> None:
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
        (low, high), passed = rate_interval(right, len(pairs)), [guess for clip, guess in pairs if not clip.is_person]
        facts = f"The machine passed for a person in {sum(passed)} of its {len(passed)} clips."
        self.chart.show_bars([Bar(f"{right} of {len(pairs)} right", right / len(pairs), (low, high), facts, "hunter")])
        self.chart.show()
        meaning = _meaning(low, high) if len(pairs) >= _FEWEST_CLIPS else "So few clips show nothing."
        misses = (
            f"{n} (a {'person' if c.is_person else 'machine'})" for n, (c, g) in enumerate(pairs, 1) if c.is_person != g
        )
        review = f"\n\nWrong on clip {', '.join(misses)}." if right < len(pairs) else ""
        self.remark.setText(f"The 95% interval is {percent(low)} to {percent(high)}. {meaning}{review}")
        self._show_clip()

    def _show_clip(self) -> None:
        clip = self._clip
        self._stack.setCurrentWidget(self._asking if clip else self._telling)
        self._playhead.load(clip.take.game if clip and self.isVisible() else None)
        self.question.setText(f"Clip {len(self.guesses) + 1} of {len(self.clips)}: who plays the ringed one?")
        self._refresh()

    def _refresh(self) -> None:
        rivals = [one.name for one in machines(self._document.scenario, self._lineup, self._bout.agent)]
        is_same = rivals == [self.rival.itemText(index) for index in range(self.rival.count())]
        self.rival.offer(rivals, self.rival.currentIndex() if is_same else 0)
        self.rival.setEnabled(not self._clip)
        self._actions["blind_test"].setIconText("Stop" if self._clip else "Start the test")
        for name in ("guess_person", "guess_machine"):
            self._actions[name].setEnabled(self._clip is not None)

    def _draw(self) -> None:
        if clip := self._clip:
            scene = Replay(self._document.scenario, Team(), clip.take.game, "").scene(self._playhead.time, True, False)
            self.board.show_scene(scene.restyled(clip.take.agent, look=Look.SELECTED))
