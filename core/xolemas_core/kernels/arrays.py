"""The arrays that kernels work on.

Agents are numbered in the order of the file, and actions in tie-breaking order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xolemas_core.model import Action, Brain, Contact, Role, Sense, limits
from xolemas_core.model.catalogue import READING_SLOTS
from xolemas_core.model.cues import Cue
from xolemas_core.model.outcome import EndReason

Array = NDArray[Any]
Record = Any
"""One element of an array with named fields."""

ACTIONS = tuple(Action)
STEP_X, STEP_Y = (np.array([action.step[axis] for action in ACTIONS]) for axis in (0, 1))
QUARTERS = np.array([action.quarters for action in ACTIONS])
ACTION_COUNT = len(ACTIONS)
STAY = ACTIONS.index(Action.STAY)

# A set of actions is a bit mask.
STAY_BIT = 1 << STAY
STEP_BITS = sum(1 << code for code, action in enumerate(ACTIONS) if action.step != (0, 0))
START_BIT = 1 << ACTION_COUNT
CORNER_BITS = np.array(
    [sum(1 << ACTIONS.index(Action(way)) for way in a) if all(a.step) else 0 for a in ACTIONS]
)
"""For a diagonal step, the two straight ones beside it."""


ROLES = tuple(Role)
HUNTER, PREY = ROLES.index(Role.HUNTER), ROLES.index(Role.PREY)

WINNERS = None, Role.HUNTER, Role.PREY
NOBODY_WON, HUNTERS_WON, PREY_WON = range(len(WINNERS))
END_REASONS = tuple(EndReason)
CAUGHT = END_REASONS.index(EndReason.CAUGHT)
UNDECIDED = END_REASONS.index(EndReason.UNDECIDED)

BRAINS = tuple(Brain)
(
    LEARN,
    STILL,
    FLEE,
    CHASE,
    FLEE_PATH,
    CHASE_PATH,
    RANDOM,
    STRAIGHT,
    ERRAND,
    CUNNING,
    MIXED,
    CAPTURED,
) = range(len(BRAINS))


CONTACTS = tuple(Contact)
UNKNOWN, REMEMBERED, SEEN = range(len(CONTACTS))

SENSES = tuple(Sense)
SIGNALS = limits.SIGNALS
SLOT_COUNT = len(READING_SLOTS)

ACROSS, DOWN, FACING, SENSED = range(4)
"""What a feature measures. SENSED has a place in `MIND.sensed` added to it."""

CUES = tuple(Cue)
CUE_COUNT = len(CUES)
KEY_FACTOR, KEY_PRIME = 4099, 2**40 - 87
"""For folding cues into one key. No step of that passes 2**53, so any language can do the same."""

ENDLESS = 2.0**52
"""The period of what does not wrap.

Whole numbers up to it, and their differences, are exact in a float64.
"""

NONE = -1


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


POSE = _record(x="i4", y="i4", facing="u4")

AGENT = _record(
    role="u1",
    brain="u1",
    actions="u2",
    is_obstacle="?",  # a still bystander, which paths go round
    is_small="?",  # a body of one cell
    can_move="?",
    can_turn="?",
    starts_anywhere="?",
    is_extended="?",
    side="u1",  # HUNTER for all who work with the hunters, or else its role
    speed="u1",
    signals="u1",  # those that it can raise
    double="u1",  # in `PackedRules.graphs`
    mix="u2",  # the brains that a mixed one is drawn from
    senses="u4",  # a bit for each of `SENSES`
    sight="i4",  # 0 for no limit
    span="i4",  # the Manhattan distance from the anchor to the farthest cell of the body
    offsets="u4",  # its first so many features are pairs of ACROSS and DOWN
    features="u4",  # how many of its row in `PackedRules.features` are in use
    hesitate="f8",
    takes=("i4", (ACTION_COUNT,)),
)

BODY = _record(
    left="i4",  # the bounding box, relative to the anchor
    top="i4",
    width="i4",
    height="i4",
    is_solid="?",  # whether it fills the box
    mask="u4",  # where its rows begin in `PackedRules.masks`
    ground="u4",  # its layer of `PackedRules.ground`
    walker="u4",  # equal for bodies that share their path distances
)

FEATURE = _record(agent="u4", kind="u4", weight="f8", period="f8")
"""One number of a situation.

