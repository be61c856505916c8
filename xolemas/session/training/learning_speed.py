"""How fast a run goes. A whole one takes a moment, and people want to watch."""

from enum import Enum

from xolemas_core.model import Recording

_TURNS_SHOWN_STUCK = 6
SHOW_SECONDS = 7.0
"""The longest that learning waits for a first try or a breakthrough to be watched."""
_SHORTEST_SHOW = 0.5
"""As a share of that: time to read its line."""
REST_SECONDS = 1.4
"""How long the end of a replay stays in view before the next begins."""


class LearningSpeed(Enum):
    """A speed of learning: its name on screen, and the least seconds that a generation takes."""

    SHOW = "Slow enough to watch", 0.3
    GAME_PER_IMPROVEMENT = "A game per improvement", 0.1
    SLOW = "1 generation a second", 1.0
    WATCHING = "2 generations a second", 0.5
    BRISK = "10 generations a second", 0.1
    FAST = "50 generations a second", 0.02
    FLAT_OUT = "Flat out", 0.0

    def __init__(self, label: str, seconds: float) -> None:
        self.label, self.seconds = label, seconds


def show_seconds(game: Recording, turns_per_second: float) -> float:
    """Return how long learning waits while a first try or a breakthrough is on show."""
    needed = turns_worth_watching(game) / turns_per_second + REST_SECONDS
    return min(max(needed, _SHORTEST_SHOW * SHOW_SECONDS), SHOW_SECONDS)


def turns_worth_watching(game: Recording) -> int:
    """Return a game's length, cut short soon after it begins to repeat itself."""
    return (
        game.turns if game.stuck_at is None else min(game.stuck_at + _TURNS_SHOWN_STUCK, game.turns)
    )
