"""The card over the board between games: how one ended, or what the hunters have learned."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QToolButton

from xolemas.board.camera import extent
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.game_board import GameBoard
from xolemas.session.play.commentary import Commentary
from xolemas.widgets.basic_widgets import STRETCH, ShortLabel, column, label, row
from xolemas_core.model import Role

_WIDTH, _MARGIN = 460, 18


class ResultCard(QFrame):
    """Says how a game or a practice ended, and offers the next game and the next practice."""

    def __init__(
        self, context: PlayModeDependencies, commentary: Commentary, board: GameBoard
    ) -> None:
        super().__init__(board)
        self._context, self._commentary, self._board = context, commentary, board
        self.setObjectName("tour")
        self.headline, self.details = ShortLabel(style="figure"), label(style="heading", wraps=True)
        for words in (self.headline, self.details):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.again = self._button("new_game", "primary")
        self.practise = self._button("rounds", "framed")
        buttons = row(STRETCH, self.again, self.practise, STRETCH, spacing=10)
        layout = column(self.headline, self.details, buttons, spacing=10)
        layout.setContentsMargins(_MARGIN, 12, _MARGIN, 14)
        self.setLayout(layout)
        self._shown: tuple[str, str, str] | None = None
        self.hide()
        board.installEventFilter(self)

    def _button(self, command: str, style: str) -> QToolButton:
        """It has words of its own, and a click leaves the keys with the board."""
        widget, action = QToolButton(), self._context.actions[command]
        widget.setObjectName(style)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        widget.setToolTip(action.toolTip())
        widget.clicked.connect(action.trigger)
        return widget

    def refresh(self) -> None:
        """Show what there is to say at present, or hide if there is nothing."""
        series, colours = self._context.series, self._context.theme.colours
        words = None
        if series.news:
            words = "After their practice", series.news, ""
        elif ending := self._commentary.ending:
            words = ending.headline, ending.details, colours.coached if ending.is_win else ""
        if self._context.actions["more"].isChecked():
            words = None  # it would cover the replay
        if words == self._shown:
            return
        self._shown = words
        self.setVisible(words is not None)
        if words:
            self._fill(*words)
            self._place()

    def _fill(self, headline: str, details: str, colour: str) -> None:
        series, actions = self._context.series, self._context.actions
        self.headline.setText(headline)
        self.headline.set_colour(colour)
        self.details.setText(details)
        again, practise = (actions[name].shortcut().toString() for name in ("new_game", "rounds"))
        self.again.setText(f"Play again ({again})")
        offer = "Let them practise more" if series.news else "Let them learn you"
        self.practise.setText(f"{offer} ({practise})")
        is_prey = self._context.play_session.agent.role is Role.PREY
        self.practise.setVisible(is_prey and not series.obstacle)

    def _place(self) -> None:
        """It stands in the middle, unless that would hide where the player's game ended."""
        board, session = self._board, self._context.play_session
        width = min(_WIDTH, board.width() - 2 * _MARGIN)
        if layout := self.layout():
            layout.activate()
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        box = self.rect()
        box.moveCenter(board.rect().center())
        own = [piece for piece in board.scene.pieces if piece.agent.name == session.agent.name]
        spots = [board.camera.pixels(extent(piece)).center() for piece in own]
        spots += [board.camera.centre(*burst.at) for burst in board.scene.bursts[-1:]]
        covered = [at for at in spots if box.adjusted(-40, -50, 40, 50).contains(at.toPoint())]
        if covered and covered[0].y() < box.center().y():
            box.moveBottom(board.height() - _MARGIN)
        elif covered:
            box.moveTop(_MARGIN)
        self.move(box.topLeft())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize and self._shown:
            self._place()
        return False
