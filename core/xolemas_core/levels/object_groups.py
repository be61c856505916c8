"""What became of a level's objects, in groups of likes, for the user to read and correct."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xolemas_core.levels.meanings import Meaning, ObjectReading, clean_name, key_of
from xolemas_core.levels.source_level import Grid
from xolemas_core.model import Cell

_MOST_LISTED = 12


@dataclass(frozen=True)
class ObjectGroup:
    """Objects that have the same name, or else class or layer, and were taken for the same."""

    key: str
    """Its label, by which a `meaning_text` also names it."""
    count: int
    meaning: Meaning
    why: str
    is_chosen: bool
    """The user gave it a meaning."""
    character: str
    """Whose patrol it is."""
    cells: tuple[Cell, ...]
    unused_properties: tuple[str, ...]
    names: tuple[str, ...] = ()
    """Of the characters that it became."""


def object_groups(readings: Iterable[ObjectReading], grid: Grid) -> tuple[ObjectGroup, ...]:
    """Group the readings, in the order of their meanings."""
    likes: dict[tuple[str, Meaning], list[ObjectReading]] = {}
    for reading in readings:
        likes.setdefault((key_of(reading.thing), reading.meaning), []).append(reading)
    groups = (
        ObjectGroup(
            key,
            len(own),
            meaning,
            own[0].why,
            own[0].is_chosen,
            own[0].character if meaning is Meaning.PATROL else "",
            tuple(grid.cell(one.thing.foot) for one in own),
            tuple(dict.fromkeys(name for one in own for name in _unused_properties(one))),
            tuple(one.character for one in own if meaning in (Meaning.HUNTER, Meaning.PREY)),
        )
        for (key, meaning), own in likes.items()
    )
    return tuple(sorted(groups, key=lambda group: list(Meaning).index(group.meaning)))


def unused_sentences(groups: Sequence[ObjectGroup]) -> list[str]:
    """Return a sentence on the objects that are not used, and one on the others' properties."""
    objects = [
        f'"{group.key}"' + f" ({group.count:,})" * (group.count > 1)
        for group in groups
        if group.meaning is Meaning.NOTHING
    ]
    used = (group for group in groups if group.meaning is not Meaning.NOTHING)
    properties = dict.fromkeys(f'"{name}"' for group in used for name in group.unused_properties)
    return [
        f"{subject} not used: {', '.join(names[:_MOST_LISTED])}"
        + (f" and {len(names) - _MOST_LISTED:,} more." if names[_MOST_LISTED:] else ".")
        for subject, names in (("Objects", objects), ("Properties", list(properties)))
        if names
    ]


def _unused_properties(reading: ObjectReading) -> list[str]:
    thing = reading.thing
    keys = (*thing.properties, *thing.references, *thing.point_lists)
    return [
        clean_name(key)
        for key in keys
        if key not in reading.used_properties and key.casefold() != "name"
    ]
