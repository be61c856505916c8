"""What hunters changed by practising against a player, in words for that player."""

from collections.abc import Mapping
from typing import NamedTuple

from xolemas_core.model.catalogue import Tactic
from xolemas_core.model.portrait import Activity

Activities = Mapping[str, Mapping[Activity, float]]
"""By hunter, the share of its turns that goes to each activity."""

DOES: dict[Tactic | str, str] = {
    Tactic.CHASE: "chases you",
    Tactic.CUT_OFF: "cuts you off",
    Tactic.CORNER: "corners you",
    Tactic.OUTWIT: "thinks ahead of you",
    Tactic.SPREAD_OUT: "spreads out",
    Tactic.KEEP_AWAY: "keeps away",
    Tactic.WAIT: "lies in wait",
    Tactic.GO_TO: "goes to",
    Tactic.PATROL: "patrols",
    Tactic.AMBUSH: "ambushes you",
    Tactic.HOLD: "holds its distance",
    Tactic.CIRCLE: "circles you",
    Tactic.SEARCH: "searches",
    Tactic.FOLLOW: "follows",
    Tactic.GUARD: "guards",
    Tactic.HERD: "drives you towards",
    Tactic.ADVANCE: "goes for its goal",
    "turning": "turns",
    "standing still": "stands still",
    "closing in": "closes in",
    "stepping aside or back": "steps aside",
}
_LEAST_GAIN = 0.08
"""Of a hunter's turns. A smaller change is hard to notice, and may be chance."""
_NEW_BELOW = 0.02
_MOST_NAMED = 2


class Shift(NamedTuple):
    """One hunter's shares of an activity, before and after it practised."""

    agent: str
    activity: Activity
    before: float
    after: float

    def __str__(self) -> str:
        does = f"{DOES[self.activity.kind]} {self.activity.subject}".rstrip()
        is_new = self.before < _NEW_BELOW
        if is_new and self.after >= 0.5:
            return f"{self.agent} now {does}"
        return f"{self.agent} now {does} at times" if is_new else f"{self.agent} {does} more"


def largest_shifts(before: Activities, after: Activities) -> tuple[Shift, ...]:
    """Return what has grown most for the hunters that changed most, the largest first."""

    def gain(shift: Shift) -> float:
        return shift.after - shift.before

    shifts = (
        max((Shift(name, one, before[name].get(one, 0), now[one]) for one in now), key=gain)
        for name, now in after.items()
        if now
    )
    noticeable = (shift for shift in shifts if gain(shift) >= _LEAST_GAIN)
    return tuple(sorted(noticeable, key=gain, reverse=True)[:_MOST_NAMED])


def change_words(shifts: tuple[Shift, ...]) -> str:
    """Return a sentence, without its full stop, on what the hunters do differently."""
    if shifts[1:] and str(shifts[1]._replace(agent=shifts[0].agent)) == str(shifts[0]):
        return f"{shifts[0]}, and so does {shifts[1].agent}"
    return ", and ".join(map(str, shifts)) or "The hunters made only small changes"


def player_words(is_double_alone: bool, person: str = "") -> str:
    """Return who the hunters practised against: the double, or that and another brain."""
    moves = f"the moves of {person}" if person else "your moves"
    how = f"copies {moves}" if is_double_alone else f"plays partly like {person or 'you'}"
    return f"a computer player that {how}"
