"""What a level's file states about whether something blocks the way."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from xolemas_core.levels.layer_names import is_open, is_wall, spaced


class Strength(IntEnum):
    """How much a piece of evidence counts, from the least to the most."""

    NONE = auto()
    LAYER_NAME = auto()
    NAME = auto()
    LAYER_PROPERTY = auto()
    SHAPE = auto()
    PROPERTY = auto()


class Evidence(NamedTuple):
    """One reason to take something as a wall, or as floor."""

    blocks: bool
    strength: Strength
    why: str
    """A clause that can follow "because"."""


_OFF = re.compile(r"false|0(\.0+)?|no|none|off|pass\w*|sensor|trigger|one.?way|ladder")
_DENIAL = re.compile(r"\b(no[nt]?|ignores?|disabled?|without)\b|\bno[nt]?(?=colli|solid|block)")
_WALKABLE = re.compile(r"((is|can) )?(walk(able)?|passable|traversable|sensor)")
_ENTRANCES = re.compile(r"(enter|enterable|passable|walkable) from")
_SIDES = {"left", "right", "up", "down", "top", "bottom", "north", "south", "east", "west"}
_FILLERS = {"is", "has", "can", "with", "type", "tile", "layer", "enabled", "player", "movement"}
_OTHER_THINGS = re.compile(
    r"\b(bullet|projectile|shot|arrow|light|sight|vision|view|camera|sound|rain|jump|climb|slide"
    r"|one ?way|mask|group|colou?r|enem(y|ie)|npc|monster)s?\b"
)


def stated(properties: Mapping[str, str], holder: str = "it") -> Evidence | None:
    """Return what custom properties such as `collides` or `walkable` say, if anything.

    A plain `collides` outranks a longer name, and blocking from some sides only is no wall.
    """
    found, sides = list[tuple[int, bool, str]](), list[str]()
    for key, value in properties.items():
        words, text = spaced(key.rpartition(".")[2]), value.strip().lower()
        words = spaced(key) if words in _FILLERS else words
        is_on = not _OFF.fullmatch(text)
        if _ENTRANCES.fullmatch(words) and (not text or text == "none"):
            found.append((0, True, key))
        elif _WALKABLE.fullmatch(plain := _DENIAL.sub("", words).strip()):
            if is_on or plain != "sensor":
                found.append((0, is_on == (plain != words), key))
        elif (extra := _qualifiers(plain)) is None:
            continue
        elif extra & _SIDES:
            sides += [key] * is_on
        elif (is_on or plain == words) and (not extra or text in ("true", "1", "false", "0")):
            found.append((len(extra), is_on and plain == words, key))
    if len(sides) >= 4:
        return Evidence(True, Strength.PROPERTY, f"{holder} blocks from every side")
    if found:
        _, blocks, key = min(found, key=lambda own: (own[0], not own[1]))
        value = f" = {properties[key]}" if properties[key] else ", left empty"
        if blocks or not sides:
            return Evidence(blocks, Strength.PROPERTY, f"{holder} has the property {key}{value}")
    if sides:
        return Evidence(False, Strength.PROPERTY, f"{holder} blocks from some sides only")
    return None


@lru_cache(maxsize=1024)
def _qualifiers(words: str) -> frozenset[str] | None:
    """The words that narrow a property about blocking. None if it is about something else."""
    extra = frozenset(word for word in words.split() if not is_wall(word))
    if len(extra) == len(set(words.split())) or _OTHER_THINGS.search(words):
        return None
    return extra - _FILLERS


def tagged(tags: Iterable[str], how: str = "is tagged") -> Evidence | None:
    """Return what the tags or the group of a tile, a value or an entity say, if anything."""
    tags = list(tags)
    if tag := next(filter(is_wall, tags), None):
        return Evidence(True, Strength.PROPERTY, f'it {how} "{tag}"')
    if tag := next(filter(is_open, tags), None):
        return Evidence(False, Strength.NAME, f'it {how} "{tag}"')
    return None
