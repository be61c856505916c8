"""What level designers call their walls, floors, players and enemies."""

import re
from functools import lru_cache

from xolemas_core.model import Role


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})s?\b")


_COLLISION = re.compile(r"\bsolid|coll?i[sd]|impass|unwalk|\bblock(ed|ers?|ing)\b")
_WALL = re.compile(
    rf"{_COLLISION.pattern}|wall(?!paper|ow|et)|obsta[ck]|barrier|\b(block|platform)s?\b"
)
_DENIAL = re.compile(r"\b(no[nt]? ?|un)(colli|solid|block)|\b(walkable|passable)\b")
_SCENERY = _any_of(r"no non not deco\w* shadow tops detail background bg torch torche lamp switch")
_OVERHEAD = _any_of("above over overhead overlay roof rooftop canopy treetop fringe")
_OBSTACLE = _any_of(
    "crate barrel box boxe boulder rock pillar column statue fence hedge tree furniture table "
    "shelf shelve building cliff mountain"
)
_HAZARD = _any_of("water river lake sea ocean lava pit chasm hole")
_DEPTH = _any_of(r"background bg foreground fg deco\w*")
_FLOOR = _any_of("floor ground")
_OPEN = _any_of(
    "floor stair grass path road bridge door empty air walkable passable open spawn start exit goal"
)
_TOUCHED = _any_of(
    "coin item pickup collectible collectable pellet dot ladder trigger checkpoint loot gem "
    "powerup sensor"
)
_DESIGN = _any_of(
    "patrol route waypoint path zone event warp teleport transition camera spawn exit goal "
    "character npc key potion treasure diamond"
)
_ENEMY = _any_of(
    "enemy enemie foe ghost monster mob guard hunter chaser pursuer "
    "predator boss zombie skeleton slime goblin orc"
    " blinky pinky inky clyde"
)
_PLAYER = _any_of("player playerstart playerspawn hero avatar protagonist prey pacman pac")
_START = re.compile(r"(spawn|start|starting)s? ?(point|position|pos|location)?s?")
_BELONGING = _any_of(
    "path patrol route waypoint trigger zone bound goal exit camera bullet door house gate "
    "above below over under behind"
)


@lru_cache(maxsize=4096)
def spaced(name: str) -> str:
    """Return a name in lower-case words: `PlayerStart_2` is `player start`."""
    return " ".join(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def denies_collision(name: str) -> bool:
    """Tell whether a name says outright that nothing here blocks, as `NoCollision` does."""
    return bool(_DENIAL.search(words := spaced(name))) and not re.search(r"\bno[nt] [wp]", words)


def is_scenery(name: str) -> bool:
    """Tell whether a name suggests decoration, or denies collision."""
    return bool(_SCENERY.search(spaced(name))) or denies_collision(name)


def is_wall(name: str) -> bool:
    """Tell whether a name suggests something that blocks the way."""
    return is_collision(name) or (bool(_WALL.search(spaced(name))) and not is_scenery(name))


def is_collision(name: str) -> bool:
    """Tell whether a name is about the game's logic, where `Walls` may be only art."""
    words = spaced(name)
    is_closed = re.search(r"\bno[nt] ?(walkable|passable)", words)
    return bool(is_closed or (_COLLISION.search(words) and not is_scenery(name)))


def is_overhead(name: str) -> bool:
    """Tell whether a layer is named as one that is drawn above the characters."""
    return bool(_OVERHEAD.search(spaced(name))) and not is_collision(name)


def is_out_of_play(name: str) -> bool:
    """Tell whether a layer is named as lying behind or before the one that is played in."""
    return bool(_DEPTH.search(spaced(name))) and not is_wall(name)


def is_obstacle(name: str) -> bool:
    """Tell whether a name is that of a thing which nobody walks through, such as a crate."""
    return bool(_OBSTACLE.search(spaced(name))) and not (is_open(name) or is_design(name))


def is_hazard(name: str) -> bool:
    """Tell whether a name is that of ground which blocks in some games only, such as water."""
    return bool(_HAZARD.search(spaced(name))) and not is_open(name)


def is_floor(name: str) -> bool:
    """Tell whether a name is that of the ground."""
    return bool(_FLOOR.search(spaced(name)))


def is_touched(name: str) -> bool:
    """Whether it is something that has a collision shape only so that the game notices a touch."""
    return bool(_TOUCHED.search(spaced(name))) and not is_wall(name)


def is_design(name: str) -> bool:
    """Tell whether a name is that of a character, an item, a patrol or a trigger."""
    return not is_wall(name) and any(
        (_DESIGN.search(spaced(name)), is_touched(name), role_of(name))
    )


def is_open(name: str) -> bool:
    """Whether a value is something to walk on or through."""
    return not is_wall(name) and any(
        (_OPEN.search(spaced(name)), is_touched(name), is_scenery(name), role_of(name))
    )


def may_be_closed(name: str) -> bool:
    """Tell whether a name that suggests an open way could still be that of a wall."""
    is_qualified = len(spaced(name).split()) > 1 and "open" not in spaced(name)
    return (is_floor(name) or is_qualified) and not (is_design(name) or is_scenery(name))


def role_of(name: str) -> Role | None:
    """Return the role that a name suggests: the player is the prey, and enemies hunt it."""
    words = spaced(name)
    if _BELONGING.search(words) or _WALL.search(words):
        return None
    return Role.HUNTER if _ENEMY.search(words) else Role.PREY if _PLAYER.search(words) else None


def is_character(own: list[str], layer: str) -> bool:
    """Tell whether an object's names, or else its layer's, mark where somebody starts."""
    is_other = any(_BELONGING.search(spaced(name)) or is_wall(name) for name in own)
    return any(map(role_of, own if is_other else [*own, layer])) or any(
        _START.fullmatch(spaced(name)) for name in (own if any(own) else [layer])
    )


def is_only_character(name: str) -> bool:
    """Tell whether a name is a character's and no more: `Guard 2`, but not `guard rail`."""
    last = [word for word in spaced(name).split() if len(word) > 1][-1:]
    return any(role_of(word) or _START.fullmatch(word) for word in last)
