"""The scoreboard of the rounds against hunters that learn the player."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.play.rematches import RematchScore, RematchSeries
from xolemas.widgets.basic_widgets import button, column, label, row, tip
from xolemas_core.model import Role
from xolemas_core.model.wording import counted

_INVITATION = (
    "You are the prey. After each round the hunters practise against your double, and come back."
)
_COLUMNS = "Round", "You lasted", "Won by", "They catch your double in"
_DOUBLE = "Its mean over 200 games against the hunters, before their practice and after."
_WINNERS = {Role.HUNTER: "hunters", Role.PREY: "you", None: "nobody"}


def _cells(number: int, played: RematchScore) -> list[str]:
    practice = ""
    if played.practice:
        before, after = played.practice.before.mean_turns, played.practice.after.mean_turns
        gain = f"down from {before:.1f}" if after < before else "no gain this time"
        practice = f"{after:.1f} turns, {gain}"
    return [str(number), counted(played.turns_lasted, "turn"), _WINNERS[played.winner], practice]


class RematchPage(QWidget):
    """Starts and stops a series of rounds, and shows its scoreboard."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        self._actions = actions = context.actions
        self.series = RematchSeries(
            context.document,
            context.team_selection,
            context.play_session,
            context.doubles,
            context.engine,
            context.seed,
            self.isVisible,
            self,
        )
        self.board = QTreeWidget()
        self.board.setRootIsDecorated(False)
        self.board.setObjectName("list")
        self.board.setAccessibleName("Scoreboard")
        self.board.setHeaderLabels(_COLUMNS)
        self.board.setToolTip(tip(f"{_COLUMNS[-1]}: {_DOUBLE}"))
        self.board.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.board.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.board.header().setMinimumSectionSize(86)
        self.score, self.status = label(style="figure"), label(style="banner", wraps=True)
        self.score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        invitation = label(_INVITATION, "small", wraps=True)
        heading = row(invitation, button(actions["rounds"], "framed"), grow=invitation)
        self.setLayout(
            column(heading, self.score, self.status, self.board, grow=self.board, spacing=8)
        )

        actions["rounds"].triggered.connect(self.series.start_or_stop)
        self.series.game_wanted.connect(actions["new_game"].trigger)
        self.series.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        series = self.series
        self.board.clear()
        for number, played in enumerate(series.rounds, 1):
            QTreeWidgetItem(self.board, _cells(number, played))
        self.board.scrollToBottom()
        self.status.setText(series.status)
        self.status.setVisible(bool(series.status))
        self.score.setText(f"You {series.wins(Role.PREY)} : {series.wins(Role.HUNTER)} Hunters")
        self._actions["rounds"].setIconText("Stop" if series.is_on else "Start the rounds")
