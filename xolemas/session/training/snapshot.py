"""What a learning run tells the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Recording, Scenario, Score, Team, TeamReport
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.study_results import GamePair, Walk


class PauseReason(Enum):
    """Why a run is not stepping."""

    PAUSED = auto()
    SUCCEEDED = auto()
    AT_LIMIT = auto()


class RunEvent(NamedTuple):
    """Something to announce about a run, such as its first catch."""

    generation: int
    headline: str
    is_breakthrough: bool = False


class Breakthrough(NamedTuple):
    """A clear gain of the best team, with what it now does differently."""

    generation: int
    team: Team
    games: GamePair
    """Of the team of the breakthrough before, and of this one."""

    @property
    def line(self) -> str:
        """What has changed, in plain words."""
        return self.games.line


class FirstTry(NamedTuple):
    """The team that a run started from, with the coaching that it had then."""

    scenario: Scenario
    team: Team
    score: Score


class RecoachingComparison(NamedTuple):
    """The best of one population, before and after its coaching changed."""

    before: Score
    after: Score


class BestTeamPeriod(NamedTuple):
    """The best team of some generations in a row, in which the best score did not change."""

    first: int
    last: int
    team: Team


class RestorePoint(NamedTuple):
    """The run as it stood just before a recoaching."""

    id: int
    generation: int
    scenario: Scenario


@dataclass(frozen=True, eq=False, kw_only=True)
class RunSnapshot:
    """An immutable account of a run, which its thread hands to the window."""

    revision: int
    """How many orders the worker had taken.

    A snapshot from before the latest order is out of date.
    """
    scenario: Scenario
    """With the run's own settings, and the coaching that it last scored."""
    favours_prey: bool = False
    halt: PauseReason | None
    generation: int
    """0 until the first generation is done."""
    limit: int
    score: Score
    team: Team
    game: Recording
    ghost: Recording | None = None
    """During a comparison, the best team's game before the edit."""
    crowd: Sequence[Walk] = ()
    """How other teams of the population play the same game."""
    first_try: FirstTry | None = None
    """None where the prey learn, and in a run that goes on from a checkpoint."""
    curve: Array
    """float[point, 3]: generation, then the two `curve_values`."""
    marks: tuple[int, ...] = ()
    """The generations at which the coaching changed."""
    events: tuple[RunEvent, ...] = ()
    breakthroughs: tuple[Breakthrough, ...] = ()
    comparison: RecoachingComparison | None = None
    milestones: tuple[BestTeamPeriod, ...]
    restore_points: tuple[RestorePoint, ...] = ()
    stalled_for: int = 0
    """For how many generations the best team has lost.

    They count from the start or the last recoaching. 0 if it wins.
    """
    is_adopted: bool = False
    """Whether the team is one that was just edited by hand."""
    seconds: float = 0.0
    """Spent learning, without the waiting that the pace adds."""
    checkpoint: Callable[[], Checkpoint]
    """Any thread may call it. While a large run is learning, it can be some generations behind."""
    team_report: TeamReport | None = None
    """It follows a moment after a halt, together with the team shrunk to the SAPs that it needs."""

    @property
    def has_ended(self) -> bool:
        """Whether learning came to its end by itself, and nothing has been edited since."""
        return self.halt in (PauseReason.SUCCEEDED, PauseReason.AT_LIMIT) and not self.comparison
