"""What perfect play achieves."""

from typing import NamedTuple

from xolemas_core.model.level import Level
from xolemas_core.model.objective_wording import hunters_goal_words
from xolemas_core.model.wording import percent


class SolverResult(NamedTuple):
    """What the solver found: how often and how fast a game can be won."""

    winnable_rate: float
    """The probability of a start from which every prey can be caught within the turn limit."""
    mean_turns: float | None
    """The fewest turns, on average over those starts."""
    starts: int
    states: int

    def told(self, level: Level) -> str:
        """Return it in words. With objectives they say which side can win."""
        if not level.has_objectives:
            return str(self)
        goal = hunters_goal_words(level) + " first" * bool(level.prey_wins)
        if self.mean_turns is None:
            return f"The hunters cannot {goal} within the turn limit, however well they play."
        return self._success(f"The hunters can {goal}", self.mean_turns)

    def __str__(self) -> str:
        if self.mean_turns is None:
            return "It cannot be won within the turn limit, however well the hunters play."
        return self._success("It can be won", self.mean_turns)

    def _success(self, claim: str, turns: float) -> str:
        if self.starts == 1:
            return f"{claim}, in {turns:.0f} turns at best."
        share = (
            "every start"
            if self.winnable_rate == 1
            else f"{percent(self.winnable_rate, 2)} of starts"
        )
        return f"{claim} from {share}, in {turns:.1f} turns on average at best."
