"""Edits to the games and doubles on a desk."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from xolemas.document.desk import Desk
from xolemas.document.level import revised
from xolemas_core.capture.ladder import fitted
from xolemas_core.model import Action, Brain, Double, InputError, Picture, Role, Take
from xolemas_core.model.naming import fresh_name
from xolemas_core.model.players import obvious_brain


def with_take(desk: Desk, take: Take) -> Desk:
    """Adds it, or replaces the one of that name."""
    return desk.with_scenario(
        takes=tuple(({one.name: one for one in desk.scenario.takes} | {take.name: take}).values())
    )


def with_take_trimmed(desk: Desk, take: Take) -> Desk:
    whole = next(one for one in desk.scenario.takes if one.name == take.name)
    return _unlearned(with_take(desk, take), take.double_name, Counter(whole.moves) - Counter(take.moves))


def without_takes(desk: Desk, names: Collection[str]) -> Desk:
    for take in (take for take in desk.scenario.takes if take.name in names):
        desk = _unlearned(desk, take.double_name, Counter(take.moves))
    return desk.with_scenario(takes=tuple(take for take in desk.scenario.takes if take.name not in names))


def _unlearned(desk: Desk, name: str, moves: Counter[tuple[Picture, Action]]) -> Desk:
    """A player's own double forgets what is cut from that player's games."""
    for double in (double for double in desk.scenario.doubles if double.name == name):
        rest = fitted(double.without_moves(moves))
        desk = with_double(desk, rest) if rest.nodes else without_double(desk, double)
    return desk


def fresh_take_name(desk: Desk, stem: str = "") -> str:
    """Without a stem, a number that is higher than all before."""
    names = [take.name for take in desk.scenario.takes]
    numbers = (int(found[1]) for name in names if (found := re.fullmatch(r"Game (\d{1,9})", name)))
    return fresh_name(stem or f"Game {max(numbers, default=0) + 1}", names)


def fresh_double_name(desk: Desk, stem: str) -> str:
    return fresh_name(stem, (double.name for double in desk.scenario.doubles))


def with_double(desk: Desk, double: Double) -> Desk:
    return replace(desk, scenario=desk.scenario.with_double(double))


def merged(desk: Desk, one: Double, other: Double) -> Double:
    name = fresh_double_name(desk, f"{one.name} + {other.name}")
    is_reinforced = one.is_reinforced or other.is_reinforced
    return fitted(replace(one.joined([other]), name=name, is_reinforced=is_reinforced))


def with_double_renamed(desk: Desk, double: Double, name: str) -> Desk:
    if not name.strip():
        raise InputError("a name cannot be empty")
    if name != double.name and name != fresh_double_name(desk, name):
        raise InputError(f"the name “{name}” is taken")
    return replace(desk, scenario=desk.scenario.with_double_renamed(double, name))


def without_double(desk: Desk, double: Double) -> Desk:
    """Whoever it drove learns again or, if it is a prey, flees."""
    scenario = desk.scenario
    for agent in (scenario.agent(name) for name, driver in scenario.drivers.items() if driver is double):
        scenario = scenario.with_brain(
            [agent], obvious_brain(scenario, agent) if agent.role is Role.PREY else Brain.LEARN
        )
    return revised(desk, replace(scenario, doubles=tuple(one for one in scenario.doubles if one is not double)))[0]
