"""Edits to a level's zones, and to what they are for: the exit, the pen, or neither."""

import re
from dataclasses import replace

import numpy as np

from xolemas_core.levels.reach import prey_reach
from xolemas_core.levels.source_level import Mask
from xolemas_core.model import Area, Goal, InputError, Level, PreyObjective, Role, Scenario, Zone
from xolemas_core.model.unique_names import fresh_name
from xolemas_core.pictures.item_looks import ZoneRole, zone_role

_NAMES = {ZoneRole.EXIT: "exit", ZoneRole.PEN: "pen"}
_PEN_SIDE = 4


def with_new_zone(scenario: Scenario, area: Area, role: ZoneRole | None = None) -> Scenario:
    """Add a zone. Without a role, the first is the exit if the prey collect and have none."""
    level = scenario.level
    if role is None:
        is_exit = not level.zones and level.prey_wins and not level.prey_wins.reach
        role = ZoneRole.EXIT if is_exit else ZoneRole.PLAIN
    zone = Zone(fresh_name("zone", _names(level), always_numbered=True), area)
    return with_zone_role(scenario.with_level(zones=(*level.zones, zone)), zone, role)


def with_zone_area(scenario: Scenario, zone: Zone, area: Area) -> Scenario:
    """Move or resize a zone."""
    return _with_zone(scenario, replace(zone, area=area))


def with_zone_renamed(scenario: Scenario, zone: Zone, name: str) -> Scenario:
    """Rename a zone. To call it "exit" makes it that, if the prey have nothing else to reach."""
    level, renamed = scenario.level, replace(zone, name=name)
    has_exit = level.prey_wins and level.prey_wins.reach
    if name.lower() == _NAMES[ZoneRole.EXIT] and not has_exit and zone.name != level.pen:
        scenario = with_reach(scenario, name)
    return _with_zone(scenario, renamed)


def without_zone(scenario: Scenario, zone: Zone) -> Scenario:
    """Remove a zone."""
    return scenario.with_level(zones=tuple(z for z in scenario.level.zones if z.id != zone.id))


def with_zone_role(scenario: Scenario, zone: Zone, role: ZoneRole) -> Scenario:
    """Make a zone the exit, the pen, or neither. One that has only a number is named after that."""
    level = scenario.level
    if role is zone_role(level, zone):
        return scenario
    if level.pen == zone.name:
        scenario = scenario.with_level(goal=Goal.KILL, pen="")
    if level.prey_wins and level.prey_wins.reach == zone.name:
        scenario = with_reach(scenario, "")
    if role is ZoneRole.PLAIN:
        return scenario
    if re.fullmatch(r"zone \d+", zone.name):
        zone = replace(zone, name=fresh_name(_NAMES[role], _names(level)))
        scenario = _with_zone(scenario, zone)
    if role is ZoneRole.PEN:
        return scenario.with_level(goal=Goal.HERD, pen=zone.name)
    return with_reach(scenario, zone.name)


def with_reach(scenario: Scenario, name: str) -> Scenario:
    """Set what the prey must reach to win, or with no name, nothing."""
    objective = (scenario.level.prey_wins or PreyObjective())._replace(reach=name)
    return scenario.with_level(prey_wins=objective if any(objective) else None)


def with_new_pen(scenario: Scenario) -> Scenario:
    """Add a pen near the middle of where the prey can go, on open floor with no start in it."""
    level, world = scenario.level, scenario.world
    free = _free_floor(level)
    for side in range(min(_PEN_SIDE, max(min(world.width, world.height) // 3, 1)), 0, -1):
        corners = np.argwhere(
            np.lib.stride_tricks.sliding_window_view(free, (side, side)).all(axis=(2, 3))
        )
        if len(corners):
            middle = np.array([world.height - side, world.width - side]) / 2
            y, x = corners[((corners - middle) ** 2).sum(axis=1).argmin()].tolist()
            return with_new_zone(scenario, Area(x, y, side, side), ZoneRole.PEN)
    raise InputError("there is no free floor for a pen")


def with_new_exit(scenario: Scenario) -> Scenario:
    """Add an exit of one cell that the prey can reach, as far from their start as there is."""
    level = scenario.level
    if not len(cells := np.argwhere(_free_floor(level))):
        raise InputError("there is no free floor for an exit")
    start = next((a.start[:2] for a in level.agents_with_role(Role.PREY) if a.start), (0, 0))
    y, x = cells[((cells - start[::-1]) ** 2).sum(axis=1).argmax()].tolist()
    return with_new_zone(scenario, Area(x, y, 1, 1), ZoneRole.EXIT)


def _free_floor(level: Level) -> Mask:
    free = prey_reach(level).copy()
    for x, y, width, height in (zone.area for zone in level.zones):
        free[y : y + height, x : x + width] = False
    for x, y in (pose[:2] for pose in level.start.values()):
        if level.world.contains(x, y):
            free[y, x] = False
    return free


def _names(level: Level) -> list[str]:
    """A zone that shared its name with any of these could not be a target."""
    places = (place.name for place in level.places)
    return [*level.zones_by_name, *level.agents_by_name, *places, *level.item_kinds]


def _with_zone(scenario: Scenario, zone: Zone) -> Scenario:
    zones = (zone if other.id == zone.id else other for other in scenario.level.zones)
    return scenario.with_level(zones=tuple(zones))
