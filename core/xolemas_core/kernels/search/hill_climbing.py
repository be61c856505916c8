"""The guided search for games with chance.

One team is edited where it does badly, and keeps what helps overall.
"""

from typing import NamedTuple

from xolemas_core.kernels.arrays import Array, DecisionLog, PackedRules, PackedTeams
from xolemas_core.kernels.codes import HUNTERS_WON, NONE
from xolemas_core.kernels.jit.array_parts import part
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.random_numbers import below, happens
from xolemas_core.kernels.rules.game import turns_played
from xolemas_core.kernels.search.decision_log import (
    has_decided,
    note_boards,
    note_decisions,
    would_decide,
)
from xolemas_core.kernels.search.mutations import MOST_NEW_SAPS, mutate, remove
from xolemas_core.kernels.search.scoring import (
    SearchContext,
    copy_team,
    is_lost,
    load_candidate,
    play_and_cost,
    size_cost,
    size_of,
)

JUDGE, SHRINK = 0, -1

_MOST_MUTATIONS = 4
MOST_EDITS = 4 * _MOST_MUTATIONS * MOST_NEW_SAPS


class ClimbState(NamedTuple):
    """A team that is being improved, with what is known of its games."""

    teams: PackedTeams
    parent: int  # the row that is improved
    child: int  # a row of scratch
    log: DecisionLog  # the parent's
    costs: Array  # float64[game], the parent's
    results: Array  # RESULT[game], the parent's
    edits: Array  # EDIT[MOST_EDITS]: scratch


@routine
def _note_game(
    rules: PackedRules, context: SearchContext, climb: ClimbState, game: int, with_log: bool
) -> None:
    climb.costs[game] = play_and_cost(rules, context, game)
    climb.results[game] = context.result[0]
    if with_log:
        note_boards(rules, context.trace, turns_played(context.result[0]), climb.log, game)
        note_decisions(rules, context.given, climb.teams, climb.parent, climb.log, game)


@inline
def _pick_game(context: SearchContext, climb: ClimbState) -> int:
    """Half the time a lost game, if there is one."""
    count = len(context.games.seeds)
    first = below(context.chance, count)
    for step in range(count if happens(context.chance, 0.5) else 0):
        if is_lost(context, climb.results, (first + step) % count):
            return (first + step) % count
    return first


@inline
def _find_fix(rules: PackedRules, context: SearchContext, climb: ClimbState, game: int) -> bool:
    """Mutate the child until it does better in one game, or as well with fewer SAPs.

    A lost game gets several goes. A new signal or mood changes nothing until a SAP answers to it,
    so one is added at once.
    """
    teams = climb.teams
    load_candidate(rules, context, teams, climb.child)
    play_and_cost(rules, context, game)
    most = _MOST_MUTATIONS if is_lost(context, climb.results, game) else 1
    for _ in range(1 + below(context.chance, most)):
        turn, is_cue = mutate(rules, context, teams, climb.child, NONE)
        load_candidate(rules, context, teams, climb.child)
        cost = play_and_cost(rules, context, game)
        if is_cue:
            mutate(rules, context, teams, climb.child, turn)
            load_candidate(rules, context, teams, climb.child)
            cost = play_and_cost(rules, context, game)
        if cost < climb.costs[game]:
            return True
    return bool(
        cost == climb.costs[game]
        and size_of(context, teams, climb.child) < size_of(context, teams, climb.parent)
    )


@inline
def _list_edits(context: SearchContext, climb: ClimbState) -> int:
    """Fills `climb.edits` with the SAPs that the child has lost and gained, and counts them."""
    lists, counts, edits = climb.teams.lists, climb.teams.counts, 0
    for agent in context.learners:
        kept = 0
        for place in range(counts[climb.parent, agent]):
            sap = lists[climb.parent, agent, place]
            if kept < counts[climb.child, agent] and lists[climb.child, agent, kept] == sap:
                kept += 1
            else:
                edit, edits = climb.edits[edits], edits + 1
                edit.owner, edit.sap, edit.is_new = agent, sap, False
        for place in range(kept, counts[climb.child, agent]):
            edit, edits = climb.edits[edits], edits + 1
            edit.owner, edit.sap, edit.is_new = agent, lists[climb.child, agent, place], True
    return edits


