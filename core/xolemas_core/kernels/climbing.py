"""The guided search for games with chance: one team is edited where it does badly, and keeps what helps overall."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import NONE, Array, Routes, Rules, Teams
from xolemas_core.kernels.chance import below, happens
from xolemas_core.kernels.compiler import inline, kernel, routine
from xolemas_core.kernels.game import turns_played
from xolemas_core.kernels.routes import has_decided, note_boards, note_decisions, would_decide
from xolemas_core.kernels.trial import Bench, copy_team, field, is_lost, size_of, trial
from xolemas_core.kernels.variation import MOST_NEW_SAPS, mutate, remove

JUDGE, SHRINK = 0, -1

_MOST_MUTATIONS = 4
MOST_EDITS = 2 * _MOST_MUTATIONS * MOST_NEW_SAPS


class Climb(NamedTuple):
    teams: Teams
    parent: int  # the row that is improved
    child: int  # a row of scratch
    routes: Routes  # the parent's
    costs: Array  # float64[game], the parent's
    results: Array  # RESULT[game], the parent's
    edits: Array  # EDIT[MOST_EDITS]: scratch


@routine
def _note_game(rules: Rules, bench: Bench, climb: Climb, game: int, with_route: bool) -> None:
    climb.costs[game] = trial(rules, bench, game)
    climb.results[game] = bench.result[0]
    if with_route:
        note_boards(rules, bench.trace, turns_played(bench.result[0]), climb.routes, game)
        note_decisions(rules, bench.given, climb.teams, climb.parent, climb.routes, game)


@inline
def _pick_game(bench: Bench, climb: Climb) -> int:
    """Half the time a lost game, if there is one."""
    count = len(bench.games.seeds)
    first = below(bench.chance, count)
    for step in range(count if happens(bench.chance, 0.5) else 0):
        if is_lost(bench, climb.results, (first + step) % count):
            return (first + step) % count
    return first


@inline
def _find_fix(rules: Rules, bench: Bench, climb: Climb, game: int) -> bool:
    """Mutates the child until it does better in one game, or as well with no more SAPs. A loss gets several goes."""
    teams = climb.teams
    field(rules, bench, teams, climb.child)
    trial(rules, bench, game)
    for _ in range(1 + below(bench.chance, _MOST_MUTATIONS if is_lost(bench, climb.results, game) else 1)):
        mutate(rules, bench, teams, climb.child)
        field(rules, bench, teams, climb.child)
        cost = trial(rules, bench, game)
        if cost < climb.costs[game]:
            return True
    return bool(cost == climb.costs[game] and size_of(bench, teams, climb.child) < size_of(bench, teams, climb.parent))


@inline
def _list_edits(bench: Bench, climb: Climb) -> int:
    """Fills `climb.edits` with the SAPs that the child has lost and gained, and counts them."""
    lists, counts, edits = climb.teams.lists, climb.teams.counts, 0
    for learner in range(len(bench.learners)):
        agent, kept = bench.learners[learner], 0
        for place in range(counts[climb.parent, agent]):
            sap = lists[climb.parent, agent, place]
            if kept < counts[climb.child, agent] and lists[climb.child, agent, kept] == sap:
                kept += 1
            else:
                edit, edits = climb.edits[edits], edits + 1
                edit.learner, edit.sap, edit.is_new = learner, sap, False
        for place in range(kept, counts[climb.child, agent]):
            edit, edits = climb.edits[edits], edits + 1
            edit.learner, edit.sap, edit.is_new = learner, lists[climb.child, agent, place], True
    return edits


@inline
def _is_touched(rules: Rules, climb: Climb, edits: int, game: int) -> bool:
    """Whether the child may play a game otherwise than the parent."""
    for index in range(edits):
        edit = climb.edits[index]
        if climb.routes.counts[game, edit.learner] == NONE:
            return True
        if edit.is_new:
            if would_decide(rules, climb.routes, game, edit.learner, climb.teams.pool, edit.sap):
                return True
        elif has_decided(climb.routes, game, edit.learner, edit.sap):
            return True
    return False


@inline
def _wins_race(rules: Rules, bench: Bench, climb: Climb, edits: int, first: int) -> bool:
    """Plays the games that the edits touch, and gives up as soon as the child is clearly behind."""
    count, change, squares = len(bench.games.seeds), 0.0, 0.0
    price = bench.prices.sap * (size_of(bench, climb.teams, climb.child) - size_of(bench, climb.teams, climb.parent))
    for step in range(count):
        game = first + step - (count if first + step >= count else 0)
        bench.tally[0].turns += 1
        if bench.play.is_stopped[0]:
            return False
        if _is_touched(rules, climb, edits, game):
            difference = trial(rules, bench, game) - climb.costs[game]
            change, squares = change + difference, squares + difference**2
            if change + min(price, 0.0) > (1.01 * squares) ** 0.5:
                return False
    return bool(change + price < 0)


@routine
def _adopt_if_better(rules: Rules, bench: Bench, climb: Climb, first: int) -> bool:
    """The child, which must be fielded, takes the parent's place if it wins the race."""
    edits = _list_edits(bench, climb)
    if not (edits and _wins_race(rules, bench, climb, edits, first)):
        return False
    copy_team(bench, climb.teams, climb.child, climb.parent)
    for game in range(len(bench.games.seeds)):
        if not bench.play.is_stopped[0] and _is_touched(rules, climb, edits, game):
            _note_game(rules, bench, climb, game, True)
    return True


@inline
def _shed(rules: Rules, bench: Bench, climb: Climb) -> bool:
    """Tries doing without each SAP, and says whether any went."""
    teams, has_shed = climb.teams, False
    for agent in bench.learners:
        for place in range(teams.counts[climb.parent, agent] - 1, -1, -1):
            if bench.play.is_stopped[0]:
                return False
            copy_team(bench, teams, climb.parent, climb.child)
            remove(teams, climb.child, agent, place)
            field(rules, bench, teams, climb.child)
            has_shed |= _adopt_if_better(rules, bench, climb, 0)
    return has_shed


@kernel
def improve(rules: Rules, bench: Bench, climb: Climb, budget: int) -> None:
    """Tries children until so many more turns are played. On a fresh tally, it first plays the parent's games.

    The budget may also be JUDGE or SHRINK. One kernel serves all three, as each would compile the whole game again.
    """
    teams, tally = climb.teams, bench.tally[0]
    field(rules, bench, teams, climb.parent)
    for game in range(len(bench.games.seeds) if tally.turns == 0 else 0):
        if bench.play.is_stopped[0]:
            return
        _note_game(rules, bench, climb, game, budget != JUDGE)
    while budget == SHRINK and _shed(rules, bench, climb):
        pass
    end = tally.turns + budget
    while tally.turns < end and tally.used + MOST_EDITS <= len(bench.vacant) and not bench.play.is_stopped[0]:
        source, used = _pick_game(bench, climb), tally.used
        copy_team(bench, teams, climb.parent, climb.child)
        if not (_find_fix(rules, bench, climb, source) and _adopt_if_better(rules, bench, climb, source)):
            tally.used = used
