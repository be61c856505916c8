"""How closely a game keeps to the coaching.

Nearness to a picture is in cells: the root of the distance over the summed weights of the agents in
it, which is how far the observer alone would have to be moved.
"""

from xolemas_core.kernels.arrays import (
    Array,
    DrawnRoutes,
    PackedRules,
    PackedTeams,
    Record,
    SapPool,
    Trace,
)
from xolemas_core.kernels.codes import ALL_VERBS, ENDLESS, NONE
from xolemas_core.kernels.decide.matching import observe
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.orders import verb_of
from xolemas_core.kernels.search.decision_log import is_choosing, verbs_in_turn

AS_DRAWN = 2.0
"""Within so many cells, a board is the one that the coach drew."""

MISSED = 4
"""What a coached SAP costs when it is never played.

Playing it near its picture costs less, and as drawn nothing.
"""


@inline
def _cells_squared(
    rules: PackedRules, trace: Trace, turn: int, agent: int, pool: SapPool, sap: int
) -> float:
    distance, weights = 0.0, 0.0
    for row in range(rules.agents[agent].features):
        feature = rules.features[agent, row]
        if trace.status[turn, feature.agent].is_free:
            size = abs(
                observe(rules, agent, trace.poses[turn], trace.minds[turn + 1], row)
                - pool.features[sap, row]
            )
            distance += feature.weight * min(size, feature.period - size) ** 2
            weights += feature.weight / 2 if row < rules.agents[agent].offsets else 0.0
    return distance / max(weights, 1.0)


@inline
def _nearest_hint(
    rules: PackedRules, trace: Trace, turn: int, given: PackedTeams, agent: int
) -> tuple[int, float]:
    """The coached SAP nearest to a board, and its nearness squared."""
    nearest, least = NONE, ENDLESS
    for place in range(given.counts[0, agent]):
        sap = given.lists[0, agent, place]
        cells = _cells_squared(rules, trace, turn, agent, given.pool, sap)
        if cells < least:
            nearest, least = sap, cells
    return nearest, least


@routine
def follow_coaching(
    rules: PackedRules,
    trace: Trace,
    turns: int,
    given: PackedTeams,
    learners: Array,
    adherences: Array,
) -> None:
    """Fill ADHERENCE[given SAP] with how one game kept to each coached SAP."""
    for adherence in adherences:
        adherence.missed = MISSED
        adherence.obeyed = 0
        adherence.overruled = 0
        adherence.overruler = NONE
    for agent in learners:
        for turn in range(turns if given.counts[0, agent] else 0):
            chosen = trace.status[turn + 1, agent]
            if not is_choosing(trace, turn, agent) or chosen.decider == NONE:
                continue
            sap, cells = _nearest_hint(rules, trace, turn, given, agent)
            adherence, is_as_drawn = adherences[sap], cells <= AS_DRAWN**2
            order, verbs = given.pool.saps[sap].order, verbs_in_turn(rules, trace, turn, agent)
            if not verbs >> verb_of(order) & 1:
                continue
            # A rule may add its own keys to the order of a hint.
            if chosen.order == order or (
                verbs != ALL_VERBS and verb_of(chosen.order) == verb_of(order)
            ):
                adherence.missed = min(
                    adherence.missed, max(int((cells**0.5 - 1e-9) / AS_DRAWN), 0)
                )
                adherence.obeyed += is_as_drawn
            elif is_as_drawn and chosen.decider >= given.counts[0, agent]:
                adherence.overruled, adherence.overruler = adherence.overruled + 1, chosen.decider


@kernel
def measure_adherence(
    rules: PackedRules,
    trace: Trace,
    turns: int,
    given: PackedTeams,
    learners: Array,
    adherences: Array,
) -> None:
    """Fill ADHERENCE[given SAP] for one game: `follow_coaching`, for callers in Python."""
    follow_coaching(rules, trace, turns, given, learners, adherences)


@inline
def _is_at(pose: Record, cell: Record) -> bool:
    return bool((pose.x == cell.x) & (pose.y == cell.y))


@routine
def share_walked(
    trace: Trace, turns: int, is_caught: bool, drawn_routes: DrawnRoutes, index: int
) -> float:
    """Return the share of a route that was walked from its beginning without a step aside.

    A catch on the way completes it.
    """
    drawn_route = drawn_routes.drawn_routes[index]
    cells, passed, most = drawn_routes.cells[drawn_route.first :], 0, 1
    for turn in range(turns + 1):
        pose = trace.poses[turn, drawn_route.agent]
        if not (passed and _is_at(pose, cells[passed - 1])):
            passed = passed + 1 if _is_at(pose, cells[passed]) else int(_is_at(pose, cells[0]))
            most = max(most, passed)
        if passed == drawn_route.length:
            return 1.0
    return 1.0 if is_caught and passed > 1 else float((most - 1) / drawn_route.length)


@kernel
def walk_drawn_routes(
    trace: Trace, turns: int, is_caught: bool, drawn_routes: DrawnRoutes, shares: Array
) -> None:
    """Fill `shares` with how much of each drawn route one game walked."""
    for index in range(len(shares)):
        shares[index] = share_walked(trace, turns, is_caught, drawn_routes, index)
