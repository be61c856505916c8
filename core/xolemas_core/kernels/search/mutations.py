"""The guided learner's mutations, which edit a team in a game that it has just played.

New SAPs go to the end of a list, and the others keep their order.
"""

from xolemas_core.kernels.arrays import PackedRules, PackedTeams
from xolemas_core.kernels.codes import NONE, START_BIT
from xolemas_core.kernels.decide.matching import observe_sap
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.orders import MOOD_MASK, SIGNAL_MASK, USUAL_DISTANCES, signal_of, verb_of
from xolemas_core.kernels.random_numbers import any_action, below
from xolemas_core.kernels.rules.game import turns_played
from xolemas_core.kernels.search.decision_log import is_choosing, verbs_in_turn
from xolemas_core.kernels.search.random_actions import (
    ALL_TACTICS,
    any_order,
    resignalled,
    retuned,
    with_any_mood,
)
from xolemas_core.kernels.search.scoring import SearchContext, is_lost, learned_decider
from xolemas_core.kernels.world.bodies import destination, ground_at, place_of, put
from xolemas_core.kernels.world.random_placement import fits_among

MOST_NEW_SAPS = 2
"""What one mutation can take from the pool."""

_LAST_TURNS = (2, 10, 2**30)
_PICKS = 16
"""The tries at finding a choice that no rule has made."""


@inline
def remove(teams: PackedTeams, team: int, agent: int, place: int) -> None:
    """Take one SAP out of an agent's list."""
    teams.counts[team, agent] -= 1
    for later in range(place, teams.counts[team, agent]):
        teams.lists[team, agent, later] = teams.lists[team, agent, later + 1]


@routine
def _append(
    rules: PackedRules,
    context: SearchContext,
    teams: PackedTeams,
    team: int,
    agent: int,
    order: int,
) -> None:
    """Add a SAP for the situation in `context.work`. A full list loses a random SAP first.

    The moods and signals that rules use are the designer's: a learned order is left without them.
    """
    is_own_signal = rules.agents[agent].signals << 1 >> signal_of(order) & 1
    order &= ~(0 if is_own_signal else SIGNAL_MASK)
    order &= ~(0 if rules.agents[agent].learns_moods else MOOD_MASK)
    pool, sap = teams.pool, context.vacant[context.tally[0].used]
    context.tally[0].used += 1
    for other in range(len(rules.agents)):
        pool.pictures[sap, other] = context.work.poses[other]
    pool.saps[sap].agent = agent
    pool.saps[sap].order = order
    pool.minds[sap] = context.work.minds[agent]
    observe_sap(rules, context.work, pool, sap)
    if teams.counts[team, agent] == teams.lists.shape[2]:
        remove(teams, team, agent, below(context.chance, teams.lists.shape[2]))
    teams.lists[team, agent, teams.counts[team, agent]] = sap
    teams.counts[team, agent] += 1


@routine
def append_turn(
    rules: PackedRules,
    context: SearchContext,
    teams: PackedTeams,
    team: int,
    agent: int,
    turn: int,
    order: int,
) -> None:
    """Add a SAP for the board after so many turns of the last game.

    Its picture has the quarry where the agent believed it to be. If the agent is like another, the
    SAP is that one's, and the two change places in it.
    """
    work, owner = context.work, rules.agents[agent].playbook
    for other in range(len(rules.agents)):
        work.poses[other] = context.trace.poses[turn, other]
    work.poses[owner], work.poses[agent] = (
        context.trace.poses[turn, agent],
        context.trace.poses[turn, owner],
    )
    if rules.agents[agent].is_extended:
        mind = work.minds[owner] = context.trace.minds[turn + 1, agent]
        if mind.quarry != NONE:
            work.poses[mind.quarry].x, work.poses[mind.quarry].y = mind.x, mind.y
    _append(rules, context, teams, team, owner, order)


@inline
def _pick_turn(context: SearchContext, agent: int) -> int:
    """In a lost game, mostly one of the last turns: there it got stuck or was caught."""
    turns = turns_played(context.result[0])
    while not context.trace.status[turns - 1, agent].is_free:
        turns -= 1
    span = (
        _LAST_TURNS[below(context.chance, len(_LAST_TURNS))]
        if is_lost(context, context.result, 0)
        else turns
    )
    turn = turns - 1 - below(context.chance, min(span, turns))
    while not is_choosing(context.trace, turn, agent):
        turn -= 1
    return turn


