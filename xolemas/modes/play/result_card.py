"""The card beside the board between games: how one ended, or what the hunters have learned."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.play.commentary import Commentary
from xolemas.session.play.guest_games import guest_words
from xolemas.widgets.basic_widgets import ShortLabel, column, keys_of, label, restyle
from xolemas_core.model import Role


class ResultCard(QFrame):
    """Says how a game or a practice ended, and offers the next game and the next practice."""

    def __init__(self, context: PlayModeDependencies, commentary: Commentary) -> None:
        super().__init__()
        self._context, self._commentary = context, commentary
        self.setObjectName("banner")
        self.headline, self.details = ShortLabel(style="figure"), label(wraps=True)
        for words in (self.headline, self.details):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.again = self._button("new_game", "primary")
        self.practise = self._button("rounds", "framed")
        layout = column(self.headline, self.details, self.again, self.practise, spacing=8)
        layout.setContentsMargins(2, 6, 2, 8)
        self.setLayout(layout)
        self._shown: tuple[str, str, str] | None = None
        self.hide()

    def _button(self, command: str, style: str) -> QToolButton:
        """It has words of its own, and a click leaves the keys with the board."""
        widget, action = QToolButton(), self._context.actions[command]
        widget.setObjectName(style)
        widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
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
        elif self._shows_guest:
            words = *guest_words(self._context.document.scenario, series.guest_games), ""
        elif ending := self._commentary.ending:
            words = ending.headline, ending.details, colours.coached if ending.is_win else ""
        if words != self._shown:
            self._shown = words
            self.setVisible(words is not None)
            if words:
                self._fill(*words)

    @property
    def _shows_guest(self) -> bool:
        played = self._context.play_session.played_game
        is_other = played is not None and played.player != self._context.play_session.player
        return is_other and any(played is one for one in self._context.series.guest_games)

    def _fill(self, headline: str, details: str, colour: str) -> None:
        series, actions = self._context.series, self._context.actions
        self.headline.setText(headline)
        self.headline.set_colour(colour)
        self.details.setText(details)
        is_guest = self._shows_guest and not series.news
        restyle(self.again, "framed" if is_guest else "primary")
        restyle(self.practise, "primary" if is_guest else "framed")
        again = "Play yourself" if is_guest else "Play again"
        self.again.setText(f"{again} ({keys_of(actions['new_game'])})")
        offer = "Let them practise against you"
        if series.news:
            offer = "Let them practise more"
        elif series.guest_games:
            offer = "Practise against these games"
        self.practise.setText(f"{offer} ({keys_of(actions['rounds'])})")
        is_prey = self._context.play_session.agent.role is Role.PREY
        self.practise.setVisible(is_prey and not series.obstacle)
