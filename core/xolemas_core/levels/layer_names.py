"""What level designers call their walls, players and enemies."""

import re
from collections.abc import Mapping

from xolemas_core.levels.source_level import Point, StartMarker
from xolemas_core.model import Role


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})s?\b")


_WALL = re.compile(
    r"wall(?!paper|ow|et)|\bsolid|coll?i[sd]|obsta[ck]|barrier|impass|unwalk|\b(block(ed|er|ing)?|platform)s?\b"
)
_SCENERY = _any_of(r"no non not no[nt]?colli\w+ deco\w* shadow tops detail background bg")
_OPEN = _any_of(
    "floor stair grass path road bridge door empty air walkable passable open spawn start exit goal"
)
_TOUCHED = _any_of("coin item pickup collectible collectable pellet dot ladder trigger checkpoint")
_WALKABLE = _any_of("walkable passable")
_ENEMY = _any_of(
    "enemy enemie foe ghost monster mob guard hunter chaser pursuer "
    "predator boss zombie skeleton slime goblin orc"
    " blinky pinky inky clyde"
)
_PLAYER = _any_of("player playerstart playerspawn hero avatar protagonist prey pacman pac")
_START = re.compile(r"(spawn|start|starting)s? ?(point|position|pos|location)?s?")
_BELONGING = _any_of(
    "path patrol route waypoint trigger zone bound goal exit camera bullet door house gate"
)


def _spaced(name: str) -> str:
    """In lower-case words: `PlayerStart_2` is `player start`."""
    return " ".join(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def is_scenery(name: str) -> bool:
    """Tell whether a name suggests decoration, or denies collision."""
    return bool(_SCENERY.search(_spaced(name)))


def is_wall(name: str) -> bool:
    """Tell whether a name suggests something that blocks the way."""
    return bool(_WALL.search(_spaced(name))) and not is_scenery(name)


def is_touched(name: str) -> bool:
    """Whether it is something that has a collision shape only so that the game notices a touch."""
    return bool(_TOUCHED.search(_spaced(name)))


def is_open(name: str) -> bool:
    """Whether a value is something to walk on or through."""
    return not is_wall(name) and any(
        (_OPEN.search(_spaced(name)), is_touched(name), is_scenery(name), role_of(name))
    )


def solidity(properties: Mapping[str, str]) -> bool | None:
    """What custom properties, such as `collides` or `walkable`, say; None if nothing."""
    for key, value in properties.items():
        is_set = value.strip().lower() not in ("false", "0", "no", "none")
        if is_wall(key):
            return is_set
        if _WALKABLE.fullmatch(_spaced(key).removeprefix("is ")):
            return not is_set
    return None


def role_of(name: str) -> Role | None:
    """Return the role that a name suggests: the player is the prey, and enemies hunt it."""
    words = _spaced(name)
    if _BELONGING.search(words) or _WALL.search(words):
        return None
    return Role.HUNTER if _ENEMY.search(words) else Role.PREY if _PLAYER.search(words) else None


def marker(at: Point, own: list[str], layer: str) -> StartMarker | None:
    """Return the start mark that a thing's names suggest, if any.

    `own` has the most telling name first. The layer's name counts if those say nothing.
    """
    names = (
        own
        if any(_BELONGING.search(_spaced(name)) or is_wall(name) for name in own)
        else [*own, layer]
    )
    if role := next(filter(None, map(role_of, names)), None):
        return StartMarker(role, at)
    is_start = any(_START.fullmatch(_spaced(name)) for name in (own if any(own) else [layer]))
    return StartMarker(Role.PREY, at, is_vague=True) if is_start else None
