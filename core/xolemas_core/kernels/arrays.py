"""The arrays that kernels work on. Names in capitals are layouts in `kernels.records`."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]
Record = Any
"""One element of an array with named fields."""


class DistanceIndex(NamedTuple):
    """Path distances between any two cells. See `kernels.world.distance_index`."""

    cells: Array  # LABEL[walker, cell]
    ends: Array  # uint32[part, depth]: how long labels are up to the end of the cut at that depth
    labels: Array  # uint16[]
    # The table of all pairs, on a map that is small enough. See `kernels.world.paths`.
    spots: Array  # uint16[cell]
    floor: Array  # POSE[spot]
    spot_count: int  # with some to spare, so that rows can be read in whole vectors
    table: Array  # uint16[]: by walker, spot and spot
    onward: Array  # uint16[]: by walker, spot and action, where that leads if it is possible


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


class PackedObjectives(NamedTuple):
    """The zones and items of a level, and what the sides play for."""

    zones: Array  # ZONE[zone]
    items: Array  # ITEM[item]
    item_at: Array  # int32[y, x]: an item on that cell, or NONE; empty if there are no items
    kinds: int  # of item
    pen: int  # a zone, or NONE
    can_prey_win: bool
    needed: int  # the items that the prey must take
    exit: int  # the zone that they must then reach, or NONE
    escort: int  # the agent that they must then touch, or NONE


class PackedRules(NamedTuple):
    """A scenario, read-only and shared between threads."""

    width: int
    height: int
    margin: int  # cells that `ground` extends beyond each edge
    wraps: bool
    is_narrow: bool  # it wraps after so few cells that two steps can end on the same one
    is_open: bool
    kills: bool  # the goal: kill, or else herd or immobilise
    has_objectives: bool
    watches_prey: bool  # whether there are items to take, or the prey can win
    has_slow_ground: bool
    turns: int
    has_chance: bool  # within a game; random starts do not count
    # whether the fitness counts the hunters' own steps, not Manhattan distances
    measures_paths: bool
    has_loose_obstacles: bool  # obstacles that are not part of `ground`
    cuts_corners: bool
    finds_paths: bool  # whether anybody does
    has_minds: bool  # whether the state of a game includes them
    notes_boards: bool  # either of those: see `kernels.world.board`
    has_search_maps: bool
    searches_escapes: bool  # whether any game may ask for that
    others_use_chance: bool  # whether an agent that is not replaced acts by chance
    has_signals: bool
    oldest_news: (
        int  # an agent tells only of a quarry that was seen fewer turns ago; 0 if none tells
    )
    agents: Array  # AGENT[agent]
    start: Array  # POSE[agent]
    movers: Array  # all agents but the scenery, which is part of `ground`
    thinkers: Array  # those that have a mind
    hunters: Array
    prey: Array
    teammates: Array  # uint32[]: those of each agent, from its `first_mate` on
    bodies: Array  # BODY[agent, facing]
    masks: Array  # bool[]
    # uint16[layer, y, x]: the actions that edges, walls and scenery allow, and START_BIT
    ground: Array
    features: Array  # FEATURE[observer, feature]
    reading_weights: Array  # int16[observer, slot]: of the features from its `first_reading` on
    is_opaque: Array  # bool[y, x]
    places: Array  # POSE[place]
    search_points: Array  # POSE[]: where errands and searches lead
    distance_index: DistanceIndex
    graphs: DoubleTables
    firm: Array  # RULE[], agent by agent
    patrols: Array  # POSE[agent, point]
    slowness: Array  # uint8[y, x], if there is slow ground
    objectives: PackedObjectives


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
    is_sparring: Array  # bool[game]: it trains the hunters, but is left out of their score
    drill: Array  # int32[game]: which of the coach's own starts it is, or NONE
    steering: Array  # STEERING[game]
    moves: Array  # int8[game, move]: actions

    def part(self, games: slice) -> "GameBatch":
        """Return some of the games, as views of the same arrays."""
        return GameBatch(*(array[games] for array in self))

    def some(self, games: Array | list[int]) -> "GameBatch":
        """Return copies of the games that have these numbers."""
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


class EscapeSearch(NamedTuple):
    """Room for a search of a prey's moves: see `kernels.search.escapes`. It may be empty."""

    line: Array  # SEARCH_STEP[turn]
    met: Array  # SEARCHED_STATE[slot]
    salt: Array  # int64[1]: it is part of every digest, so changing it forgets what was met
    best_moves: Array  # int8[move]
    # The states of the latest turns of the line, each in the row of its turn modulo their number.
    states: Array  # uint8[row, byte]
    state_turns: Array  # int32[row]
    words: Array  # int64[word]: scratch


