"""What the studies find, as plain data that a window can hold without loading the engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from xolemas_core.model.agent import Brain
from xolemas_core.model.double import Double
from xolemas_core.model.pose import Cell, Picture
from xolemas_core.model.sap import Content, Sap, Team
from xolemas_core.model.score import Score
from xolemas_core.model.set_play import SetPlay
from xolemas_core.model.take import Take

DIFFICULTIES = {"easy": 0.3, "normal": 0.6, "hard": 0.9}
"""The share of games in which the hunters catch the prey."""
_NEAR_ENOUGH = 0.07


class Verdict(NamedTuple):
    """Several runs of learning, each with the same budget of games."""

    runs: int
    budget: int
    successes: int
    turns: float | None
    """On average, over the runs that succeed."""
    games: int | None
    """Up to the first success, in the median of those runs."""
    nearby: float
    """The share of games won by all runs' teams, from starts that they did not learn on."""
    followed: float | None
    """The share of the coached SAPs that are played as drawn, where there are no plays."""
    walked: int | None
    """The runs whose team walks every play, where there are any."""


def _followed(verdict: Verdict) -> str:
    if verdict.walked is not None:
        return f"{verdict.walked} of {verdict.runs}"
    return "–" if verdict.followed is None else f"{verdict.followed:.0%}"


VERDICT_FIGURES: dict[str, Callable[[Verdict], str]] = {
    "Runs that succeed": lambda verdict: f"{verdict.successes} of {verdict.runs}",
    "Turns to catch": lambda verdict: "–" if verdict.turns is None else f"{verdict.turns:.0f}",
    "Games needed": lambda verdict: "–" if verdict.games is None else f"{verdict.games:,}",
    "Nearby starts won": lambda verdict: f"{verdict.nearby:.0%}",
    "Followed as drawn": _followed,
}


class Candidate(NamedTuple):
    sap: Sap
    number: int
    """From 1, among its agent's coached or learned SAPs."""
    cells: float
    """How unlike the board its picture is."""
    is_in_reach: bool

    @property
    def title(self) -> str:
        return "a flaw" if self.sap.is_flaw else f"{'coached' if self.sap.coached else 'learned'} SAP {self.number}"


class Decision(NamedTuple):
    winner: Candidate
    runner_up: Candidate | None
    senses: tuple[str, ...]
    """What an agent with senses made of the board, in words."""

    @property
    def margin(self) -> float | None:
        """In cells. It is negative where a reach makes the less alike picture win."""
        return self.runner_up.cells - self.winner.cells if self.runner_up else None


class Hint(NamedTuple):
    """One SAP, or a play that has no name yet."""

    sap: Sap | None
    play: SetPlay | None
    gain: tuple[int, int] | None
    """The runs of a verdict that succeed without it and with it, if it was tried."""


class Caution(NamedTuple):
    sap: Sap
    kind: str
    """`contradictory`, `unused` or `cancelled`."""
    text: str


@dataclass(frozen=True)
class Review:
    """A team held against the scenario's coaching, plays and drills."""

    games: int
    uses: Mapping[Content, int]
    cautions: tuple[Caution, ...]
    walked: Mapping[str, float]
    """How much of each play that is on the team walks."""
    drills: Mapping[str, Score]

    def uses_of(self, sap: Sap) -> int | None:
        """The decisions that it made in all the games, or None if the team does not have it."""
        return self.uses.get(sap.content)


class Spot(NamedTuple):
    """The games in which an agent started on a square of cells."""

    games: int
    losses: int
    start: Picture
    luck: int
    """With `start`, one of those games: a lost one, if there is any."""


@dataclass(frozen=True, eq=False)
class WeakSpots:
    agent: str
    side: int
    """Of a square, in cells."""
    spots: Mapping[Cell, Spot]
    """By the column and row of the square."""

    def at(self, cell: Cell) -> Spot | None:
        return self.spots.get((cell[0] // self.side, cell[1] // self.side))


class Standing(NamedTuple):
    """One of several teams that played the same games."""

    score: Score
    interval: tuple[float, float]
    only_wins: int
    """Games that it won and the first team lost."""
    only_losses: int
    drills_won: int


class Showing(NamedTuple):
    """Some hunters' games against one kind of prey."""

    score: Score
    rate_interval: tuple[float, float]
    turns_interval: tuple[float, float]
    pincers: float
    """The share of all the games that end in a catch from two sides."""


class Matchup(NamedTuple):
    """A team beside hunters that all take the shortest path, on the same starts."""

    prey: Brain
    team: Showing
    baseline: Showing
    saved: tuple[float, float]
    """The interval of the turns that the team saves in a game."""


class Progress(NamedTuple):
    """One game of reinforcement."""

    game: int
    caught: bool
    turns: int


class Flaw(NamedTuple):
    saps: tuple[Sap, ...]
    """One for each learning hunter; none for dawdling."""
    words: str
    share: float
    """Of the games, those in which it comes up."""

    def __str__(self) -> str:
        return f"{self.words} It comes up in {self.share:.0%} of games." if self.saps else self.words


class Difficulty(NamedTuple):
    """A team that was weakened to catch the prey at some rate."""

    wanted: float
    team: Team
    flaws: tuple[Flaw, ...]
    score: Score
    """In games that the flaws were not chosen on."""
    interval: tuple[float, float]

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"catches {self.score.rate:.0%} of the time ({low:.0%} to {high:.0%}), where {self.wanted:.0%} was wanted"
        )

    @property
    def shortfall(self) -> str:
        """Why the rate is not what was wanted, if it is not."""
        if abs(self.score.rate - self.wanted) <= _NEAR_ENOUGH:
            return ""
        if self.score.rate < self.wanted and not self.flaws:
            return "Even without a flaw the team is not that strong. Let it learn more first."
        return "No flaw comes nearer: the prey is caught that often whatever the hunters do."


class Round(NamedTuple):
    """Hunters that have gone on learning against a double, and their games against it before and after."""

    team: Team
    before: Score
    after: Score


class Gain(NamedTuple):
    """A reinforced double, and the same unseen games before and after."""

    double: Double
    before: Score
    after: Score
    similarity: float
    """Of its fingerprints before and after."""

    def lines(self) -> list[str]:
        before, after = self.before, self.after
        change = after.turns / before.turns - 1
        return [
            f"In {after.games:,} unseen games: {before.mean_turns:.1f} turns before and {after.mean_turns:.1f} after "
            f"({change:+.0%}); caught in {before.rate:.0%}, then {after.rate:.0%}.",
            f"Its style is {self.similarity:.0%} like what it was.",
        ]


class Clip(NamedTuple):
    take: Take
    is_person: bool
