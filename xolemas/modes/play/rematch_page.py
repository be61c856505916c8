"""The scoreboard: every game that was played, and what the hunters made of it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.play.game_words import result_words, team_words
from xolemas.widgets.basic_widgets import STRETCH, button, clear, column, label, row, scrolling
from xolemas_core.model import Level
from xolemas_core.model.scoreboard import Round, RoundResult, best_round

_INVITATION = (
    "Each game that you play is scored here, and saved with the scenario. "
    "After a game as the prey, the hunters can practise against the way you play."
)
_MOST_SHOWN = 50


class RematchPage(QWidget):
    """Lists the newest rounds, with the best against each team marked."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        self._document, self._series = context.document, context.series
        self._play_session = context.play_session
        self._actions = actions = context.actions
        self.score, self._cards = label(style="figure"), column(spacing=4)
        self.score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._listed: tuple[tuple[Round, ...], Level, int] | None = None
        cards = scrolling(column(self._cards, STRETCH))
        cards.setAccessibleName("Scoreboard")
        buttons = row(
            button(actions["rounds"], "framed"), STRETCH, button(actions["clear_scores"], "framed")
        )
        invitation = label(_INVITATION, "small", wraps=True)
        self.setLayout(column(invitation, self.score, cards, buttons, grow=cards, spacing=8))

        actions["clear_scores"].triggered.connect(self._series.clear_scoreboard)
        for signal in (
            self._series.changed,
            self._document.changed,
            context.play_session.pace_changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def lines(self) -> list[str]:
        """The texts of the list, from the top."""
        cards = (self._cards.itemAt(index) for index in range(self._cards.count()))
        widgets = (widget for card in cards if card and (widget := card.widget()))
        return [words.text() for widget in widgets for words in widget.findChildren(QLabel)]

    def _refresh(self) -> None:
        rounds, level = self._series.rounds, self._document.scenario.level
        is_busy = self._series.job.is_busy
        self._actions["rounds"].setIconText("Stop" if is_busy else "Let them practise")
        self._actions["clear_scores"].setEnabled(bool(rounds))
        if (listed := (rounds, level, self._play_session.steps_a_second)) == self._listed:
            return
        self._listed = listed
        won = sum(one.result is RoundResult.WON for one in rounds)
        lost = sum(one.result is not RoundResult.UNFINISHED for one in rounds) - won
        self.score.setText(f"You {won} : {lost} Them")
        clear(self._cards)
        for number, one in list(enumerate(rounds, 1))[: -_MOST_SHOWN - 1 : -1]:
            is_best = one is best_round(level, rounds, one.player, one.agent, one.team)
            pace = self._play_session.pace_of(one.agent)
            self._cards.addWidget(_card(level, number, one, is_best, pace))


def _card(level: Level, number: int, one: Round, is_best: bool, pace: float) -> QWidget:
    card, team = QFrame(), team_words(level, one.agent, one.team)
    remark = " The best against this team." * is_best
    remark += " The level has changed since." * (not one.was_on(level))
    layout = column(
        label(f"Game {number}: {result_words(level, one, pace)}", "strong", wraps=True),
        label(f"{one.player} as {one.agent}, against “{team}”.{remark}", "small", wraps=True),
        *(label(f"Then they practised. {sentence}", wraps=True) for sentence in one.practices),
        spacing=2,
    )
    layout.setContentsMargins(8, 5, 8, 5)
    card.setObjectName("list")
    card.setLayout(layout)
    return card
