"""The plain units in which the progress of learning is told."""

from xolemas_core.model import Goal, Level


def catch_verb(level: Level) -> str:
    """Return what the hunters do to a prey: "catch" or "pen"."""
    return "pen" if level.goal is Goal.HERD else "catch"


def in_a_hundred(share: float) -> int:
    """Return a share as a count out of 100. Only none is 0, and only all is 100."""
    return round(100 * share) if share in (0, 1) else min(max(round(100 * share), 1), 99)