It adds `weight * gap²` to a distance, where the gap wraps at `period`.
"""

STATUS = _record(
    is_free="?",  # false once caught
    brain="u1",  # in this game
    action="u1",  # the latest choice
    debt="u1",  # hundredths of a turn that its speed has yet to cost it
    order="u4",  # that the latest choice came from; see `kernels.orders`
    wait="i4",  # turns until that choice is carried out; an agent chooses when it is 0
    decider="i4",  # the place in its list of the SAP that chose, or a double's edge, or NONE
)

MIND = _record(
    x="i4",  # where it believes its quarry to be
    y="i4",
    age="i4",  # the turns since it last saw that
    quarry="i2",  # or NONE
    contact="u1",
    heard="u1",
    goal="u1",  # in `PackedRules.search_points`
    heading="u1",  # of a straight-line runner
    sensed=("i2", (SLOT_COUNT,)),  # as of its latest choice
    # A double's, as of its latest choice.
    last="u1",  # the action before that
    run="u1",  # how often in a row; 0 before the game
    before="u1",  # the action before the run
    level="u1",  # of the match
    quarters="u1",  # by which it turned the board to match
    is_sequel="?",
    apart="i4",  # its steps from the other side
)
"""What an agent knows."""

ESCAPE = _record(apart="i8", across="i4", down="i4", depth="i4", first="i4", parent="i4", ways="i4")
"""A cell that a cunning prey can reach, by its place in `Workspace.is_reached`.

It has its steps from the hunters and from the prey, the first of those, and its ways out.
"""

LABEL = _record(start="u4", size="u4", part="u4", path="u4")
"""Where a cell's distances are in `DistanceIndex.labels`: nowhere, if nobody can stand there.

`part` is its part of the map, and `path` the turnings that lead to that.
"""

LEVEL = _record(cues="u2", least="u4", turns="?", bumps="?")
"""A view, and the least weight at which it is trusted.

`bumps` allows actions that would be lost.
"""
EDGE = _record(action="u1", onward="i4", sequels="i4", weight="i8")
"""An edge of a double, with the first of the edges that leave its target, and their number.

Weights are in thousandths.
"""
SAP = _record(agent="u4", order="u4", reach="i8", must="?", is_flaw="?")

RESULT = _record(
    fitness="i8",  # the distances from hunters to prey, summed over the turns
    turns="i4",
    stuck_at="i4",  # the turn at which the game began to repeat itself, or NONE
    hunters_progress="f4",  # from 0 to 1: the share of the prey that were caught
    prey_progress="f4",  # from 0 to 1: the share of the turn limit for which any stayed free
    winner="u1",  # in `WINNERS`
    reason="u1",  # in `END_REASONS`
    is_pincer="?",  # whether the last catch came from two sides
)
"""How a game ended."""

ADHERENCE = _record(
    missed="i4",  # from 0, played as drawn, to MISSED
    obeyed="i4",  # turns in which the board was as drawn, and the action too
    overruled="i4",  # turns in which the board was as drawn, but a learned SAP did something else
    overruler="i4",  # the place of the last such SAP in its agent's list
)
"""How a game kept to one coached SAP."""

DRAWN_ROUTE = _record(agent="u4", drill="i4", first="u4", length="u4")
"""Who walks a drawn route, in which `GameBatch.drill`, and through which `DrawnRoutes.cells`."""

TALLY = _record(used="i8", turns="i8", games="i8", filled="i8")
"""A search's vacancies taken, turns and games played, and niches filled."""

NICHE = _record(cost="f8", ending="i8", game="i8", tries="i8", is_filled="?")

EDIT = _record(learner="u4", sap="u4", is_new="?")

TASK = _record(action="u1", wait="i4")
"""What an agent is busy with. An action past the last stands for being caught."""


def _bits(record: np.dtype[np.void], field: str) -> int:
    return 8 * record[field].itemsize


ORDER_BITS = min(_bits(STATUS, "order"), _bits(SAP, "order"))

assert _bits(AGENT, "actions") >= ACTION_COUNT + 1, "`ground` holds the actions and START_BIT"
assert len(SENSES) <= _bits(AGENT, "senses")
assert len(BRAINS) <= _bits(AGENT, "mix")
assert min(_bits(AGENT, "signals"), _bits(MIND, "heard")) >= SIGNALS
assert _bits(LEVEL, "cues") >= CUE_COUNT
assert 2 ** _bits(AGENT, "double") >= limits.AGENTS
assert 2 ** (_bits(MIND, "quarry") - 1) >= limits.AGENTS
assert 2 ** _bits(MIND, "goal") >= limits.PLACES


class DistanceIndex(NamedTuple):
    """Path distances between any two cells. See `kernels.world.distance_index`."""

    cells: Array  # LABEL[walker, cell]
    ends: Array  # uint32[part, depth]: how long labels are up to the end of the cut at that depth
    labels: Array  # uint16[]


class DoubleTables(NamedTuple):
    """The doubles' cases, laid out for look-up.

    A bucket holds the edges whose nodes match in one view, by action.
    """

    levels: Array  # LEVEL[double, level]
    keys: Array  # int64[double, bucket], ascending
    # int32[double, bucket, action]: where its cases begin, and at last where they end
    starts: Array
    cases: Array  # int32[double, case]: edges
    sums: Array  # int64[double, case]: the weight of the cases before it, and at last of all
    edges: Array  # EDGE[double, edge]
    buckets: Array  # int32[double, edge, level]


