"""What perfect play achieves."""

from typing import NamedTuple

from xolemas_core.model.wording import percent


class SolverResult(NamedTuple):
    """What the solver found: how often and how fast a game can be won."""

    winnable_rate: float
    """The probability of a start from which every prey can be caught within the turn limit."""
    mean_turns: float | None
    """The fewest turns, on average over those starts."""
    starts: int
    states: int

    def __str__(self) -> str:
        if self.mean_turns is None:
            return "It cannot be won within the turn limit, however well the hunters play."
        if self.starts == 1:
            return f"It can be won, in {self.mean_turns:.0f} turns at best."
        share = (
            "every start"
            if self.winnable_rate == 1
            else f"{percent(self.winnable_rate, 2)} of starts"
        )
        return f"It can be won from {share}, in {self.mean_turns:.1f} turns on average at best."
