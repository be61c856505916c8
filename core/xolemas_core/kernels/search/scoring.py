"""What the guided searches share: playing a candidate, and what its game costs."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import (
    NONE,
    Array,
    DrawnRoutes,
    GameBatch,
    PackedRules,
    PackedTeams,
    Play,
    Trace,
)
from xolemas_core.kernels.decide.matching import field_team
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.rules.game import begin, play_on, turns_played
from xolemas_core.kernels.search.adherence import follow_coaching, share_walked


class CostWeights(NamedTuple):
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


class SearchContext(NamedTuple):
    """One search's task, and its scratch."""

    given: PackedTeams  # the coaching, and the other side
    games: GameBatch
    drawn_routes: DrawnRoutes
    learners: Array
    cost_weights: CostWeights
    play: Play
    trace: Trace  # of the game played last
    result: Array  # RESULT[1], likewise
    heeding: Array  # Adherence[given SAP], likewise
    walked: Array  # float64[course], likewise
    chance: Array  # uint64[1]
    vacant: Array  # uint32[]: places in the pool that are this search's to fill
    tally: Array  # TALLY[1]


@routine
def field(rules: PackedRules, context: SearchContext, teams: PackedTeams, team: int) -> None:
    field_team(rules, context.play, context.given, teams, team)


@inline
def price_of_missing(context: SearchContext, sap: int) -> float:
    return (
        context.cost_weights.missed_must
        if context.given.pool.saps[sap].must
        else context.cost_weights.missed
    )


@inline
def _detours(context: SearchContext, game: int) -> float:
    result, cost = context.result[0], 0.0
    for index in range(len(context.walked)):
        context.walked[index] = 1.0
        if context.drawn_routes.drawn_routes[index].drill == context.games.drill[game]:
            context.walked[index] = share_walked(
                context.trace, turns_played(result), result.caught, context.drawn_routes, index
            )
        cost += (1.0 - context.walked[index]) * context.cost_weights.detour
    return cost


@inline
def _straying(rules: PackedRules, context: SearchContext) -> float:
    given, cost_weights, cost = context.given, context.cost_weights, 0.0
    follow_coaching(
        rules,
        context.trace,
        turns_played(context.result[0]),
        given,
        context.learners,
        context.heeding,
    )
    for agent in context.learners:
        for place in range(given.counts[0, agent]):
            sap = given.lists[0, agent, place]
            cost += context.heeding[sap].missed * price_of_missing(context, sap)
            cost += context.heeding[sap].overruled * cost_weights.overruled
    return cost


@routine
def trial(rules: PackedRules, context: SearchContext, game: int) -> float:
    """Plays a game with the team that is fielded, and returns its cost."""
    result, cost_weights = context.result[0], context.cost_weights
    begin(rules, context.play, context.games, game)
    play_on(rules, context.play, 0, 0, context.trace, result)
    context.tally[0].turns += turns_played(result) + 8
    context.tally[0].games += 1
    effort = (
        result.turns
        if cost_weights.counts_turns and result.caught
        else result.fitness * cost_weights.distance
    )
    if not result.caught:
        effort += cost_weights.no_catch + (
            cost_weights.lost_drill if context.games.drill[game] != NONE else 0.0
        )
    if not result.is_pincer:
        effort += cost_weights.lone_catch
    return float(cost_weights.sign * effort + _straying(rules, context) + _detours(context, game))


@inline
def is_lost(context: SearchContext, result: Array, index: int) -> bool:
    return bool(result[index].caught != (context.cost_weights.sign > 0))


@inline
def size_of(context: SearchContext, teams: PackedTeams, team: int) -> int:
    size = 0
    for agent in context.learners:
        size += teams.counts[team, agent]
    return size


@routine
def copy_team(context: SearchContext, teams: PackedTeams, source: int, target: int) -> None:
    for agent in context.learners:
        teams.counts[target, agent] = teams.counts[source, agent]
        for place in range(teams.counts[source, agent]):
            teams.lists[target, agent, place] = teams.lists[source, agent, place]


@inline
def learned_decider(context: SearchContext, turn: int, agent: int) -> int:
    """The place in the learned list of the SAP that decided on the board after so many turns, or NONE."""
    return max(
        int(context.trace.status[turn + 1, agent].decider - context.given.counts[0, agent]), NONE
    )
