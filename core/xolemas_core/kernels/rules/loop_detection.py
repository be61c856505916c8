"""Notices that a game without chance repeats itself, so that it can be cut short."""

from xolemas_core.kernels.arrays import Array, PackedRules, Workspace
from xolemas_core.kernels.codes import NONE
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import divide
from xolemas_core.kernels.state import body_word, write_item_words, write_mind_words
from xolemas_core.model import limits

HASH_FACTOR = 0x2545F4914F6CDD1D
_TURN_BITS = limits.TURNS.bit_length()
_NOT_NOTED = -2
"""It stands in place of the first word after those of the bodies, and equals no such word."""


@inline
def _recall(work: Workspace, first: int, turn: int, words: int, digest: int) -> int:
    """Return a turn since `first` whose row begins with the same words as this turn's, or NONE."""
    slot = digest >> 40 & (len(work.visits) - 1)
    earlier: int = work.visits[slot] ^ digest << _TURN_BITS
    work.visits[slot] = digest << _TURN_BITS | turn
    if not (first <= earlier) & (earlier < turn):
        return NONE
    for index in range(words):
        if work.history[earlier, index] != work.history[turn, index]:
            return NONE
    return earlier


@routine
def whole_digest(rules: PackedRules, work: Workspace, turn: int, row: Array) -> int:
    """Write the whole state after so many turns to a row of words, and return a hash of them."""
    movers, digest = len(rules.movers), 0
    for index in range(movers):
        agent = rules.movers[index]
        pose, status, mind = work.poses[agent], work.status[agent], work.minds[agent]
        row[index] = body_word(pose, status, mind)
        if rules.has_minds:
            write_mind_words(pose, status, mind, row, movers + index, movers)
    if len(work.taken_at):
        write_item_words(work.collected[0], turn, rules.turns, row)
    for word in row:
        digest = (digest + word + 1) * HASH_FACTOR
        digest ^= digest >> 32 & 0xFFFFFFFF
    return digest


@inline
def earlier_visit(rules: PackedRules, work: Workspace, first: int, turn: int) -> int:
    """Note the present state, and return a turn since `first` that had the same, or NONE.

    Minds and items are noted only where the bodies have stood so before. That is seldom, and a
    loop is then found one lap later.
    """
    digest, movers = 0, len(rules.movers)
    for index in range(movers):
        agent = rules.movers[index]
        word = body_word(work.poses[agent], work.status[agent], work.minds[agent])
        work.history[turn, index] = word
        digest = (digest + word) * HASH_FACTOR
    earlier = _recall(work, first, turn, movers, digest)
    if work.history.shape[1] == movers:
        return earlier
    if earlier == NONE:
        work.history[turn, movers] = _NOT_NOTED
        return NONE
    row = work.history[turn]
    return _recall(work, first, turn, len(row), whole_digest(rules, work, turn, row))


@inline
def looped_fitness(totals: Array, first: int, again: int, turns: int) -> int:
    """Return the final fitness of a game whose state at turn `first` came back at `again`."""
    laps, rest = divide(turns - first, again - first)
    return int(laps * (totals[again] - totals[first]) + totals[first + rest])
