"""Notices that a game without chance repeats itself, so that it can be cut short."""

from xolemas_core.kernels.arrays import Array, PackedRules, Workspace
from xolemas_core.kernels.codes import NONE
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.state import body_word, write_item_words, write_mind_words

_HASH_FACTOR = 0x2545F4914F6CDD1D


@routine
def _note_minds(rules: PackedRules, work: Workspace, turn: int) -> None:
    movers, row = len(rules.movers), work.history[turn]
    for index in range(movers):
        agent = rules.movers[index]
        pose, status, mind = work.poses[agent], work.status[agent], work.minds[agent]
        write_mind_words(pose, status, mind, row, movers + index, movers)


@inline
def earlier_visit(rules: PackedRules, work: Workspace, first: int, turn: int) -> int:
    """Note the present state, and return a turn since `first` that had the same, or NONE."""
    digest = 0
    for index in range(len(rules.movers)):
        agent = rules.movers[index]
        word = body_word(work.poses[agent], work.status[agent], work.minds[agent])
        work.history[turn, index] = word
        digest = (digest + word) * _HASH_FACTOR
    if rules.has_minds:
        _note_minds(rules, work, turn)
    if len(work.taken_at):
        write_item_words(work.collected[0], turn, rules.turns, work.history[turn])
    for index in range(len(rules.movers), work.history.shape[1]):
        digest = (digest + work.history[turn, index]) * _HASH_FACTOR
    slot = digest >> 40 & (len(work.visits) - 1)
    earlier: int = work.visits[slot]
    work.visits[slot] = turn
    if not first <= earlier < turn:
        return NONE
    for index in range(work.history.shape[1]):
        if work.history[earlier, index] != work.history[turn, index]:
            return NONE
    return earlier


@inline
def looped_fitness(totals: Array, first: int, again: int, turns: int) -> int:
    """Return the final fitness of a game whose state at turn `first` came back at `again`."""
    laps, rest = divmod(turns - first, again - first)
    return int(laps * (totals[again] - totals[first]) + totals[first + rest])
