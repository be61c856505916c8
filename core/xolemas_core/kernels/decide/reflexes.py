"""What overrules a choice, whoever made it: bolting, and not stepping back."""

from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import STAY
from xolemas_core.kernels.decide.sight import notices
from xolemas_core.kernels.decide.steering import open_actions, shy_away
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.paths import path_length
from xolemas_core.kernels.world.reversing import barred_step


@routine
def _unless_startled(rules: PackedRules, work: Workspace, agent: int, action: int) -> int:
    own, limit = work.poses[agent], min(rules.agents[agent].bolts, rules.width * rules.height - 1)
    for hunter in rules.hunters:
        there = work.poses[hunter]
        is_near = path_length(rules, work, agent, own.x, own.y, there.x, there.y) <= limit
        if is_near and notices(rules, work, agent, hunter):
            return shy_away(rules, work, agent, open_actions(rules, work, agent))
    return action


@inline
def unless_bolting(rules: PackedRules, work: Workspace, agent: int, action: int) -> int:
    """Return an action or, for a prey that bolts, the step away from a hunter that is too near."""
    return _unless_startled(rules, work, agent, action) if rules.agents[agent].bolts else action


@inline
def action_taken(rules: PackedRules, work: Workspace, agent: int, action: int) -> int:
    """Return the action that a choice comes to: a bolt, or STAY in place of a barred step."""
    if not rules.has_minds:  # which either would need
        return action
    action = unless_bolting(rules, work, agent, action)
    return STAY if barred_step(rules, work, agent) >> action & 1 else action
