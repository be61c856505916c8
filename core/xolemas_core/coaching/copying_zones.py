"""Gives copied coaching the zones that it speaks of."""

from dataclasses import replace

from xolemas_core.model import Level, Scenario, World, limits
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.objectives import Area, Zone


def with_zone_names_of(source: Scenario, target: Level) -> Scenario:
    """Return the source with its pen and its exit called as the target calls its own."""
    level = source.level
    names = {
        own: theirs
        for own, theirs in ((level.pen, target.pen), (_exit(level), _exit(target)))
        if own and theirs and theirs not in level.zones_by_name
    }
    if not names or len(set(names.values())) < len(names):
        return source
    zones = tuple(replace(zone, name=names.get(zone.name, zone.name)) for zone in level.zones)
    return LevelChange(source, source.with_level(zones=zones)).scenario()[0]


def zones_to_bring(source: Scenario, target: Level) -> list[Zone]:
    """Return the zones that the source's coaching names and the target lacks, stretched to it.

    Those that would be all wall, or one too many, are left out.
    """
    coaching = source.coaching
    off = (sap for play in coaching.plays for sap in play.saps_while_off)
    named = {sap.target for sap in (*coaching.saps, *off)}
    for rule in coaching.rules:
        named |= {rule.target, rule.when.zone, rule.when.quarry_in}
    zones = (
        Zone(zone.name, _stretched(zone.area, source.world, target.world))
        for zone in source.level.zones
        if zone.name in named and zone.name not in target.zones_by_name
    )
    fitting = [zone for zone in zones if not zone.area.misplacement(target.world)]
    return fitting[: limits.ZONES - len(target.zones)]


def _exit(level: Level) -> str:
    return level.prey_wins.reach if level.prey_wins and not level.escort else ""


def _stretched(area: Area, old: World, new: World) -> Area:
    x, y = area.x * new.width // old.width, area.y * new.height // old.height
    right = -(-(area.x + area.width) * new.width // old.width)
    bottom = -(-(area.y + area.height) * new.height // old.height)
    return Area(x, y, right - x, bottom - y)
