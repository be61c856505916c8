"""Which of an agent's rules applies: the first whose conditions all hold."""

# ruff: noqa: SIM110 (the subset has no generators)

from collections.abc import Sequence

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.boards import mates_of
from xolemas_core.export.portable.data import Rule
from xolemas_core.export.portable.objectives import is_in_zone
from xolemas_core.export.portable.paths import is_path, path_length, steps_to_nearest, steps_within
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.state import UNKNOWN, Agent, Grid, Point, World
from xolemas_core.export.portable.terrain import offset_x, offset_y
from xolemas_core.model import limits

# No way counts as at least so many steps, which is far also on a small map.
NO_WAY = limits.NO_WAY


def _is_within(bounds: Sequence[int], value: int) -> bool:
    return len(bounds) == 0 or (value >= bounds[0] and value <= bounds[1])


def _is_in(world: World, zone: int, x: int, y: int) -> bool:
    return zone == NONE or is_in_zone(world, zone, x, y)


def _counted(grid: Grid, steps: int) -> int:
    return steps if is_path(grid, steps) else max(grid.area, NO_WAY)


def _has_contact(agent: Agent, contacts: Sequence[int]) -> bool:
    for contact in contacts:
        if contact == agent.contact:
            return True
    return len(contacts) == 0


def _hears_all(agent: Agent, signals: Sequence[int]) -> bool:
    for number in signals:
        if not agent.heard[number]:
            return False
    return True


def _has_mate_within(world: World, agent: Agent, bounds: Sequence[int]) -> bool:
    mates = mates_of(world, agent)
    steps = steps_to_nearest(world.grid, agent, agent.x, agent.y, mates)
    return len(mates) > 0 and _is_within(bounds, _counted(world.grid, steps))


def _is_nearest(world: World, agent: Agent) -> bool:
    own = path_length(world.grid, agent, agent.x, agent.y, agent.quarry_x, agent.quarry_y)
    for mate in mates_of(world, agent):
        steps = steps_within(world.grid, agent, mate.x, mate.y, agent.quarry_x, agent.quarry_y, own)
        if steps < own:
            return False
    return True


def _are_within_half_turn(first: Point, offsets: list[Point]) -> bool:
    """Return whether all of some offsets lie less than half a turn clockwise from one."""
    for other in offsets:
        cross = Long(first.x) * other.y - Long(first.y) * other.x
        dot = Long(first.x) * other.x + Long(first.y) * other.y
        if cross < 0 or (cross == 0 and dot <= 0):
            return False
    return True


def _is_surrounded(world: World, agent: Agent, cells: int) -> bool:
    """Return whether the quarry is inside or on the hull of the team's members near it."""
    offsets: list[Point] = []
    for member in world.movers:
        dx = offset_x(world.grid, member.x - agent.quarry_x)
        dy = offset_y(world.grid, member.y - agent.quarry_y)
        is_member = member.is_present and member.traits.side == agent.traits.side
        if is_member and max(abs(dx), abs(dy)) <= cells:
            offsets.append(Point(dx, dy))
    for first in offsets:
        if _are_within_half_turn(first, offsets):
            return False
    return len(offsets) > 0


def _holds_of_quarry(world: World, agent: Agent, rule: Rule, nearer: int) -> bool:
    """Check the conditions about the quarry. None of them holds with unknown contact."""
    if agent.contact == UNKNOWN:
        is_anywhere = len(rule.steps) == 0 and rule.quarry_in == NONE
        return is_anywhere and rule.nearest == NONE and rule.surrounded == NONE
    if not _is_in(world, rule.quarry_in, agent.quarry_x, agent.quarry_y):
        return False
    if len(rule.steps) > 0:
        most = rule.steps[1] + nearer
        steps = steps_within(
            world.grid, agent, agent.x, agent.y, agent.quarry_x, agent.quarry_y, most
        )
        if not _is_within(rule.steps, _counted(world.grid, steps) - nearer):
            return False
    if rule.nearest != NONE and rule.nearest != int(_is_nearest(world, agent)):
        return False
    return rule.surrounded == NONE or _is_surrounded(world, agent, rule.surrounded)


def _holds(world: World, agent: Agent, rule: Rule, nearer: int) -> bool:
    """Return whether a rule holds, with the quarry taken to be so many steps nearer than it is."""
    if not _has_contact(agent, rule.contacts) or not _hears_all(agent, rule.heard):
        return False
    if rule.mood != NONE and rule.mood != agent.mood:
        return False
    if not _is_within(rule.mood_turns, agent.mood_turns):
        return False
    if not _is_within(rule.taken, world.taken) or not _is_in(world, rule.zone, agent.x, agent.y):
        return False
    if len(rule.mate_steps) > 0 and not _has_mate_within(world, agent, rule.mate_steps):
        return False
    return _holds_of_quarry(world, agent, rule, nearer)


def rule_in_force(world: World, agent: Agent) -> int:
    """Return the place, among an agent's rules, of the first that holds; or NONE."""
    rules = agent.playbook.rules
    for place in range(len(rules)):
        if _holds(world, agent, rules[place], 0):
            return place
    return NONE


def takes_over_a_step_nearer(world: World, agent: Agent, place: int) -> bool:
    """Return whether a rule would prevail over the one in force, a step nearer to the quarry."""
    is_earlier = agent.rule == NONE or place < agent.rule
    return is_earlier and _holds(world, agent, agent.playbook.rules[place], 1)
