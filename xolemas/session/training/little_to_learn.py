"""Says when rules leave nothing or little to learn, and what to do about it."""

from xolemas.session.training.snapshot import RunSnapshot
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Scenario
from xolemas_core.model.room_to_learn import rules_decide_everything
from xolemas_core.model.team_report import NO_GAIN

_NOTHING = (
    "The rules decide every move, so there is nothing to learn. "
    "To give learning a choice, add another tactic to a rule."
)
_LITTLE = "Its rules leave little to learn. Play against it now, or add a tactic to a rule."
_PATIENCE, _RECENT = 15, 10
"""In generations, and in points of the curve."""


def little_to_learn(scenario: Scenario, snapshot: RunSnapshot | None) -> str:
    """Return the remark on a run under the open scenario's rules, or nothing if it has room."""
    if not (snapshot and scenario.coaching.rules) or snapshot.comparison:
        return ""
    if rules_decide_everything(scenario):
        return _NOTHING
    if not snapshot.generation or snapshot.scenario.coaching.rules != scenario.coaching.rules:
        return ""
    if snapshot.breakthroughs:
        return ""
    if snapshot.team_report:
        return NO_GAIN * (snapshot.team_report.has_gained is False)
    curve = snapshot.curve[snapshot.curve[:, 0] > max(snapshot.marks, default=0)]
    return _LITTLE * is_flat(curve)


def is_flat(curve: Array) -> bool:
    """Return whether the best of a curve has stayed within its own noise for long enough."""
    if len(curve) <= _RECENT or curve[-1, 0] - curve[0, 0] + 1 < _PATIENCE:
        return False
    recent = curve[-_RECENT:, 1]
    return bool(abs(curve[0, 1] - recent.mean()) <= 2 * recent.std() + 1e-9)