class PackedRules(NamedTuple):
    """A scenario, read-only and shared between threads."""

    width: int
    height: int
    margin: int  # cells that `ground` extends beyond each edge
    wraps: bool
    kills: bool  # the goal: kill, or else immobilise
    turns: int
    has_chance: bool  # within a game; random starts do not count
    # whether the fitness counts the hunters' own steps, not Manhattan distances
    measures_paths: bool
    has_loose_obstacles: bool  # obstacles that are not part of `ground`
    cuts_corners: bool
    finds_paths: bool  # whether anybody does
    has_minds: bool  # whether the state of a game includes them
    agents: Array  # AGENT[agent]
    start: Array  # POSE[agent]
    movers: Array  # all agents but the scenery, which is part of `ground`
    hunters: Array
    prey: Array
    bodies: Array  # BODY[agent, facing]
    masks: Array  # bool[]
    # uint16[layer, y, x]: the actions that edges, walls and scenery allow, and START_BIT
    ground: Array
    features: Array  # FEATURE[observer, feature]
    is_opaque: Array  # bool[y, x]
    places: Array  # POSE[place]
    search_points: Array  # POSE[]: where errands and searches lead
    distance_index: DistanceIndex
    graphs: DoubleTables
    learnable: Array  # bool[agent, slot]: those of `SLOT_ORDERS` that learning may give it


class SapPool(NamedTuple):
    """SAPs, which never change while a list refers to them."""

    saps: Array  # SAP[sap]
    pictures: Array  # POSE[sap, agent]
    minds: Array  # MIND[sap]
    features: Array  # int32[sap, feature], as the SAP's own agent observes the picture


class PackedTeams(NamedTuple):
    """Teams as lists of indices into a pool."""

    pool: SapPool
    lists: Array  # uint32[team, agent, place]
    counts: Array  # int32[team, agent]


class GameBatch(NamedTuple):
    """Games to be played: where each starts, and the seed of its chance."""

    starts: Array  # POSE[game, agent]
    seeds: Array  # uint64[game]
    is_sparring: Array  # bool[game]: learning prey simply flee
    drill: Array  # int32[game]: which of the coach's own starts it is, or NONE

    def part(self, games: slice) -> "GameBatch":
        """Return some of the games, as views of the same arrays."""
        return GameBatch(*(array[games] for array in self))


class BoardBatch(NamedTuple):
    """Situations of one agent, and room for what it makes of them."""

    poses: Array  # POSE[board, agent]
    is_free: Array  # bool[board, agent]
    minds: Array  # MIND[board]
    deciders: Array  # int32[board]: a place in its list, or NONE
    actions: Array  # uint8[board]: the step that this comes to


class DrawnRoutes(NamedTuple):
    """The routes of the plays that are on."""

    drawn_routes: Array  # DRAWN_ROUTE[route]
    cells: Array  # POSE[]


class Trace(NamedTuple):
    """Room to record the start of a game and the end of each turn.

    Its length is 0 when nothing is recorded. A game stops when it is full.
    """

    poses: Array  # POSE[turn, agent]
    status: Array  # STATUS[turn, agent]
    minds: Array  # MIND[turn, agent], if the rules have them
    fitness: Array  # int64[turn], so far
    is_whole: bool  # or else it ends where the game begins to repeat itself
    first: int = 0  # the turns already played, of a game that goes on


class DecisionLog(NamedTuple):
    """The boards on which a team's learning agents decided, in blocks of eight."""

    # float64[game, learner, block, row * LANES]: rows of rank, action and SAP, then the features
    boards: Array
    counts: Array  # int32[game, learner], or NONE where they did not all fit
    learners: Array


class Workspace(NamedTuple):
    """All that one thread writes to while it plays a game.

    The first four arrays are the whole state of the game (see `kernels.state`). The rest is
    scratch.
    """

    poses: Array  # POSE[agent]
    status: Array  # STATUS[agent]
    minds: Array  # MIND[agent]
    chance: Array  # uint64[1]
    before: Array  # POSE[agent], at the beginning of the turn
    cornered: Array  # uint32[prey]
    no_trace: Trace
    # bool[1]: another thread sets it to end the game, and the kernel, at the end of the turn
    is_stopped: Array
    # int8[turn, agent]: actions from outside, or NONE where the agent's brain chooses
    script: Array
    # The team in play.
    counts: Array  # int32[agent]
    # float64[agent, block, row * LANES]: a row for each feature, then one of reach², which a flaw
    # negates
    table: Array
    is_flawed: Array  # bool[agent]
    orders: Array  # uint32[agent, place]
    seen: Array  # float64[feature]
    weights: Array  # float64[feature]
    # For noticing that a game repeats itself.
    history: Array  # int64[turn, word]: as `kernels.state` packs them
    totals: Array  # int64[turn]: the fitness so far
    visits: Array  # uint32[hash]: the turn at which a state was last met
    # Path distances.
    fields: Array  # int32[slot, cell]
    field_keys: Array  # int64[slot]
    field_slots: Array  # int32[key]: where a field was last put
    fields_made: Array  # int64[1]
    queue: Array  # uint32[cell]
    escapes: Array  # ESCAPE[]
    is_reached: Array  # bool[y, x] around the prey; all false between uses
    options: Array  # float64[action]
    cues: Array  # int64[cue]
