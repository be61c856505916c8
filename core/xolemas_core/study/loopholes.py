"""Finds the ways that a player has of beating a team.

The prey's moves are searched from every start, and the cheap tricks are tried besides.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.escape_search import Effort, packed_for_search, search_escapes
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import hunters_won
from xolemas_core.kernels.arrays import GameBatch
from xolemas_core.kernels.codes import ACTIONS, BRAINS, NONE
from xolemas_core.model import Action, Brain, Route, Scenario, Team, Trick
from xolemas_core.model.loopholes import USUAL_STARTS, LoopholeReport
from xolemas_core.model.stakes import leading_prey
from xolemas_core.study.loophole_naming import name_loopholes
from xolemas_core.study.trick_trials import LEAST_LAP_SHARE, Attempt, TrickTrials, Way

_TO_STAY_FREE, _TO_WIN = Effort(20_000, 10, 200_000), Effort(1_000, 1.2, 6_000)
_WITH_SEARCH_MAPS = Effort(5_000, 4, 20_000)
_STARTS_A_ROUND = 128
"""So many are searched at a time. Once as many have a way out, no more ways are kept to name."""
_STOPS = 0, 3, 8, 20
"""After so many moves of a way out, the prey also tries standing still."""
_LOOPS = 6
"""It also tries keeping to each of the first loops that the way makes."""


def find_loopholes(
    scenario: Scenario,
    team: Team,
    games: int | None,
    seed: int,
    runner: BatchRunner,
    report: Callable[[float], None] | None = None,
) -> LoopholeReport:
    """Search the starts that `evaluate` plays with this seed. Without chance there is only one.

    `report` is told the share of the starts that is done.
    """
    packed = packed_for_search(scenario, team, runner)
    count = (games or USUAL_STARTS) if packed.scenario.level.has_chance else 1
    trials = TrickTrials(packed, packed.games(stream(seed, StreamPurpose.PLAY), count))
    ways, escaped, won, proven = list[Way](), set[int](), set[int](), set[int]()
    named = 0
    for first in range(0, count, _STARTS_A_ROUND):
        starts = range(first, min(first + _STARTS_A_ROUND, count))
        found, hopeless = _search(trials, starts, runner)
        if len(escaped) < _STARTS_A_ROUND:
            ways, named = ways + found, starts.stop
        escaped.update(way.start for way in found)
        won.update(way.start for way in found if way.is_win)
        proven |= hopeless
        if report:
            report(starts.stop / count)
    # Where others act by chance, a search proves something of one run of luck only.
    sure = 0 if packed.rules.others_use_chance else len(proven - escaped)
    loopholes, kept = name_loopholes(trials, ways, named)
    return LoopholeReport(count, len(escaped), len(won), sure, loopholes, kept)


def _search(trials: TrickTrials, starts: range, runner: BatchRunner) -> tuple[list[Way], set[int]]:
    """Return the ways out from some starts, and the starts from which every move was tried."""
    packed, games, wins = trials.packed, trials.games, dict[int, Trick]()
    if packed.scenario.level.prey_wins:
        wins = search_escapes(packed, games, starts, _TO_WIN, runner, must_win=True).tricks
    effort = _WITH_SEARCH_MAPS if packed.rules.has_search_maps else _TO_STAY_FREE
    left = [start for start in starts if start not in wins]
    found = search_escapes(packed, games, left, effort, runner)
    name = leading_prey(packed.scenario.level)[0].name
    attempts = [
        Attempt(start, trick)
        for start in starts
        for trick in _simpler(found.tricks.get(start, Trick(name)))
    ]
    attempts += _brains_tricks(trials, starts, name)
    attempts += (Attempt(*one) for one in (wins | found.tricks).items())
    return trials.that_work(attempts), set(np.flatnonzero(found.is_proven).tolist())


def _simpler(escape: Trick) -> Iterator[Trick]:
    """Yield tricks that begin as a way out does, and then stand still or keep to one loop."""
    moves = escape.lead + escape.lap
    for stop in _STOPS:
        if stop <= len(moves):
            yield Trick(escape.agent, moves[:stop], (Action.STAY,))
    for first, end in islice(_loops(moves), _LOOPS):
        yield Trick(escape.agent, moves[:first], moves[first:end])


def _loops(moves: Route) -> Iterator[tuple[int, int]]:
    """Yield where each new stretch of moves begins and ends that goes round without crossing."""
    x = y = earliest = 0
    visited, known = {(0, 0): 0}, set[frozenset[tuple[int, int]]]()
    for made, action in enumerate(moves, 1):
        x, y = x + action.step[0], y + action.step[1]
        if (first := visited.get((x, y), -1)) >= earliest:
            cells = frozenset(cell for cell, when in visited.items() if when >= first)
            if len(cells) > 1 and cells not in known:
                known.add(cells)
                yield first, made
            earliest = first + 1
        visited[x, y] = made


def _brains_tricks(trials: TrickTrials, starts: range, name: str) -> Iterator[Attempt]:
    """Yield what a prey does in the games that it survives by running laps, or by its own brain."""
    for brain in BRAINS.index(Brain.LAPS), NONE:
        games = trials.games.some(list(starts))
        games.steering["stand_in"] = brain
        for game in np.flatnonzero(~hunters_won(trials.packed.results(games))).tolist():
            check_stop()
            yield Attempt(starts[game], _as_trick(trials.packed, games.some([game]), name))


def _as_trick(packed: PackedScenario, game: GameBatch, name: str) -> Trick:
    """Return what a prey does in a game, with a lap if its moves come to repeat."""
    trace, result = packed.trace(game, is_whole=True)
    number = packed.scenario.agents.index(packed.scenario.agent(name))
    status = trace.status[: result["turns"] + 1, number]
    moves = status["action"][1:][status["is_free"][:-1] & (status["wait"][:-1] == 0)]
    actions = tuple(ACTIONS[code] for code in moves.tolist())
    for period in range(1, len(moves) // 2 + 1):
        lead = int(np.flatnonzero(moves[period:] != moves[:-period]).max(initial=-1)) + 1
        if len(moves) - lead >= max(2 * period, len(moves) * LEAST_LAP_SHARE):
            lap = actions[lead : lead + period]
            if packed.rules.wraps or not np.sum([one.step for one in lap], axis=0).any():
                return Trick(name, actions[:lead], lap)
    return Trick(name, actions)
