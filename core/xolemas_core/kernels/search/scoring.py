"""What the guided searches share: playing a candidate, and what its game costs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xolemas_core.kernels.arrays import (
    Array,
    DrawnRoutes,
    GameBatch,
    PackedRules,
    PackedTeams,
    Trace,
    Workspace,
)
from xolemas_core.kernels.codes import FLEE, HUNTERS_WON, NONE, PREY_WON, STAY
from xolemas_core.kernels.decide.matching import load_team
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.rules.batches import play_game
from xolemas_core.kernels.rules.game import turns_played
from xolemas_core.kernels.rules.progress import COST_UNIT
from xolemas_core.kernels.search.coaching_adherence import follow_coaching, share_walked
from xolemas_core.kernels.search.decision_log import is_choosing

_TRICK_TURN = 0.25
"""What a turn counts for in a game against a trick, where the catch matters more than its speed."""


class CostWeights(NamedTuple):
    """The prices of the terms of a team's cost, in turns."""

    sign: float  # 1 for the hunters' side, -1 for the prey's
    must_win: bool  # for prey that can win, lasting is not enough
    counts_turns: bool  # whether a catch costs its turns; any other game costs its distances
    distance: float
    no_catch: float
    lost_drill: float  # on top of that
    prey_win: float  # likewise
    easy_escape: float  # likewise, for a way out that takes no searching at all
    missed: float  # for each grade by which a coached SAP is missed
    missed_must: float
    overruled: float  # for each turn in which a coached SAP is overruled
    detour: float  # for a drawn route that is not walked at all
    lone_catch: float  # for a catch that is no pincer, where the coach has drawn one
    idler: float  # for a hunter with tactics that learning leaves standing for most of a game
    sap: float


class SearchContext(NamedTuple):
    """One search's task, and its scratch."""

    given: PackedTeams  # the coaching, and the other side
    games: GameBatch
    drawn_routes: DrawnRoutes
    learners: Array
    cost_weights: CostWeights
    work: Workspace
    trace: Trace  # of the game played last
    result: Array  # RESULT[1], likewise
    adherences: Array  # ADHERENCE[given SAP], likewise
    walked: Array  # float64[route], likewise
    chance: Array  # uint64[1]
    vacant: Array  # uint32[]: places in the pool that are this search's to fill
    tally: Array  # TALLY[1]


@routine
def load_candidate(
    rules: PackedRules, context: SearchContext, teams: PackedTeams, team: int
) -> None:
    """Make one of the teams the one that the next games are played with."""
    load_team(rules, context.work, context.given, teams, team)


@inline
def price_of_missing(context: SearchContext, sap: int) -> float:
    """Return the cost of each grade by which a coached SAP is missed."""
    return (
        context.cost_weights.missed_must
        if context.given.pool.saps[sap].must
        else context.cost_weights.missed
    )


@inline
def _effort(rules: PackedRules, context: SearchContext, game: int) -> float:
    """The turns that a catch took, or else the distances between hunters and prey.

    With objectives, it is their cost.
    """
    result, weights = context.result[0], context.cost_weights
    if rules.has_objectives:
        return float(weights.sign * result.cost / COST_UNIT)
    if weights.counts_turns and result.winner == HUNTERS_WON:
        is_trick = context.games.is_sparring[game] and context.games.steering[game].stand_in != FLEE
        return float(weights.sign * result.turns * (_TRICK_TURN if is_trick else 1.0))
    return float(weights.sign * (result.fitness * weights.distance))


@inline
def _no_catch(rules: PackedRules, context: SearchContext, game: int) -> float:
    """A game that the hunters did not win, and more if it was a drill."""
    weights = context.cost_weights
    if context.result[0].winner == HUNTERS_WON:
        return 0.0
    is_drill = context.games.drill[game] != NONE
    return weights.sign * (weights.no_catch + (weights.lost_drill if is_drill else 0.0))


@inline
def _easy_escape(rules: PackedRules, context: SearchContext, game: int) -> float:
    """A way out that a search found, by how few turns it had to try for it."""
    result, budget = context.result[0], context.games.steering[game].budget
    if not budget or result.winner == HUNTERS_WON:
        return 0.0
    return float(context.cost_weights.easy_escape * (1 - (result.tried / budget) ** 0.5))


@inline
def _prey_win(rules: PackedRules, context: SearchContext, game: int) -> float:
    """A game that the prey won, on top of that."""
    weights = context.cost_weights
    return weights.sign * weights.prey_win if context.result[0].winner == PREY_WON else 0.0


@inline
def _lone_catch(rules: PackedRules, context: SearchContext, game: int) -> float:
    """A game that did not end in a pincer, where the coach has drawn one."""
    weights = context.cost_weights
    return 0.0 if context.result[0].is_pincer else weights.sign * weights.lone_catch


