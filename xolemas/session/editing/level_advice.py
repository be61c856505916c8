"""What keeps a level's goal from working, each with the edit that mends it if there is one."""

import math
from functools import partial
from typing import NamedTuple

from xolemas.session.editing.goal_options import Edit
from xolemas.session.editing.item_edits import without_items
from xolemas_core.levels.reach import prey_reach
from xolemas_core.model import Brain, Edges, Level, Role, Scenario, limits
from xolemas_core.model.character_wording import brain_name
from xolemas_core.model.collecting_time import turns_to_collect
from xolemas_core.model.objective_losses import items_words
from xolemas_core.model.objective_wording import called, winner_words
from xolemas_core.model.wording import counted

_WITH_A_GOAL = frozenset({Brain.SEEK, Brain.LEARN, Brain.CAPTURED})


class Advice(NamedTuple):
    """A problem in a sentence, and the command that mends it."""

    words: str
    remedy: str = ""
    edit: Edit | None = None


def level_advice(level: Level) -> list[Advice]:
    """Return the problems with a level's goal, the gravest first."""
    checks = _unreachable_zones, _unreachable_items, _heedless_prey, _too_few_turns
    return [advice for check in checks for advice in check(level)]


def _unreachable_zones(level: Level) -> list[Advice]:
    names = level.prey_wins.reach if level.prey_wins else "", level.pen
    areas = {zone.name: zone.area for zone in level.zones if zone.name in names}
    return [
        Advice(f"The prey cannot get to {called(name)}.")
        for name, (x, y, width, height) in areas.items()
        if not prey_reach(level)[y : y + height, x : x + width].any()
    ]


def _unreachable_items(level: Level) -> list[Advice]:
    if not level.all_items:
        return []
    reach = prey_reach(level)
    if not (lost := [item for item in level.all_items if not reach[item.cell[::-1]]]):
        return []
    kinds = {item.group.kind for item in lost}
    things = items_words(len(lost), "item" if len(kinds) > 1 else kinds.pop())
    where = f"{'such as the one ' if lost[1:] else ''}at {list(lost[0].cell)}"
    spans = [(y, range(x, x + 1)) for (x, y), _ in lost]
    return [
        Advice(
            f"The prey cannot get to {things}, {where}.",
            "Remove them" if lost[1:] else "Remove it",
            partial(without_items, spans=spans),
        )
    ]


def _heedless_prey(level: Level) -> list[Advice]:
    """One prey with a goal is enough: the others may be its flock."""
    prey = level.agents_with_role(Role.PREY)
    if not level.prey_wins or any(_WITH_A_GOAL & set(one.brains) for one in prey):
        return []
    first = prey[0]
    words = f"With the brain “{brain_name(first.brain)}”, {called(first.name)} ignores its goal."
    if level.world.edges is Edges.OPEN:
        return [
            Advice(f"{words} The brain “Goes for the goal” tries to win, but not with open edges.")
        ]

    def seeking(scenario: Scenario) -> Scenario:
        return scenario.with_brain([first], Brain.SEEK)

    return [Advice(words, "Let it play to win", seeking)]


def _too_few_turns(level: Level) -> list[Advice]:
    """The remedy allows twice the walk, since the prey must also dodge."""
    if (walk := turns_to_collect(level)) <= level.turns:
        return []
    words = (
        f"Time is too short: with no hunter about, {winner_words(level)} needs some "
        f"{walk:,} turns for {counted(level.items_needed, 'item')}."
    )
    if (turns := min(math.ceil(2 * walk / 50) * 50, limits.TURNS)) < walk:
        return [Advice(words)]
    return [Advice(words, f"Allow {turns:,} turns", partial(Scenario.with_level, turns=turns))]
