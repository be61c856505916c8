"""What has become of the items at each turn of a replay, worked out once for all its frames."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from xolemas.session.playback.replay import Replay
from xolemas.session.shown_objectives import ShownObjectives, shown_objectives
from xolemas_core.model.pickups import Pickup, pickups, signals_up


class ItemState(NamedTuple):
    """The objectives after a turn, and the items' signals with the turns that each has left."""

    objectives: ShownObjectives
    signals: dict[str, int | None]


@dataclass(frozen=True, eq=False)
class _ByIdentity:
    """A key for a cache, since a recording cannot be hashed."""

    replay: Replay

    def __hash__(self) -> int:
        return id(self.replay)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.replay is self.replay


@lru_cache(maxsize=4)
def _pickups(key: _ByIdentity) -> list[Pickup]:
    return pickups(key.replay.scenario.level, key.replay.game)


@lru_cache(maxsize=4)
def _state(key: _ByIdentity, turn: int) -> ItemState:
    level, found = key.replay.scenario.level, _pickups(key)
    taken = frozenset(pickup.item for pickup in found if pickup.turn <= turn)
    return ItemState(replace(shown_objectives(level), taken=taken), signals_up(level, found, turn))


def pickups_in(replay: Replay) -> list[Pickup]:
    """Return the pickups of a replay, in order."""
    return _pickups(_ByIdentity(replay))


def item_state(replay: Replay, turn: int) -> ItemState:
    """Return the state of the items after a turn of a replay."""
    return _state(_ByIdentity(replay), turn)
