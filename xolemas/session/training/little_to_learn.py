"""Says when rules leave nothing or little to learn, and what to do about it."""

from xolemas.session.training.snapshot import RunSnapshot
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Scenario
from xolemas_core.model.room_to_learn import rules_decide_everything
from xolemas_core.model.team_report import NO_GAIN

_REMEDY = "To give learning {} choice, drop a second tactic on a rule."
_PATIENCE, _RECENT = 15, 10
"""In generations, and in points of the curve."""


def little_to_learn(scenario: Scenario, snapshot: RunSnapshot | None) -> str:
    """Return the remark on a run under the open scenario's rules, or nothing if it has room."""
    if not (snapshot and scenario.coaching.rules) or snapshot.comparison:
        return ""
    if rules_decide_everything(scenario):
        return f"The rules decide every move, so there is nothing to learn. {_REMEDY.format('a')}"
    if not snapshot.generation or snapshot.scenario.coaching.rules != scenario.coaching.rules:
        return ""
    if snapshot.team_report:
        finding = NO_GAIN * (snapshot.team_report.has_gained is False)
    else:
        curve = snapshot.curve[snapshot.curve[:, 0] > max(snapshot.marks, default=0)]
        finding = "No clear gain so far: the rules may leave little to learn." * is_flat(curve)
    return finding and f"{finding} {_REMEDY.format('more')}"


def is_flat(curve: Array) -> bool:
    """Return whether the best of a curve has stayed within its own noise for long enough."""
    if len(curve) <= _RECENT or curve[-1, 0] - curve[0, 0] + 1 < _PATIENCE:
        return False
    recent = curve[-_RECENT:, 1]
    return bool(abs(curve[0, 1] - recent.mean()) <= 2 * recent.std() + 1e-9)
