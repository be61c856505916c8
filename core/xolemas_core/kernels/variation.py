"""The guided learner's mutations. Each looks at a game that the team has just played, and edits it there.

New SAPs go to the end of a list, and the others keep their order.
"""

from xolemas_core.kernels.arrays import NONE, Array, Rules, Teams
from xolemas_core.kernels.bodies import destination, ground_at, place_of, put
from xolemas_core.kernels.chance import any_action, below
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
def append(rules: Rules, bench: Bench, teams: Teams, team: int, agent: int, picture: Array, action: int) -> None:
    """A full list loses a random SAP first."""
    pool, sap = teams.pool, bench.vacant[bench.tally[0].used]
    bench.tally[0].used += 1
    for other in range(len(rules.agents)):
        pool.pictures[sap, other] = picture[other]
    pool.saps[sap].agent, pool.saps[sap].action = agent, action
    observe_sap(rules, pool, sap)
    if teams.counts[team, agent] == teams.lists.shape[2]:
        remove(teams, team, agent, below(bench.chance, teams.lists.shape[2]))
    teams.lists[team, agent, teams.counts[team, agent]] = sap
    teams.counts[team, agent] += 1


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


@inline
def _other_action(rules: Rules, bench: Bench, agent: int, board: Array, action: int) -> int:
    """One that no wall stands in the way of."""
    others = rules.agents[agent].actions & ground_at(rules, agent, place_of(board[agent])) & ~(1 << action)
    return any_action(bench.chance, others) if others else action


@inline
def _nudge(rules: Rules, bench: Bench, teams: Teams, sap: int) -> None:
    """Leaves in `bench.play.poses` the SAP's picture with one piece a few steps away, where it fits."""
    picture, mover = bench.play.poses, rules.movers[below(bench.chance, len(rules.movers))]
    for agent in range(len(rules.agents)):
        picture[agent] = teams.pool.pictures[sap, agent]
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
    board, played, place = (
        trace.poses[turn],
        trace.status[turn + 1, agent].action,
        learned_decider(bench, turn, agent),
    )
    kind = below(bench.chance, 10) if place != NONE else 0
    if kind < 5:
        if kind < 2 and turn > 0 and is_choosing(trace, turn - 1, agent):
            # Pinning the move before keeps the new SAP from taking over earlier than it was meant to.
            append(rules, bench, teams, team, agent, trace.poses[turn - 1], trace.status[turn, agent].action)
        append(rules, bench, teams, team, agent, board, _other_action(rules, bench, agent, board, played))
        return turn
    sap = teams.lists[team, agent, place]
    remove(teams, team, agent, place)
    if kind == 5:
        append(
            rules,
            bench,
            teams,
            team,
            agent,
            teams.pool.pictures[sap],
            _other_action(rules, bench, agent, board, played),
        )
    elif kind == 6:
        append(rules, bench, teams, team, agent, board, played)
    elif kind < 9:
        _nudge(rules, bench, teams, sap)
        append(rules, bench, teams, team, agent, bench.play.poses, played)
    return turn
