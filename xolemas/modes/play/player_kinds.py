"""How each kind of player is marked and named when styles are compared."""

from typing import NamedTuple


class KindLook(NamedTuple):
    """The marker of a kind of player, its colour token and its name on screen."""

    symbol: str
    tone: str
    name: str


KIND_LOOKS = {
    "player": KindLook("star", "prey", "person"),
    "captured": KindLook("o", "coached", "double"),
    "reinforced": KindLook("d", "learned", "after practice"),
    "evolved": KindLook("t1", "hunter", "team"),
    "scripted": KindLook("s", "muted", "fixed brain"),
}
