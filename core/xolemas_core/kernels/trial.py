"""What the guided searches share: playing a candidate, and what its game costs."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import NONE, Array, Courses, Games, Play, Rules, Teams, Trace
from xolemas_core.kernels.compiler import inline, routine
from xolemas_core.kernels.fidelity import follow_coaching, share_walked
from xolemas_core.kernels.game import begin, play_on, turns_played
from xolemas_core.kernels.matching import field_team


class Prices(NamedTuple):
    """In turns."""

    sign: float  # 1 for the hunters' side, -1 for the prey's
    counts_turns: bool  # whether a catch costs its turns; any other game costs its distances
    distance: float
    no_catch: float
    lost_drill: float  # on top of that
    missed: float  # for each grade by which a coached SAP is missed
    missed_must: float
    overruled: float  # for each turn in which a coached SAP is overruled
    detour: float  # for a drawn route that is not walked at all
    lone_catch: float  # for a catch that is no pincer, where the coach has drawn one
    sap: float


class Bench(NamedTuple):
    """One search's task, and its scratch."""

    given: Teams  # the coaching, and the other side
    games: Games
    courses: Courses
    learners: Array
    prices: Prices
    play: Play
    trace: Trace  # of the game played last
    result: Array  # RESULT[1], likewise
    heeding: Array  # HEED[given SAP], likewise
    walked: Array  # float64[course], likewise
    chance: Array  # uint64[1]
    vacant: Array  # uint32[]: places in the pool that are this search's to fill
    tally: Array  # TALLY[1]


@routine
def field(rules: Rules, bench: Bench, teams: Teams, team: int) -> None:
    field_team(rules, bench.play, bench.given, teams, team)


@inline
def price_of_missing(bench: Bench, sap: int) -> float:
    return bench.prices.missed_must if bench.given.pool.saps[sap].must else bench.prices.missed


@inline
def _detours(bench: Bench, game: int) -> float:
    result, cost = bench.result[0], 0.0
    for index in range(len(bench.walked)):
        bench.walked[index] = 1.0
        if bench.courses.courses[index].drill == bench.games.drill[game]:
            bench.walked[index] = share_walked(bench.trace, turns_played(result), result.caught, bench.courses, index)
        cost += (1.0 - bench.walked[index]) * bench.prices.detour
    return cost


@inline
def _straying(rules: Rules, bench: Bench) -> float:
    given, prices, cost = bench.given, bench.prices, 0.0
    follow_coaching(rules, bench.trace, turns_played(bench.result[0]), given, bench.learners, bench.heeding)
    for agent in bench.learners:
        for place in range(given.counts[0, agent]):
            sap = given.lists[0, agent, place]
            cost += bench.heeding[sap].missed * price_of_missing(bench, sap)
            cost += bench.heeding[sap].overruled * prices.overruled
    return cost


@routine
def trial(rules: Rules, bench: Bench, game: int) -> float:
    """Plays a game with the team that is fielded, and returns its cost."""
    result, prices = bench.result[0], bench.prices
    begin(rules, bench.play, bench.games, game)
    play_on(rules, bench.play, 0, 0, bench.trace, result)
    bench.tally[0].turns += turns_played(result) + 8
    bench.tally[0].games += 1
    effort = result.turns if prices.counts_turns and result.caught else result.fitness * prices.distance
    if not result.caught:
        effort += prices.no_catch + (prices.lost_drill if bench.games.drill[game] != NONE else 0.0)
    if not result.is_pincer:
        effort += prices.lone_catch
    return float(prices.sign * effort + _straying(rules, bench) + _detours(bench, game))


@inline
def is_lost(bench: Bench, result: Array, index: int) -> bool:
    return bool(result[index].caught != (bench.prices.sign > 0))


@inline
def size_of(bench: Bench, teams: Teams, team: int) -> int:
    size = 0
    for agent in bench.learners:
        size += teams.counts[team, agent]
    return size


@routine
def copy_team(bench: Bench, teams: Teams, source: int, target: int) -> None:
    for agent in bench.learners:
        teams.counts[target, agent] = teams.counts[source, agent]
        for place in range(teams.counts[source, agent]):
            teams.lists[target, agent, place] = teams.lists[source, agent, place]


@inline
def learned_decider(bench: Bench, turn: int, agent: int) -> int:
    """The place in the learned list of the SAP that decided on the board after so many turns, or NONE."""
    return max(int(bench.trace.status[turn + 1, agent].decider - bench.given.counts[0, agent]), NONE)
