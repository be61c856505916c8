"""Finds the ways that a player has of beating a team, names them, and ranks them by their ease.

The cheap tricks are tried on every start, and the prey's moves are searched besides. Ways that end
on the same cells are one loophole.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.escape_search import Effort, packed_for_search, search_escapes
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import hunters_won, prey_won
from xolemas_core.game.team_packing import unpack_picture
from xolemas_core.game.trick_packing import with_tricks
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.kernels.codes import ACTIONS, BRAINS, NONE
from xolemas_core.model import Action, Brain, Cell, Drill, Scenario, Team, Trick
from xolemas_core.model.loopholes import Loophole, LoopholeKind, LoopholeReport
from xolemas_core.model.stakes import leading_prey

USUAL_GAMES = 100
MOST_LOOPHOLES = 8

_TO_STAY_FREE, _TO_WIN = Effort(20_000, 10, 200_000), Effort(1_000, 1.2, 6_000)
_WITH_SEARCH_MAPS = Effort(5_000, 4, 20_000)
_STOPS = 0, 3, 8, 20
"""After so many moves of a way out, the prey also tries standing still."""
_SLIPS, _EASY = 16, 0.5
_NAMED_STARTS, _RATED = 200, 40
"""Loopholes are looked for on so many of the starts, and so many of those found are rated."""
_LONGEST_PACE, _LONGEST_LAP, _LONGEST_PLAIN_LEAD = 3, 48, 16
"""In cells."""


class _Way(NamedTuple):
    start: int
    trick: Trick
    is_win: bool


def find_loopholes(
    scenario: Scenario, team: Team, games: int | None, seed: int, runner: BatchRunner
) -> LoopholeReport:
    """Search the starts that `evaluate` plays with this seed. Without chance there is only one."""
    packed = packed_for_search(scenario, team, runner)
    count = (games or USUAL_GAMES) if packed.scenario.level.has_chance else 1
    batch, starts = packed.games(stream(seed, StreamPurpose.PLAY), count), range(count)
    has_objective, ways = bool(scenario.level.prey_wins), list[_Way]()
    if has_objective:
        wins = search_escapes(packed, batch, starts, _TO_WIN, runner, must_win=True).tricks
        ways += [_Way(start, trick, True) for start, trick in wins.items()]
    effort = _WITH_SEARCH_MAPS if packed.rules.has_search_maps else _TO_STAY_FREE
    left = sorted(set(starts) - {way.start for way in ways})
    found = search_escapes(packed, batch, left, effort, runner)
    lasting = [*_cheap_tricks(packed, batch, found.tricks), *found.tricks.items()]
    ways += _that_work(packed, batch, lasting)
    escaped = {way.start for way in ways}
    return LoopholeReport(
        games=count,
        escapes=len(escaped),
        wins=len({way.start for way in ways if way.is_win}),
        proven=len(set(np.flatnonzero(found.is_proven).tolist()) - escaped),
        loopholes=_loopholes(packed, batch, [way for way in ways if way.start < _NAMED_STARTS]),
    )


def still_open(
    scenario: Scenario, team: Team, ways: Sequence[Drill], seed: int, runner: BatchRunner
) -> list[bool]:
    """Return whether each way to win still beats a team: with chance, in any of several games."""
    packed = packed_for_search(scenario, team, runner)
    count = _SLIPS if packed.rules.others_use_chance else 1
    games = packed.set_games(
        [way for way in ways for _ in range(count)], stream(seed, StreamPurpose.PLAY)
    )
    return [bool(row.any()) for row in _is_win(packed, packed.results(games)).reshape(-1, count)]


def _is_win(packed: PackedScenario, results: Array) -> Array:
    return prey_won(results) if packed.scenario.level.prey_wins else ~hunters_won(results)


def _cheap_tricks(
    packed: PackedScenario, games: GameBatch, escapes: dict[int, Trick]
) -> Iterator[tuple[int, Trick]]:
    """Yield starts with a trick to try: to stand still, to run laps, or to do as its brain does."""
    name = leading_prey(packed.scenario.level)[0].name
    for start in range(len(games.seeds)):
        escape = escapes.get(start, Trick(name))
        moves = escape.lead + escape.lap
        for stop in (stop for stop in _STOPS if stop <= len(moves)):
            yield start, Trick(escape.agent, moves[:stop], (Action.STAY,))
    for brain in BRAINS.index(Brain.LAPS), NONE:
        played = games._replace(steering=games.steering.copy())
        played.steering["stand_in"] = brain
        for start in np.flatnonzero(~hunters_won(packed.results(played))).tolist():
            if start < _NAMED_STARTS or start not in escapes:
                yield start, _as_trick(packed, played.some([start]), name)


def _as_trick(packed: PackedScenario, game: GameBatch, name: str) -> Trick:
    """Return what a prey does in a game, with a lap if its moves come to repeat."""
    trace, result = packed.trace(game, is_whole=True)
    status = trace.status[
        : result["turns"] + 1, packed.scenario.agents.index(packed.scenario.agent(name))
    ]
    moves = status["action"][1:][status["is_free"][:-1] & (status["wait"][:-1] == 0)]
    actions = tuple(ACTIONS[code] for code in moves.tolist())
    for period in range(1, len(moves) // 3 + 1):
        lead = int(np.flatnonzero(moves[period:] != moves[:-period]).max(initial=-1)) + 1
        is_closed = not np.sum([one.step for one in actions[lead : lead + period]], axis=0).any()
        if lead + 3 * period <= len(moves) and (is_closed or packed.rules.wraps):
            return Trick(name, actions[:lead], actions[lead : lead + period])
    return Trick(name, actions)


def _played(
    packed: PackedScenario, games: GameBatch, tried: Sequence[tuple[int, Trick]]
) -> GameBatch:
    some = games.some([start for start, _ in tried])
    return with_tricks(packed.scenario, some, [trick for _, trick in tried])


def _that_work(
    packed: PackedScenario, games: GameBatch, tried: Sequence[tuple[int, Trick]]
) -> list[_Way]:
    results = packed.results(_played(packed, games, tried))
    outcomes = zip(
        tried, hunters_won(results).tolist(), _is_win(packed, results).tolist(), strict=True
    )
    return [_Way(*one, is_win) for one, is_caught, is_win in outcomes if not is_caught]


def _loopholes(packed: PackedScenario, games: GameBatch, ways: list[_Way]) -> tuple[Loophole, ...]:
    groups = defaultdict[object, list[tuple[_Way, tuple[Cell, ...]]]](list)
    for way in ways:
        check_stop()
        cells = _cells(packed, games, way)
        place = frozenset(cells) if way.trick.lead or len(cells) > 1 else "where it starts"
        groups[way.is_win, _shape(packed, way, cells), place].append((way, cells))
    kinds, candidates = list(LoopholeKind), []
    for group in groups.values():
        way, cells = min(group, key=lambda one: len(one[0].trick.lead))
        candidates.append(
            (way, cells, _shape(packed, way, cells), len({one.start for one, _ in group}))
        )
    candidates.sort(key=lambda one: (not one[0].is_win, kinds.index(one[2]), -one[3], len(one[1])))
    # Of each shape, only the most common are rated.
    rated = [
        (way, cells, shape, starts, _ease(packed, games, way))
        for index, (way, cells, shape, starts) in enumerate(candidates)
        if sum(other[2] is shape for other in candidates[:index]) < _RATED // 2
    ][:_RATED]
    named = [
        (
            way,
            cells,
            shape if ease >= _EASY or _is_plain(way, shape) else LoopholeKind.TIMING,
            starts,
            ease,
        )
        for way, cells, shape, starts, ease in rated
    ]
    named.sort(key=lambda one: (not one[0].is_win, kinds.index(one[2]), -one[4], -one[3]))
    loopholes = list[Loophole]()
    for way, cells, kind, starts, ease in named:
        same = sum(one.kind is kind for one in loopholes)
        if len(loopholes) < MOST_LOOPHOLES and same < MOST_LOOPHOLES // 2:
            drill = Drill(
                kind.words, unpack_picture(packed.scenario, games.starts[way.start]), way.trick
            )
            game = packed.record(_played(packed, games, [(way.start, way.trick)]))
            loopholes.append(Loophole(kind, drill, game, cells, ease, starts, way.is_win))
    return tuple(loopholes)


def _cells(packed: PackedScenario, games: GameBatch, way: _Way) -> tuple[Cell, ...]:
    """Return the cells of a way's last lap, in order, or of all its moves if it has none."""
    trace, result = packed.trace(_played(packed, games, [(way.start, way.trick)]))
    number = packed.scenario.agents.index(packed.scenario.agent(way.trick.agent))
    status, poses = (array[: result["turns"] + 1, number] for array in (trace.status, trace.poses))
    cells = poses[["x", "y"]][status["wait"] == 0].tolist()
    is_lap = way.trick.lap and not prey_won(result)
    return tuple(cells[-len(way.trick.lap) :] if is_lap else cells)


