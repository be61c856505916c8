"""Guesses what an object is from the words that designers use for such things."""

import re
from collections.abc import Iterator
from functools import lru_cache

from xolemas_core.levels.layer_names import is_overhead, is_wall, spaced
from xolemas_core.levels.level_object import LevelObject, ObjectForm
from xolemas_core.levels.meanings import Meaning, ObjectReading, clean_name, own_name


def _words(text: str) -> frozenset[str]:
    return frozenset(word + ending for word in text.split() for ending in ("", "s", "es"))


PATROL_WORDS = _words("patrol path route waypoint")
_DOORS = _words("door doorway gate warp teleport teleporter portal stair")
_OTHERS = _words("npc villager merchant shopkeeper")
_MACHINERY = _words(
    "trigger event camera bullet bound sound music light particle sign button switch lever "
    "house rail hole text dialog dialogue script"
)
_AREAS = _words("zone area region room")
_HUNTERS = _words(
    "enemy enemie foe ghost monster mob guard hunter chaser pursuer predator boss zombie skeleton "
    "slime goblin orc blinky pinky inky clyde sentry watchman police cop dog wolf robot drone"
)
_PREY = _words(
    "player playerstart playerspawn hero avatar protagonist prey pacman pac thief burglar robber "
    "intruder"
)
_ANY_ITEM = _words("item loot pickup collectible collectable treasure")
_ITEMS = _words(
    "coin gem diamond ruby emerald jewel key chest pellet heart star apple carrot cheese "
    "battery potion power powerup fruit"
)
_STARTS = _words("spawn spawner spawnpoint start starting startpoint entrance")
_FILLERS = _words("point position pos location marker")
_UNNAMED = _STARTS | _FILLERS | _words("player playerstart playerspawn prey enemy hunter")
_VOCABULARY = (
    (Meaning.PATROL, PATROL_WORDS),
    (Meaning.EXIT, _words("exit goal finish escape extraction")),
    (Meaning.NOTHING, _DOORS | _OTHERS | _MACHINERY),
    (Meaning.ZONE, _AREAS),
    (Meaning.PLACE, _words("place post landmark poi checkpoint hideout")),
    (Meaning.ITEM, _ANY_ITEM | _ITEMS),
    (Meaning.HUNTER, _HUNTERS),
    (Meaning.PREY, _PREY),
)
_ROLE_FIELDS = _words("role kind type class team faction entity character spawn who")
_CHARACTERS = Meaning.HUNTER, Meaning.PREY


def guess_object(thing: LevelObject) -> ObjectReading:
    """Return what an object most likely is. Its own words outrank its layer's."""
    if thing.form is ObjectForm.TEXT:
        return ObjectReading(thing, Meaning.NOTHING, "it is only text")
    name = own_name(thing)
    if meaning_of(name) is Meaning.EXIT and meaning_of(thing.kind) not in _CHARACTERS:
        return ObjectReading(thing, Meaning.EXIT, f'its name is "{name}"')
    for source, text, field in _evidence(thing):
        if not (meaning := meaning_of(text)) or _is_outranked(thing, source, text):
            continue
        why = f'its {source} is "{clean_name(text)}"'
        if meaning is Meaning.NOTHING:
            return ObjectReading(thing, meaning, _why_not(text))
        if thing.form is ObjectForm.LINE and meaning is Meaning.HUNTER and source == "layer":
            return ObjectReading(thing, Meaning.PATROL, why)
        if _suits(meaning, thing):
            return ObjectReading(thing, meaning, why, used_properties={field})
    names = [text for text in (thing.kind, name) if text] or [thing.layer]
    if start := next(filter(is_start, names), ""):
        is_plain = all(map(is_unnamed, names))
        meaning = Meaning.PREY if is_plain else Meaning.HUNTER
        return ObjectReading(thing, meaning, f'it is called "{start}"', is_vague=True)
    return ObjectReading(thing, Meaning.NOTHING, "nothing says what it is")


@lru_cache(maxsize=1024)
def meaning_of(text: str) -> Meaning | None:
    """Return what a name suggests, or None. "Guard room" is a zone, and "guard rail" nothing."""
    words = spaced(text).split()
    if is_wall(text) or is_overhead(text):
        return Meaning.NOTHING
    for meaning, own in _VOCABULARY:
        if own.intersection(words):
            is_bearer = meaning is Meaning.ITEM and words[-1] in _HUNTERS
            return Meaning.HUNTER if is_bearer else meaning
    return None


def is_unnamed(name: str) -> bool:
    """Tell whether a character's name says no more than "a player starts here"."""
    return _UNNAMED.issuperset(re.findall(r"[^\W\d_]+", spaced(name) if name.isascii() else name))


def is_start(name: str) -> bool:
    """Tell whether a name has a word such as "spawn" or "start"."""
    return not _STARTS.isdisjoint(spaced(name).split())


def item_kind(thing: LevelObject) -> str:
    """Return the kind of item that an object is: "Coin 3" of the class "loot" is a coin."""
    texts = [own_name(thing), *(text for _, text, _ in _evidence(thing))]
    known = (word for text in texts for word in spaced(text).split() if word in _ITEMS)
    word = next(known, "")
    singular = next((one for one in (word[:-2], word[:-1]) if one in _ITEMS), word)
    return singular or next(filter(None, map(spaced, texts)), "item")[:40].strip()


def without_common_words(name: str) -> tuple[str, ...]:
    """Return what sets a name apart: "Guard A" and "patrol_a" both give "a"."""
    words = re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    common = PATROL_WORDS | _HUNTERS | _FILLERS | {"of", "for"}
    return tuple(word.lstrip("0") or word for word in words if word not in common)


def _evidence(thing: LevelObject) -> Iterator[tuple[str, str, str]]:
    """Yield texts with where each is from and the key of its property, the most telling first."""
    for key, value in thing.properties.items():
        if (words := spaced(key).split()) and _ROLE_FIELDS.intersection(words[-1:]):
            yield f'property "{key}"', value, key
    yield "class", thing.kind, ""
    yield "name", own_name(thing), ""
    for tag in thing.tags:
        yield "tag", tag, ""
    for layer in reversed(thing.layer.split("/")):
        yield "layer", layer, ""


def _is_outranked(thing: LevelObject, source: str, text: str) -> bool:
    """An enemy of the type "thief" is an enemy, and so is an NPC that is called "guard"."""
    if source.startswith("property"):
        return meaning_of(thing.kind) in _CHARACTERS
    if source == "tag":
        return meaning_of(text) is Meaning.ZONE
    return text.lower() == "npc" and meaning_of(own_name(thing)) is Meaning.HUNTER


def _suits(meaning: Meaning, thing: LevelObject) -> bool:
    if thing.form is ObjectForm.LINE:
        return meaning in (Meaning.PATROL, Meaning.EXIT, *_CHARACTERS)
    return True


def _why_not(text: str) -> str:
    words = set(spaced(text).split())
    if words & _DOORS:
        return "doors and teleports are not played"
    if words & _OTHERS:
        return "it is neither a hunter nor the prey"
    return f'"{clean_name(text)}" has no part in a chase'