class Workspace(NamedTuple):
    """All that one thread writes to while it plays a game.

    The arrays up to and including the search maps are the whole state of the game (see
    `kernels.state`), and are all parts of `state`. The rest is scratch.
    """

    state: Array  # uint8[]
    poses: Array  # POSE[agent]
    status: Array  # STATUS[agent]
    minds: Array  # MIND[agent]
    chance: Array  # uint64[1]
    taken_at: Array  # int32[item]: the turns played when it was taken, or NEVER_TAKEN
    collected: Array  # COLLECTED[1], which follows from that
    # The search maps: see `kernels.decide.searching`.
    clock: Array  # int64[2]: the time at which the game began, and its present turn
    seen_at: Array  # int64[side, cell]
    clues: Array  # int32[agent, clue]: cells
    # What is worked out once a turn: see `kernels.world.board`.
    before: Array  # POSE[agent], at the beginning of the turn
    board: Array  # BOARD[1]
    ways: Array  # int64[agent]: the `ground` where it stands
    spots: Array  # int64[agent]: 0 once it is caught
    rows: Array  # int64[agent]: where its spot's row begins in a walker's table of all pairs
    neighbours: Array  # uint32[agent, neighbour]
    neighbour_counts: Array  # int64[agent]
    approaches: Array  # APPROACH[agent]
    nearest: Array  # NEAREST[slot]
    cornered: Array  # uint32[prey]
    no_trace: Trace
    # bool[1]: another thread sets it to end the game, and the kernel, at the end of the turn
    is_stopped: Array
    # int8[turn, agent]: actions from outside, or NONE where the agent's brain chooses
    script: Array
    steering: Array  # STEERING[1], of this game
    moves: Array  # int8[move], likewise
    moves_made: Array  # int64[1]
    escape_search: EscapeSearch
    # The team in play.
    counts: Array  # int32[agent]
    # float64[agent, block, row * LANES]: a row for each feature, then one of reach², which a flaw
    # negates
    table: Array
    readings: Array  # int16[agent, block, slot pair * 2 * LANES]: see `jit.simd.reading_distances`
    is_flawed: Array  # bool[agent]
    orders: Array  # uint32[agent, place]
    seen: Array  # float64[feature]
    weights: Array  # float64[feature]
    # For noticing that a game repeats itself.
    history: Array  # int64[turn, word]: as `kernels.state` packs them
    totals: Array  # int64[turn]: the fitness so far
    visits: Array  # int64[slot]: the high bits of a hash, and the turn at which it was last met
    lines: Array  # uint8[spot, spot]: 0 if not known yet, 1 for a wall between, and 2 for none
    # Path distances.
    fields: Array  # int32[slot, cell]
    field_keys: Array  # int64[slot]
    field_slots: Array  # int32[key]: where a field was last put
    fields_made: Array  # int64[1]
    queue: Array  # uint32[cell]
    # For planning ways, giving way and searching.
    ground_visits: Array  # VISIT[layer * cells + cell]: see `kernels.world.planning`
    stamps: Array  # int64[1]: the latest that was given out
    frontier: Array  # QUEUED[]
    view_keys: Array  # int64[slot], or 0 where it is empty
    views: Array  # int64[slot, row]
    imagined: Array  # IMAGINED[agent]
    obstacles: Array  # uint32[agent]
    threats: Array  # THREAT[hunter]
    escapes: Array  # ESCAPE[]
    is_reached: Array  # bool[y, x] around the prey; all false between uses
    options: Array  # float64[action]
    cues: Array  # int64[cue]
