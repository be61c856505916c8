"""What a learning run tells the window."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Recording, Score, Team


class Halt(Enum):
    """Why a run is not stepping."""

    PAUSED = auto()
    SUCCEEDED = auto()
    AT_LIMIT = auto()


class News(NamedTuple):
    generation: int
    headline: str
    is_breakthrough: bool = False


class Comparison(NamedTuple):
    """The best of one population, before and after its coaching changed."""

    before: Score
    after: Score


@dataclass(frozen=True, eq=False)
class Snapshot:
    revision: int
    """How many orders the worker had taken. A snapshot from before the latest order is out of date."""
    halt: Halt | None
    generation: int
    limit: int
    score: Score
    team: Team
    game: Recording
    ghost: Recording | None
    """From the same start: the first generation's best or, during a comparison, the best before the edit."""
    trails: list[Array]
    curve: Array
    """float[point, 3]: generation, best fitness, mean fitness."""
    marks: tuple[int, ...]
    """The generations at which the coaching changed."""
    news: tuple[News, ...]
    comparison: Comparison | None
