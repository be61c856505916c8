"""The simple tricks that a player would try first: to hide on a spot, or to run round a loop."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from xolemas_core.game.interruption import check_stop
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.result_reading import hunters_won
from xolemas_core.kernels.arrays import GameBatch
from xolemas_core.kernels.codes import ACTIONS, BRAINS, NONE
from xolemas_core.model import Action, Brain, Cell, Facing, Route, Trick
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.loopholes import USUAL_STARTS
from xolemas_core.study.trick_trials import LEAST_LAP_SHARE, REPLAYS, Attempt, TrickTrials

_STOPS = 0, 3, 8, 20
"""After so many moves of a way out, the prey also tries standing still."""
_LOOPS = 6
"""It also tries keeping to each of the first loops that the way makes."""
_SCOUTING_STARTS, _SPOTS_TRIED, _CELLS_IN_REACH, _BEST_SPOTS = 8, 320, 1500, 3
"""From a few starts, so many spots in all are tried, among so many cells that are nearest."""


def hiding_tricks(trials: TrickTrials, starts: range, name: str) -> Iterator[Attempt]:
    """Yield walks to a spot to stand on: those that work from a few starts, then from the rest."""
    scouts, spots = starts[:_SCOUTING_STARTS], dict[Attempt, Cell]()
    for start in scouts:
        routes = list(_routes(trials, start, name).items())
        stride = -(-len(routes) * len(scouts) // _SPOTS_TRIED)
        for cell, route in routes[start % stride :: stride]:
            spots[Attempt(start, Trick(name, route, (Action.STAY,)))] = cell
    working = [Attempt(way.start, way.trick) for way in trials.that_work(list(spots))]
    yield from working
    best = [cell for cell, _ in Counter(map(spots.__getitem__, working)).most_common(_BEST_SPOTS)]
    for start in starts if best else ():
        near = _routes(trials, start, name)
        for cell in best:
            if cell in near:
                yield Attempt(start, Trick(name, near[cell], (Action.STAY,)))


def _routes(trials: TrickTrials, start: int, name: str) -> dict[Cell, Route]:
    """Return a shortest way from a prey's start to each of the cells nearest to it, in order."""
    check_stop()
    scenario = trials.packed.scenario
    x, y, facing = trials.games.starts[start, scenario.agents.index(scenario.agent(name))].tolist()
    floor, queue = AgentWalkMap(scenario, name, Facing(facing)), [(x, y)]
    routes: dict[Cell, Route] = {(x, y): ()}
    for cell in islice(queue, _CELLS_IN_REACH):
        for action in floor.steps:
            onward = floor.after(cell, action)
            if onward not in routes and floor.allows(cell, action):
                routes[onward] = (*routes[cell], action)
                queue.append(onward)
    return {cell: route for cell, route in routes.items() if len(route) < scenario.level.turns / 2}


def simpler_tricks(escape: Trick) -> Iterator[Trick]:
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


def brains_tricks(trials: TrickTrials, starts: range, name: str) -> Iterator[Attempt]:
    """Yield what a prey does in the games that it survives by running laps, or by its own brain."""
    for brain in BRAINS.index(Brain.LAPS), NONE:
        games, survived = _survived(trials, list(starts), brain)
        for game in survived:
            check_stop()
            yield Attempt(starts[game], _as_trick(trials.packed, games.some([game]), name))


def plain_running(trials: TrickTrials, name: str) -> tuple[float, list[Attempt]]:
    """Return the share of games that the best simple prey survives, and some of their moves."""
    count = min(len(trials.games.seeds), USUAL_STARTS)
    starts = list(range(count)) if count > 1 else [0] * REPLAYS
    if count == 1:
        trials = trials._replace(games=trials.games.some(starts))
        trials.games.seeds[:] += np.arange(REPLAYS, dtype=np.uint64)
    share, attempts = 0.0, list[Attempt]()
    for brain in Brain.FLEE_PATH, Brain.ERRAND:
        games, survived = _survived(trials, list(range(len(starts))), BRAINS.index(brain))
        share = max(share, len(survived) / len(starts))
        attempts += (
            Attempt(starts[game], _as_trick(trials.packed, games.some([game]), name))
            for game in survived[:_SCOUTING_STARTS]
        )
    return share, attempts


def _survived(trials: TrickTrials, starts: list[int], brain: int) -> tuple[GameBatch, list[int]]:
    """Return games in which the prey have a brain, and the places of those that they survive."""
    games = trials.games.some(starts)
    games.steering["stand_in"] = brain
    return games, np.flatnonzero(~hunters_won(trials.packed.results(games))).tolist()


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
