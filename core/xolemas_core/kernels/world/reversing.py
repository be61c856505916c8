"""Keeps an agent with `reverses = false` from stepping straight back."""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import STAY, STEP_BITS
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import possible_actions, steps_at

_BOXED_IN = 2
"""After so many actions without a move, bodies that block all other ways make a dead end."""


@inline
def step_back(step: int) -> int:
    """Return the compass step that undoes another."""
    return 1 + (step + 3) % 8


@routine
def _back_unless_dead_end(rules: PackedRules, work: Workspace, agent: int) -> int:
    own, mind = work.poses[agent], work.minds[agent]
    back, steps = 1 << mind.back, steps_at(rules, agent, own.x, own.y, own.facing)
    if mind.idle >= _BOXED_IN:
        steps = possible_actions(rules, work, agent)
    return back if mind.back != STAY and steps & STEP_BITS & ~back else 0


@inline
def barred_step(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the step that an agent may not take now, as a bit; or 0."""
    return 0 if rules.agents[agent].reverses else _back_unless_dead_end(rules, work, agent)