@inline
def _is_touched(
    rules: PackedRules, context: SearchContext, climb: ClimbState, edits: int, game: int
) -> bool:
    """Whether the child may play a game otherwise than the parent.

    Where a search found no way out, the log holds only one of the lines that it tried.
    """
    if context.games.steering[game].budget and climb.results[game].winner == HUNTERS_WON:
        return True
    for learner in range(len(context.learners)):
        owner = rules.agents[context.learners[learner]].playbook
        for edit in part(climb.edits, 0, edits):
            if edit.owner != owner:
                continue
            if climb.log.counts[game, learner] == NONE:
                return True
            if edit.is_new:
                if would_decide(rules, climb.log, game, learner, climb.teams.pool, edit.sap):
                    return True
            elif has_decided(climb.log, game, learner, edit.sap):
                return True
    return False


@inline
def _wins_race(
    rules: PackedRules, context: SearchContext, climb: ClimbState, edits: int, first: int
) -> bool:
    """Plays the games that the edits touch, and gives up as soon as the child is clearly behind."""
    count, change, squares = len(context.games.seeds), 0.0, 0.0
    gained = size_of(context, climb.teams, climb.child) - size_of(
        context, climb.teams, climb.parent
    )
    price = size_cost(context, gained)
    for step in range(count):
        game = first + step - (count if first + step >= count else 0)
        context.tally[0].turns += 1
        if context.work.is_stopped[0]:
            return False
        if _is_touched(rules, context, climb, edits, game):
            difference = play_and_cost(rules, context, game) - climb.costs[game]
            change, squares = change + difference, squares + difference**2
            if change + min(price, 0.0) > (1.01 * squares) ** 0.5:
                return False
    return bool(change + price < 0)


@routine
def _adopt_if_better(
    rules: PackedRules, context: SearchContext, climb: ClimbState, first: int
) -> bool:
    """The child, which must be loaded, takes the parent's place if it wins the race."""
    edits = _list_edits(context, climb)
    if not (edits and _wins_race(rules, context, climb, edits, first)):
        return False
    copy_team(context, climb.teams, climb.child, climb.parent)
    for game in range(len(context.games.seeds)):
        if not context.work.is_stopped[0] and _is_touched(rules, context, climb, edits, game):
            _note_game(rules, context, climb, game, True)
    return True


@inline
def _shed(rules: PackedRules, context: SearchContext, climb: ClimbState) -> bool:
    """Tries doing without each SAP, and says whether any went."""
    teams, has_shed = climb.teams, False
    for agent in context.learners:
        for place in range(teams.counts[climb.parent, agent] - 1, -1, -1):
            if context.work.is_stopped[0]:
                return False
            copy_team(context, teams, climb.parent, climb.child)
            remove(teams, climb.child, agent, place)
            load_candidate(rules, context, teams, climb.child)
            has_shed |= _adopt_if_better(rules, context, climb, 0)
    return has_shed


@kernel
def improve(rules: PackedRules, context: SearchContext, climb: ClimbState, budget: int) -> None:
    """Try children of a team until so many more turns are played.

    On a fresh tally, it first plays the parent's games. The budget may also be JUDGE or SHRINK. One
    kernel serves all three, as each would compile the whole game again.
    """
    teams, tally = climb.teams, context.tally[0]
    load_candidate(rules, context, teams, climb.parent)
    for game in range(len(context.games.seeds) if tally.turns == 0 else 0):
        if context.work.is_stopped[0]:
            return
        _note_game(rules, context, climb, game, budget != JUDGE)
    while budget == SHRINK and _shed(rules, context, climb):
        pass
    end = tally.turns + budget
    while (
        tally.turns < end
        and tally.used + MOST_EDITS <= len(context.vacant)
        and not context.work.is_stopped[0]
    ):
        source, used = _pick_game(context, climb), tally.used
        copy_team(context, teams, climb.parent, climb.child)
        if not (
            _find_fix(rules, context, climb, source)
            and _adopt_if_better(rules, context, climb, source)
        ):
            tally.used = used
