"""The state of a game: the fields of an agent's pose, status and mind that its future depends on.

Loop detection packs them into words by this layout, and the solver refuses a game in which one
varies that it does not encode. Every field of those three records is listed here, in or out.
The items add how many are taken, and the turns that their signals have left.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xolemas_core.kernels.arrays import Array, Record
from xolemas_core.kernels.codes import ACTION_COUNT, NONE, SIGNALS
from xolemas_core.kernels.jit.decorators import inline
from xolemas_core.kernels.orders import SIGNAL_BITS, SIGNAL_SHIFT
from xolemas_core.model import limits

RECORDS = "pose", "status", "mind"
_WORD_BITS = 63


class StateField(NamedTuple):
    """One number of an agent's state."""

    record: str  # one of `RECORDS`
    name: str
    bits: int
    values: int  # how many it can take in one game
    skipped_bits: int = 0  # the lowest, which do not count
    only_while_busy: bool = False


_COORDINATES = 2 * (limits.COORDINATE + limits.TURNS) + 1

BODY_FIELDS = (
    StateField("pose", "x", 19, _COORDINATES),
    StateField("pose", "y", 19, _COORDINATES),
    StateField("pose", "facing", 2, 4),
    StateField("status", "action", 4, ACTION_COUNT, only_while_busy=True),
    StateField("status", "wait", 19, limits.TURNS + 2),
)
"""They make one word. For an agent that is caught, that word is NONE."""

MIND_FIELDS = (
    StateField("mind", "x", 12, limits.SIDE),
    StateField("mind", "y", 12, limits.SIDE),
    StateField("mind", "quarry", 8, limits.AGENTS + 1),
    StateField("mind", "age", 14, 4 * limits.SIDE + 2),
    StateField("mind", "search_point", 4, limits.PLACES),
    StateField("status", "debt", 7, 100),
    StateField("status", "order", SIGNAL_BITS, SIGNALS + 1, skipped_bits=SIGNAL_SHIFT),
    StateField("mind", "memory", 18, 4 * limits.SIDE + limits.TURNS + 1),
    StateField("mind", "heading", 4, ACTION_COUNT),
    StateField("mind", "quarry_heading", 4, ACTION_COUNT),
    StateField("mind", "idle", 3, 8),
    StateField("mind", "mood", 3, limits.MOODS),
    StateField("mind", "next_mood", 3, limits.MOODS),
    StateField("mind", "mood_turns", 17, limits.TURNS + 2),
    StateField("mind", "patrol_point", 8, limits.PATROL),
    StateField("mind", "contact", 2, 3),
    StateField("mind", "goal_x", 12, 2 * limits.SIDE),
    StateField("mind", "goal_y", 12, 2 * limits.SIDE),
    StateField("mind", "motion", 2, 4),
    StateField("mind", "wish", 4, ACTION_COUNT),
    StateField("mind", "circlers", 8, limits.AGENTS + 1),
    StateField("mind", "ring_bearing", 5, 24),
    StateField("mind", "comes_out_for", 8, limits.AGENTS + 1),
    StateField("mind", "seniority", 7, limits.AGENTS),
    StateField("mind", "yields_to", 8, limits.AGENTS + 1),
    StateField("mind", "goes_round", 8, limits.AGENTS + 1),
    StateField("mind", "back", 4, ACTION_COUNT),
    StateField("mind", "is_herding", 1, 2),
    StateField("mind", "wary_of", 10, limits.RULES + 1),
    StateField("mind", "searches", 17, limits.TURNS + 1),
)
"""They vary only if the rules have minds, and take as many words as they need."""

STATE_FIELDS = (StateField("status", "is_free", 1, 2), *BODY_FIELDS, *MIND_FIELDS)

_BY_CHANCE = "only games with chance use it, and those are neither solved nor searched for loops"
NOT_STATE = {
    ("status", "brain"): "it stays the same throughout a game",
    ("mind", "run_direction"): _BY_CHANCE,
    ("status", "decider"): _BY_CHANCE,
    ("mind", "rule"): "it is worked out anew for each choice",
    **{
        ("mind", name): "only a search uses it, and each of those changes `searches`"
        for name in ("clue_quarry", "clue_size", "clue_turn", "swept_since", "sought")
    },
    ("mind", "heard"): "it is worked out anew before each choice",
    ("mind", "sensed"): "it is worked out anew before each choice",
    **{
        ("mind", name): _BY_CHANCE
        for name in ("last", "run", "before", "level", "quarters", "is_sequel", "apart")
    },
    **{("mind", name): _BY_CHANCE for name in ("whim", "impatience", "aim", "parked")},
}
"""The other fields, each with the reason why it can be left out."""

assert all(field.values <= 2**field.bits for field in STATE_FIELDS)
assert sum(field.bits for field in BODY_FIELDS) <= _WORD_BITS

_Packer = Callable[[Record, Record, Record], int]
_Writer = Callable[[Record, Record, Record, Array, int, int], None]


@inline
def _pack_nothing(pose: Record, status: Record, mind: Record) -> int:
    return 0


def _packer(fields: Sequence[StateField]) -> _Packer:
    """Return a function that packs some fields into one word, the first in the lowest bits.

    Compiled code cannot loop over names, so there is a function for each, and all are inlined.
    """
    if not fields:
        return _pack_nothing
    record, name, bits, _, skipped_bits, only_while_busy = fields[0]
    index, pack_rest = RECORDS.index(record), _packer(fields[1:])

    @inline
    def pack(pose: Record, status: Record, mind: Record) -> int:
        value = (pose, status, mind)[index][name] >> skipped_bits & (1 << bits) - 1
        counts = (status.wait != 0) | (not only_while_busy)
        return int(value * counts | pack_rest(pose, status, mind) << bits)

    return pack


def _in_words(fields: Sequence[StateField]) -> list[list[StateField]]:
    words: list[list[StateField]] = [[]]
    for field in fields:
        if sum(other.bits for other in words[-1]) + field.bits > _WORD_BITS:
            words.append([])
        words[-1].append(field)
    return words


@inline
def _write_nothing(
    pose: Record, status: Record, mind: Record, row: Array, at: int, step: int
) -> None:
    pass


def _writer(words: list[list[StateField]]) -> _Writer:
    """Return a function that writes some words to a row: to `at`, then to every `step`th place."""
    if not words:
        return _write_nothing
    pack, write_rest = _packer(words[0]), _writer(words[1:])

    @inline
    def write(pose: Record, status: Record, mind: Record, row: Array, at: int, step: int) -> None:
        row[at] = pack(pose, status, mind)
        write_rest(pose, status, mind, row, at + step, step)

    return write


_pack_body = _packer(BODY_FIELDS)

MIND_WORDS = len(_in_words(MIND_FIELDS))
write_mind_words = _writer(_in_words(MIND_FIELDS))


ITEM_WORDS = 1 + SIGNALS


@inline
def write_item_words(collected: Record, turn: int, limit: int, row: Array) -> None:
    """Write the state of the items at the end of a row.

    Items never come back, so within one game their number tells which are gone.
    """
    row[len(row) - 1] = collected.count
    for signal in range(SIGNALS):
        until = collected.heard_until[signal]
        row[len(row) - 2 - signal] = NONE if until >= limit else max(until - turn, 0)


@inline
def body_word(pose: Record, status: Record, mind: Record) -> int:
    """Return where an agent stands and what it is busy with as one word, or NONE once caught."""
    return _pack_body(pose, status, mind) if status.is_free else NONE
