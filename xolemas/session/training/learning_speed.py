"""How fast a run goes. A whole one takes a moment, and people want to watch."""

from enum import Enum

from xolemas_core.model import Recording

_TURNS_SHOWN_STUCK = 6
REST_SECONDS = 1.0
"""How long the end of a replay stays in view before the next begins."""


class LearningSpeed(Enum):
    """A speed of learning: its name on screen, and the least seconds that a generation takes."""

    GAME_PER_IMPROVEMENT = "A game per improvement", 0.1
    SLOW = "1 generation a second", 1.0
    WATCHING = "2 generations a second", 0.5
    BRISK = "10 generations a second", 0.1
    FAST = "50 generations a second", 0.02
    FLAT_OUT = "Flat out", 0.0

    def __init__(self, label: str, seconds: float) -> None:
        self.label, self.seconds = label, seconds


def turns_worth_watching(game: Recording) -> int:
    """Return a game's length, cut short soon after it begins to repeat itself."""
    return (
        game.turns if game.stuck_at is None else min(game.stuck_at + _TURNS_SHOWN_STUCK, game.turns)
    )