def _shape(packed: PackedScenario, way: _Way, cells: tuple[Cell, ...]) -> LoopholeKind:
    """Return the kind of a way, were it easy."""
    if way.is_win and packed.scenario.level.prey_wins:
        return LoopholeKind.ROUTE
    if len(set(cells)) <= _LONGEST_PACE:
        return LoopholeKind.STAND if len(set(cells)) == 1 else LoopholeKind.PACE
    is_round = way.trick.lap and len(set(cells)) == len(cells)
    return LoopholeKind.LAP if is_round else LoopholeKind.DODGE


def _is_plain(way: _Way, shape: LoopholeKind) -> bool:
    """Whether a way is so simple that a player needs no timing for it, only to keep going."""
    is_simple = (
        shape in (LoopholeKind.STAND, LoopholeKind.LAP) and len(way.trick.lap) <= _LONGEST_LAP
    )
    return is_simple and len(way.trick.lead) <= _LONGEST_PLAIN_LEAD


def _ease(packed: PackedScenario, games: GameBatch, way: _Way) -> float:
    """Play a way again and again, with a turn lost at another point and with other luck."""
    name, lead, lap = way.trick
    moves = lead + lap
    points = np.linspace(0, len(moves), _SLIPS, endpoint=False).astype(int).tolist()
    slips = [Trick(name, (*moves[:at], Action.STAY, *moves[at:]), lap) for at in points]
    played = _played(packed, games, [(way.start, slip) for slip in slips])
    played.seeds[:] += np.arange(1, _SLIPS + 1, dtype=np.uint64)
    results = packed.results(played)
    return float((_is_win(packed, results) if way.is_win else ~hunters_won(results)).mean())
