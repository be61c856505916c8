"""Follows the game on the board of Play mode, and tells its player what happens."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.play.game_words import Standing, headline, result_words, standing
from xolemas.session.play.moments import (
    Moment,
    MomentKind,
    bolting_moment,
    item_moments,
    spotted_moments,
)
from xolemas.session.playback.item_history import pickups_in
from xolemas.session.playback.play_session import PlaySession
from xolemas_core.model import PlayedGame, Role
from xolemas_core.model.pickups import Pickup
from xolemas_core.model.scoreboard import Round, RoundResult, best_round


class Ending(NamedTuple):
    """How a person's game has just ended, in words."""

    played: PlayedGame
    is_win: bool
    headline: str
    details: str


class Commentary(QObject):
    """Announces each moment of a live game as the board gets to it, and words how it ended."""

    happened = Signal(object)
    """A `Moment`."""

    def __init__(self, document: Document, play_session: PlaySession, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._play_session = play_session
        self._coming: list[Moment] = []
        self._ending: Ending | None = None
        self._was_bolting = False
        play_session.advanced.connect(self._note_turns)
        play_session.finished.connect(self._note_end)
        play_session.playhead.moved.connect(self._announce)

    @property
    def ending(self) -> Ending | None:
        """The end of the game that the person has just played, while the board shows it."""
        session, ending = self._play_session, self._ending
        if not ending or ending.played is not session.played_game or session.is_busy:
            return None
        return ending if session.playhead.turn == ending.played.game.turns else None

    @property
    def standing(self) -> Standing:
        """How the game on the board stands, at the turn on show."""
        session, replay = self._play_session, self._play_session.replay
        level = (replay.scenario if replay else self._document.scenario).level
        prey, turn = level.agents_with_role(Role.PREY), session.playhead.turn
        board = replay.game.trace[min(turn, replay.game.turns)] if replay else level.agents_by_name
        free = sum(agent.name in board for agent in prey)
        return standing(level, self._taken, free, turn, session.pace)

    @property
    def best(self) -> str:
        """The player's best result against the chosen team, or nothing if there is none."""
        session, scenario = self._play_session, self._document.scenario
        who = session.player, session.agent.name, session.chosen_opponents
        best = best_round(scenario.level, scenario.attachments.scoreboard, *who)
        return self._best_words(best) if best else ""

    def _best_words(self, best: Round) -> str:
        words = result_words(self._document.scenario.level, best, self._play_session.pace)
        return f"Your best against them: {words}"

    @property
    def _taken(self) -> list[Pickup]:
        replay = self._play_session.replay
        return pickups_in(replay) if replay else []

    def _note_turns(self, first: int) -> None:
        session = self._play_session
        if not (session.replay and session.played_game):
            return
        replay, name = session.replay, session.played_game.agent
        self._coming = [one for one in self._coming if first - 1 <= one.turn <= first and first]
        for turn in range(first, replay.game.turns):
            self._coming += spotted_moments(replay, name, turn)
            self._coming += item_moments(replay.scenario.level, self._taken, turn + 1)
        if session.has_bolted and not self._was_bolting:
            self._coming.append(bolting_moment(replay, name, first))
        self._was_bolting = session.has_bolted
        self._announce()

    def _note_end(self, played: PlayedGame) -> None:
        session = self._play_session
        level = session.level
        one = Round.of(level, played, session.opponents)
        is_win, words = one.result is RoundResult.WON, result_words(level, one, session.pace)
        lines = [f"{words[0].upper()}{words[1:]}."]
        if one.result is not RoundResult.UNFINISHED:
            cell = played.game.picture(one.turns)[played.agent][:2]
            kind = MomentKind.WIN if is_win else MomentKind.LOSS
            self._coming.append(Moment(kind, one.turns, cell))
            lines.append(self._record_words(one))
        details = "\n".join(filter(None, lines))
        self._ending = Ending(played, is_win, headline(level, one), details)

    def _record_words(self, one: Round) -> str:
        """The scoreboard has the round already, as its last line."""
        scenario = self._document.scenario
        earlier = scenario.attachments.scoreboard[:-1]
        if not (best := best_round(scenario.level, earlier, one.player, one.agent, one.team)):
            return ""
        if one.merit(scenario.level) > best.merit(scenario.level):
            return "That is your best against this team!"
        return f"{self._best_words(best)}."

    def _announce(self) -> None:
        if not self._play_session.played_game:
            self._coming = []
        turn = self._play_session.playhead.turn
        due = [one for one in self._coming if one.turn <= turn]
        self._coming = [one for one in self._coming if one.turn > turn]
        for moment in due:
            self.happened.emit(moment)
