"""The arrays that kernels work on."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xolemas_core.kernels.codes import (
    ACTION_COUNT,
    BRAINS,
    CUE_COUNT,
    SENSES,
    SIGNALS,
    SLOT_COUNT,
    VERB_COUNT,
)
from xolemas_core.model import limits

Array = NDArray[Any]
Record = Any
"""One element of an array with named fields."""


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
    is_extended="?",  # its SAPs have minds
    has_mind="?",  # it looks and listens: it is extended, or has rules
    is_tactical="?",
    keeps_search_map="?",
    plans_ways="?",  # the fewest steps may not be its quickest way
    tells="?",
    moods="u1",  # how many it has
    side="u1",  # HUNTER for all who work with the hunters, or else its role
    speed="u1",
    signals="u1",  # those that learning may have it raise
    patrol_size="u1",
    double="u1",  # in `PackedRules.graphs`
    mix="u2",  # the brains that a mixed one is drawn from
    senses="u4",  # a bit for each of `SENSES`
    sight="i4",  # 0 for no limit
    hearing="i4",
    cone="i4",  # see `kernels.decide.sight.cone_of`
    mood_limit="i4",  # beyond so many turns in a mood, its rules cannot tell them apart
    quickest="i4",  # the turns that its quickest action other than staying takes
    first_rule="u4",  # in `PackedRules.firm`
    rule_count="u4",
    learnable="u4",  # the verbs that learning may give it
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

RULE = _record(
    contacts="u1",  # a bit for each of `CONTACTS` with which it applies
    heard="u1",
    nearest="i1",  # this and the next two are NONE if they do not matter
    mood="i1",
    surrounded="i4",
    steps=("i4", (2,)),  # the least is NONE if the range does not matter
    mate_steps=("i4", (2,)),
    mood_turns=("i4", (2,)),
    choices="u4",  # the verbs among which other SAPs choose, or 0 if it has just one
    first="u4",  # the order of its first action
    orders=("u4", (VERB_COUNT,)),  # by verb
)
"""A firm SAP."""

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
    age="i4",  # the turns since it was seen there, up to `PackedRules.oldest_news`
    memory="i4",  # the turns for which it will still be remembered
    quarry="i2",  # or NONE
    contact="u1",
    quarry_heading="u1",
    heard="u1",
    heading="u1",  # the compass step that it looks along
    idle="u1",  # its latest actions in a row that did not move it, up to MOST_IDLE
    mood="u1",
    next_mood="u1",
    mood_turns="i4",
    rule="i2",  # the one of its rules that held for its latest choice, or NONE
    patrol_point="u1",
    search_point="u1",  # in `PackedRules.search_points`
    run_direction="u1",  # of a straight-line runner
    sensed=("i2", (SLOT_COUNT,)),  # as of its latest choice
    # What teammates can tell of its latest choice. See `kernels.decide.travel`.
    motion="u1",
    wish="u1",  # the action that it means to take next, until it has moved
    seniority="u1",  # from 0 for the one whose trip began first
    circlers="u1",  # how many shared the ring, or 0 if it did not circle
    ring_bearing="u1",
    goal_x="i2",
    goal_y="i2",
    yields_to="i2",  # this and the next two are agents, or NONE
    comes_out_for="i2",
    goes_round="i2",
    # See `kernels.decide.searching`.
    clue_quarry="i2",
    clue_size="i2",
    clue_turn="i4",
    swept_since="i4",
    sought="i4",  # a cell, or NONE
    searches="i4",  # how many of its choices have depended on the search map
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

VISIT = _record(stamp="i8", way="i8", cost="i8", parent="i4", action="u1", first="u1")
"""What a search of the ground knows of a cell, if `stamp` is that search's own.

It has the cost and the first action of the best way there, and the cell and action just before.
`way` is the stamp of the latest plan that leads through the cell.
"""
QUEUED = _record(key="i8", state="i8")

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
assert 2 ** _bits(MIND, "search_point") >= limits.PLACES
assert 2 ** min(_bits(MIND, "patrol_point"), _bits(AGENT, "patrol_size")) > limits.PATROL
assert 2 ** (_bits(MIND, "rule") - 1) >= limits.RULES
assert 2 ** (_bits(MIND, "goal_x") - 1) >= 2 * limits.SIDE
assert min(_bits(AGENT, "learnable"), _bits(RULE, "choices")) >= VERB_COUNT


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
    is_open: bool
    kills: bool  # the goal: kill, or else immobilise
    turns: int
    has_chance: bool  # within a game; random starts do not count
    # whether the fitness counts the hunters' own steps, not Manhattan distances
    measures_paths: bool
    has_loose_obstacles: bool  # obstacles that are not part of `ground`
    cuts_corners: bool
    finds_paths: bool  # whether anybody does
    has_minds: bool  # whether the state of a game includes them
    has_search_maps: bool
    oldest_news: (
        int  # an agent tells only of a quarry that was seen fewer turns ago; 0 if none tells
    )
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
    firm: Array  # RULE[], agent by agent
    patrols: Array  # POSE[agent, point]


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
    orders: Array  # uint32[board]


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

    # float64[game, learner, block, row * LANES]: rows of rank, order, SAP and the verbs that rules
    # allow, then the features
    boards: Array
    counts: Array  # int32[game, learner], or NONE where they did not all fit
    learners: Array


class Workspace(NamedTuple):
    """All that one thread writes to while it plays a game.

    The first four arrays and the search maps are the whole state of the game (see `kernels.state`).
    The rest is scratch.
    """

    poses: Array  # POSE[agent]
    status: Array  # STATUS[agent]
    minds: Array  # MIND[agent]
    chance: Array  # uint64[1]
    # The search maps: see `kernels.decide.searching`.
    clock: Array  # int64[2]: the time at which the game began, and its present turn
    seen_at: Array  # int64[side, cell]
    clues: Array  # int32[agent, clue]: cells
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
    # For planning ways, giving way and searching.
    ground_visits: Array  # VISIT[cell * facings]
    stamps: Array  # int64[1]: the latest that was given out
    frontier: Array  # QUEUED[]
    view_keys: Array  # int64[slot], or 0 where it is empty
    views: Array  # int64[slot, row]
    obstacles: Array  # uint32[agent]
    escapes: Array  # ESCAPE[]
    is_reached: Array  # bool[y, x] around the prey; all false between uses
    options: Array  # float64[action]
    cues: Array  # int64[cue]
