"""The guided learner's mutations. Each looks at a game that the team has just played, and edits it there.

New SAPs go to the end of a list, and the others keep their order.
"""

from xolemas_core.kernels.arrays import ACTION_COUNT, DEEDS, NONE, Rules, Teams
from xolemas_core.kernels.bodies import destination, ground_at, place_of, put
from xolemas_core.kernels.chance import any_action, any_order, below
from xolemas_core.kernels.compiler import inline, routine
from xolemas_core.kernels.game import turns_played
from xolemas_core.kernels.matching import observe_sap
from xolemas_core.kernels.placing import fits_among
from xolemas_core.kernels.routes import is_choosing
from xolemas_core.kernels.trial import Bench, is_lost, learned_decider

MOST_NEW_SAPS = 2
"""What one mutation can take from the pool."""

_LAST_TURNS = (2, 10, 2**30)


@inline
def remove(teams: Teams, team: int, agent: int, place: int) -> None:
    teams.counts[team, agent] -= 1
    for later in range(place, teams.counts[team, agent]):
        teams.lists[team, agent, later] = teams.lists[team, agent, later + 1]


@routine
def _append(rules: Rules, bench: Bench, teams: Teams, team: int, agent: int, order: int) -> None:
    """Of the situation that stands in `bench.play`. A full list loses a random SAP first."""
    pool, sap = teams.pool, bench.vacant[bench.tally[0].used]
    bench.tally[0].used += 1
    for other in range(len(rules.agents)):
        pool.pictures[sap, other] = bench.play.poses[other]
    pool.saps[sap].agent, pool.saps[sap].order, pool.minds[sap] = agent, order, bench.play.minds[agent]
    observe_sap(rules, bench.play, pool, sap)
    if teams.counts[team, agent] == teams.lists.shape[2]:
        remove(teams, team, agent, below(bench.chance, teams.lists.shape[2]))
    teams.lists[team, agent, teams.counts[team, agent]] = sap
    teams.counts[team, agent] += 1


@routine
def append_turn(rules: Rules, bench: Bench, teams: Teams, team: int, agent: int, turn: int, order: int) -> None:
    """Of the board after so many turns of the last game, with the quarry where the agent believed it to be."""
    play = bench.play
    for other in range(len(rules.agents)):
        play.poses[other] = bench.trace.poses[turn, other]
    if rules.agents[agent].is_extended:
        mind = play.minds[agent] = bench.trace.minds[turn + 1, agent]
        if mind.quarry != NONE:
            play.poses[mind.quarry].x, play.poses[mind.quarry].y = mind.x, mind.y
    _append(rules, bench, teams, team, agent, order)


@inline
def _pick_turn(bench: Bench, agent: int) -> int:
    """In a lost game, mostly one of the last turns: there it got stuck or was caught."""
    turns = turns_played(bench.result[0])
    while not bench.trace.status[turns - 1, agent].is_free:
        turns -= 1
    span = _LAST_TURNS[below(bench.chance, len(_LAST_TURNS))] if is_lost(bench, bench.result, 0) else turns
    turn = turns - 1 - below(bench.chance, min(span, turns))
    while not is_choosing(bench.trace, turn, agent):
        turn -= 1
    return turn


@routine
def _other_order(rules: Rules, bench: Bench, agent: int, turn: int) -> int:
    """Than the one played in a turn, and no step that a wall stands in the way of."""
    traits, played = rules.agents[agent], bench.trace.status[turn + 1, agent].order
    if traits.signals and below(bench.chance, 2):
        return any_order(bench.chance, traits, 1 << played % DEEDS)
    allowed = ground_at(rules, agent, place_of(bench.trace.poses[turn, agent])) | -1 << ACTION_COUNT
    others = traits.deeds & allowed & ~(1 << played % DEEDS)
    return any_order(bench.chance, traits, others) if others else played


@inline
def _nudge(rules: Rules, bench: Bench) -> None:
    """Moves one piece of the picture in `bench.play` a few steps, where it fits."""
    picture, mover = bench.play.poses, rules.movers[below(bench.chance, len(rules.movers))]
    step = any_action(bench.chance, rules.agents[mover].actions)
    for _ in range(1 + below(bench.chance, 3)):
        place = destination(rules, picture[mover], step)
        if fits_among(rules, picture, mover, place):
            put(picture[mover], place)


@routine
def mutate(rules: Rules, bench: Bench, teams: Teams, team: int) -> int:
    """`bench.trace` must hold a game of this team. Returns the turn at which the game is meant to change."""
    agent = bench.learners[below(bench.chance, len(bench.learners))]
    turn, trace = _pick_turn(bench, agent), bench.trace
    played, place = trace.status[turn + 1, agent].order, learned_decider(bench, turn, agent)
    kind = below(bench.chance, 10) if place != NONE else 0
    if kind < 5:
        if kind < 2 and turn > 0 and is_choosing(trace, turn - 1, agent):
            # Pinning the move before keeps the new SAP from taking over earlier than it was meant to.
            append_turn(rules, bench, teams, team, agent, turn - 1, trace.status[turn, agent].order)
        append_turn(rules, bench, teams, team, agent, turn, _other_order(rules, bench, agent, turn))
        return turn
    sap = teams.lists[team, agent, place]
    remove(teams, team, agent, place)
    if kind == 6:
        append_turn(rules, bench, teams, team, agent, turn, played)
    elif kind < 9:
        for other in range(len(rules.agents)):
            bench.play.poses[other] = teams.pool.pictures[sap, other]
        bench.play.minds[agent] = teams.pool.minds[sap]
        if kind > 6:
            _nudge(rules, bench)
        _append(rules, bench, teams, team, agent, played if kind > 6 else _other_order(rules, bench, agent, turn))
    return turn
