"""Words for the learning that closes loopholes: what it will do, and what it has done."""

from typing import NamedTuple

from xolemas_core.model import Drill
from xolemas_core.model.loopholes import LoopholeReport

FROM_FLAWS = (
    "This comes from the flaws that make the team easier. Closing it learns a team without them."
)
KEPT_MAY_CLOSE = "Closing the others may close your kept ways too."
STILL_OPEN = (
    "Learning has not closed a drilled loophole so far. "
    "The level may need changing: can a hunter get there?"
)


class Closing(NamedTuple):
    """How things stood when loopholes were made drills."""

    before: LoopholeReport
    drills: tuple[Drill, ...]
    """All of the scenario's, with the new ones."""
    left_team: str
    """The name of the team that was chosen, if it is not the one that learns."""
    generation: int
    """That from which learning went on."""

    def words(self, now: LoopholeReport | None, is_learning: bool) -> str:
        """Return whether learning goes on, which team is on show, and a before and after."""
        state = "Learning…" if is_learning else "Learning has stopped."
        if self.left_team:
            state += f" This is now the best team: “{self.left_team}” stays as it was."
        after = f" Now: {_standing(now)}." if now else ""
        return f"{state} Before: {_standing(self.before)}.{after}"


def _standing(report: LoopholeReport) -> str:
    if report.is_unbeatable:
        return "no way to win found"
    has_share = report.games > 1 and report.wins > 0
    return "beatable" + f" from {report.wins:,} of {report.games:,} starts" * has_share
