"""Searches a prey's moves, against the team that is loaded, for a way to win or to stay free.

It goes depth first, and tries first what takes the prey farthest from the hunters or, if it must
win, what its brain would do. A state that comes back on one line is a lap that lasts for ever. Of a
state that has failed, it keeps how long the prey can last there, also for later games of the team.

States are told apart by a digest of what `kernels.state` lists. Two lines that differ only in
their search maps, or in which items are gone, may count as one, so a way can be missed there.
What it finds is always played again from the start.
"""

import numpy as np

from xolemas_core.kernels.arrays import GameBatch, PackedRules, Record, Workspace
from xolemas_core.kernels.codes import ACTION_COUNT, NOBODY_WON, NONE, PREY_WON
from xolemas_core.kernels.decide.seeking import WHIMS
from xolemas_core.kernels.jit.array_parts import copy_bytes
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.rules.game import begin, is_ready, play_on
from xolemas_core.kernels.rules.loop_detection import HASH_FACTOR, whole_digest
from xolemas_core.kernels.world.board import note_board, steps_to_nearest
from xolemas_core.kernels.world.bodies import destination, possible_actions

_OWN_CHOICE = ACTION_COUNT
"""In place of an action: the prey's brain chooses, or the prey has no choice in this turn."""
_FAILED, _GOES_ON, _FOUND = range(3)


@routine
def _actions_to_try(rules: PackedRules, work: Workspace, prey: int) -> int:
    """Return a `SEARCH_STEP.untried` for the present board.

    A step onto a cell that somebody may be about to leave is worth a try too, but comes late.
    """
    if not is_ready(work, prey):
        return _OWN_CHOICE + 1
    note_board(rules, work)
    pose, free, untried = work.poses[prey], possible_actions(rules, work, prey), 0
    actions = work.ways[prey] & rules.agents[prey].actions
    left = actions
    while left:
        action, left = take_lowest(left)
        x, y, _ = destination(rules, pose, action)
        steps = steps_to_nearest(rules, work, prey, rules.hunters, x, y) * (free >> action & 1)
        work.options[action] = 2 * steps + (action == work.status[prey].action)
    while actions:
        worst, left = take_lowest(actions)
        while left:
            action, left = take_lowest(left)
            worst = action if work.options[action] <= work.options[worst] else worst
        untried, actions = untried << 4 | worst + 1, actions & ~(1 << worst)
    return untried << 4 | _OWN_CHOICE + 1 if work.steering[0].must_win else untried


@inline
def _save(work: Workspace, turn: int) -> None:
    search = work.escape_search
    row = turn % len(search.state_turns)
    search.state_turns[row] = turn
    copy_bytes(search.states[row], work.state)


@routine
def _begin_line(rules: PackedRules, work: Workspace, games: GameBatch, game: int) -> None:
    """A seeking prey gets another whim for each budget, so a longer search also goes elsewhere."""
    begin(rules, work, games, game)
    mind = work.minds[games.steering[game].agent]
    mind.whim = (mind.whim + games.steering[game].budget) % WHIMS


@routine
def _go_back(
    rules: PackedRules, work: Workspace, games: GameBatch, game: int, turn: int, result: Record
) -> None:
    """Put the game as it was after so many turns of the line. If need be, play them again."""
    search = work.escape_search
    rows, made = len(search.state_turns), search.line[turn].made
    if search.state_turns[turn % rows] == turn:
        copy_bytes(work.state, search.states[turn % rows])
    else:
        _begin_line(rules, work, games, game)
        work.steering[0].length = made
        for earlier in range(turn + 1):
            _save(work, earlier)
            if earlier < turn:
                play_on(rules, work, earlier, earlier + 1, 0, work.no_trace, result)
    work.moves_made[0] = made


