"""What is worth knowing about a finished team."""

from dataclasses import dataclass
from typing import NamedTuple

from xolemas_core.model.score import Score


class Cancellation(NamedTuple):
    """SAPs are numbered from 1 within their agent's coached or learned ones."""

    agent: str
    learned: int
    coached: int
    how: str
    """`overrules`: it decides otherwise on the board that was drawn. `undoes`: it takes the step straight back."""
    times: int

    def __str__(self) -> str:
        often = "once" if self.times == 1 else f"{self.times} times"
        return f"{self.agent}: learned SAP {self.learned} {self.how} coached SAP {self.coached} ({often})."


@dataclass(frozen=True)
class Appraisal:
    learned_saps: int
    score: Score
    """In its one game or, with chance in the scenario, in games that learning never saw."""
    interval: tuple[float, float] | None
    """Of the catch rate, with chance."""
    followed: float | None
    """The share of coached SAPs played as drawn or, with chance, of the drawn boards on which they were obeyed."""
    unplayed: tuple[tuple[str, int], ...]
    """The agent and the number of each coached SAP that was never played as drawn."""
    cancellations: tuple[Cancellation, ...]

    def lines(self) -> list[str]:
        lines = [f"The team has {self.learned_saps} learned SAP{'s' * (self.learned_saps != 1)}."]
        if self.interval:
            low, high = self.interval
            lines.append(
                f"In {self.score.games:,} games that learning never saw: {self.score.rate:.1%} caught "
                f"(95% interval: {low:.1%} to {high:.1%}), {self.score.mean_turns:.1f} turns on average."
            )
        if self.followed is not None:
            what = "of the times that a drawn situation came up" if self.interval else "of the SAPs are played as drawn"
            lines.append(f"Coaching followed: {self.followed:.0%} {what}.")
        if self.unplayed:
            names = ", ".join(f"SAP {number} of {agent}" for agent, number in self.unplayed)
            lines.append(f"Never played with every piece within about two cells of where you drew it: {names}.")
        return lines + [str(cancellation) for cancellation in self.cancellations]
