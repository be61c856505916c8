"""Tells a recorded game in plain words, a line at a time."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from itertools import groupby
from typing import NamedTuple

from xolemas.session.playback.item_history import pickups_in
from xolemas.session.playback.replay import Replay
from xolemas_core.model import Agent, Contact, Level, Recording, Role, Tactic
from xolemas_core.model.objective_wording import (
    called,
    catch_word,
    hunters_goal_words,
    opening,
    outcome_words,
)
from xolemas_core.model.portrait import Activity
from xolemas_core.model.wording import listed

READING_SECONDS = 1.5
_CALM_TURNS = 4
"""A change counts as news only if things were otherwise for so long before, or stay so after."""
_MOST_FOLLOWED = 6
_FEW_ITEMS = 8
_CLOSE_CELLS = 3


class Weight(IntEnum):
    """How much a line matters, which decides between lines that come too close together."""

    TACTIC = 1
    MOVE = 2
    SIGHT = 3
    GOAL = 4
    FRAME = 5
    """The first line and the last."""


class Line(NamedTuple):
    """What to say from a turn on."""

    turn: int
    weight: Weight
    text: str


class Narration:
    """The lines of one replay."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        level, game = replay.scenario.level, replay.game
        ending = _ending(replay)
        events = [
            *_sightings(replay),
            *_changes_of_mind(replay),
            *_moves(level, game),
            *_gains(replay),
        ]
        middle = (line for line in events if 0 < line.turn < ending.turn)
        self.lines = [Line(0, Weight.FRAME, _beginning(replay)), *sorted(middle), ending]
        self._readable: dict[float, list[Line]] = {}

    def at(self, turn: int, speed: float = 0) -> str:
        """Return the line for a turn. At a speed, lines are left out so that each can be read."""
        if speed not in self._readable:
            is_stuck = self.replay.game.stuck_at is not None
            self._readable[speed] = _spaced(self.lines, speed * READING_SECONDS, is_stuck)
        lines = self._readable[speed]
        return opening(lines[bisect_right(lines, turn, key=lambda line: line.turn) - 1].text)


def _spaced(lines: Sequence[Line], turns: float, is_stuck: bool) -> list[Line]:
    """Keep the weightiest lines that lie so many turns apart.

    A weighty one that would cut the opening words short is told once they have been read. A game
    that is stuck before then says so from its start.
    """
    if not turns:
        return list(lines)
    first, *middle, last = lines
    if is_stuck and last.turn < turns:
        return [last._replace(turn=0)]
    kept = [first, last]
    for line in sorted(middle, key=lambda line: -line.weight):
        turn = max(line.turn, math.ceil(turns)) if line.weight >= Weight.SIGHT else line.turn
        if turn < last.turn and all(abs(turn - other.turn) >= turns for other in kept):
            kept.append(line._replace(turn=turn))
    return sorted(kept, key=lambda line: line.turn)


def _beginning(replay: Replay) -> str:
    level, game = replay.scenario.level, replay.game
    hunters = level.agents_with_role(Role.HUNTER)
    doing: dict[str, list[str]] = {}
    for hunter in hunters if game.turns else ():
        doing.setdefault(doing_words(replay, hunter, 0), []).append(called(hunter.name))
    if "" in doing or not 0 < len(doing) <= _MOST_FOLLOWED:
        who = f"{called(hunters[0].name)} has" if len(hunters) == 1 else "the hunters have"
        return f"{who} {level.turns:,} turns to {hunters_goal_words(level)}"
    if len(doing) == 1 < len(hunters):
        return f"the hunters start by {next(iter(doing))}"
    return "; ".join(
        f"{listed(names[:_MOST_FOLLOWED])} start{'s' * (len(names) == 1)} by {words}"
        for words, names in doing.items()
    )


def _ending(replay: Replay) -> Line:
    level, game = replay.scenario.level, replay.game
    if game.stuck_at is None:
        return Line(game.turns, Weight.FRAME, outcome_words(level, game.outcome))
    rules = replay.scenario.played_by(replay.team).coaching.rules
    if level.coachable and not (replay.team.saps or rules):
        text = "Nothing is coached or learned yet"
    else:
        text = f"Stuck: from turn {game.stuck_at} on, the game only repeats itself"
    return Line(game.stuck_at, Weight.FRAME, text)


def doing_words(replay: Replay, agent: Agent, turn: int) -> str:
    """Return the tactic of a turn in words, or nothing for a plain step."""
    order = replay.game.orders.get((agent.name, turn))
    if not (order and isinstance(order.action, Tactic)):
        return ""
    belief = replay.game.belief(agent.name, turn)
    is_lost = belief is not None and belief.awareness.contact is Contact.UNKNOWN
    return str(Activity.of(replay.scenario.level, order, is_lost))


