"""Finds the way that each hunter of a level patrols."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from xolemas_core.levels.layer_names import spaced
from xolemas_core.levels.level_object import ObjectForm, Point
from xolemas_core.levels.meanings import Meaning, ObjectReading, own_name
from xolemas_core.levels.object_guess import PATROL_WORDS, without_common_words

Way = list[ObjectReading]
"""One line or outline, or a series of waypoints."""

_NEAR = 2
"""In cells, from a hunter to a line that nothing else ties to it."""
_LOOP_WORDS = frozenset(("loop", "loops", "looped", "closed", "cyclic"))
_SPOTS = ObjectForm.POINT, ObjectForm.SPRITE


def find_patrols(
    hunters: dict[str, ObjectReading], readings: Sequence[ObjectReading], cell_size: int
) -> dict[str, list[Point]]:
    """Return the points of each hunter's round, by its name, and record whose each line is."""
    ways, by_id = _ways(readings), {one.thing.id: one for one in readings}
    given: dict[str, Way] = {}

    def give(name: str, way: Way, why: str) -> None:
        given[name] = way
        for part in way:
            part.take_for(Meaning.PATROL, part.why if part.is_chosen else why)
            part.character = name

    for way in ways:
        wanted = way[0].character.casefold()
        for name in (name for name in hunters if name.casefold() == wanted):
            give(name, way, "")
    own = {name: _own_points(one) for name, one in hunters.items() if name not in given}
    left = {name: hunters[name] for name, points in own.items() if not points}
    for name, hunter in left.items():
        if way := _referred(hunter, ways, by_id):
            give(name, way, f"a property ties it to {name}")
    for name in (name for name in left if name not in given):
        if way := _named_alike(name, [way for way in ways if not way[0].character]):
            give(name, way, f"it is named like {name}")
    pairs = [
        (_distance(hunter.thing.foot, way) / cell_size, name, number)
        for name, hunter in left.items()
        for number, way in enumerate(ways)
        if name not in given and not way[0].character
    ]
    for distance, name, number in sorted(pairs):
        way = ways[number]
        if name not in given and not way[0].character and (distance <= _NEAR or is_patrol(way[0])):
            give(name, way, f"{name} stands nearest to it")
    used = {part for way in given.values() for part in way}
    for part in (part for way in ways for part in way if part not in used):
        if part.meaning is Meaning.PATROL:
            owner = f'no hunter is called "{part.character}"'
            part.leave_out(owner if part.character else "no hunter is left to walk it")
    found = {name: points for name, points in own.items() if points}
    return found | {name: _round(way) for name, way in given.items()}


def is_patrol(reading: ObjectReading) -> bool:
    """Tell whether an object is surely a patrol, and not just some path."""
    thing = reading.thing
    is_called_so = "patrol" in f"{thing.name} {thing.kind} {thing.layer}".lower()
    return reading.meaning is Meaning.PATROL and (reading.is_chosen or is_called_so)


def _ways(readings: Sequence[ObjectReading]) -> list[Way]:
    """Waypoints belong together if their names differ only in a last number."""
    lines, series = list[Way](), dict[tuple[str, ...], Way]()
    for one in readings:
        is_spare = one.meaning is Meaning.NOTHING and not one.is_chosen
        if one.meaning is Meaning.PATROL and one.thing.form in _SPOTS and not one.thing.point_lists:
            stem = own_name(one.thing).rstrip("0123456789")
            key = (one.character,) if one.character else (one.thing.layer, stem)
            series.setdefault(key, []).append(one)
        elif one.meaning is Meaning.PATROL or (is_spare and one.thing.form is ObjectForm.LINE):
            lines.append([one])
    return lines + [sorted(way, key=_last_number) for way in series.values()]


def _last_number(waypoint: ObjectReading) -> int:
    return int((re.findall("[0-9]+", own_name(waypoint.thing)) or [0])[-1])


def _own_points(hunter: ObjectReading) -> list[Point]:
    """The round of a hunter that is drawn as its line, or that has a field of points."""
    thing = hunter.thing
    if thing.form is ObjectForm.LINE:
        return _closed(list(thing.outline), hunter)
    for key, points in thing.point_lists.items():
        if points and (points[1:] or PATROL_WORDS.intersection(spaced(key).split())):
            hunter.used_properties.add(key)
            return _closed([thing.foot, *points], hunter)
    return []


def _referred(hunter: ObjectReading, ways: list[Way], by_id: dict[str, ObjectReading]) -> Way:
    """The way that a property of the hunter names, or that names the hunter in one."""
    for key, ids in hunter.thing.references.items():
        targets = [by_id[one] for one in ids if one in by_id]
        targets = [one for one in targets if one.meaning in (Meaning.PATROL, Meaning.NOTHING)]
        targets = [one for one in targets if one.meaning is Meaning.PATROL or not one.is_chosen]
        way = next((way for way in ways if targets and targets[0] in way), [])
        if way or (targets and PATROL_WORDS.intersection(spaced(key).split())):
            hunter.used_properties.add(key)
            return targets if targets[1:] else _chain(targets[0], by_id) or way or targets
    for way in ways:
        for one, other in ((hunter, way[0]), (way[0], hunter)):
            name = own_name(other.thing).casefold()
            keys = [key for key, ids in one.thing.references.items() if other.thing.id in ids]
            keys += [k for k, v in one.thing.properties.items() if name and v.casefold() == name]
            if keys := [key for key in keys if key.casefold() != "name"]:
                one.used_properties.update(keys)
                return way
    return []


def _chain(first: ObjectReading, by_id: dict[str, ObjectReading]) -> Way:
    """Waypoints of which each points to the next; nothing if the first points to none."""
    chain = {first: None}
    while links := [
        (key, by_id[ids[0]])
        for key, ids in first.thing.references.items()
        if ids and ids[0] in by_id and by_id[ids[0]].meaning is first.meaning
    ]:
        first.used_properties.add(links[0][0])
        if (first := links[0][1]) in chain:
            break
        chain[first] = None
    return list(chain) if len(chain) > 1 else []


def _named_alike(name: str, ways: list[Way]) -> Way:
    def label(way: Way) -> tuple[str, ...]:
        text = own_name(way[0].thing)
        return without_common_words(text.rstrip("0123456789") if way[1:] else text)

    wanted = without_common_words(name)
    return next((way for way in ways if wanted and label(way) == wanted), [])


def _round(way: Way) -> list[Point]:
    first = way[0].thing
    if way[1:]:
        return [point for part in way for point in _corners(part)]
    if first.point_lists:
        return _own_points(way[0]) or [first.foot]
    return _closed(_corners(way[0]), way[0]) if first.form is ObjectForm.LINE else _corners(way[0])


def _corners(part: ObjectReading) -> list[Point]:
    return [part.thing.foot] if part.thing.form in _SPOTS else list(part.thing.outline)


def _closed(points: list[Point], owner: ObjectReading) -> list[Point]:
    """An open line is walked to and fro, unless a property says that it loops."""
    for key, value in owner.thing.properties.items():
        if _LOOP_WORDS.intersection(spaced(key).split()):
            owner.used_properties.add(key)
            if value.lower() in ("true", "1", "yes"):
                return points
    return points if points[0] == points[-1] else points + points[-2:0:-1]


def _distance(point: Point, way: Way) -> float:
    corners = [complex(*corner) for part in way for corner in _corners(part)]
    at, nearest = complex(*point), math.inf
    for start, end in pairwise([corners[0], *corners]):
        share = min(max(((at - start) / (end - start)).real, 0), 1) if end != start else 0
        nearest = min(nearest, abs(start + share * (end - start) - at))
    return nearest
