"""Judges an attempt at a challenge by the game that it leads to, and says what to do next."""

from dataclasses import dataclass
from enum import Enum, auto

from xolemas.session.playback.replay import Replay
from xolemas.session.tour.challenges import Challenge
from xolemas_core.model import Scenario


class Progress(Enum):
    """How far the user is with a challenge."""

    TO_DRAW = auto()
    SOLVED_WITHOUT_DRAWING = auto()
    WAITING = auto()
    """Something is drawn, but no game can be played yet."""
    TO_WATCH = auto()
    TO_LEARN = auto()
    LEARNING = auto()
    FAILED = auto()
    PASSED = auto()


@dataclass(frozen=True)
class Attempt:
    """What the user has made of a challenge, and what they have seen come of it."""

    challenge: Challenge
    original: Scenario
    scenario: Scenario
    watched: Replay | None = None
    """The last game that ran to its end."""
    is_learned: bool = False
    """Whether that game is of a learned team."""
    has_first_try_failed: bool = False
    """Whether the team that learning began with made no catch."""
    is_learning: bool = False
    can_play: bool = True
    has_missed: bool = False
    """Whether a drag has ended without changing the coaching."""

    @property
    def has_drawn(self) -> bool:
        """Whether the coaching differs from what the challenge began with."""
        return self.scenario.coaching != self.original.coaching

    @property
    def progress(self) -> Progress:
        """How far it is. Only a catch in a game under the present coaching passes."""
        game = self.watched
        is_current = game is not None and game.scenario.coaching == self.scenario.coaching
        is_won = is_current and game is not None and game.game.outcome.hunters_won
        if not self.has_drawn:
            return Progress.SOLVED_WITHOUT_DRAWING if is_won else Progress.TO_DRAW
        if not self.can_play:
            return Progress.WAITING
        if self.challenge.needs_learning and not (self.is_learned and is_current):
            if self.is_learning:
                return Progress.LEARNING
            if is_won or self._has_choice:
                return Progress.TO_LEARN
        if is_won:
            return Progress.PASSED
        if self.is_learning:
            return Progress.LEARNING
        return Progress.FAILED if is_current else Progress.TO_WATCH

    @property
    def needs_drawing(self) -> bool:
        """Whether the next step is to draw. A route that failed is simply drawn over."""
        is_redrawn = self.progress is Progress.FAILED and bool(self.challenge.route)
        return is_redrawn or self.progress is Progress.TO_DRAW

    @property
    def has_gone_wrong(self) -> bool:
        """Whether it would help to begin again."""
        progress = self.progress
        is_miss = progress is Progress.TO_DRAW and self.has_missed
        return is_miss or progress in (Progress.FAILED, Progress.SOLVED_WITHOUT_DRAWING)

    @property
    def words(self) -> str:
        """What has happened, and what to do now."""
        challenge = self.challenge
        match self.progress:
            case Progress.TO_DRAW if self.has_missed:
                return challenge.correction
            case Progress.TO_DRAW:
                return f"{challenge.problem} {challenge.task}"
            case Progress.SOLVED_WITHOUT_DRAWING:
                return (
                    "That catch came without a drawing. Press Try again, and show the way yourself."
                )
            case Progress.WAITING:
                return (
                    "Your drawing is kept, and will be tried out as soon as setting up is done. "
                    "You can skip ahead, and come back."
                )
            case Progress.TO_WATCH:
                return f"Now watch what {challenge.hunter} does."
            case Progress.TO_LEARN if self._has_choice:
                return (
                    "Now there is a choice: chase, or cut off. Press Learn, and they find out when."
                )
            case Progress.TO_LEARN:
                return "Your rule works. Now press Learn, to see whether they can do better."
            case Progress.LEARNING if self.has_first_try_failed:
                return "Their first try failed, so they are trying other ways. Keep watching."
            case Progress.LEARNING:
                return "They are trying things out. Watch the best team so far."
            case Progress.FAILED:
                return challenge.help
            case Progress.PASSED if challenge.needs_learning and not self.has_first_try_failed:
                return "Caught, together! Your idea worked at the very first try."
            case Progress.PASSED:
                return challenge.praise

    @property
    def _has_choice(self) -> bool:
        """Whether a rule leaves it to learning when to use the challenge's tactic."""
        rules = self.scenario.coaching.rules
        return any(self.challenge.tactic in r.actions and len(r.actions) > 1 for r in rules)
