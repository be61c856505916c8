"""Which of an agent's rules applies: the first whose conditions all hold."""

from xolemas_core.kernels.arrays import Array, PackedRules, Record, Workspace
from xolemas_core.kernels.codes import FAR, NONE, UNKNOWN
from xolemas_core.kernels.decide.sight import is_teammate
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.board import steps_from_teammates
from xolemas_core.kernels.world.bodies import offset
from xolemas_core.kernels.world.objectives import is_in_zone
from xolemas_core.kernels.world.paths import path_length
from xolemas_core.model import limits

_NO_WAY = limits.NO_WAY


@inline
def _is_within(bounds: Array, value: int) -> bool:
    return bool(bounds[0] <= value <= bounds[1])


@inline
def _counted(rules: PackedRules, steps: int) -> int:
    """No way is far, also on a small board."""
    cells = rules.width * rules.height
    return steps if steps < cells or steps == FAR else max(cells, _NO_WAY)


@inline
def _is_member(rules: PackedRules, work: Workspace, agent: int, other: int, cells: int) -> bool:
    mind, there = work.minds[agent], work.poses[other]
    dx, dy = offset(rules, there.x - mind.x, there.y - mind.y)
    is_near = max(abs(dx), abs(dy)) <= cells
    return is_near and (other == agent or is_teammate(rules, work, agent, other))


@inline
def _is_surrounded(rules: PackedRules, work: Workspace, agent: int, cells: int) -> bool:
    """The quarry is outside the hull if all the others are less than a half turn on from one."""
    mind, has_members = work.minds[agent], False
    for first in rules.movers:
        if not _is_member(rules, work, agent, first, cells):
            continue
        has_members, is_one_sided = True, True
        x, y = offset(rules, work.poses[first].x - mind.x, work.poses[first].y - mind.y)
        for other in rules.movers:
            if _is_member(rules, work, agent, other, cells):
                dx, dy = offset(rules, work.poses[other].x - mind.x, work.poses[other].y - mind.y)
                cross = x * dy - y * dx
                is_one_sided &= cross > 0 or (cross == 0 and x * dx + y * dy > 0)
        if is_one_sided:
            return False
    return has_members


@inline
def _quarry_holds(
    rules: PackedRules, work: Workspace, agent: int, rule: Record, nearer: int
) -> bool:
    mind, own = work.minds[agent], work.poses[agent]
    if rule.steps[0] == NONE and rule.nearest == NONE and rule.surrounded == NONE:
        return True
    if mind.contact == UNKNOWN:
        return False
    steps = path_length(rules, work, agent, own.x, own.y, mind.x, mind.y)
    if rule.steps[0] != NONE and not _is_within(rule.steps, _counted(rules, steps) - nearer):
        return False
    if rule.nearest != NONE:
        is_nearest = True
        for other in rules.movers:
            if is_nearest and is_teammate(rules, work, agent, other):
                there = work.poses[other]
                is_nearest = (
                    path_length(rules, work, agent, there.x, there.y, mind.x, mind.y) >= steps
                )
        if is_nearest != rule.nearest:
            return False
    return rule.surrounded == NONE or _is_surrounded(rules, work, agent, rule.surrounded)


@inline
def _holds(rules: PackedRules, work: Workspace, agent: int, rule: Record, nearer: int) -> bool:
    """Whether a rule holds, with the quarry taken to be so many steps nearer than it is."""
    mind, own = work.minds[agent], work.poses[agent]
    if not rule.contacts >> mind.contact & 1 or mind.heard & rule.heard != rule.heard:
        return False
    if rule.mood != NONE and rule.mood != mind.mood:
        return False
    if rule.mood_turns[0] != NONE and not _is_within(rule.mood_turns, mind.mood_turns):
        return False
    if rule.taken[0] != NONE and not _is_within(rule.taken, work.collected[0].count):
        return False
    if rule.zone != NONE and not is_in_zone(rules, rule.zone, own.x, own.y):
        return False
    if rule.quarry_in != NONE and (
        mind.contact == UNKNOWN or not is_in_zone(rules, rule.quarry_in, mind.x, mind.y)
    ):
        return False
    if rule.mate_steps[0] != NONE:
        steps = steps_from_teammates(rules, work, agent, own.x, own.y)
        if not _is_within(rule.mate_steps, _counted(rules, steps)):
            return False
    return _quarry_holds(rules, work, agent, rule, nearer)


@routine
def rule_in_force(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Return the place, among an agent's rules, of the first that holds; or NONE."""
    traits = rules.agents[agent]
    for place in range(traits.rule_count):
        if _holds(rules, work, agent, rules.firm[traits.first_rule + place], 0):
            return place
    return NONE


@routine
def takes_over_a_step_nearer(rules: PackedRules, work: Workspace, agent: int, place: int) -> bool:
    """Return whether a rule would prevail over the one in force, a step nearer to the quarry."""
    in_force, rule = work.minds[agent].rule, rules.firm[rules.agents[agent].first_rule + place]
    return (in_force == NONE or place < in_force) and _holds(rules, work, agent, rule, 1)