def _sightings(replay: Replay) -> Iterator[Line]:
    level, game = replay.scenario.level, replay.game
    watchers = [hunter for hunter in level.agents_with_role(Role.HUNTER) if hunter.sight]

    def seeing(turn: int) -> list[tuple[str, str]]:
        return [
            (hunter.name, belief.quarry)
            for hunter in watchers
            if (belief := game.belief(hunter.name, turn))
            and belief.awareness.contact is Contact.SEEN
        ]

    seen = [seeing(turn) for turn in range(game.turns if watchers else 0)]
    for turn in range(1, len(seen)):
        if seen[turn] and not any(seen[max(turn - _CALM_TURNS, 0) : turn]):
            name, quarry = seen[turn][0]
            order = game.orders.get((name, turn))
            calls = " and calls the others" * bool(order and order.signal and watchers[1:])
            yield Line(turn, Weight.SIGHT, f"{called(name)} spots {called(quarry)}{calls}")
        elif seen[turn - 1] and not any(seen[turn : turn + _CALM_TURNS]):
            name, quarry = seen[turn - 1][0]
            if quarry in game.trace[turn]:
                yield Line(turn, Weight.MOVE, f"{called(name)} loses sight of {called(quarry)}")


def _changes_of_mind(replay: Replay) -> Iterator[Line]:
    game = replay.game
    for agent in replay.scenario.level.coachable[:_MOST_FOLLOWED]:
        who, earlier, mood = called(agent.name), doing_words(replay, agent, 0), agent.mood_named("")
        turns = [turn for turn in range(game.turns) if (agent.name, turn) in game.orders]
        for words, group in groupby(turns, partial(doing_words, replay, agent)):
            first, *rest = group
            if words and words != earlier and len(rest) >= _CALM_TURNS:
                yield Line(first, Weight.TACTIC, f"{who} switches to {words}")
                earlier = words
        for turn in turns:
            if (become := game.orders[agent.name, turn].become) and become != mood:
                yield Line(turn, Weight.MOVE, f"{who} is now {become}")
                mood = become


def _moves(level: Level, game: Recording) -> Iterator[Line]:
    """A prey that starts to move after standing still, and a hunter that gets close to it."""
    prey, *others = level.agents_with_role(Role.PREY)
    hunters = level.agents_with_role(Role.HUNTER)[:_MOST_FOLLOWED]
    boards = [] if others else [board for board in game.trace if prey.name in board]
    stood = apart = 0
    for turn, board in enumerate(boards[1:], 1):
        has_moved = board[prey.name] != boards[turn - 1][prey.name]
        if has_moved and stood > _CALM_TURNS + level.world.slowest:
            yield Line(turn, Weight.SIGHT, f"{called(prey.name)} makes a run for it")
        stood = 0 if has_moved else stood + 1
        close = [
            called(hunter.name)
            for hunter in hunters
            if sum(map(abs, level.world.offset(board[hunter.name], board[prey.name])))
            <= _CLOSE_CELLS
        ]
        if close and apart > _CALM_TURNS:
            gets = "gets" if len(close) == 1 else "get"
            yield Line(turn, Weight.TACTIC, f"{listed(close)} {gets} close to {called(prey.name)}")
        apart = 0 if close else apart + 1


def _gains(replay: Replay) -> Iterator[Line]:
    """Prey that are caught while others are free, and items that matter."""
    level, game = replay.scenario.level, replay.game
    total = len(level.agents_with_role(Role.PREY))
    for count, capture in enumerate(game.captures, 1):
        words = f"{called(capture.prey)} is {catch_word(level)}: {count} of {total}"
        yield Line(capture.turn, Weight.GOAL, words)
    needed = level.items_needed
    for count, pickup in enumerate(pickups_in(replay), 1):
        group, who = level.all_items[pickup.item].group, called(pickup.prey)
        takes = f"{who} takes {'an' if group.kind[:1] in 'aeiou' else 'a'} {group.kind}"
        if count == needed and level.prey_wins and level.prey_wins.reach:
            goal = called(level.prey_wins.reach)
            yield Line(pickup.turn, Weight.GOAL, f"{takes}, and now needs only to reach {goal}")
        elif group.signal:
            yield Line(pickup.turn, Weight.GOAL, f"{takes}, which sets off “{group.signal}”")
        elif count < needed and (needed <= _FEW_ITEMS or count % (needed // 4) == 0):
            yield Line(pickup.turn, Weight.SIGHT, f"{takes}: {count:,} of {needed:,}")
