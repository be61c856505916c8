"""The moments of a game that its player must not miss."""

import math
from enum import Enum, auto
from typing import NamedTuple

from xolemas.session.playback.replay import Replay
from xolemas_core.model import Cell, Contact, Level, Role
from xolemas_core.model.objective_wording import called
from xolemas_core.model.pickups import Pickup
from xolemas_core.model.wording import listed

_CALM_TURNS = 8
"""Being seen is a moment only after so many turns unseen."""
_FEW_ITEMS = 5
"""With so few to go, each item that is taken says how many are left."""


class MomentKind(Enum):
    """What has happened, which decides how it is shown."""

    ITEM = auto()
    MILESTONE = auto()
    """An item that puts a signal up, or the last that is needed."""
    DANGER = auto()
    WIN = auto()
    LOSS = auto()


class Moment(NamedTuple):
    """Something that happens in a game, with where and when, and a few words for it."""

    kind: MomentKind
    turn: int
    cell: Cell
    words: str = ""


def item_moments(level: Level, taken: list[Pickup], turn: int) -> list[Moment]:
    """Return a moment for each item that was taken in the turn that ends at `turn`."""
    found = []
    for count, pickup in enumerate(taken, 1):
        if pickup.turn != turn:
            continue
        (cell, group), left = level.all_items[pickup.item], level.items_needed - count
        words = [f"{group.signal[:1].upper()}{group.signal[1:]}!"] if group.signal else []
        if left == 0 and level.prey_wins and level.prey_wins.reach:
            words.append(f"Now to {called(level.prey_wins.reach)}!")
        kind = MomentKind.MILESTONE if words else MomentKind.ITEM
        words += [f"{left} to go"] if 0 < left <= _FEW_ITEMS else []
        found.append(Moment(kind, turn, cell, " ".join(words)))
    return found


def spotted_moments(replay: Replay, name: str, turn: int) -> list[Moment]:
    """Return a moment if hunters with limited sight notice an agent on the board after `turn`."""
    game, level = replay.game, replay.scenario.level

    def watchers(turn: int) -> list[str]:
        return [
            hunter.name
            for hunter in level.agents_with_role(Role.HUNTER)
            if hunter.sight
            and (belief := game.belief(hunter.name, turn))
            and belief.awareness.contact is Contact.SEEN
            and belief.quarry == name
        ]

    if not (now := watchers(turn)) or any(map(watchers, range(max(turn - _CALM_TURNS, 0), turn))):
        return []
    cell = game.picture(turn)[name][:2]
    return [Moment(MomentKind.DANGER, turn, cell, f"Spotted by {listed(list(map(called, now)))}!")]


def bolting_moment(replay: Replay, name: str, turn: int) -> Moment:
    """Return the moment at which an agent bolts from the nearest hunter, after `turn`."""
    board, level = replay.game.trace[turn], replay.scenario.level
    nearest = min(
        (hunter.name for hunter in level.agents_with_role(Role.HUNTER)),
        key=lambda hunter: math.hypot(*level.world.offset(board[name], board[hunter])),
    )
    words = f"Too close to {called(nearest)}: you bolt!"
    return Moment(MomentKind.DANGER, turn, board[name][:2], words)