@inline
def _detours(rules: PackedRules, context: SearchContext, game: int) -> float:
    """The parts of the drawn routes that were not walked. It fills `context.walked`."""
    result, cost = context.result[0], 0.0
    turns, is_caught = turns_played(result), result.winner == HUNTERS_WON
    for index in range(len(context.walked)):
        context.walked[index] = 1.0
        if context.drawn_routes.drawn_routes[index].drill == context.games.drill[game]:
            context.walked[index] = share_walked(
                context.trace, turns, is_caught, context.drawn_routes, index
            )
        cost += (1.0 - context.walked[index]) * context.cost_weights.detour
    return cost


@inline
def _straying(rules: PackedRules, context: SearchContext, game: int) -> float:
    """The coached SAPs that were missed or overruled. It fills `context.adherences`."""
    given, cost_weights, cost = context.given, context.cost_weights, 0.0
    follow_coaching(
        rules,
        context.trace,
        turns_played(context.result[0]),
        given,
        context.learners,
        context.adherences,
    )
    for agent in context.learners:
        for place in range(given.counts[0, agent]):
            sap = given.lists[0, agent, place]
            if given.pool.saps[sap].agent != agent:  # it only shares this one
                continue
            cost += context.adherences[sap].missed * price_of_missing(context, sap)
            cost += context.adherences[sap].overruled * cost_weights.overruled
    return cost


@inline
def _idlers(rules: PackedRules, context: SearchContext, game: int) -> float:
    """The hunters that moved in under a quarter of their choices, most of which were uncoached."""
    trace, cost = context.trace, 0.0
    for agent in context.learners:
        if not (context.cost_weights.idler and rules.agents[agent].is_tactical):
            continue
        choices, moves, uncoached = 0, 0, 0
        for turn in range(turns_played(context.result[0])):
            if is_choosing(trace, turn, agent):
                chosen = trace.status[turn + 1, agent]
                is_unguided = chosen.decider == NONE and trace.minds[turn + 1, agent].rule == NONE
                choices, moves = choices + 1, moves + (chosen.action != STAY)
                uncoached += is_unguided or learned_decider(context, turn, agent) != NONE
        cost += context.cost_weights.idler * (4 * moves < choices < 2 * uncoached)
    return cost


CostTerm = Callable[[PackedRules, SearchContext, int], float]

COST_TERMS: tuple[CostTerm, ...] = (
    _effort,
    _no_catch,
    _easy_escape,
    _prey_win,
    _lone_catch,
    _straying,
    _detours,
    _idlers,
)
"""What the game just played costs, in turns. A team costs its games, and its `size_cost`."""


def _sum_of(terms: Sequence[CostTerm]) -> CostTerm:
    """Return a function that adds up some terms in order: compiled code cannot loop over them."""
    if len(terms) == 1:
        return terms[0]
    earlier, last = _sum_of(terms[:-1]), terms[-1]

    @inline
    def total(rules: PackedRules, context: SearchContext, game: int) -> float:
        return earlier(rules, context, game) + last(rules, context, game)

    return total


_game_cost = _sum_of(COST_TERMS)


@routine
def play_and_cost(rules: PackedRules, context: SearchContext, game: int) -> float:
    """Play a game with the team that is loaded, and return its cost."""
    result = context.result[0]
    play_game(rules, context.work, context.games, game, context.trace, result)
    context.tally[0].turns += turns_played(result) + 8 + result.tried
    context.tally[0].games += 1
    return _game_cost(rules, context, game)


@inline
def size_cost(context: SearchContext, saps: int) -> float:
    """Return what so many learned SAPs add to the cost of a team."""
    return context.cost_weights.sap * saps


@inline
def is_lost(context: SearchContext, result: Array, index: int) -> bool:
    """Return whether the learning side lost one of some games."""
    if context.cost_weights.must_win:
        return bool(result[index].winner != PREY_WON)
    return bool((result[index].winner == HUNTERS_WON) != (context.cost_weights.sign > 0))


@inline
def size_of(context: SearchContext, teams: PackedTeams, team: int) -> int:
    """Count the learned SAPs of a team."""
    size = 0
    for agent in context.learners:
        size += teams.counts[team, agent]
    return size


@routine
def copy_team(context: SearchContext, teams: PackedTeams, source: int, target: int) -> None:
    """Copy the learners' lists from one row of the teams to another."""
    for agent in context.learners:
        teams.counts[target, agent] = teams.counts[source, agent]
        for place in range(teams.counts[source, agent]):
            teams.lists[target, agent, place] = teams.lists[source, agent, place]


@inline
def learned_decider(context: SearchContext, turn: int, agent: int) -> int:
    """Return the learned SAP that decided on the board after so many turns, or NONE.

    It is given by its place in the agent's learned list.
    """
    return max(
        int(context.trace.status[turn + 1, agent].decider - context.given.counts[0, agent]), NONE
    )
