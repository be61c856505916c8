"""Makes the items and the exit of an imported level the prey's goal."""

import math
from dataclasses import replace

from xolemas_core.levels.reach import prey_reach
from xolemas_core.levels.regions import longest_way
from xolemas_core.model import Brain, Edges, Level, PreyObjective, Role, limits
from xolemas_core.model.collecting_time import turns_to_collect
from xolemas_core.model.objective_wording import called, opening, prey_goal_words
from xolemas_core.model.objectives import ALL

_DETOURS = 3
"""The prey gets so many times the turns of its bare walk, since it must also hide and dodge."""


def with_goal(level: Level, objective: PreyObjective) -> tuple[Level, list[str]]:
    """Return a level whose prey plays for an objective and has the time for it, with notes."""
    prey, zone = level.agents_with_role(Role.PREY)[0], level.zones_by_name.get(objective.reach)
    if not any(objective):
        return level, []
    if level.world.edges is Edges.OPEN:
        return level, ["With open edges the prey cannot find items or an exit, so it has no goal."]
    if not objective.collect and zone and prey.start and zone.area.contains(*prey.start[:2]):
        return level, ["The prey starts in the exit and has nothing to fetch, so it has no goal."]
    level = replace(level, prey_wins=objective)
    if prey.brain in (Brain.FLEE, Brain.FLEE_PATH):
        level = level.with_brain([prey], Brain.SEEK)
    walk = turns_to_collect(level)
    if walk > limits.TURNS // 2 and objective.collect == ALL:
        share = max(len(level.all_items) * limits.TURNS // (_DETOURS * walk), 1)
        level = replace(level, prey_wins=objective._replace(collect=share))
    needed = max(_DETOURS * walk, _tour(level) * 100 / prey.speed)
    turns = min(math.ceil(needed / 50) * 50, limits.TURNS)
    level = replace(level, turns=max(level.turns, turns))
    return level, [f"{opening(called(prey.name))} plays to win: {prey_goal_words(level)}."]


def _tour(level: Level) -> float:
    """Bound the steps from the size of the level, as a long walk is only roughly measured.

    A tour of points that are scattered over an area grows with the root of their number.
    """
    across = longest_way(prey_reach(level), level.world.edges is Edges.WRAP, limits.TURNS)
    return 2 * across * math.sqrt(level.items_needed + 1)


def unwinnable(level: Level) -> list[str]:
    """Return a warning if walls keep the prey from its goal, and otherwise nothing."""
    if not level.prey_wins:
        return []
    reach = prey_reach(level)
    if sum(bool(reach[item.cell[::-1]]) for item in level.all_items) < level.items_needed:
        return ["The prey cannot win: it cannot get to all the items that it needs."]
    if zone := level.zones_by_name.get(level.prey_wins.reach):
        x, y, width, height = zone.area
        if not reach[y : y + height, x : x + width].any():
            return [f"The prey cannot win: it cannot get to {called(zone.name)}."]
    return []
