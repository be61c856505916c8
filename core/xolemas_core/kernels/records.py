"""The layouts of the records in the kernels' arrays."""

from typing import Any

import numpy as np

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
    moves_aslant="?",  # it has a diagonal step
    starts_anywhere="?",
    is_extended="?",  # its SAPs have minds
    has_mind="?",  # it looks and listens: it is extended, or has rules
    is_tactical="?",
    keeps_search_map="?",
    plans_ways="?",  # the fewest steps may not be its quickest way
    tells="?",
    reverses="?",
    moods="u1",  # how many it has
    side="u1",  # HUNTER for all who work with the hunters, or else its role
    speed="u1",
    signals="u1",  # those that learning may have it raise
    learns_moods="?",  # whether learning may change its mood
    is_replaced="?",  # whether a game's stand-in takes the place of its brain
    patrol_size="u1",
    double="u1",  # in `PackedRules.graphs`
    mix="u2",  # the brains that a mixed one is drawn from
    senses="u4",  # a bit for each of `SENSES`
    sight="i4",  # 0 for no limit
    hearing="i4",
    bolts="i4",
    cone="i4",  # see `kernels.decide.sight.cone_of`
    mood_limit="i4",  # beyond so many turns in a mood, its rules cannot tell them apart
    quickest="i4",  # the turns that its quickest action other than staying takes
    first_rule="u4",  # in `PackedRules.firm`
    rule_count="u4",
    learnable="u4",  # the verbs that learning may give it
    span="i4",  # the Manhattan distance from the anchor to the farthest cell of the body
    reach="i4",  # likewise, to the farthest cell that it can come to touch within a turn
    table="i4",  # where its paths begin in `DistanceIndex.table`, or NONE
    onward="u4",  # likewise in `DistanceIndex.onward`
    playbook="u4",  # the agent whose learned SAPs it uses: itself, unless it is like another
    first_mate="u4",  # in `PackedRules.teammates`
    mate_count="u4",
    squad="u4",  # equal for agents with the same side, paths and senses
    offsets="u4",  # its first so many features are pairs of ACROSS and DOWN
    first_reading="u4",  # from this one on, its features are small sensed numbers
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
    zone="i1",  # likewise these two
    quarry_in="i1",
    steps=("i4", (2,)),  # the least is NONE if the range does not matter
    mate_steps=("i4", (2,)),
    mood_turns=("i4", (2,)),
    taken=("i4", (2,)),
    choices="u4",  # the verbs among which other SAPs choose, or 0 if it has just one
    first="u4",  # the order of its first action
    orders=("u4", (VERB_COUNT,)),  # by verb
)
"""A firm SAP."""

ZONE = _record(x="i4", y="i4", width="i4", height="i4")

ITEM = _record(
    x="i4",
    y="i4",
    next="i4",  # another item on the same cell, or NONE
    lasts="i4",
    kind="u1",
    signal="i1",  # or NONE
)

COLLECTED = _record(count="i4", heard_until=("i4", (SIGNALS,)))
"""How many items are taken, and after how many turns of the game each of their signals ends."""

THREAT = _record(agent="i4", x="i4", y="i4", is_parked="?", is_unaware="?")
"""A hunter that a seeking prey knows of, and where it takes that one to be."""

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
    back="u1",  # the step that it may not take, if it does not reverse; or else STAY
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
    is_herding="?",
    wary_of="i2",  # the rule by which it has just kept away, or NONE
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
    # See `kernels.decide.seeking`.
    whim="u2",  # drawn for each game
    impatience="u2",
    aim="i4",  # the item that it is going for, or NONE
    parked="u4",  # a bit for each of the first hunters that it saw standing, until that one moves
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

VISIT = _record(
    stamp="i8", way="i8", cost="i8", parent="i4", action="u1", first="u1", turns="u1", risk="u1"
)
"""What a search of the ground knows of a cell, if `stamp` is that search's own.

It has the cost and the first action of the best way there, and the cell and action just before.
`way` is the stamp of the latest plan that leads through the cell. A seeking prey also notes the
turns that the way takes, and its worst risk.
"""
QUEUED = _record(key="i8", state="i8")

BOARD = _record(number="i8", is_in_table="?", surveyed="i8")
"""The present board, whose number no earlier one had.

It says whether all who are free stand on spots, and what `Workspace.approaches` are about.
"""

APPROACH = _record(steps_in="i4", steps_out="i4", sides="u4")
"""How an agent stands to a quarry: its steps there and back, and the sides that it comes from."""

IMAGINED = _record(x="i4", y="i4", is_free="?", step="i4")
"""How an agent really stands while another thinks ahead, and its next step in that thought."""

NEAREST = _record(key="i8", agent="i8", steps="i8", next_steps="i8")
"""The member of a side that is nearest to a cell, with its steps and those of the next nearest."""

LABEL = _record(start="u4", size="u4", part="u4", path="u4")
"""Where a cell's distances are in `DistanceIndex.labels`: nowhere, if nobody can stand there.

`part` is its part of the map, and `path` the turnings that lead to that.
"""

LEVEL = _record(cues="u4", least="u4", turns="?", bumps="?")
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
    cost="i8",  # what learning lowers: the fitness, unless the level has objectives
    turns="i4",
    counted_turns="i4",  # the turn limit if the prey won, or else `turns`
    stuck_at="i4",  # the turn at which the game began to repeat itself, or NONE
    hunters_progress="f4",  # from 0 to 1: see `kernels.rules.progress`
    prey_progress="f4",
    winner="u1",  # in `WINNERS`
    reason="u1",  # in `END_REASONS`
    is_pincer="?",  # whether the last catch came from two sides
    is_proven="?",  # whether a search for the prey's moves tried them all, in vain
    tried="i4",  # the turns that it played
)
"""How a game ended."""

STEERING = _record(
    stand_in="i1",  # the brain of the prey that are replaced, or NONE for their own
    agent="i2",  # a prey that makes given moves, or NONE
    length="i4",  # of those moves
    lap="i4",  # where they go on from their end, or NONE to leave the prey to its brain
    budget="i4",  # if not 0, the moves are first searched for, in so many turns
    must_win="?",  # whether only the objective will do for that search
)
"""How the prey of one game are played."""

SEARCH_STEP = _record(
    digest="i8",  # of the state
    untried="i8",  # actions in four bits each, plus one, with the next in the lowest
    made="i4",  # the prey's moves before it
    lasts="i4",  # the most turns that the prey has stayed free from here
)
"""One turn of the line that a search for an escape is on."""

SEARCHED_STATE = _record(digest="i8", turn="i4", lasts="i4")
"""A state that such a search has met, and the turns that the prey can last from it, or NONE."""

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

EDIT = _record(owner="u4", sap="u4", is_new="?")

TASK = _record(action="u1", wait="i4")
"""What an agent is busy with. An action past the last stands for being caught."""


def _bits(record: np.dtype[np.void], field: str) -> int:
    return 8 * record[field].itemsize


ORDER_BITS = min(_bits(STATUS, "order"), _bits(SAP, "order"))

assert _bits(AGENT, "actions") >= ACTION_COUNT + 1, "`ground` holds the actions and START_BIT"
assert SLOT_COUNT % 2 == 0, "they are matched in pairs"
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