@inline
def _try(rules: PackedRules, work: Workspace, turn: int, action: int, result: Record) -> None:
    """Play one turn, and add the prey's choice in it to `work.moves`."""
    steering, made = work.steering[0], work.moves_made[0]
    chooses = is_ready(work, steering.agent)
    steering.length, work.moves[made] = made + (action != _OWN_CHOICE), action
    play_on(rules, work, turn, turn + 1, 0, work.no_trace, result)
    if action == _OWN_CHOICE:
        work.moves[made] = work.status[steering.agent].action
    steering.length = work.moves_made[0] = made + chooses


@routine
def _arrive(rules: PackedRules, work: Workspace, turn: int) -> int:
    """Make the present state the line's at a turn, and say what comes of it."""
    search, steering = work.escape_search, work.steering[0]
    step = search.line[turn]
    step.made, step.lasts = work.moves_made[0], 0
    if turn == rules.turns:
        return _FAILED if steering.must_win else _FOUND
    step.digest = whole_digest(rules, work, turn, search.words) + search.salt[0] * HASH_FACTOR
    if rules.others_use_chance:
        step.digest += np.int64(work.chance[0])
    met = search.met[step.digest * HASH_FACTOR >> 40 & len(search.met) - 1]
    if met.digest == step.digest:
        is_on_line = met.turn < turn and search.line[met.turn].digest == step.digest
        if is_on_line and not steering.must_win and search.line[met.turn].made < step.made:
            steering.lap = search.line[met.turn].made
            return _FOUND
        if steering.must_win or (met.lasts != NONE and turn + met.lasts < rules.turns):
            step.lasts = max(met.lasts, 0)
            return _FAILED
    met.digest, met.turn, met.lasts = step.digest, turn, NONE
    _save(work, turn)
    step.untried = _actions_to_try(rules, work, steering.agent)
    return _GOES_ON


@inline
def _give_up(work: Workspace, turn: int) -> None:
    """Note that all the prey's moves from a state of the line have failed."""
    search = work.escape_search
    step = search.line[turn]
    met = search.met[step.digest * HASH_FACTOR >> 40 & len(search.met) - 1]
    met.digest, met.turn, met.lasts = step.digest, turn, step.lasts
    if turn:
        search.line[turn - 1].lasts = max(search.line[turn - 1].lasts, step.lasts + 1)


@routine
def begin_searched(
    rules: PackedRules, work: Workspace, games: GameBatch, game: int, result: Record
) -> None:
    """Set up a game, with the moves of a way out for its prey or else of the longest line tried.

    It fills in `result.tried` and `result.is_proven`.
    """
    search, steering, budget = work.escape_search, work.steering[0], games.steering[game].budget
    _begin_line(rules, work, games, game)
    search.salt[0] += steering.must_win
    turn, deepest, length, tried, found = 0, 0, 0, 0, _arrive(rules, work, 0)
    turn, is_there = NONE if found == _FAILED else 0, True
    while turn != NONE and found != _FOUND and tried < budget and not work.is_stopped[0]:
        step = search.line[turn]
        if not step.untried:
            _give_up(work, turn)
            turn, is_there = turn - 1, False
            continue
        if not is_there:
            _go_back(rules, work, games, game, turn, result)
        action, step.untried, tried = (step.untried & 15) - 1, step.untried >> 4, tried + 1
        _try(rules, work, turn, action, result)
        found = _FOUND if result.winner == PREY_WON else _FAILED
        if result.winner == NOBODY_WON:
            found = _arrive(rules, work, turn + 1)
            step.lasts = max(step.lasts, search.line[turn + 1].lasts + 1)
        if found == _FOUND or (found == _FAILED and turn >= deepest):
            deepest, length = turn + 1, steering.length
            copy_bytes(search.best_moves[:length], work.moves)
        is_there = found == _GOES_ON
        turn += is_there
    lap = steering.lap
    search.salt[0] += steering.must_win
    begin(rules, work, games, game)
    steering.length, steering.lap, steering.budget = length, lap, 0
    copy_bytes(work.moves[:length], search.best_moves)
    result.tried, result.is_proven = tried, turn == NONE
