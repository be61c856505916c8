"""The scenario's doubles: which is chosen, and how the player's own grows."""

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.editing.double_edits import with_double, with_played_game, with_round
from xolemas.session.playback.play_session import PlaySession
from xolemas_core.capture.view_selection import fitted
from xolemas_core.model import Double, PlayedGame
from xolemas_core.model.scoreboard import Round


class DoubleSelection(QObject):
    """Knows which double is chosen, and adds each finished game to its player's own."""

    changed = Signal()
    growth_switched = Signal(bool)

    def __init__(self, document: Document, play_session: PlaySession, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._play_session = play_session
        self._grows = True
        self._chosen = ""
        self._known: object = None
        play_session.finished.connect(self._keep)
        document.changed.connect(self._follow)

    @property
    def chosen(self) -> Double | None:
        """The double that was chosen, or else the newest."""
        doubles = self._document.scenario.attachments.doubles
        return next(
            (double for double in doubles if double.name == self._chosen),
            doubles[-1] if doubles else None,
        )

    @property
    def is_growing(self) -> bool:
        """Whether a live game has moves that will join the player's double."""
        return bool(
            self._grows
            and self._play_session.is_live
            and self._play_session.played_game
            and self._play_session.played_game.turns
        )

    @property
    def growing(self) -> Double | None:
        """The player's double with the moves of the live game."""
        played = self._play_session.played_game
        moves = self._play_session.moves if self.is_growing else None
        return self.own(played).joined([moves]) if played and moves else None

    def own(self, played: PlayedGame) -> Double:
        """Return the double of a game's player, or an empty one if there is none yet."""
        name = played.double_name
        return next(
            (
                double
                for double in self._document.scenario.attachments.doubles
                if double.name == name
            ),
            Double(name),
        )

    def agent_for(self, double: Double) -> str:
        """Return the name of the agent that a double should drive.

        The agent that is played if it has the double's role, or else the first that has.
        """
        return min(
            (self._play_session.agent, *self._play_session.playable),
            key=lambda agent: agent.role is not double.role,
        ).name

    def set_growth(self, is_on: bool) -> None:
        """Say whether the games that are played add to their player's double."""
        if is_on != self._grows:
            self._grows = is_on
            self.growth_switched.emit(is_on)

    def choose(self, name: str) -> None:
        """Choose the double of that name."""
        self._chosen = name
        self._follow()

    def put(self, text: str, double: Double) -> None:
        """Add or replace a double as one step of undo, and choose it."""
        self._chosen = double.name
        self._document.edit(text, with_double(self._document.state, double))

    def _keep(self, played: PlayedGame, moves: Double) -> None:
        """The game, its score and the grown double are one step of undo."""
        state = with_played_game(self._document.state, played)
        if team := self._play_session.opponents:
            state = with_round(state, Round.of(self._play_session.level, played, team))
        if self._grows:
            double = fitted(self.own(played).joined([moves]))
            self._chosen, state = double.name, with_double(state, double)
        self._document.edit(f"keep {played.name}", state)

    def _follow(self) -> None:
        if (known := (self._document.scenario.attachments.doubles, self.chosen)) != self._known:
            self._known = known
            self.changed.emit()
