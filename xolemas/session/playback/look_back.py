"""Decides when the first try is shown beside the best team without being asked for."""

from xolemas.session.training.snapshot import RunSnapshot

_LEVELLED_GENERATIONS = 20


class LookBack:
    """It is due once when learning levels off, and once when it ends."""

    def __init__(self) -> None:
        self._taken: tuple[int, int] | None = None

    def take(self, snapshot: RunSnapshot) -> bool:
        """Return whether it is due. If so, it counts as shown."""
        last = snapshot.breakthroughs[-1].generation if snapshot.breakthroughs else 0
        if snapshot.has_ended:
            moment, is_due = (last, snapshot.generation), snapshot.team_report is not None
        else:
            has_levelled = snapshot.generation >= last + _LEVELLED_GENERATIONS
            moment, is_due = (last, 0), has_levelled and not snapshot.halt
        if not (is_due and snapshot.first_try) or moment == self._taken:
            return False
        self._taken = moment
        return True