@routine
def _other_order(rules: PackedRules, context: SearchContext, agent: int, turn: int) -> int:
    """Draw an order other than the one played in a turn, and no step into a wall."""
    played, owner = context.trace.status[turn + 1, agent].order, rules.agents[agent].playbook
    if rules.agents[owner].signals and below(context.chance, 2):
        return resignalled(rules, owner, context.chance, played)
    changes_mood = rules.agents[owner].learns_moods and below(context.chance, 2)
    if changes_mood and below(context.chance, 2):
        return with_any_mood(rules, owner, context.chance, played)
    if USUAL_DISTANCES[verb_of(played)] and not below(context.chance, 3):
        return retuned(context.chance, played)
    actions = ground_at(rules, agent, place_of(context.trace.poses[turn, agent]))
    verbs = (actions & ~START_BIT | ALL_TACTICS) & verbs_in_turn(rules, context.trace, turn, agent)
    order = any_order(rules, owner, context.chance, verbs, played)
    order = played if order == NONE else order
    return with_any_mood(rules, owner, context.chance, order) if changes_mood else order


@inline
def _nudge(rules: PackedRules, context: SearchContext) -> None:
    """Moves one piece of the picture in `context.work` a few steps, where it fits."""
    picture, mover = context.work.poses, rules.movers[below(context.chance, len(rules.movers))]
    step = any_action(context.chance, rules.agents[mover].actions)
    for _ in range(1 + below(context.chance, 3)):
        place = destination(rules, picture[mover], step)
        if fits_among(rules, picture, mover, place):
            put(picture[mover], place)


@inline
def _cued_turn(context: SearchContext, agent: int, cue_turn: int) -> int:
    """Return a turn in which an agent chooses with other signals or another mood than before.

    It is the last such change up to the turn after a cue, or NONE. The cue's SAP may have decided
    earlier than it was meant to.
    """
    minds, last = context.trace.minds, min(cue_turn + 1, turns_played(context.result[0]) - 1)
    for turn in range(last, 0, -1):
        now, then = minds[turn + 1, agent], minds[turn, agent]
        has_changed = now.heard != then.heard or now.mood != then.mood
        if has_changed and is_choosing(context.trace, turn, agent):
            return turn
    return NONE


@routine
def mutate(
    rules: PackedRules, context: SearchContext, teams: PackedTeams, team: int, cue_turn: int
) -> tuple[int, bool]:
    """Edit one list of a team. `context.trace` must hold a game of this team.

    Return the turn at which that game is meant to change, and whether the edit gives a new signal
    or a mood there. Given the turn of such a cue, it adds a SAP for an agent that notices it.
    """
    trace, agent, turn = context.trace, 0, 0
    for _ in range(_PICKS):
        agent = context.learners[below(context.chance, len(context.learners))]
        turn = (
            _pick_turn(context, agent) if cue_turn == NONE else _cued_turn(context, agent, cue_turn)
        )
        if turn != NONE and verbs_in_turn(rules, trace, turn, agent):
            break
    else:
        return turn, False
    played, place = trace.status[turn + 1, agent].order, learned_decider(context, turn, agent)
    kind = below(context.chance, 10) if place != NONE else 0
    kind, order, owner = kind if cue_turn == NONE else 2, played, rules.agents[agent].playbook
    if kind < 5:
        if kind < 2 and turn > 0 and is_choosing(trace, turn - 1, agent):
            # Pinning the move before keeps the new SAP from taking over earlier than it was meant
            # to.
            append_turn(
                rules, context, teams, team, agent, turn - 1, trace.status[turn, agent].order
            )
        order = _other_order(rules, context, agent, turn)
        append_turn(rules, context, teams, team, agent, turn, order)
    else:
        sap = teams.lists[team, owner, place]
        remove(teams, team, owner, place)
        if kind == 6:
            append_turn(rules, context, teams, team, agent, turn, played)
        elif kind < 9:
            for other in range(len(rules.agents)):
                context.work.poses[other] = teams.pool.pictures[sap, other]
            context.work.minds[owner] = teams.pool.minds[sap]
            if kind > 6:
                _nudge(rules, context)
            else:
                order = _other_order(rules, context, agent, turn)
            _append(rules, context, teams, team, owner, order)
    cues = SIGNAL_MASK | MOOD_MASK
    return turn, order & cues != 0 and order & cues != played & cues
